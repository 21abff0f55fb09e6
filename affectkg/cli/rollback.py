"""`affectkg rollback`."""

from typing import Annotated

import typer

from affectkg.cli.common import StoreOption, open_store, report_stored


def rollback(
    lexicon: Annotated[str, typer.Argument(help="NAME@VERSION.")], store: StoreOption = None
) -> None:
    """Make an earlier version the current one again, as a new version."""
    report_stored(open_store(store).rollback(lexicon))
