"""A lexicon that is ready to score texts. It presents the engine's analysis to the user."""

import copy
import functools
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any

import numpy as np
import polars as pl

from affectkg._support.arrays import Floats, Ints
from affectkg.core.model import Model
from affectkg.core.version import Version
from affectkg.errors import InputError, unknown
from affectkg.lexicons.models import wheel_of
from affectkg.scoring.compiled_lexicon import CompiledLexicon
from affectkg.scoring.contextual import ContextReader
from affectkg.scoring.emotions import NEUTRAL_BANDS, name_emotions
from affectkg.scoring.engine import Engine
from affectkg.scoring.example_amounts import ExampleVoting
from affectkg.scoring.languages import report_other_languages
from affectkg.scoring.match_reasons import match_reasons, mentions_by_text, poles_by_dimension
from affectkg.scoring.match_table import Columns, SenseIri, excerpts, match_table
from affectkg.scoring.options import ScoringOptions
from affectkg.scoring.plain_texts import PlainTexts
from affectkg.scoring.results import Match, Score
from affectkg.scoring.score_tables import ScoreTables, as_list
from affectkg.scoring.texts import text_cells
from affectkg.scoring.totals import rounded

ROW_KINDS = ("text", "sentence", "match")


class Scorer:
    """A lexicon that is ready to score. `Store.scorer` makes one; call it on a text.

    It can be shared between threads. It can be pickled, and then needs no store.

    Attributes:
        version: The lexicon's version.
        dimensions: The names of its dimensions.
        options: How it scores, with the mode and reasoning settled.
    """

    def __init__(
        self,
        *,
        version: Version,
        model: Model,
        options: ScoringOptions,
        compiled: CompiledLexicon,
        context: ContextReader | None,
        sense_iri: SenseIri,
    ) -> None:
        self.version = version
        self.model = model
        self.options = options
        self.compiled = compiled
        self.language = compiled.language
        self.dimensions = [dimension.name for dimension in model.dimensions]
        self.neutral_band = NEUTRAL_BANDS[str(options.mode)]
        """How far from zero a text's strongest score must be to be named in `dominant`."""
        self.context = context
        self.voting: ExampleVoting | None = None
        self._sense_iri = sense_iri
        self._wheel = wheel_of(model)

    def __repr__(self) -> str:
        return f"<Scorer {self.version}, {self.options.mode}: {', '.join(self.dimensions)}>"

    def __getstate__(self) -> dict[str, Any]:
        """Leave the engine behind: it is large with caches, and quickly made again."""
        return {name: part for name, part in vars(self).items() if name != "engine"}

    @functools.cached_property
    def engine(self) -> Engine:
        """The engine behind the scores, made on first use."""
        return Engine(self.compiled, self.model, self.options, self.context, self.voting)

    def taught(self, neutral_band: float, voting: ExampleVoting | None) -> "Scorer":
        """Give a copy that applies what was learned from examples."""
        taught = copy.copy(self)  # which leaves the engine behind
        taught.neutral_band = neutral_band
        taught.voting = voting
        return taught

    def __call__(self, text: str) -> Score:
        """Score one text, with every match.

        Args:
            text: It may have markup.
        """
        if not isinstance(text, str):
            raise InputError(f"Give one text as a string, not {type(text).__name__}.")
        return self.explain([text])[0]

    def explain(self, texts: Iterable[str]) -> list[Score]:
        """Score several texts, with every match.

        Args:
            texts: Each gets the score that it has alone, but sooner.
        """
        return self._explain(_as_texts(texts), check_language=True)

    def explain_sentences(self, texts: str | Iterable[str]) -> list[Score]:
        """Score each sentence by itself, with every match.

        Args:
            texts: One or several. A text in another language stays whole, and has no values.
        """
        given = _as_texts(texts)
        if not given:
            return []
        foreign = list(self.other_languages(given))
        rows, sentences = self.sentences(given)
        kept = ~np.isin(rows, foreign)
        scores = self.explain_parts(compress(sentences, kept))
        scores += self.explain([given[row] for row in foreign])
        return [scores[place] for place in np.argsort([*rows[kept], *foreign], kind="stable")]

    def explain_parts(self, parts: Iterable[str]) -> list[Score]:
        """Score parts of texts, each by itself, with every match.

        Args:
            parts: Their language is not checked, since one in another may be a quotation.
        """
        return self._explain(_as_texts(parts), check_language=False)

    def _explain(self, texts: list[str], *, check_language: bool) -> list[Score]:
        if not texts:
            return []
        analysis = self.engine.analyse(texts, with_senses=True, check_language=check_language)
        scores = rounded(analysis.totals.text_scores)
        emotions = _rows(self._emotions(scores))
        relevances = self._by_topic(analysis.relevance.of_texts)
        mentions = mentions_by_text(analysis, self.model)
        rows = zip(texts, self._by_dimension(scores), emotions, relevances, mentions, strict=True)
        origin: dict[str, Any] = {
            "lexicon": str(self.version),
            "mode": self.options.mode,
            "neutral_band": self.neutral_band,
            "poles": poles_by_dimension(self.model),
        }
        results = [
            Score(text, values, [], *names, relevance=relevance, mentions=named, **origin)  # type: ignore[misc]
            for text, values, names, relevance, named in rows
        ]
        found = match_table(analysis, self.compiled, self._sense_iri)
        bases = self._by_dimension(found.base)
        amounts = self._by_dimension(found.amounts)
        reasons = match_reasons(analysis, self.model, self.compiled, found.relevance)
        numbers = zip(bases, amounts, self._by_topic(found.relevance), *reasons, strict=True)
        for (row, *fields), own in zip(_rows(found.columns), numbers, strict=True):
            results[row].matches.append(Match(*fields, *own))
        for row, language in analysis.other_languages.items():
            results[row] = Score(
                texts[row],
                values=dict.fromkeys(self.dimensions),
                matches=[],
                dominant=None,
                other_language=language,
                relevance=dict.fromkeys(relevances[row]),
                **origin,
            )
        return results

    def table(self, texts: Iterable[str | None], by: str = "text") -> pl.DataFrame:
        """Score a batch of texts. The first column is each row's text, numbered from 0.

        Args:
            texts: They are held in memory at once. `Store.score` takes any number.
            by: Give a row for each `text`, `sentence` or `match`.
        """
        table, languages = self.table_and_languages(texts, by)
        report_other_languages(languages)
        return table

    def table_and_languages(
        self, texts: Iterable[str | None], by: str = "text"
    ) -> tuple[pl.DataFrame, Counter[str]]:
        """Give what `table` does and, in place of its warning, count texts in other languages."""
        if by not in ROW_KINDS:
            raise unknown("kind of row", by, ROW_KINDS)
        batch = _as_texts(texts)
        analysis = self.engine.analyse(
            batch or [""], with_senses=by == "match", check_language=True
        )
        if by == "match":
            table = self._tables.of_matches(analysis)
        elif by == "sentence":
            table = self._tables.of_sentences(analysis)
        else:
            table = self._tables.of_texts(analysis).head(len(batch))
        return table, Counter(analysis.other_languages.values())

    def other_languages(self, texts: Sequence[str]) -> dict[int, str]:
        """Give the likely language of each text that is not English, by its number."""
        plain = PlainTexts(texts or [""])
        return self.engine.other_languages(plain, self.engine.matcher.units(plain.texts))

    def sentences(self, texts: Sequence[str]) -> tuple[Ints, list[str]]:
        """Split texts into sentences, each with the number of its text."""
        matcher = self.engine.matcher
        plain = PlainTexts(texts)
        tokens = plain.with_given_offsets(matcher.tokens(plain.texts))
        spans = matcher.units(plain.texts).sentence_spans(tokens)
        return spans.text, excerpts(texts, spans.text, spans.start, spans.end)

    def column_name(self, name: str) -> str:
        """Name a column that is no dimension's. A dimension keeps its name, whatever that is."""
        return self._tables.column_name(name)

    @property
    def _tables(self) -> ScoreTables:
        return ScoreTables(self.model, self.compiled, self._sense_iri, self._emotions)

    def _emotions(self, scores: Floats) -> Columns:
        return name_emotions(scores, self.model, self._wheel, band=self.neutral_band)

    def _by_dimension(self, scores: Floats) -> list[dict[str, float]]:
        return [dict(zip(self.dimensions, row, strict=True)) for row in scores.tolist()]

    def _by_topic(self, relevance: Floats) -> list[dict[str, float]]:
        is_topical = [dimension.is_topical for dimension in self.model.dimensions]
        names = list(compress(self.dimensions, is_topical))
        rows = rounded(relevance[:, is_topical]).tolist()
        return [dict(zip(names, row, strict=True)) for row in rows]


def _as_texts(texts: Iterable[str | None]) -> list[str]:
    """Take a lone string as one text, not as its letters. A missing text is empty."""
    if isinstance(texts, str):
        return [texts]
    cells = texts.to_list() if isinstance(texts, pl.Series) else texts
    return [text or "" for text in text_cells(cells)]


def _rows(columns: Columns) -> Iterable[tuple[Any, ...]]:
    return zip(*map(as_list, columns.values()), strict=True)
