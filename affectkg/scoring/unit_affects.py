"""Having the affect encoder read some texts, and pooling its word pieces by unit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints
from affectkg.core.grammar import Role
from affectkg.embeddings.affect_encoder import AFFECTS, PRIOR_WEIGHT, AffectEncoder, Probe
from affectkg.scoring import clauses, rules
from affectkg.scoring.matching import Tokens, Units
from affectkg.scoring.topics import TopicListener
from affectkg.scoring.totals import sums_by

_PASSAGE_LENGTH = 280  # characters; sentences up to this long together are read together
# The rest are for lexicons with topics.
_CLAUSE_PART = 0.8  # of a word's affects, where its clause is also read alone
_WORTH_READING = 0.5  # a word that names a topic less clearly gets no clause read alone
_ONE_SIDED_VALENCE = 0.55
_TOPIC_WORD_WEIGHT = 0.15


@dataclass(frozen=True)
class UnitAffects:
    """What the encoder makes of each unit of some texts."""

    weight: Floats
    affects: Floats
    passage: Ints
    """A passage is a sentence, or a few short ones that were read together."""
    passage_vectors: Floats
    """A row for each passage."""
    named: Floats | None = None
    """How far it names each dimension's topic, if there are topics."""


def read_units(
    encoder: AffectEncoder,
    texts: Sequence[str],
    units: Units,
    tokens: Tokens,
    may_count: Flags,
    topics: TopicListener | None = None,
) -> UnitAffects:
    """Read each passage as a whole and, if several of its clauses have feeling, each one alone.

    The whole tells best what a passage comes to, as with irony. But its tone colours all of its
    words, and the clauses alone tell best which words are the praise and which the blame.
    """
    reader = _SpanReader(encoder, texts, units, tokens)
    reader.hide(~may_count)
    passage = _passage_of_each_unit(units, reader.starts, reader.ends)
    if topics:
        return _read_with_topics(reader, units, passage, topics)
    whole = reader.read(passage, np.unique(passage))
    weights, sums = whole.weights, whole.sums

    clause = clauses.numbered(clauses.begins_main_clause(units))
    in_mixed_passage = _count_clauses(weights > 0, clause, passage) > 1
    if in_mixed_passage.any():
        alone = reader.read(clause, np.unique(clause[in_mixed_passage]))
        factors = rules.clause_weights(units, np.arange(len(clause)))
        readings = 1 + in_mixed_passage
        weights = (weights + alone.weights * factors) / readings
        sums = (sums + alone.sums * factors[:, None]) / readings[:, None]
    return UnitAffects(weights, _mean_affects(sums, weights), passage, whole.span_vectors)


def _read_with_topics(
    reader: "_SpanReader", units: Units, passage: Ints, topics: TopicListener
) -> UnitAffects:
    """Cut finer clauses and trust them more, since each may judge another topic.

    For the same reason, what precedes a "but" counts as much as what follows it.
    """
    whole = reader.read(passage, np.unique(passage), topics.likeness)
    is_felt = whole.weights > 0
    clause = clauses.numbered(clauses.begins_clause(units, is_felt))
    named = topics.named(whole.probed, clause)
    clearness = named.max(axis=1)
    is_named = clearness > _WORTH_READING
    matters = is_named | is_felt
    is_read_alone = (
        (np.bincount(clause, matters) > 0)[clause]
        & (_count_clauses(matters, clause, passage) > 1)
        & (_count_clauses(is_named, clause, passage) > 0)
        & ~_is_one_sided(whole, units, passage)
    )
    alone = reader.read(clause, np.unique(clause[is_read_alone]))

    # A topic's own word has the tone of its clause, even if no word there carries a feeling.
    own_weights = _TOPIC_WORD_WEIGHT * clearness * is_named
    own_weights *= _count_clauses(is_felt | (alone.weights > 0), clause, passage) > 0
    is_asserted = rules.clause_weights(units, np.arange(len(clause))) > 0
    clause_part = _CLAUSE_PART * is_read_alone
    weights, sums = np.zeros_like(whole.weights), np.zeros_like(whole.sums)
    for reading, part in ((whole, 1 - clause_part), (alone, clause_part * is_asserted)):
        weights += part * (reading.weights + own_weights)
        sums += part[:, None] * (reading.sums + own_weights[:, None] * reading.tones)
    return UnitAffects(weights, _mean_affects(sums, weights), passage, whole.span_vectors, named)


def _is_one_sided(whole: "_Reading", units: Units, passage: Ints) -> Flags:
    """Tell the units of passages that are plainly all praise or all blame: one reading will do."""
    weights = np.bincount(passage, whole.weights) + PRIOR_WEIGHT
    valence = np.bincount(passage, whole.sums[:, AFFECTS.index("valence")]) / weights
    turns = np.bincount(passage, units.having(Role.CONTRAST | Role.CONCESSION))
    is_one_sided: Flags = (np.abs(valence) > _ONE_SIDED_VALENCE) & (turns == 0)
    return is_one_sided[passage]


def _mean_affects(sums: Floats, weights: Floats) -> Floats:
    return sums / np.maximum(weights, 1e-12)[:, None]


def _count_clauses(is_marked: Flags, clause: Ints, passage: Ints) -> Ints:
    """Give each unit the number of its passage's clauses that have a marked unit."""
    _, first_units = np.unique(clause[is_marked], return_index=True)
    return np.bincount(passage[is_marked][first_units], minlength=passage[-1] + 1)[passage]


class _Reading(NamedTuple):
    """All but the last have a row for every unit, which is zeros if it was not read."""

    weights: Floats
    sums: Floats
    """Its affects times its weight."""
    tones: Floats
    """The plain mean of its pieces' affects, which a word with no weight has too."""
    probed: Floats
    span_vectors: Floats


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

    def read(self, span_of_unit: Ints, spans: Ints, probe: Probe | None = None) -> _Reading:
        """Read some spans of units."""
        starts = self.starts[span_of_unit.searchsorted(spans)]
        ends = self.ends[span_of_unit.searchsorted(spans, side="right") - 1]
        places = zip(starts.tolist(), ends.tolist(), strict=True)
        texts = [self._joined[start:end] for start, end in places]
        pieces = self._encoder.read(texts, probe=probe)
        piece_units = self.starts.searchsorted(starts[pieces.text] + pieces.end) - 1
        count = len(self.starts)
        weights = np.bincount(piece_units, pieces.weight, count).astype(float)
        sums = sums_by(piece_units, pieces.affects * pieces.weight[:, None], count)
        piece_counts = np.bincount(piece_units, minlength=count).clip(min=1)
        probed = sums_by(piece_units, pieces.probed, count) / piece_counts[:, None]
        tones = sums_by(piece_units, pieces.affects, count) / piece_counts[:, None]
        return _Reading(weights, sums, tones, probed, pieces.text_vectors)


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
