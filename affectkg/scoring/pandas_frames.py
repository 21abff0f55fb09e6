"""Scoring pandas data. Only the texts are converted, so all else keeps its labels and types."""

from typing import Any

import numpy as np
import pandas as pd
import polars as pl

from affectkg.errors import InputError
from affectkg.formats.frames import to_polars
from affectkg.formats.tables.sources import is_frame
from affectkg.formats.texts.documents import text_column
from affectkg.formats.texts.tables import Reading
from affectkg.scoring.batches import names_for_clashes
from affectkg.scoring.texts import Texts


class PandasTexts:
    """A frame or series with a column of texts."""

    def __init__(self, data: Any, wanted_column: str | None) -> None:
        if isinstance(data, pd.Series):
            data = data.to_frame("text" if data.name is None else data.name)
        if not isinstance(data, pd.DataFrame):
            kind = "polars data" if is_frame(data) else type(data).__name__
            raise InputError(
                f"Give a pandas DataFrame or Series, not {kind}. `score` takes other texts."
            )
        if data.columns.nlevels > 1:
            data = data.set_axis(data.columns.to_flat_index(), axis="columns")
        names = [str(label) for label in data.columns]
        wanted = None if wanted_column is None else str(wanted_column)
        chosen = text_column(names, wanted, "The data frame")
        if names.count(chosen) > 1:
            raise InputError(f"The data frame has several columns {chosen!r}. Rename all but one.")
        self._frame = data
        self._text_position = names.index(chosen)

    @property
    def texts(self) -> Texts:
        """The texts alone."""
        return Texts(to_polars(self._frame.iloc[:, [self._text_position]]), Reading())

    def with_results(self, results: pl.DataFrame, *, by: str) -> Any:
        """Put what `BatchScoring.results` gave beside the rows that it is about."""
        inputs = self._frame
        if by != "text":
            rows = results.to_series(0).to_numpy() - 1
            is_repeated = np.arange(inputs.shape[1]) != self._text_position
            inputs = inputs.iloc[rows, is_repeated]
        scored = inputs.rename(columns=names_for_clashes(list(inputs.columns), results.columns))
        # Arrays go by position, so labels of the index may repeat.
        return scored.assign(**{column.name: _cells(column) for column in results})


def _cells(column: pl.Series) -> Any:
    if column.dtype == pl.String:  # even where all are missing, or there are none
        return pd.array(column.to_numpy(), dtype=pd.Series(["text"]).dtype)
    return column.to_numpy()
