"""Data frames from users' values, with nothing lost. What fits no one type stays an object."""

import json
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Any

import polars as pl

from affectkg.formats.frame_columns import columns_of, whole_characters
from affectkg.formats.tables.sources import is_series

_KINDS: dict[frozenset[type], pl.DataType] = {
    frozenset(): pl.String(),
    frozenset([str]): pl.String(),
    frozenset([bool]): pl.Boolean(),
    frozenset([int]): pl.Int64(),
    frozenset([float]): pl.Float64(),
    frozenset([date]): pl.Date(),
    frozenset([datetime]): pl.Datetime(),
}


def kind_of(types: set[type]) -> pl.DataType:
    """Choose a column's type from those of its values."""
    return _KINDS.get(frozenset(types - {type(None)}), pl.Object())


def frame_of(
    columns: Mapping[str, Sequence[Any] | pl.Series], kinds: Mapping[str, pl.DataType] | None = None
) -> pl.DataFrame:
    """Make a frame. A column is text unless `kinds` says otherwise."""
    kinds = kinds or {}
    return pl.DataFrame(
        [_series(name, cells, kinds.get(name, pl.String())) for name, cells in columns.items()]
    )


def as_text(column: pl.Series) -> pl.Series:
    """Spell any column as text. Lists and mappings become JSON, and bytes that are no text hex."""
    if column.dtype == pl.Binary:
        try:
            return column.cast(pl.String)
        except pl.exceptions.ComputeError:
            return column.alias("").bin.encode("hex").alias(column.name)
    if column.dtype == pl.Object or column.dtype.is_nested() or column.dtype == pl.Duration:
        return _series(column.name, list(map(_as_json, column.to_list())), pl.String())
    return column.cast(pl.String, strict=False)


def unnamed_text(column: pl.Series) -> pl.Series:
    """Spell a column as text to compute on. Polars would read a name like `^a$` as a pattern."""
    return as_text(column.alias(""))


def to_polars(data: Any, *, index: str | None = None, column: str = "text") -> pl.DataFrame:
    """Take a frame or a series of polars or pandas.

    Args:
        data: The frame. A column whose name an earlier one has gets its number after it.
        index: Keep the index of pandas too, and call it this if it has no name. Row numbers are
            left out, and so is an index whose name a column has.
        column: What to call a series that has no name.
    """
    if isinstance(data, pl.DataFrame | pl.LazyFrame):
        return data.lazy().collect()
    columns: dict[str, pl.Series] = {}
    for number, series in enumerate(columns_of(data, index=index), 1):
        name = series.name or (column if is_series(data) else "")
        while name in columns:
            name = f"{name} {number}"
        columns[name] = series
    return pl.DataFrame(columns)


def _as_json(cell: Any) -> str | None:
    if cell is None or isinstance(cell, str):
        return cell
    if isinstance(cell, date):
        return str(cell)
    return json.dumps(cell, ensure_ascii=False, default=str)


def _series(name: str, cells: Sequence[Any] | pl.Series, kind: pl.DataType) -> pl.Series:
    if isinstance(cells, pl.Series):
        return (cells if cells.dtype == kind else as_text(cells)).alias(name)
    try:
        return pl.Series(name, cells, kind)
    except UnicodeError:
        return pl.Series(name, list(map(whole_characters, cells)), kind)
