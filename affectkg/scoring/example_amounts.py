"""Having the examples vote on texts, and sharing what that changes among the texts' words."""

from dataclasses import dataclass, replace

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints, unit_rows
from affectkg.core.grammar import BEGINS_CLAUSE, Role
from affectkg.scoring.compiled_lexicon import VIEWS, CompiledLexicon
from affectkg.scoring.example_votes import Candidates, Voters
from affectkg.scoring.matching import Units
from affectkg.scoring.relevance import RELEVANT, Relevance
from affectkg.scoring.totals import Matches, Totals, sums_by
from affectkg.scoring.unit_affects import UnitAffects

# What each part of a text's point is stretched by. Likeness is mostly gone at a distance of 2.
_VECTOR_SCALES = {"english": 3.0, "multilingual": 1.6}  # the English vectors lie closer together
_AFFECT_SCALE = 0.8
_RELEVANCE_SCALE = 0.6
_LENGTH_SCALE = 1.0
_LEAST_LEANING = 0.5  # as a share of that of the word that leans most
_LEXICON_LEANING = 0.25  # of a word's value in the lexicon, against an amount that it has already
_NO_CONTENT = BEGINS_CLAUSE | Role.FUNCTION_WORD | Role.SENTENCE_END
_NEAR_ZERO = 1e-12


def as_candidates(
    totals: Totals, relevance: Relevance, heard: UnitAffects, encoder: str
) -> Candidates:
    """Place each text by what it says, what it feels, what it is about and how long it is."""
    units = relevance.units
    text_of_unit = units.sentence_text[units.sentence]
    count = int(text_of_unit[-1]) + 1
    _, first_units, sizes = np.unique(heard.passage, return_index=True, return_counts=True)
    owners = text_of_unit[first_units]
    vectors = unit_rows(sums_by(owners, heard.passage_vectors * sizes[:, None], count))
    passages = np.bincount(owners, minlength=count)
    weights = np.bincount(text_of_unit, heard.weight, count) + passages
    affects = sums_by(text_of_unit, heard.affects * heard.weight[:, None], count) / weights[:, None]
    points = np.column_stack(
        [
            _VECTOR_SCALES[encoder] * vectors,
            _AFFECT_SCALE * affects,
            _RELEVANCE_SCALE * relevance.of_texts[:, relevance.is_topical],
            _LENGTH_SCALE * np.log(passages),
        ]
    )
    return Candidates(points, totals.text_scores, relevance.of_texts)


@dataclass(frozen=True)
class ExampleVoting:
    """Revises the contextual mode's results."""

    voters: Voters
    encoder: str
    lexicon: CompiledLexicon
    corrected: Ints
    """The entries that a review gave a value, which the examples do not overrule."""

    def revised(
        self,
        matches: Matches,
        totals: Totals,
        relevance: Relevance,
        heard: UnitAffects,
        may_count: Flags,
    ) -> tuple[Matches, Totals, Relevance]:
        """Give the scores after the vote, with the matches whose amounts add up to them."""
        units = relevance.units
        before = totals.text_scores
        after = self.voters.scores(as_candidates(totals, relevance, heard, self.encoder))
        after += (before - after) * self._corrected_share(matches, totals, units)

        is_word = may_count & ~units.having(Role.PARAGRAPH_END)
        is_word[matches.unit] = True
        words = self._as_matches(np.flatnonzero(is_word), units, matches)
        own_rows = words.unit.searchsorted(matches.unit)
        amounts, in_context, from_context = np.zeros((3, *words.base.shape))
        amounts[own_rows] = totals.match_amounts
        in_context[own_rows] = totals.in_context
        from_context[own_rows] = totals.from_context
        losses, gains = _losses_and_gains(words, amounts, before, after, units)
        changes = losses + gains
        relevance = self._with_gains(relevance, words, gains, after)

        counts = np.count_nonzero(changes, axis=1) > 0
        counts[own_rows] = True
        words = words.select(counts)
        texts = units.sentence_text[words.sentence]
        sentences = len(units.sentence_text)
        sentence_scores = totals.sentence_scores + sums_by(
            words.sentence, changes[counts], sentences
        )
        totals = replace(
            totals,
            sentence_scores=sentence_scores.clip(-1, 1),
            sentence_counts=np.bincount(words.sentence, minlength=sentences),
            text_scores=before + sums_by(texts, changes[counts], len(before)),
            text_counts=np.bincount(texts, minlength=len(before)),
            match_amounts=(amounts + changes)[counts],
            in_context=in_context[counts],
            from_context=from_context[counts],
            from_examples=changes[counts],
        )
        return words, totals, relevance

    def _with_gains(
        self, relevance: Relevance, words: Matches, gains: Floats, scores: Floats
    ) -> Relevance:
        """A text that is voted onto a pole of a topic is about that, by the words that gained."""
        if not relevance.is_topical.any():
            return relevance
        texts = relevance.units.sentence_text[words.sentence]
        least = np.interp(np.abs(scores), (0, self.voters.band, 1), (0, RELEVANT, 1))
        least *= relevance.is_topical & (least > relevance.of_texts)
        of_units = relevance.of_units.copy()
        named = 1 - (1 - least[texts]) ** _shares(np.abs(gains), texts, len(scores))
        of_units[words.unit] = np.maximum(of_units[words.unit], named)
        return replace(relevance, of_units=of_units)

    def _corrected_share(self, matches: Matches, totals: Totals, units: Units) -> Floats:
        """Give the part of each text's amounts that comes from corrected entries."""
        texts = units.sentence_text[matches.sentence]
        sizes = np.abs(totals.match_amounts)
        count = len(totals.text_scores)
        is_corrected = np.isin(matches.entry, self.corrected)[:, None]
        return sums_by(texts, _shares(sizes, texts, count) * is_corrected, count)

    def _as_matches(self, places: Ints, units: Units, matches: Matches) -> Matches:
        """Make a match of each of some units. Those that are matches already stay as they are."""
        readings = self.lexicon.key_reading[units.keys[places]]
        is_listed = (readings >= 0) & (self.encoder == "english")
        count = len(places)
        words = Matches(
            unit=places,
            sentence=units.sentence[places],
            entry=np.where(is_listed, readings // len(VIEWS), -1),
            sense=np.where(is_listed, self.lexicon.reading_sense[readings], -1),
            base=self.lexicon.reading_scores[readings].astype(float) * is_listed[:, None],
            negated=np.zeros(count, bool),
            modifier=np.ones(count),
            clause_weight=np.ones(count),
            certainty=np.zeros(count),
        )
        own_rows = places.searchsorted(matches.unit)
        for name, column in vars(words).items():
            column[own_rows] = getattr(matches, name)
        return words


def _losses_and_gains(
    words: Matches, amounts: Floats, before: Floats, after: Floats, units: Units
) -> tuple[Floats, Floats]:
    """Share the change of each text's scores among its words.

    What a score loses is taken from the words that gave it. What it gains goes to the words that
    lean that way most or, if none does, to all words with content.
    """
    texts = units.sentence_text[words.sentence]
    count = len(before)
    kept = after.clip(np.minimum(before, 0), np.maximum(before, 0))
    given = (amounts * np.sign(before)[texts]).clip(min=0)
    losses = (kept - before)[texts] * _shares(given, texts, count)

    side = np.sign(after)[texts]
    leaning = (amounts * side).clip(min=0) + _LEXICON_LEANING * (words.base * side).clip(min=0)
    most = np.zeros(before.shape)
    np.maximum.at(most, texts, leaning)
    leaning[leaning < _LEAST_LEANING * most[texts]] = 0
    has_content = ~units.having_at(words.unit, _NO_CONTENT)
    has_content |= np.bincount(texts, has_content, count)[texts] == 0
    leaning = np.where(most[texts] > 0, leaning, has_content[:, None])
    return losses, (after - kept)[texts] * _shares(leaning, texts, count)


def _shares(weights: Floats, texts: Ints, count: int) -> Floats:
    """Scale words' weights so that those of each text add up to 1, unless it has none."""
    return weights / np.maximum(sums_by(texts, weights, count), _NEAR_ZERO)[texts]
