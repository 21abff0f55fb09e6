"""A data frame as the rows that the same table has in a file."""

import math
import re
from collections.abc import Container
from typing import Any

import polars as pl

from affectkg.core.terms import normalise
from affectkg.formats.frame_columns import columns_of, whole_characters
from affectkg.formats.tables.rows import Row, make_rows
from affectkg.formats.tables.sources import Frame, source_name

_UNNAMED = re.compile(r"Unnamed: \d+|__UNNAMED__\d+")
"""What pandas and polars call a column under an empty cell of a file's header."""


def frame_rows(frame: Frame, *, key: str, key_headings: Container[str]) -> list[Row]:
    """Lay a frame out with its header on line 1.

    `key` names the column that says what a row is about, and `key_headings` are all of its names.
    Where no column has one of them, an unnamed index or a lone unnamed column is that column.
    """
    columns = columns_of(frame, index="")
    if not any(normalise(column.name) in key_headings for column in columns):
        columns = columns_of(frame, index=key)
    header = _header([column.name for column in columns], key)
    body = zip(*map(_cells, columns), strict=True)
    return list(make_rows(source_name(frame), enumerate([header, *body], 1)))


def as_cell(value: Any) -> str:
    """Spell a value as a spreadsheet's cell has it.

    >>> as_cell(5.0), as_cell(float("nan")), as_cell(["joy", "trust"])
    ('5', '', 'joy, trust')
    """
    if isinstance(value, list | tuple):
        return ", ".join(map(as_cell, value))
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float):  # one missing value makes floats of a column of whole numbers
        return str(value).removesuffix(".0")
    return str(whole_characters(str(value)))


def _header(names: list[str], key: str) -> list[str]:
    """Give the names, less those that a library made up. A table may then have no header."""
    numbered = [str(number) for number in range(len(names))]
    if names in ([""], numbered, [f"column_{number}" for number in numbered]):
        return [key] if len(names) == 1 else []
    if names[1:] == [""] or names == [key, "0"]:  # a series of values, with the terms as its index
        return [names[0], "value"]
    return ["" if _UNNAMED.fullmatch(name) else name for name in names]


def _cells(column: pl.Series) -> list[str]:
    if column.dtype == pl.Float32:
        column = column.cast(pl.String).cast(pl.Float64)
    return list(map(as_cell, column.to_list()))
