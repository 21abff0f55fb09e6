"""`affectkg serve`."""

from typing import Annotated

import typer

from affectkg.cli.common import BaseOption, StoreOption
from affectkg.web.settings import Settings

WithPrivateOption = Annotated[
    bool,
    typer.Option("--with-private", help="Also publish corpus sentences, reviewers and reasons."),
]


def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="0 takes any free one.")
    ] = Settings.port,
    host: Annotated[str, typer.Option(help="Any but a local one needs --public.")] = Settings.host,
    public: Annotated[
        bool, typer.Option("--public", help="Let anyone and any web page read; allow no changes.")
    ] = False,
    with_private: WithPrivateOption = False,
    base: BaseOption = None,
    timeout: Annotated[
        float, typer.Option(min=0.01, max=86_400, help="Seconds after which a query is stopped.")
    ] = Settings.timeout,
    memory: Annotated[
        int, typer.Option(min=300, help="Megabytes for each query.")
    ] = Settings.memory,
    workers: Annotated[
        int, typer.Option(min=2, help="Queries that run at once.")
    ] = Settings.workers,
    store: StoreOption = None,
) -> None:
    """Serve SPARQL, linked data, a JSON API and the workbench."""
    from affectkg.lexicons.service import open_database
    from affectkg.web import app

    settings = Settings(
        open_database(store).location,
        host=host,
        port=port,
        base=base,
        public=public,
        with_private=with_private,
        timeout=timeout,
        memory=memory,
        workers=workers,
    )
    app.serve(settings)
