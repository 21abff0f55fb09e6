"""`affectkg diff`."""

from typing import Annotated

import typer

from affectkg.cli.common import FormatOption, StoreOption, open_store, show, tell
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
    comparison = open_store(store).compare(old, new, least=least)
    show(Table(comparison.changes.columns, comparison.changes.rows()), table_format)
    counts = comparison.counts
    summary = ", ".join(
        f"{counts.get(kind, 0):,} {kind}" for kind in ("added", "removed", "changed")
    )
    tell(f"From {comparison.old} to {comparison.new}: {summary}.")
