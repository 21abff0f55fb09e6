"""`affectkg diff`."""

from typing import TYPE_CHECKING, Annotated

import typer

from affectkg.cli.common import Format, FormatOption, StoreOption, open_store, show, tell
from affectkg.core.table import table_of

if TYPE_CHECKING:
    import polars as pl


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
    show_changes(comparison.changes, table_format, f"From {comparison.old} to {comparison.new}")


def show_changes(changes: "pl.DataFrame", table_format: Format | None, heading: str) -> None:
    """Print a diff, and then count its rows on standard error."""
    from affectkg.curation.diff import count_changes  # defers polars

    show(table_of(changes), table_format)
    counts = count_changes(changes)
    summary = ", ".join(
        f"{counts.get(kind, 0):,} {kind}" for kind in ("added", "removed", "changed")
    )
    tell(f"{heading}: {summary}.")
