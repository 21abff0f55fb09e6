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
    open_store,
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
    show(open_store(store).rate_file(lexicon, file, encoding=encoding, sheet=sheet), table_format)
