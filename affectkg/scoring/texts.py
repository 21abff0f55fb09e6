"""What a user gives to be scored or tracked: strings, a data frame, or files and folders."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import fields
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from affectkg._support.progress import progress
from affectkg.errors import InputError
from affectkg.formats.frames import frame_of, to_polars, unnamed_text
from affectkg.formats.texts.documents import Documents, text_column
from affectkg.formats.texts.tables import Reading
from affectkg.scoring.options import ScoringOptions

_NOT_FOR_USERS = {"other_headings", "every_row_counts"}
_READING_OPTIONS = {field.name for field in fields(Reading)} - _NOT_FOR_USERS
_ROW_BYTES = 20  # counted for each row, so that a batch of empty texts has an end too


def split_options(keywords: Mapping[str, Any]) -> tuple[ScoringOptions, Reading]:
    """Sort a caller's keyword arguments into how to score, and how to read."""
    scoring = ScoringOptions.from_keywords(keywords, ignoring=_READING_OPTIONS)
    return scoring, Reading(**{name: keywords[name] for name in _READING_OPTIONS & keywords.keys()})


class Texts:
    """Texts with their other columns. Files are read only as their batches are asked for."""

    def __init__(self, given: Any, reading: Reading) -> None:
        self._wanted_column = reading.text_column
        self._source = _source(given, reading)

    @property
    def files(self) -> list[Path]:
        """The files that are read."""
        return self._source.files if isinstance(self._source, Documents) else []

    def batches(self, size: int, action: str) -> Iterator[tuple[pl.DataFrame, str]]:
        """Give at least one frame, each with about `size` bytes of text, and the text's column."""
        source = self._source
        if isinstance(source, Documents):
            with progress(action, source.size) as advance:
                for frame, column in source.frames(advance):
                    yield from _batches(frame, column, size)
        else:
            column = text_column(source.columns, self._wanted_column, "The data frame")
            yield from _batches(source, column, size)


def _source(given: Any, reading: Reading) -> Documents | pl.DataFrame:
    if hasattr(given, "columns"):
        return to_polars(given)
    items = [given] if isinstance(given, str | PathLike) else list(given)
    if items and all(isinstance(item, PathLike) for item in items):
        return Documents([Path(item) for item in items], reading)
    # A pandas series has NaN for a missing text.
    cells = [None if isinstance(item, float) and math.isnan(item) else item for item in items]
    if not all(cell is None or isinstance(cell, str) for cell in cells):
        raise InputError("Give strings, a data frame, or files as pathlib.Path objects.")
    return frame_of({reading.text_column or "text": cells})


def _batches(frame: pl.DataFrame, column: str, size: int) -> Iterator[tuple[pl.DataFrame, str]]:
    text_bytes = unnamed_text(frame[column]).str.len_bytes().fill_null(0)
    row_bytes = text_bytes.to_numpy().astype(np.int64) + _ROW_BYTES
    batch_of_row = (row_bytes.cumsum() - row_bytes) // size
    edges = [0, *(np.flatnonzero(np.diff(batch_of_row)) + 1).tolist(), len(frame)]
    for start, end in pairwise(edges):
        yield frame[start:end], column
