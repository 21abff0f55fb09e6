"""Reading a file of rated words whose column of words the user has chosen."""

from pathlib import Path

import polars as pl

from affectkg.core.terms import normalise
from affectkg.formats.columns import KEY_HEADINGS
from affectkg.formats.texts.documents import read_frames
from affectkg.formats.texts.tables import Reading


def read_with_word_column(
    path: Path, word_column: str, *, encoding: str | None, sheet: str | None
) -> pl.DataFrame:
    """An evaluation finds words by their column's name, so give the chosen column that name."""
    reading = Reading(word_column, encoding=encoding, sheet=sheet)
    columns = pl.concat(read_frames(path, "line", reading)).to_dict()
    terms = columns.pop(word_column)
    ratings = {own: cells for own, cells in columns.items() if normalise(own) not in KEY_HEADINGS}
    return pl.DataFrame({"term": terms, **ratings})
