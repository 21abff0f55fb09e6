"""Having the affect encoder read some texts, and pooling its word pieces by unit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints
from affectkg.core.grammar import Role
from affectkg.embeddings.affect_encoder import AffectEncoder
from affectkg.scoring import rules
from affectkg.scoring.matching import Tokens, Units
from affectkg.scoring.totals import sums_by

_PASSAGE_LENGTH = 280  # characters; sentences up to this long together are read together


@dataclass(frozen=True)
class UnitAffects:
    """What the encoder makes of each unit of some texts."""

    weight: Floats
    affects: Floats
    passage: Ints
    """A passage is a sentence, or a few short ones that were read together."""
    passage_vectors: Floats
    """A row for each passage."""


def read_units(
    encoder: AffectEncoder, texts: Sequence[str], units: Units, tokens: Tokens, may_count: Flags
) -> UnitAffects:
    """Read each passage as a whole and, if several of its clauses have feeling, each one alone.

    The whole tells best what a passage comes to, as with irony. But its tone colours all of its
    words, and the clauses alone tell best which words are the praise and which the blame.
    """
    reader = _SpanReader(encoder, texts, units, tokens)
    reader.hide(~may_count)
    passage = _passage_of_each_unit(units, reader.starts, reader.ends)
    weights, sums, passage_vectors = reader.read(passage, np.unique(passage))

    starts_clause = units.having(Role.CONTRAST | Role.CONCESSION)
    clause = np.cumsum(starts_clause | (np.diff(units.sentence, prepend=-1) > 0), dtype=np.int64)
    _, first_units = np.unique(clause[weights > 0], return_index=True)
    felt_clauses = np.bincount(passage[weights > 0][first_units], minlength=passage[-1] + 1)
    in_mixed_passage = felt_clauses[passage] > 1
    if in_mixed_passage.any():
        clause_weights, clause_sums, _ = reader.read(clause, np.unique(clause[in_mixed_passage]))
        factors = rules.clause_weights(units, np.arange(len(clause)))
        readings = 1 + in_mixed_passage
        weights = (weights + clause_weights * factors) / readings
        sums = (sums + clause_sums * factors[:, None]) / readings[:, None]
    affects = sums / np.maximum(weights, 1e-12)[:, None]
    return UnitAffects(weights, affects, passage, passage_vectors)


class _SpanReader:
    """Offsets are as if the texts were one, so that one search finds the unit of every piece."""

    def __init__(
        self, encoder: AffectEncoder, texts: Sequence[str], units: Units, tokens: Tokens
    ) -> None:
        self._encoder = encoder
        self._joined = " ".join(texts)
        text_starts = np.cumsum([0, *(len(text) + 1 for text in texts)])
        shifts = text_starts[units.sentence_text[units.sentence]]
        self.starts: Ints = shifts + tokens.start[units.first_token[:-1]]
        self.ends: Ints = shifts + tokens.end[units.first_token[1:] - 1]

    def hide(self, is_hidden: Flags) -> None:
        """Blank some units out, such as names for groups of people, so that they colour nothing."""
        parts = []
        copied = 0
        for start, end in np.column_stack([self.starts, self.ends])[is_hidden].tolist():
            if not self._joined.startswith("@", start):  # the encoder blanks a handle itself
                parts += [self._joined[copied:start], " " * (end - start)]
                copied = end
        self._joined = "".join([*parts, self._joined[copied:]])

    def read(self, span_of_unit: Ints, spans: Ints) -> tuple[Floats, Floats, Floats]:
        """Give every unit's weight, its affects times that, and the vectors of the spans read."""
        starts = self.starts[span_of_unit.searchsorted(spans)]
        ends = self.ends[span_of_unit.searchsorted(spans, side="right") - 1]
        places = zip(starts.tolist(), ends.tolist(), strict=True)
        pieces = self._encoder.read([self._joined[start:end] for start, end in places])
        piece_units = self.starts.searchsorted(starts[pieces.text] + pieces.end) - 1
        count = len(self.starts)
        weights = np.bincount(piece_units, pieces.weight, count).astype(float)
        sums = sums_by(piece_units, pieces.affects * pieces.weight[:, None], count)
        return weights, sums, pieces.text_vectors


def _passage_of_each_unit(units: Units, starts: Ints, ends: Ints) -> Ints:
    """Join a paragraph's short sentences, which explain each other, and number the results."""
    last_units = units.sentence_ends
    first_units = np.append(0, last_units[:-1] + 1)
    opens_paragraph = np.append(True, units.having(Role.PARAGRAPH_END)[last_units[:-1]])
    passages: list[int] = []
    number = -1
    passage_start = 0
    sentences = np.column_stack([opens_paragraph, starts[first_units], ends[last_units]])
    for is_first, start, end in sentences.tolist():
        if is_first or end - passage_start > _PASSAGE_LENGTH:
            number += 1
            passage_start = start
        passages.append(number)
    of_units: Ints = np.array(passages)[units.sentence]
    return of_units
