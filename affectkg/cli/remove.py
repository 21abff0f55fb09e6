"""`affectkg remove`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from affectkg.cli.common import (
    StoreOption,
)

if TYPE_CHECKING:
    pass


def remove(
    lexicon: Annotated[str, typer.Argument(help="NAME for all versions, or NAME@VERSION.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask on a terminal.")] = False,
    store: StoreOption = None,
) -> None:
    """Delete a lexicon, or one version of it."""
    from affectkg.housekeeping import lexicons
    from affectkg.lexicons.service import open_database

    database = open_database(store)
    database.snapshot().catalog.find(lexicon)
    if sys.stdin.isatty() and not yes:
        typer.confirm(f"Delete {lexicon} for good?", abort=True, err=True)
    typer.echo(f"Removed {', '.join(map(str, lexicons.remove(database, lexicon)))}.")
