"""`affectkg diff`."""

from typing import Annotated

import typer

from affectkg.cli.common import FormatOption, StoreOption, show, tell
from affectkg.core.table import Table


def diff(
    old: Annotated[
        str, typer.Argument(help="A lexicon. Alone, it is compared with its version before.")
    ],
    new: Annotated[str | None, typer.Argument(help="Another lexicon or version.")] = None,
    least: Annotated[float, typer.Option(min=0, help="Leave out smaller changes.")] = 0,
    table_format: FormatOption = None,
    store: StoreOption = None,
) -> None:
    """List the words that were added, removed or changed, and why."""
    from affectkg.curation import diff
    from affectkg.lexicons.service import open_database

    snapshot = open_database(store).snapshot()
    first, second = diff.pair(snapshot, old, new)
    table = diff.differences(snapshot, first, second, least)
    show(Table(table.columns, table.rows()), table_format)
    counts = (
        f"{(table['change'] == kind).sum():,} {kind}" for kind in ("added", "removed", "changed")
    )
    tell(f"From {first} to {second}: {', '.join(counts)}.")
