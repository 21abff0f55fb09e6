"""`affectkg evaluate`."""

from pathlib import Path
from typing import Annotated

import typer

from affectkg.cli.common import (
    EncodingOption,
    FormatOption,
    LexiconArgument,
    SheetOption,
    StoreOption,
    open_store,
    pairs,
    show,
)


def evaluate(
    lexicon: LexiconArgument,
    gold: Annotated[
        Path | None,
        typer.Argument(help="Terms with known values. Without it, seeds are left out in turn."),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="DIMENSION=NAME", help="The gold file's name for a dimension."),
    ] = None,
    table_format: FormatOption = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    store: StoreOption = None,
) -> None:
    """Measure a lexicon against a gold file, or by its own seeds."""
    figures = open_store(store).evaluate_table(
        lexicon, gold, columns=pairs(column), encoding=encoding, sheet=sheet
    )
    show(figures, table_format)
