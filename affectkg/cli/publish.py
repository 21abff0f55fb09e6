"""`affectkg publish`."""

from pathlib import Path
from typing import Annotated

import typer

from affectkg.cli.common import BaseOption, StoreOption, open_store

WithPrivateOption = Annotated[
    bool,
    typer.Option("--with-private", help="Also publish corpus sentences, reviewers and reasons."),
]


def publish(
    lexicons: Annotated[list[str], typer.Argument(help="Each is NAME or NAME@VERSION.")],
    out: Annotated[Path, typer.Option("--out", "--output", "-o", help="The site's folder.")],
    base: BaseOption = None,
    with_private: WithPrivateOption = False,
    store: StoreOption = None,
) -> None:
    """Write a static linked-data site for any web host."""

    pages = open_store(store).publish(lexicons, out, base=base, with_private=with_private)
    typer.echo(f"Wrote {pages:,} pages to {out}.")
