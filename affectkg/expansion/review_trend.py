"""What many corrections agree on, such as that strong words are rated too strongly.

A ridge regression of their residuals, on a sense's score and on its embeddings, moves all senses.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from affectkg._support.arrays import Flags, Floats, Ints
from affectkg.core.lexicon import DECIMALS
from affectkg.core.provenance import Channel, Share
from affectkg.core.splits import REVIEWS, Giver, GiverKind
from affectkg.expansion.placed_reviews import PlacedReviews, largest_shares
from affectkg.expansion.rater import Rater, Rating, calibrate
from affectkg.expansion.seeding import PlacedSeed
from affectkg.expansion.shifts import Shift
from affectkg.knowledge.space import Metric

# A trend has no weight with the first number of corrections, and its full weight from the second.
_CORRECTION_COUNTS = [20, 60]
# People pick out the words that are wrong or missing, and those say nothing about the rest. So a
# trend is learned only from words that had such a score, and were moved no further than this.
_LEAST_SCORE = 0.2
_LARGEST_RESIDUAL = 0.6
# A smooth curve over the scores is a sum of bells with these centres and this width.
_BELL_CENTRES = np.linspace(-1, 1, 11, dtype=np.float32)
_BELL_WIDTH = 0.2
# How far each kind of feature may move a score, against the noise in one review.
_BELL_SCALE = 0.4
_EMBEDDING_SCALE = 0.5
_LEAST_SLOPE = 0.4  # of the calibration; near the ends, a raw score would have to move without end
_SLOPE_STEP = 0.01
_SHARES_AT_ONCE = 5_000_000


def trend_shift(reviews: Sequence[PlacedSeed], rater: Rater, rating: Rating) -> Shift | None:
    """Move every sense as the reviews of a dimension suggest, if they are many and agree."""
    own = [review for review in reviews if review.seed.dimension == rating.dimension.name]
    if len(own) <= _CORRECTION_COUNTS[0]:
        return None
    placed = PlacedReviews.of(own, rater, rating)
    rows = np.flatnonzero(_are_typical(placed, rater, rating))
    weight = np.interp(np.count_nonzero(~placed.accepted[rows]), _CORRECTION_COUNTS, [0, 1])
    if not weight:
        return None

    features = _SenseFeatures(rater, rating)
    design = features.sums(placed.senses[rows] * features.effects)
    residuals = (placed.values - placed.scores)[rows]
    review_weights = weight * _fit(design, residuals)
    if not review_weights.any():
        return None
    factors = features.factors * placed.movable_senses(rater)
    directions = design.T * review_weights  # one column for each review

    def by_review(senses: Ints) -> Floats:
        amounts: Floats = features.of(senses) @ directions * factors[senses, None]
        return amounts

    def shares(senses: Ints) -> list[tuple[Share, ...]]:
        found = []
        step = max(_SHARES_AT_ONCE // max(directions.shape), 1)
        for start in range(0, len(senses), step):
            for amounts in by_review(senses[start : start + step]).round(DECIMALS):
                found.append(
                    tuple(
                        Share(
                            placed.seeds[rows[index]],
                            Channel.CORRECTION,
                            float(amounts[index]),
                            ("encoder", "vectors"),
                        )
                        for index in largest_shares(amounts)
                    )
                )
        return found

    return Shift(
        factors * features.along(directions.sum(axis=1)),
        shares,
        source=REVIEWS,
        givers=[Giver(GiverKind.SEED, placed.seeds[row]) for row in rows],
        split=lambda senses: sparse.csr_array(by_review(senses)),
    )


def _are_typical(reviews: PlacedReviews, rater: Rater, rating: Rating) -> Flags:
    """Tell which reviews say something about the lexicon as a whole."""
    seed_words = rater.inventory.sense_word[list(rater.given_senses(rating.dimension))]
    typical: Flags = (
        reviews.of_whole_word
        & (reviews.values != 0)
        & (np.abs(reviews.scores) >= _LEAST_SCORE)
        & (np.abs(reviews.values - reviews.scores) <= _LARGEST_RESIDUAL)
        & ~np.isin(reviews.words, seed_words)
    )
    # An acceptance weighs against the corrections, but only from the next of them on. Otherwise
    # accepting a word would change others.
    last_correction = reviews.numbers[typical & ~reviews.accepted].max(initial=0)
    typical &= reviews.numbers <= last_correction
    return typical


def _fit(design: Floats, residuals: Floats) -> Floats:
    """Weigh the reviews by ridge regression, as far as each can be foretold from the others."""
    solved = np.linalg.solve(design.T @ design + np.eye(design.shape[1]), design.T)
    weights: Floats = residuals - design @ (solved @ residuals)
    leverage = np.einsum("ij,ji->i", design, solved)
    foretold = residuals - weights / (1 - leverage)  # each review, when it is left out of the fit
    if foretold @ residuals <= 0:
        return np.zeros_like(weights)
    return weights * min(float(foretold @ residuals / (foretold @ foretold)), 1)


class _SenseFeatures:
    """Describes each sense by its score and its embeddings."""

    def __init__(self, rater: Rater, rating: Rating) -> None:
        self._inventory = rater.inventory
        self._space = rater.space
        self._basis = _EMBEDDING_SCALE * rater.space.bases[Metric.BIPOLAR]
        scores = calibrate(rating.raw, rating.dimension)
        # Reviews are of words, but a plain sense of a strong word must not be turned round.
        word_scores = (rater.inventory.word_means @ scores)[rater.inventory.sense_word]
        halfway = (scores + word_scores) / 2
        distances = (halfway[:, None] - _BELL_CENTRES) / _BELL_WIDTH
        self._bells = _BELL_SCALE * np.exp(-np.square(distances) / 2)
        slopes = (calibrate(rating.raw + _SLOPE_STEP, rating.dimension) - scores) / _SLOPE_STEP
        self.factors = np.minimum(rating.sense_factors, 1) / np.maximum(slopes, _LEAST_SLOPE)
        """From the trend to a raw score. Relevance is in it, so what is off topic stays out."""
        self.effects = self.factors * slopes
        """From the trend to a score."""

    def sums(self, weights: sparse.csr_array) -> Floats:
        """Give the features of weighted sets of senses."""
        weights = sparse.csr_array(weights)
        embeddings = self._space.features(self._inventory, weights) @ self._basis
        return np.hstack([weights @ self._bells, embeddings]).astype(np.float64)

    def of(self, senses: Ints) -> Floats:
        """Give the features of some senses."""
        return self.sums(sparse.eye_array(len(self._bells), dtype=np.float32, format="csr")[senses])

    def along(self, direction: Floats) -> Floats:
        """Multiply every sense's features with a direction."""
        curve, embedding = np.split(direction.astype(np.float32), [len(_BELL_CENTRES)])
        words, glosses = np.split(
            self._basis @ embedding[:, None], [self._space.word_vectors.width]
        )
        products: Floats = (self._bells * curve).sum(axis=1)
        products += (self._space.word_vectors @ words)[self._inventory.sense_word, 0]
        products += (self._space.concept_vectors @ glosses)[self._inventory.sense_concept, 0]
        return products
