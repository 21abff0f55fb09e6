"""What a user gives to be scored or tracked: strings, a data frame, or files and folders."""

import math
import reprlib
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import polars as pl

from affectkg._support.progress import progress
from affectkg.errors import InputError, warn
from affectkg.formats.frames import frame_of, to_polars, unnamed_text
from affectkg.formats.tables.sources import TableSource, is_frame, is_series
from affectkg.formats.texts.documents import Documents, text_column
from affectkg.formats.texts.file_names import is_file_name, names_a_path
from affectkg.formats.texts.files import Advance
from affectkg.formats.texts.tables import Reading

GivenTexts: TypeAlias = "TableSource | Iterable[str | None] | Iterable[PathLike[str]]"

_WHAT_TO_GIVE = "Give strings, a data frame, or files as pathlib.Path objects"
_NOT_FOR_USERS = {"other_headings", "every_row_counts"}
_READING_OPTIONS = {field.name for field in fields(Reading)} - _NOT_FOR_USERS
_ROW_BYTES = 20  # counted for each row, so that a batch of empty texts has an end too


def reading_from_arguments(arguments: Mapping[str, Any]) -> Reading:
    """Pick how to read out of the `locals()` of a method that has each option as a keyword."""
    return Reading(**{name: arguments[name] for name in _READING_OPTIONS})


class Batch(NamedTuple):
    """Rows that are worked on together."""

    frame: pl.DataFrame
    text_column: str

    @property
    def texts(self) -> pl.Series:
        """Its texts, of which a missing one is empty."""
        return unnamed_text(self.frame[self.text_column]).fill_null("")

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle a column of mixed types, as JSON can have, as a list. Polars cannot pickle it."""
        columns = [
            (column.name, column.to_list()) if column.dtype == pl.Object else column
            for column in self.frame
        ]
        return _unpickled_batch, (columns, self.text_column)


def _unpickled_batch(columns: list[pl.Series | tuple[str, list[Any]]], text_column: str) -> Batch:
    series = [
        column if isinstance(column, pl.Series) else pl.Series(*column, dtype=pl.Object)
        for column in columns
    ]
    return Batch(pl.DataFrame(series), text_column)


class Texts:
    """Texts with their other columns. Files are read only as their batches are asked for."""

    def __init__(self, given: GivenTexts, reading: Reading) -> None:
        self._wanted_column = reading.text_column
        self._source = _source(given, reading)

    @property
    def documents(self) -> Documents | None:
        """The files and how to read them, unless the texts are in memory."""
        return self._source if isinstance(self._source, Documents) else None

    @property
    def files(self) -> list[Path]:
        """The files that are read."""
        return self.documents.files if self.documents else []

    def batches(self, size: int, action: str) -> Iterator[Batch]:
        """Give at least one batch, each with about `size` bytes of text.

        The step called `action` advances when the caller comes back for the next one.
        """
        if isinstance(self._source, Documents):
            batches = sized_batches(self._source.frames, size)
            return _with_progress(batches, action, self._source.size)
        column = text_column(self._source.columns, self._wanted_column, "The data frame")
        frames = cut_into_batches(self._source, column, size)
        if len(frames) == 1:  # too little work to report
            return iter([Batch(self._source, column)])
        batches = ((Batch(frame, column), len(frame)) for frame in frames)
        return _with_progress(batches, action, len(self._source))


def sized_batches(
    read: Callable[[Advance], Iterator[tuple[pl.DataFrame, str]]], size: int
) -> Iterator[tuple[Batch, float]]:
    """Read files in batches, and give each one's share of the files' bytes."""
    # A block is read in a moment and may take a minute to score, so its batches share its bytes.
    bytes_read: list[float] = []
    for block, column in read(bytes_read.append):
        frames = cut_into_batches(block, column, size)
        share = sum(bytes_read) / len(frames)
        bytes_read.clear()
        for frame in frames:
            yield Batch(frame, column), share


def _with_progress(
    batches: Iterator[tuple[Batch, float]], action: str, total: float | None
) -> Iterator[Batch]:
    with progress(action, total) as advance:
        for batch, size in batches:
            yield batch
            advance(size)


def cut_into_batches(frame: pl.DataFrame, column: str, size: int) -> list[pl.DataFrame]:
    """Cut a frame into one or more, each with about `size` bytes of text."""
    text_bytes = unnamed_text(frame[column]).str.len_bytes().fill_null(0)
    row_bytes = text_bytes.to_numpy().astype(np.int64) + _ROW_BYTES
    batch_of_row = (row_bytes.cumsum() - row_bytes) // size
    edges = [0, *(np.flatnonzero(np.diff(batch_of_row)) + 1).tolist(), len(frame)]
    return [frame[start:end] for start, end in pairwise(edges)]


def _source(given: Any, reading: Reading) -> Documents | pl.DataFrame:
    if is_series(given):
        cells = text_cells(given.to_list())
        name = reading.text_column or ("text" if given.name in (None, "") else str(given.name))
        return frame_of({name: cells})
    if is_frame(given):
        return to_polars(given)
    if not isinstance(given, str | PathLike | Iterable) or isinstance(given, Mapping | bytes):
        raise InputError(f"{_WHAT_TO_GIVE}, not {type(given).__name__}.")
    items = [given] if isinstance(given, str | PathLike) else list(given)
    if items and all(isinstance(item, PathLike) for item in items):
        return Documents([Path(item) for item in items], reading)
    cells = text_cells(items)
    if not hasattr(given, "dtype"):  # an array is data, whatever it holds
        _check_for_file_names(cells)
    return frame_of({reading.text_column or "text": cells})


def text_cells(items: Iterable[Any]) -> list[str | None]:
    """Take texts. A missing one becomes None, however NumPy or pandas spells it."""
    cells: list[str | None] = []
    for number, item in enumerate(items, 1):
        if isinstance(item, str):
            cells.append(item)
        elif _is_missing(item):
            cells.append(None)
        else:
            raise InputError(f"{_WHAT_TO_GIVE}. Item {number} is no text: {reprlib.repr(item)}.")
    return cells


def _is_missing(item: Any) -> bool:
    if isinstance(item, float):
        return math.isnan(item)
    pandas = sys.modules.get("pandas")  # if it is not loaded, this is none of its values
    return item is None or (pandas is not None and item is pandas.NA)


def _check_for_file_names(cells: list[str | None]) -> None:
    """A string is a text. Where all of them read as names of files, the caller meant otherwise."""
    if not cells or not all(cell and (is_file_name(cell) or names_a_path(cell)) for cell in cells):
        return
    first = str(cells[0])
    advice = (
        f"a string is always a text. To read it, give pathlib.Path({first!r}). "
        "To score the name itself, put it in a series or a data frame."
    )
    if is_file_name(first):
        raise InputError(f"{first!r} looks like a file's name, but {advice}")
    warn(f"{first!r} is also the name of a file or folder, but {advice}")
