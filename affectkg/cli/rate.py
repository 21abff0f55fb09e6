"""`affectkg rate`."""

from pathlib import Path
from typing import Annotated

import typer

from affectkg.cli.common import (
    EncodingOption,
    FormatOption,
    LexiconArgument,
    SheetOption,
    StoreOption,
    show,
)


def rate(
    lexicon: LexiconArgument,
    file: Annotated[Path, typer.Argument(help="A table with a term or synset column, or a list.")],
    table_format: FormatOption = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    store: StoreOption = None,
) -> None:
    """Give values for any terms or synsets, in the lexicon or not."""
    from affectkg.formats.terms import read_terms
    from affectkg.lexicons.service import open_database
    from affectkg.rating import estimating

    items = read_terms(file, encoding=encoding, sheet=sheet)
    show(estimating.rate(open_database(store), lexicon, items), table_format)
