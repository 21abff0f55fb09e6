"""`affectkg list`."""

from typing import TYPE_CHECKING, Annotated

import typer

from affectkg.cli.common import (
    FormatOption,
    StoreOption,
    show,
)

if TYPE_CHECKING:
    pass


def list_lexicons(
    versions: Annotated[bool, typer.Option("--versions", help="List every version.")] = False,
    table_format: FormatOption = None,
    store: StoreOption = None,
) -> None:
    """List the stored lexicons."""
    from affectkg.housekeeping import lexicons
    from affectkg.lexicons.service import open_database

    show(lexicons.listing(open_database(store), versions=versions), table_format)
