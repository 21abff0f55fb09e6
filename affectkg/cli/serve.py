"""`affectkg serve`."""

from typing import Annotated

import typer

from affectkg.cli.common import BaseOption, StoreOption, open_store
from affectkg.cli.publish import WithPrivateOption
from affectkg.web.settings import ServerSettings


def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="0 takes any free one.")
    ] = ServerSettings.port,
    host: Annotated[
        str, typer.Option(help="Any but a local one needs --public.")
    ] = ServerSettings.host,
    public: Annotated[
        bool, typer.Option("--public", help="Let anyone and any web page read; allow no changes.")
    ] = False,
    with_private: WithPrivateOption = False,
    base: BaseOption = None,
    timeout: Annotated[
        float, typer.Option(min=0.01, max=86_400, help="Seconds after which a query is stopped.")
    ] = ServerSettings.timeout,
    memory: Annotated[
        int, typer.Option(min=300, help="Megabytes for each query.")
    ] = ServerSettings.memory,
    workers: Annotated[
        int, typer.Option(min=2, help="Queries that run at once.")
    ] = ServerSettings.workers,
    store: StoreOption = None,
) -> None:
    """Serve SPARQL, linked data, a JSON API and the workbench."""
    from affectkg.web import server

    settings = ServerSettings(
        host=host,
        port=port,
        base=base,
        public=public,
        with_private=with_private,
        timeout=timeout,
        memory=memory,
        workers=workers,
    )
    server.serve(open_store(store), settings)
