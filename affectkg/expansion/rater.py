"""What all methods share: raw scores that are linear in the seeds, and their calibration."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress
from statistics import fmean

import numpy as np
from scipy.special import ndtr

from affectkg._support.arrays import Floats, Ints
from affectkg.core.model import Dimension, Seed
from affectkg.core.provenance import Share
from affectkg.expansion.seeding import PlacedSeed
from affectkg.expansion.settings import ExpansionSettings
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.network import Network
from affectkg.knowledge.term_features import COMMON

RANDOM_SEED = 0
_STRONG_QUANTILE = 0.99  # of common words; such a word gets the raw score 1
_ONE_SIDED_SHARPNESS = 8.0
_ERROR_FLOOR = 0.08  # the resampled spread is zero for a lone seed, but the error is not
_NAME_FACTOR = 0.4  # a proper name shares little meaning with the word that spells it


def calibrate(raw: Floats, dimension: Dimension) -> Floats:
    """Map raw scores into a dimension's range, keeping their order."""
    if not dimension.bipolar:
        raw = np.logaddexp(0, _ONE_SIDED_SHARPNESS * raw) / _ONE_SIDED_SHARPNESS
    return np.tanh(raw)


def strength(raw: Floats, dimension: Dimension) -> Floats:
    """Measure how far raw scores lean towards any pole that the dimension has."""
    return np.abs(raw) if dimension.bipolar else raw


@dataclass(frozen=True)
class Rating:
    """All senses on one dimension. `raw` is `baseline` plus the shares of its own seeds."""

    dimension: Dimension
    seed_weights: Floats
    """What multiplies each seed's signal in `raw`; zero for other dimensions' seeds."""
    sense_factors: Floats
    """What multiplies all signals at each sense."""
    raw: Floats
    baseline: Floats


@dataclass(frozen=True)
class Operator:
    """A method, set up for one dimension."""

    fit: Callable[[Floats], Floats]
    """From the trust in each seed to its weight."""
    apply: Callable[[Floats], Floats]
    """From columns of seed weights to columns of sense scores. Must be linear."""
    word_factors: Floats


class Rater(ABC):
    """Rates the whole inventory from placed seeds."""

    def __init__(
        self, placed_seeds: Sequence[PlacedSeed], knowledge: Knowledge, settings: ExpansionSettings
    ) -> None:
        self.placed_seeds = list(placed_seeds)
        self.knowledge = knowledge
        self.inventory = knowledge.inventory
        self.space = knowledge.space
        self.settings = settings
        self.network = Network(
            knowledge.edges,
            len(self.inventory.concepts),
            steps=settings.steps,
            carry=settings.carry,
        )
        self._unrated = knowledge.group_words[self.inventory.sense_word] & (
            not settings.rate_groups
        )

    @property
    def anchors(self) -> list[PlacedSeed]:
        """Old name."""
        return self.placed_seeds

    @abstractmethod
    def operator(self, dimension: Dimension) -> Operator:
        """Set the method up for a dimension."""

    @abstractmethod
    def trace(self, rating: Rating, senses: Ints) -> list[tuple[Share, ...]]:
        """Find the largest shares of each sense's raw score."""

    def rate(self, dimension: Dimension, *, resamples: int = 0) -> tuple[Rating, Floats]:
        """Rate every sense on one dimension, and give its raw score under resampled seeds."""
        operator, own = self.operator(dimension), self.own_seeds(dimension)
        # A Bayesian bootstrap: unlike drawing with replacement, it never empties a pole.
        trust = np.random.default_rng(RANDOM_SEED).exponential(size=(resamples, len(own)))
        weights = [operator.fit(row) for row in (np.ones(len(own)), *trust)]
        scores = operator.apply(np.column_stack([weights[0] * ~own, *weights]).astype(np.float32))

        words = self.space.common_words
        common = self.inventory.word_means[words] @ scores[:, 1:]
        centre = np.median(common, axis=0)
        leaning = strength((common - centre) * operator.word_factors[words, None], dimension)
        scale = np.maximum(np.quantile(leaning, _STRONG_QUANTILE, axis=0), 1e-6).astype(np.float32)
        factors = operator.word_factors[self.inventory.sense_word]
        factors[self.inventory.is_name] *= _NAME_FACTOR
        factors[self._unrated] = 0
        for placed in compress(self.placed_seeds, own):
            factors[list(placed.passed_over)] *= list(placed.passed_over.values())
        raw = (scores[:, 1:] - centre) / scale * factors[:, None]
        baseline = (scores[:, 0] - centre[0]) / scale[0] * factors
        seed_weights = weights[0] * own / scale[0]
        return Rating(dimension, seed_weights, factors, raw[:, 0].copy(), baseline), raw[:, 1:]

    def scores(self, rating: Rating) -> tuple[Floats, Floats]:
        """Give the score of every sense and of every word. Seeds keep their given values."""
        senses = calibrate(rating.raw.astype(np.float64), rating.dimension)
        senses[self._unrated] = 0
        for sense, seeds in self.given_senses(rating.dimension).items():
            senses[sense] = fmean(seed.value for seed in seeds)
        words = self.inventory.word_means @ senses
        for word, seed in self.given_words(rating.dimension).items():
            words[word] = seed.value
        return senses, np.clip(words, -1, 1)

    def confidence(self, raw: Floats, resampled: Floats, dimension: Dimension) -> Floats:
        """Estimate the chance that other seeds like these would also rate beyond neutral."""
        error = np.hypot(resampled.std(axis=1), _ERROR_FLOOR)
        confidence: Floats = ndtr(
            (strength(raw, dimension) - self.settings.band(dimension)) / error
        )
        return confidence

    def own_seeds(self, dimension: Dimension) -> np.ndarray:
        """Tell which seeds are a dimension's own."""
        return np.array([placed.seed.dimension == dimension.name for placed in self.placed_seeds])

    def seed_values(self, dimension: Dimension) -> Floats:
        """Give each seed's value on a dimension; other dimensions' seeds count as 0."""
        values: Floats = self.own_seeds(dimension) * [
            placed.seed.value for placed in self.placed_seeds
        ]
        return values

    def given_senses(self, dimension: Dimension) -> dict[int, list[Seed]]:
        """List the seeds of a dimension by the senses that they were read in."""
        given = defaultdict(list)
        for placed in self.placed_seeds:
            if placed.seed.dimension == dimension.name and not placed.seed.review:
                for sense in placed.senses.tolist():
                    given[sense].append(placed.seed)
        return dict(given)

    def given_words(self, dimension: Dimension) -> dict[int, Seed]:
        """List the seeds of a dimension that stand for a whole word."""
        return {
            placed.word: placed.seed
            for placed in self.placed_seeds
            if placed.word is not None
            and placed.seed.dimension == dimension.name
            and not placed.seed.review
        }

    def familiarity(self) -> Floats:
        """Give factors that shrink the scores of rare words, about which vectors know least."""
        return np.interp(self.space.frequency, [1.0, COMMON], [0.55, 1.0]).astype(np.float32)
