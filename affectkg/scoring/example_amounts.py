"""Having the examples vote on texts, and sharing what that changes among the texts' words."""

from dataclasses import dataclass, replace

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints, unit_rows
from affectkg.core.grammar import BEGINS_CLAUSE, Role
from affectkg.scoring.compiled_lexicon import VIEWS, CompiledLexicon
from affectkg.scoring.example_votes import Voters
from affectkg.scoring.matching import Units
from affectkg.scoring.totals import Matches, Totals, sums_by
from affectkg.scoring.unit_affects import UnitAffects

# What each part of a text's point is stretched by. Likeness is mostly gone at a distance of 2.
_VECTOR_SCALES = {"english": 3.0, "multilingual": 1.6}  # the English vectors lie closer together
_AFFECT_SCALE = 0.8
_LENGTH_SCALE = 1.0
_LEAST_LEANING = 0.5  # as a share of that of the word that leans most
_LEXICON_LEANING = 0.25  # of a word's value in the lexicon, against an amount that it has already
_NO_CONTENT = BEGINS_CLAUSE | Role.FUNCTION_WORD | Role.SENTENCE_END
_NEAR_ZERO = 1e-12


def text_points(heard: UnitAffects, units: Units, encoder: str) -> Floats:
    """Place each text by what it says, what it feels and how long it is."""
    text_of_unit = units.sentence_text[units.sentence]
    count = int(text_of_unit[-1]) + 1
    _, first_units, sizes = np.unique(heard.passage, return_index=True, return_counts=True)
    owners = text_of_unit[first_units]
    vectors = unit_rows(sums_by(owners, heard.passage_vectors * sizes[:, None], count))
    passages = np.bincount(owners, minlength=count)
    weights = np.bincount(text_of_unit, heard.weight, count) + passages
    affects = sums_by(text_of_unit, heard.affects * heard.weight[:, None], count) / weights[:, None]
    return np.column_stack(
        [
            _VECTOR_SCALES[encoder] * vectors,
            _AFFECT_SCALE * affects,
            _LENGTH_SCALE * np.log(passages),
        ]
    )


@dataclass(frozen=True)
class ExampleVoting:
    """Revises the contextual mode's results."""

    voters: Voters
    encoder: str
    usual_band: float
    lexicon: CompiledLexicon
    corrected: Ints
    """The entries that a review gave a value, which the examples do not overrule."""

    def revised(
        self, matches: Matches, totals: Totals, heard: UnitAffects, units: Units, may_count: Flags
    ) -> tuple[Matches, Totals]:
        """Give the scores after the vote, with the matches whose amounts add up to them."""
        before = totals.text_scores
        votes = self.voters.votes(text_points(heard, units, self.encoder))
        after = self.voters.scores(votes, before, self.usual_band)
        after += (before - after) * self._corrected_share(matches, totals, units)

        is_word = may_count & ~units.having(Role.PARAGRAPH_END)
        is_word[matches.unit] = True
        words = self._as_matches(np.flatnonzero(is_word), units, matches)
        own_rows = words.unit.searchsorted(matches.unit)
        amounts = np.zeros(words.base.shape)
        amounts[own_rows] = totals.match_amounts
        changes = _changes(words, amounts, before, after, units)

        counts = changes.any(axis=1)
        counts[own_rows] = True
        words = words.select(counts)
        texts = units.sentence_text[words.sentence]
        sentences = len(units.sentence_text)
        sentence_scores = totals.sentence_scores + sums_by(
            words.sentence, changes[counts], sentences
        )
        return words, replace(
            totals,
            sentence_scores=sentence_scores.clip(-1, 1),
            sentence_counts=np.bincount(words.sentence, minlength=sentences),
            text_scores=before + sums_by(texts, changes[counts], len(before)),
            text_counts=np.bincount(texts, minlength=len(before)),
            match_amounts=(amounts + changes)[counts],
        )

    def _corrected_share(self, matches: Matches, totals: Totals, units: Units) -> Floats:
        """Give the part of each text's amounts that comes from corrected entries."""
        texts = units.sentence_text[matches.sentence]
        sizes = np.abs(totals.match_amounts)
        count = len(totals.text_scores)
        corrected = sums_by(texts, sizes * np.isin(matches.entry, self.corrected)[:, None], count)
        return corrected / np.maximum(sums_by(texts, sizes, count), _NEAR_ZERO)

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


def _changes(
    words: Matches, amounts: Floats, before: Floats, after: Floats, units: Units
) -> Floats:
    """Share the change of each text's scores among its words.

    What a score loses is taken from the words that gave it. What it gains goes to the words that
    lean that way most or, if none does, to all words with content.
    """
    texts = units.sentence_text[words.sentence]
    count = len(before)

    def shared(wholes: Floats, weights: Floats) -> Floats:
        shares = weights / np.maximum(sums_by(texts, weights, count), _NEAR_ZERO)[texts]
        return wholes[texts] * shares

    kept = after.clip(np.minimum(before, 0), np.maximum(before, 0))
    losses = shared(kept - before, (amounts * np.sign(before)[texts]).clip(min=0))

    side = np.sign(after)[texts]
    leaning = (amounts * side).clip(min=0) + _LEXICON_LEANING * (words.base * side).clip(min=0)
    most = np.zeros(before.shape)
    np.maximum.at(most, texts, leaning)
    leaning[leaning < _LEAST_LEANING * most[texts]] = 0
    has_content = ~units.having_at(words.unit, _NO_CONTENT)
    has_content |= np.bincount(texts, has_content, count)[texts] == 0
    return losses + shared(after - kept, np.where(most[texts] > 0, leaning, has_content[:, None]))
