"""The columns of a pandas or polars frame, as polars series. This needs no pyarrow."""

from datetime import datetime
from typing import Any

import polars as pl


def columns_of(data: Any, *, index: str | None = None) -> list[pl.Series]:
    """List the columns of a frame or series. Their names may repeat, and a series may have none.

    With `index`, the index of pandas comes first: named levels under their names, and an unnamed
    one as `index`. Row numbers are left out, and so is a level whose name a column has.
    """
    if isinstance(data, pl.Series):
        return [data]
    if isinstance(data, pl.DataFrame | pl.LazyFrame):
        return data.lazy().collect().get_columns()
    named = [(data.name, data)] if data.ndim == 1 else data.items()
    columns = [_from_pandas(_heading(name), column) for name, column in named]
    if index is None:
        return columns
    taken = {column.name.lower() for column in columns}
    levels = []
    for number, name in enumerate(data.index.names):
        level = data.index.get_level_values(number)
        is_row_numbers = name is None and level.inferred_type in ("integer", "empty")
        heading = _heading(name) or index
        if heading and heading.lower() not in taken and not is_row_numbers:
            levels.append(_from_pandas(heading, level.to_series()))
            taken.add(heading.lower())
    return levels + columns


def whole_characters(cell: Any) -> Any:
    """Replace half of an emoji, as in a text that was cut short. It cannot be stored."""
    return cell.encode(errors="replace").decode() if isinstance(cell, str) else cell


def _heading(name: Any) -> str:
    """Spell a column's name, which in pandas can be anything, or have several levels."""
    if isinstance(name, tuple):
        return " ".join(filter(None, map(_heading, name)))
    return "" if name is None else str(name)


def _from_pandas(name: str, column: Any) -> pl.Series:
    if column.dtype.name.startswith("period"):
        column = column.dt.start_time
    cells = column.astype(object).where(column.notna(), None).tolist()
    if column.dtype.name.lower() == "float32":  # as a double, 0.1 would be 0.10000000149
        return pl.Series(name, cells, pl.Float32)
    types = set(map(type, cells)) - {type(None)}
    if any(issubclass(kind, datetime) for kind in types):
        # A text counts on the day of its own zone, and polars would turn an offset into UTC.
        cells = list(map(_local_time, cells))
    if len(types) > 1 and types != {int, float}:
        return pl.Series(name, cells, pl.Object)
    try:
        return pl.Series(name, cells, pl.Float64 if float in types else None)
    except UnicodeError:
        return pl.Series(name, list(map(whole_characters, cells)))
    except (TypeError, OverflowError):
        return pl.Series(name, cells, pl.Object)


def _local_time(cell: Any) -> Any:
    has_bare_offset = isinstance(cell, datetime) and not hasattr(cell.tzinfo, "key")
    return cell.replace(tzinfo=None) if has_bare_offset and cell.utcoffset() else cell
