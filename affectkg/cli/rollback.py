"""`affectkg rollback`."""

from typing import Annotated

import typer

from affectkg.cli import common
from affectkg.cli.common import StoreOption


def rollback(
    lexicon: Annotated[str, typer.Argument(help="NAME@VERSION.")], store: StoreOption = None
) -> None:
    """Make an earlier version the current one again, as a new version."""
    from affectkg.lexicons import saving
    from affectkg.lexicons.service import open_database

    common.report_stored(saving.roll_back(open_database(store), lexicon))
