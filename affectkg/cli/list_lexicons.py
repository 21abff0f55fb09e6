"""`affectkg list`."""

from typing import Annotated

import typer

from affectkg.cli.common import FormatOption, StoreOption, open_store, show


def list_lexicons(
    versions: Annotated[bool, typer.Option("--versions", help="List every version.")] = False,
    table_format: FormatOption = None,
    store: StoreOption = None,
) -> None:
    """List the stored lexicons."""
    show(open_store(store).list_table(versions=versions), table_format)
