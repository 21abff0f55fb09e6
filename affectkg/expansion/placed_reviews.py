"""Reviews as the teachers see them: which senses they are on, and what they found there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from affectkg._support.arrays import Flags, Floats, Ints, averaging
from affectkg.core.model import Seed
from affectkg.expansion.rater import Rater, Rating
from affectkg.expansion.seeding import PlacedSeed, place_seeds
from affectkg.knowledge.knowledge import Knowledge

_SAME_SCORE = 1e-4  # a stored score is rounded, and processors differ in the last decimals
_LEAST_FURTHER_SHARE = 0.02
_MOST_SHARES = 2


def place_reviews(reviews: Sequence[Seed], knowledge: Knowledge) -> list[PlacedSeed]:
    """Place reviews like seeds, but each only on senses of the word that the user saw."""
    placed_reviews = []
    for placed in place_seeds(reviews, knowledge):
        if placed.word is not None:
            placed = replace(placed, senses=knowledge.inventory.senses_of_word(placed.word))
        placed_reviews.append(placed)
    return placed_reviews


@dataclass(frozen=True)
class PlacedReviews:
    """The reviews of one dimension, beside a rating. One row for each review."""

    seeds: list[Seed]
    words: Ints
    senses: sparse.csr_array
    """The part that each sense has in what was reviewed."""
    values: Floats
    """The scores that the reviews give."""
    scores: Floats
    """The scores that the rating gives."""

    @classmethod
    def of(cls, reviews: Sequence[PlacedSeed], rater: Rater, rating: Rating) -> "PlacedReviews":
        """Line some reviews up with a rating of their dimension."""
        inventory = rater.inventory
        senses = np.concatenate([review.senses for review in reviews])
        owners = np.repeat(np.arange(len(reviews)), [review.senses.size for review in reviews])
        shape = len(reviews), len(inventory.sense_word)
        sense_scores, word_scores = rater.scores(rating)
        scores = [
            sense_scores[review.senses[0]] if review.word is None else word_scores[review.word]
            for review in reviews
        ]
        return cls(
            seeds=[review.seed for review in reviews],
            words=inventory.sense_word[[review.senses[0] for review in reviews]],
            senses=averaging(
                sparse.csr_array((inventory.sense_weight[senses], (owners, senses)), shape)
            ),
            values=np.array([review.seed.value for review in reviews]),
            scores=np.array(scores),
        )

    @property
    def numbers(self) -> Ints:
        """The number of each review in the log."""
        return np.array([seed.review for seed in self.seeds])

    @property
    def accepted(self) -> Flags:
        """Which reviews are acceptances. The others are corrections, rejections included."""
        return np.array([seed.accepted for seed in self.seeds])

    @property
    def of_whole_word(self) -> Flags:
        """Which reviews are of a word, and not of one sense."""
        return np.array([not seed.synset for seed in self.seeds])

    def movable_senses(self, rater: Rater) -> Flags:
        """Tell which senses a review may move. A word that was accepted as it is stays so."""
        agreeing = np.abs(self.values - self.scores) < _SAME_SCORE
        settled_words = self.words[self.accepted & agreeing]
        return ~rater.unrated & ~np.isin(rater.inventory.sense_word, settled_words)


def largest_shares(amounts: Floats) -> list[int]:
    """Pick, of the amounts that reviews gave one sense, the few that are worth storing."""
    sizes = np.abs(amounts)
    first, *further = np.argsort(-sizes, kind="stable")[:_MOST_SHARES].tolist()
    kept = [index for index in further if sizes[index] >= _LEAST_FURTHER_SHARE]
    return [first, *kept] if amounts[first] else []
