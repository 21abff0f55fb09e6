"""The engine's analysis as a table, with a row for each text, sentence or match."""

from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl

from affectkg._support.arrays import Floats, Ints
from affectkg.core.model import Model
from affectkg.formats.frames import frame_of
from affectkg.scoring.compiled_lexicon import CompiledLexicon
from affectkg.scoring.engine import Analysis
from affectkg.scoring.match_table import Columns, SenseIri, excerpts, match_table
from affectkg.scoring.totals import rounded


class ScoreTables:
    """Lays out the tables of one lexicon. The first column is the number of each row's text."""

    def __init__(
        self,
        model: Model,
        compiled: CompiledLexicon,
        sense_iri: SenseIri,
        name_emotions: Callable[[Floats], Columns],
    ) -> None:
        self._dimensions = [dimension.name for dimension in model.dimensions]
        self._topical = {
            index: dimension
            for index, dimension in enumerate(model.dimensions)
            if dimension.is_topical
        }
        self._compiled = compiled
        self._sense_iri = sense_iri
        self._name_emotions = name_emotions

    def of_texts(self, analysis: Analysis) -> pl.DataFrame:
        """Give a row for each text."""
        totals = analysis.totals
        places = {"row": np.arange(len(analysis.texts))}
        relevance = self._relevance_columns(analysis.relevance.of_texts) if self._topical else {}
        return self._table_of_scores(
            analysis, places, totals.text_scores, relevance, totals.text_counts
        )

    def of_sentences(self, analysis: Analysis) -> pl.DataFrame:
        """Give a row for each sentence, with its place in its text."""
        spans = analysis.units.sentence_spans(analysis.tokens)
        places = {
            "row": spans.text,
            "start": spans.start,
            "end": spans.end,
            "sentence": excerpts(analysis.texts, spans.text, spans.start, spans.end),
        }
        totals = analysis.totals
        scores = totals.sentence_scores[spans.sentence]
        relevance = self._relevance_columns(analysis.relevance.of_sentences[spans.sentence])
        return self._table_of_scores(
            analysis, places, scores, relevance, totals.sentence_counts[spans.sentence]
        )

    def of_matches(self, analysis: Analysis) -> pl.DataFrame:
        """Give a row for each match, with its own values and what it adds."""
        found = match_table(analysis, self._compiled, self._sense_iri)
        bases = {
            f"base_{name}": found.base[:, index] for index, name in enumerate(self._dimensions)
        }
        return self._frame(
            found.columns | bases, found.amounts, self._relevance_columns(found.relevance)
        )

    def column_name(self, name: str) -> str:
        """Name a column so that it is no dimension's."""
        while name in self._dimensions:
            name += "_"
        return name

    def _relevance_columns(self, relevance: Floats) -> Columns:
        return {
            dimension.relevance_column: rounded(relevance[:, index])
            for index, dimension in self._topical.items()
        }

    def _table_of_scores(
        self, analysis: Analysis, places: Columns, scores: Floats, relevance: Columns, counts: Ints
    ) -> pl.DataFrame:
        scores = rounded(scores)
        emotions = self._name_emotions(scores)
        if analysis.other_languages:
            is_foreign = np.isin(places["row"], list(analysis.other_languages))
            scores[is_foreign] = np.nan
            for column in relevance.values():
                column[is_foreign] = np.nan
            if "polarity" in emotions:
                emotions["polarity"][is_foreign] = np.nan
        return self._frame(places, scores, {**relevance, "matches": counts, **emotions})

    def _frame(self, before: Columns, scores: Floats, after: Columns) -> pl.DataFrame:
        """Put a column for each dimension between other columns."""
        return pl.DataFrame(
            [
                *(self._column(name, cells) for name, cells in before.items()),
                *(_series(name, scores[:, index]) for index, name in enumerate(self._dimensions)),
                *(self._column(name, cells) for name, cells in after.items()),
            ]
        )

    def _column(self, name: str, cells: Any) -> pl.Series:
        name = self.column_name(name)
        if isinstance(cells, list) or cells.dtype == object:
            return frame_of({name: as_list(cells)})[name]
        return _series(name, cells)


def as_list(cells: Any) -> Any:
    """Give the cells of a column, which is a list or an array, as plain values."""
    return cells if isinstance(cells, list) else cells.tolist()


def _series(name: str, numbers: Any) -> pl.Series:
    return pl.Series(name, numbers, nan_to_null=True)
