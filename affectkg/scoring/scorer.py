"""A lexicon that is ready to score texts, and the tables that it gives."""

import functools
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from affectkg._support.arrays import Floats, Ints
from affectkg.core.lexicon import DECIMALS
from affectkg.core.provenance import Concept
from affectkg.core.ratings import Standing
from affectkg.errors import InputError, unknown
from affectkg.rdf.iris import Iris
from affectkg.rdf.models import wheel_of
from affectkg.scoring.compiling import Compilation
from affectkg.scoring.emotions import name_emotions
from affectkg.scoring.engine import Analysis, Engine
from affectkg.scoring.results import TONE, Match, Score
from affectkg.scoring.rules import quoted

if TYPE_CHECKING:
    import polars as pl

ROW_KINDS = ("text", "sentence", "match")
_SOURCES = {Standing.REASONED: "reasoned", Standing.DERIVED: "lexicon", Standing.GIVEN: "given"}


class Scorer:
    """Call it on a text. It can be shared between threads, and pickled for other processes."""

    def __init__(self, compiled: Compilation) -> None:
        self.version, self.model, self.options = compiled.version, compiled.model, compiled.options
        self.dimensions = [dimension.name for dimension in self.model.dimensions]
        self._parts = compiled.glossary, self.model, self.options, compiled.reasoner()
        self.language = compiled.language
        self._wheel = wheel_of(self.model)

    def __getstate__(self) -> dict[str, Any]:
        return {name: part for name, part in vars(self).items() if name != "engine"}

    def __call__(self, text: str) -> Score:
        """Score one text, with every match."""
        if not isinstance(text, str):
            raise InputError(f"Give one text as a string, not {type(text).__name__}.")
        return self.explain([text])[0]

    def explain(self, texts: Iterable[str]) -> list[Score]:
        """Score several texts, with every match."""
        if not (texts := list(texts)):
            return []
        analysis = self.engine.analyse(texts)
        scores = _rounded(analysis.totals.text_scores)
        names = name_emotions(scores, self.model, self._wheel)
        emotions = zip(*(column.tolist() for column in names.values()), strict=True)
        results = [
            Score(text, dict(zip(self.dimensions, values, strict=True)), [], [], *named)
            for text, values, named in zip(texts, scores.tolist(), emotions, strict=True)
        ]
        found, base, amounts = self._matches(analysis)
        columns = (
            column if isinstance(column, list) else column.tolist()
            for column in (*found.values(), base, amounts)
        )
        for row, *fields, own, added in zip(*columns, strict=True):
            scored = (dict(zip(self.dimensions, numbers, strict=True)) for numbers in (own, added))
            match = Match(*fields, *scored)
            (results[row].tones if match.source == TONE else results[row].matches).append(match)
        return results

    def table(self, texts: Iterable[str | None], by: str = "text") -> "pl.DataFrame":
        """Score a batch of texts. The first column is each row's text, numbered from 0."""
        import polars as pl

        from affectkg.formats.frames import frame_of

        if by not in ROW_KINDS:
            raise unknown("kind of row", by, ROW_KINDS)
        batch = [
            text or "" for text in (texts.to_list() if isinstance(texts, pl.Series) else texts)
        ]
        analysis = self.engine.analyse(batch or [""])
        totals = analysis.totals
        if by == "match":
            before, base, scores = self._matches(analysis)
            before |= {f"base_{name}": base[:, i] for i, name in enumerate(self.dimensions)}
            after = {}
        else:
            rows, before = (
                (slice(len(batch)), {"row": np.arange(len(batch))})
                if by == "text"
                else self._sentences(analysis)
            )
            scores = _rounded(
                (totals.text_scores if by == "text" else totals.sentence_scores)[rows]
            )
            counts = (totals.text_counts if by == "text" else totals.sentence_counts)[rows]
            after = {"matches": counts, **name_emotions(scores, self.model, self._wheel)}

        def column(name: str, cells: Any) -> pl.Series:
            while name in self.dimensions:  # a dimension keeps its name, whatever that is
                name += "_"
            if isinstance(cells, list) or cells.dtype == object:
                return frame_of({name: cells if isinstance(cells, list) else cells.tolist()})[name]
            return pl.Series(name, cells)

        return pl.DataFrame(
            [
                *(column(*named) for named in before.items()),
                *(pl.Series(name, scores[:, i]) for i, name in enumerate(self.dimensions)),
                *(column(*named) for named in after.items()),
            ]
        )

    def sentences(self, texts: Sequence[str]) -> tuple[Ints, list[str]]:
        """Split texts into sentences, each with the number of its text."""
        matcher = self.engine.matcher
        _, owners, starts, ends = matcher.units(texts).sentence_spans(matcher.tokens(texts))
        return owners, _cut(texts, owners, starts, ends)

    @functools.cached_property
    def engine(self) -> Engine:
        """The engine behind the scores, made on first use."""
        return Engine(*self._parts)

    def _sentences(self, analysis: Analysis) -> tuple[Any, dict[str, Any]]:
        rows, owners, starts, ends = analysis.units.sentence_spans(analysis.tokens)
        written = _cut(analysis.texts, owners, starts, ends)
        return rows, {"row": owners, "start": starts, "end": ends, "sentence": written}

    def _matches(self, analysis: Analysis) -> tuple[dict[str, Any], Floats, Floats]:
        """Describe the matches and then the tones as `Match` does, with scores and amounts."""
        matches, totals, units, tokens = (
            analysis.matches,
            analysis.totals,
            analysis.units,
            analysis.tokens,
        )
        glossary, names = self.engine.glossary, Iris(self.version.name)
        starts = tokens.start[units.first_token[matches.unit]]
        ends = tokens.end[units.first_token[matches.unit + 1] - 1]
        sentences, base, amounts = matches.sentence, matches.base, totals.match_amounts
        entries = [
            glossary.terms[entry] if entry >= 0 else None for entry in matches.entry.tolist()
        ]
        concepts = [glossary.sense_concepts[s] if s >= 0 else None for s in matches.sense.tolist()]
        sources = [
            _SOURCES[glossary.standing[entry]] if entry >= 0 else "context"
            for entry in matches.entry.tolist()
        ]
        if totals.tone_amounts is not None:
            rows, _, first, last = units.sentence_spans(tokens)
            heard = totals.tone_amounts[rows].any(axis=1)
            tones = totals.tone_amounts[rows[heard]]
            starts, ends = np.append(starts, first[heard]), np.append(ends, last[heard])
            sentences = np.append(sentences, rows[heard])
            base, amounts = np.vstack([base, tones]), np.vstack([amounts, tones])
        extra, owners = len(sentences) - len(entries), units.sentence_text[sentences]
        found = {
            "row": owners,
            "start": starts,
            "end": ends,
            "phrase": _cut(analysis.texts, owners, starts, ends),
            "source": sources + [TONE] * extra,
            "entry": [*entries, *[None] * extra],
            "synset": [c if c and Concept(c, "").is_synset else None for c in concepts]
            + [None] * extra,
            "sense": [
                names.sense(term, concept) if term and concept and source != "reasoned" else None
                for term, concept, source in zip(entries, concepts, sources, strict=True)
            ]
            + [None] * extra,
            "negated": np.append(matches.negated, np.zeros(extra, bool)),
            "modifier": _rounded(np.append(matches.modifier, np.ones(extra))),
            "clause_weight": np.append(matches.clause_weight, np.ones(extra)),
            "quoted": np.append(quoted(units, matches.unit), np.zeros(extra, bool)),
        }
        return found, _rounded(base), _rounded(amounts * totals.sentence_weights[sentences, None])


def _rounded(numbers: Floats) -> Floats:
    return numbers.round(DECIMALS) + 0.0  # which makes -0.0 plain


def _cut(texts: Sequence[str], owners: Ints, starts: Ints, ends: Ints) -> list[str]:
    places = zip(owners.tolist(), starts.tolist(), ends.tolist(), strict=True)
    return [texts[owner][start:end] for owner, start, end in places]
