"""How texts with a score each move their words. See "What texts teach" in docs/method.md."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import lsqr

from affectkg._support.arrays import Flags, Floats
from affectkg.core.model import Dimension
from affectkg.expansion.rater import Rater, Rating
from affectkg.knowledge.corpus_evidence import WordCounts

_NEGATION = -0.6  # as in scoring
_STRONGEST_RAW = 1.5  # a stronger word, such as a seed, counts as this much in a text
_TONE_SPREAD = 0.5  # how far the texts' overall tone is expected to lie from their words' values
_TOLERANCE = 1e-10


@dataclass(frozen=True)
class Regression:
    """The constants of one kind of text."""

    gain: float
    """A text's expected score is this times the sum of its words' raw scores, over the root of
    their number."""
    noise: float
    """The variance of a text's score around that."""


def word_moves(
    counts: WordCounts,
    dimension: Dimension,
    regression: Regression,
    *,
    scores: Floats,
    values: Floats,
    variances: Floats,
) -> sparse.csc_array:
    """Give what each text (rows) adds to the raw score of each word (columns).

    This is ridge regression of the texts' `scores` on their words, towards the words' present
    `values`. A word moves more readily the larger its variance is. The texts' overall tone is a
    term of its own, so that a word that is in all kinds of text does not take it on.
    """
    lengths = (counts.plain + counts.negated).sum(axis=1)
    signed = counts.plain + _NEGATION * counts.negated if dimension.bipolar else counts.plain
    design = sparse.diags_array(regression.gain / np.sqrt(lengths + 1)) @ signed
    lowest = -_STRONGEST_RAW if dimension.bipolar else 0
    errors = scores - design @ values.clip(lowest, _STRONGEST_RAW)

    tone = np.full((len(scores), 1), _TONE_SPREAD)
    scaled = sparse.hstack([design @ sparse.diags_array(np.sqrt(variances)), tone], format="csr")
    solution = lsqr(
        scaled, errors, damp=np.sqrt(regression.noise), atol=_TOLERANCE, btol=_TOLERANCE
    )[0]
    # At the solution, a word's move is exactly a sum over the texts that have it.
    pulls = (errors - scaled @ solution) / regression.noise
    return sparse.csc_array(sparse.diags_array(pulls) @ design @ sparse.diags_array(variances))


class TaughtSenses:
    """The senses of the words of some texts, on one dimension."""

    def __init__(self, rater: Rater, rating: Rating, counts: WordCounts) -> None:
        inventory = rater.inventory
        self._sense_count = len(rating.raw)
        self.rows = np.flatnonzero(np.isin(inventory.sense_word, counts.words))
        """In the inventory."""
        self.columns = counts.words.searchsorted(inventory.sense_word[self.rows])
        """Of each sense's word, in the counts."""
        self._use = inventory.sense_weight[self.rows].astype(np.float64)

        self.raw = rating.raw[self.rows].astype(np.float64)
        """The present raw scores, with the seeds' words at their given values."""
        is_fixed = rater.unrated[self.rows] | inventory.is_name[self.rows]
        for word, seed in rater.given_words(rating.dimension).items():
            is_own = inventory.sense_word[self.rows] == word
            self.raw[is_own] = _STRONGEST_RAW * seed.value
            is_fixed |= is_own
        for sense, seeds in rater.given_senses(rating.dimension).items():
            self.raw[self.rows == sense] = _STRONGEST_RAW * seeds[0].value
            is_fixed |= self.rows == sense

        most_use = np.zeros(len(counts.words))
        np.maximum.at(most_use, self.columns, self._use)
        self.reach: Floats = np.sqrt(self._use / most_use[self.columns]) * ~is_fixed
        """How far what the texts say of a word holds for each sense: 1 for the most used."""

    @property
    def can_move(self) -> Flags:
        """Which words have a sense that is not fixed."""
        return self.word_means(self.reach) > 0

    @property
    def portions(self) -> Floats:
        """How far each sense moves if its word is to move by 1, or less where some are fixed."""
        least = 0.5  # the other senses of a seed's word must not make up for the seed's
        portions: Floats = self.reach / self.word_means(self.reach).clip(min=least)[self.columns]
        return portions

    def word_means(self, of_senses: Floats) -> Floats:
        """Average numbers on these senses for each word."""
        return np.bincount(self.columns, self._use * of_senses).astype(np.float64)

    def in_inventory(self, of_senses: Floats) -> Floats:
        """Lay numbers on these senses out for all senses."""
        spread = np.zeros(self._sense_count, np.float32)
        spread[self.rows] = of_senses
        return spread
