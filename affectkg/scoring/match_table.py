"""An analysis's matches as users see them: with their words, places and senses."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from affectkg._support.arrays import Floats, Ints
from affectkg.core.provenance import Concept
from affectkg.core.ratings import Standing
from affectkg.scoring.compiled_lexicon import CompiledLexicon
from affectkg.scoring.engine import Analysis
from affectkg.scoring.rules import quoted
from affectkg.scoring.totals import rounded

Columns = dict[str, Any]
"""Lists or arrays of one length, by name."""
SenseIri = Callable[[str, str], str]
"""Names a sense by its term and its concept's id."""

_SOURCES = {Standing.REASONED: "reasoned", Standing.DERIVED: "lexicon", Standing.GIVEN: "given"}


@dataclass(frozen=True)
class MatchTable:
    """A row for each match."""

    columns: Columns
    """`row`, which numbers the texts, and then the fields of `Match` in their order."""
    base: Floats
    amounts: Floats
    relevance: Floats


def match_table(analysis: Analysis, compiled: CompiledLexicon, sense_iri: SenseIri) -> MatchTable:
    """Describe all that adds to the texts' scores."""
    matches, units = analysis.matches, analysis.units
    rows, starts, ends = unit_spans(analysis, matches.unit)
    columns = {
        "row": rows,
        "start": starts,
        "end": ends,
        "phrase": excerpts(analysis.texts, rows, starts, ends),
        **_entry_columns(analysis, compiled, sense_iri),
        "negated": matches.negated,
        "modifier": rounded(matches.modifier),
        "clause_weight": matches.clause_weight,
        "quoted": quoted(units, matches.unit),
    }
    return MatchTable(
        columns,
        base=rounded(matches.base),
        amounts=rounded(analysis.totals.match_amounts),
        relevance=analysis.relevance.reach(matches.unit),
    )


def unit_spans(analysis: Analysis, places: Ints) -> tuple[Ints, Ints, Ints]:
    """Give the text, the start and the end of each of some units."""
    units, tokens = analysis.units, analysis.tokens
    starts = tokens.start[units.first_token[places]]
    ends = tokens.end[units.first_token[places + 1] - 1]
    return units.sentence_text[units.sentence[places]], starts, ends


def excerpts(texts: Sequence[str], rows: Ints, starts: Ints, ends: Ints) -> list[str]:
    """Cut spans out of the texts with these numbers."""
    spans = zip(rows.tolist(), starts.tolist(), ends.tolist(), strict=True)
    return [texts[row][start:end] for row, start, end in spans]


def _entry_columns(analysis: Analysis, compiled: CompiledLexicon, sense_iri: SenseIri) -> Columns:
    @functools.cache  # most matches repeat an earlier one
    def described(entry: int, sense: int, chosen: str | None) -> tuple[str | None, ...]:
        source = _SOURCES[compiled.standing[entry]] if entry >= 0 else "context"
        term = compiled.terms[entry] if entry >= 0 else None
        concept = compiled.sense_concepts[sense] if sense >= 0 else chosen
        synset = concept if concept and Concept(concept, "").is_synset else None
        is_stored = source != "reasoned" and sense >= 0
        iri = sense_iri(term, concept) if term and concept and is_stored else None
        return source, term, synset, iri

    matches = analysis.matches
    concepts = map(analysis.concepts.get, matches.unit.tolist())
    rows = list(map(described, matches.entry.tolist(), matches.sense.tolist(), concepts))
    names = ("source", "entry", "synset", "sense")
    return {name: [row[index] for row in rows] for index, name in enumerate(names)}
