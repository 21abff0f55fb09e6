"""What all methods share: raw scores that are linear in the seeds, and their calibration."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from statistics import fmean

import numpy as np
from scipy.special import ndtr

from affectkg._support.arrays import Flags, Floats, Ints
from affectkg.core.model import Dimension, Seed
from affectkg.core.provenance import Channel
from affectkg.expansion.ordinary_word import OrdinaryWord
from affectkg.expansion.relevance import Topic, find_topic, topic_factors
from affectkg.expansion.seed_vectors import seed_concepts
from affectkg.expansion.seeding import PlacedSeed
from affectkg.expansion.settings import ExpansionSettings
from affectkg.expansion.shifts import Shift
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.network import network_of
from affectkg.knowledge.term_features import COMMON

RANDOM_SEED = 0
_STRONG_QUANTILE = 0.99  # of common words; such a word gets the raw score 1
_ONE_SIDED_SHARPNESS = 8.0
_ERROR_FLOOR = 0.08  # the resampled spread is zero for a lone seed, but the error is not
_LEAST_SCALE = 1e-6
# Scores shrink by these factors at these Zipf frequencies.
_RARE_FREQUENCIES = [1.0, COMMON]
_RARE_FACTORS = [0.55, 1.0]
_NAME_FACTOR = 0.4  # a proper name shares little meaning with the word that spells it


def calibrate(raw: Floats, dimension: Dimension) -> Floats:
    """Map raw scores into a dimension's range, keeping their order."""
    if not dimension.bipolar:
        raw = np.logaddexp(0, _ONE_SIDED_SHARPNESS * raw) / _ONE_SIDED_SHARPNESS
    return np.tanh(raw)


def strength(raw: Floats, dimension: Dimension) -> Floats:
    """Measure how far raw scores lean towards any pole that the dimension has."""
    return np.abs(raw) if dimension.bipolar else raw


def _gives_value(seed: Seed, dimension: Dimension) -> bool:
    """Tell whether a seed's own word takes the seed's value on a dimension."""
    return seed.dimension == dimension.name and not seed.review and not seed.sign_only


@dataclass(frozen=True)
class Rating:
    """All senses on one dimension.

    `raw` is the weighted signals of the seeds, less those of the ordinary word, times
    `sense_factors`, plus the `shifts`.
    """

    dimension: Dimension
    seed_weights: Floats
    """What multiplies each seed's signal in `raw`; zero for other dimensions' seeds."""
    contrast_weights: Floats
    """The same for other dimensions' seeds, which show what this one is not."""
    ordinary: OrdinaryWord
    sense_factors: Floats
    """What multiplies all signals at each sense."""
    raw: Floats
    baseline: Floats
    """The part of `raw` that a sense has without any tie to the dimension's own seeds."""
    polarity_factors: Floats
    """`sense_factors` without any topic's part in them."""
    resampling: Floats
    """For each resample (columns), the seeds' weights, and last the score with no signal."""
    topic: Topic | None = None
    shifts: tuple[Shift, ...] = ()

    @property
    def weights(self) -> Floats:
        """What multiplies the signal of each seed, of any dimension."""
        return self.seed_weights + self.contrast_weights

    @property
    def relevance(self) -> Floats | None:
        """On a topical dimension, each sense's, from 0 to 1. `sense_factors` has it as a factor."""
        return self.topic.relevance if self.topic else None

    def shifted(self, shift: Shift) -> "Rating":
        """Add what another source gives."""
        return replace(self, raw=self.raw + shift.amounts, shifts=(*self.shifts, shift))

    def resampled(self, resampling: Floats, senses: Ints, signals: Floats) -> Floats:
        """Give the raw scores of some senses under resampled seeds, from every seed's signals."""
        raw = (signals @ resampling[:-1] + resampling[-1]) * self.polarity_factors[senses, None]
        if topic := self.topic:
            raw *= topic_factors(raw, topic.relevance[senses], topic.polarity_trust[senses])
        shifted: Floats = raw + sum(shift.amounts[senses, None] for shift in self.shifts)
        return shifted


Teacher = Callable[["Rater", Rating], Shift | None]
"""Says how a source other than the seeds moves a rating, if it does."""


@dataclass(frozen=True)
class Operator:
    """A method, set up for one dimension."""

    fit: Callable[[Floats], Floats]
    """From the trust in each seed to its weight."""
    apply: Callable[[Floats], Floats]
    """From columns of seed weights to columns of sense scores. Must be linear."""
    word_factors: Floats
    """What multiplies the scores of each word's senses."""


@dataclass(frozen=True)
class Signals:
    """What some seeds (columns) give some senses (rows), if each has the weight 1."""

    sources: dict[str, Floats]
    """All of it, by source. Whatever edges carried is under `wordnet`."""
    channels: dict[Channel, Floats]
    """The parts of it that tie a sense to one seed in a way that can be shown."""
    neighbour_scores: Floats | None = None
    """What every concept passes on to its neighbours, for the channel that uses them."""


Tracer = Callable[[Ints], Iterator[Signals]]
"""From the rows of some seeds to their signals, on one dimension after another."""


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
        self.network = network_of(
            knowledge.edges,
            len(self.inventory.concepts),
            steps=settings.steps,
            carry=settings.carry,
        )
        self._last_reach: tuple[Ints, Floats] | None = None  # values and relevance both need it
        self.teachers: list[Teacher] = []
        """Applied in this order."""
        self.unrated = knowledge.group_words[self.inventory.sense_word]
        """The senses that stay neutral, since their word names a group of people."""
        if settings.rate_groups:
            self.unrated = np.zeros_like(self.unrated)

    @abstractmethod
    def operator(self, dimension: Dimension) -> Operator:
        """Set the method up for a dimension."""

    @abstractmethod
    def tracer(self, senses: dict[Dimension, Ints]) -> Tracer:
        """Prepare to follow single seeds to some senses of each dimension."""

    def by_added_graphs(self, rating: Rating, senses: Ints) -> dict[str, Floats]:
        """Say what of the seeds' weighted signals needs each graph besides WordNet."""
        return {}

    def by_definitions(self, rating: Rating, offsets: Floats) -> Floats:
        """Say how the weighted signals of concepts with no edges change if their vectors move."""
        return np.zeros(len(offsets))

    def reach(self, seeds: Ints) -> Floats:
        """Give what the graph carries to every concept from each of some seeds' own concepts."""
        if self._last_reach is None or not np.array_equal(self._last_reach[0], seeds):
            placed = [self.placed_seeds[row] for row in seeds.tolist()]
            starts = seed_concepts(placed, self.inventory).T.toarray(order="C")
            self._last_reach = seeds, self.network.spread(starts)
        return self._last_reach[1]

    def reach_at(self, seeds: Ints, concepts: Ints) -> Floats:
        """Give some concepts' rows of `reach`."""
        return self.reach(seeds)[concepts]

    def rate(self, dimension: Dimension, *, resamples: int = 0) -> tuple[Rating, Floats]:
        """Rate every sense on one dimension, and give its raw score under resampled seeds."""
        operator = self.operator(dimension)
        own = self.own_seeds(dimension)
        weights = operator.fit(np.ones(len(own)))
        # A Bayesian bootstrap: unlike drawing with replacement, it never empties a pole.
        trusts = np.random.default_rng(RANDOM_SEED).exponential(size=(resamples, len(own)))
        resampled_weights = [operator.fit(trust) for trust in trusts]

        # One pass over the graph serves all columns: the other dimensions' seeds alone, and
        # then the samples, of which the first is the seeds as they are.
        columns = np.column_stack([weights * ~own, weights, *resampled_weights])
        scores = operator.apply(columns.astype(np.float32))
        from_others, samples = scores[:, 0], scores[:, 1:]

        centre, scale = self._centre_and_scale(samples, operator.word_factors, dimension)
        factors = polarity_factors = self._sense_factors(operator.word_factors, own)
        raw = (samples - centre) / scale * factors[:, None]
        topic = None
        if dimension.is_topical:
            topic = find_topic(dimension, self.placed_seeds, self.knowledge, self.network)
            on_topic = topic_factors(raw, topic.relevance, topic.polarity_trust)
            raw *= on_topic
            factors = (factors * on_topic[:, 0]).astype(factors.dtype)
        rating = Rating(
            dimension,
            seed_weights=weights * own / scale[0],
            contrast_weights=weights * ~own / scale[0],
            ordinary=OrdinaryWord.of(samples[:, 0], self.knowledge),
            sense_factors=factors,
            raw=raw[:, 0].copy(),
            baseline=(from_others - centre[0]) / scale[0] * factors,
            polarity_factors=polarity_factors,
            resampling=(np.vstack([columns[:, 1:], -centre]) / scale)[:, 1:],
            topic=topic,
        )
        for teacher in self.teachers:
            if shift := teacher(self, rating):
                rating = rating.shifted(shift)
        return rating, raw[:, 1:] + (rating.raw - raw[:, 0])[:, None]

    def scores(self, rating: Rating) -> tuple[Floats, Floats]:
        """Give the score of every sense and of every word. Seeds keep their given values."""
        senses = calibrate(rating.raw.astype(np.float64), rating.dimension)
        senses[self.unrated] = 0
        for sense, seeds in self.given_senses(rating.dimension).items():
            senses[sense] = fmean(seed.value for seed in seeds)
        words = self.inventory.word_means @ senses
        for word, seed in self.given_words(rating.dimension).items():
            words[word] = seed.value
        return senses, np.clip(words, -1, 1)

    def relevances(self, rating: Rating) -> tuple[Floats, Floats] | None:
        """Give the relevance of every sense and of every word, if the dimension has a topic."""
        if rating.relevance is None:
            return None
        senses = rating.relevance.astype(np.float64)
        words = np.clip(self.inventory.word_means @ senses, 0, 1)
        for word, seed in self.given_words(rating.dimension).items():
            if seed.about or seed.value:
                words[word] = 1
        return senses, words

    def confidence(self, raw: Floats, resampled: Floats, dimension: Dimension) -> Floats:
        """Estimate the chance that other seeds like these would also rate beyond neutral."""
        error = np.hypot(resampled.std(axis=1), _ERROR_FLOOR)
        margin = strength(raw, dimension) - self.settings.band(dimension)
        confidence: Floats = ndtr(margin / error)
        return confidence

    def own_seeds(self, dimension: Dimension) -> Flags:
        """Tell which seeds are a dimension's own."""
        return np.array([placed.seed.dimension == dimension.name for placed in self.placed_seeds])

    def seed_values(self, dimension: Dimension) -> Floats:
        """Give each seed's value on a dimension; other dimensions' seeds count as 0."""
        values = [placed.seed.value for placed in self.placed_seeds]
        own_values: Floats = self.own_seeds(dimension) * values
        return own_values

    def given_senses(self, dimension: Dimension) -> dict[int, list[Seed]]:
        """List the seeds of a dimension by the senses that they were read in."""
        given = defaultdict(list)
        for placed in self.placed_seeds:
            if _gives_value(placed.seed, dimension):
                for sense in placed.senses.tolist():
                    given[sense].append(placed.seed)
        return dict(given)

    def given_words(self, dimension: Dimension) -> dict[int, Seed]:
        """List the seeds of a dimension that stand for a whole word."""
        return {
            placed.word: placed.seed
            for placed in self.placed_seeds
            if placed.word is not None and _gives_value(placed.seed, dimension)
        }

    def seed_words(self, dimension: Dimension) -> list[int]:
        """List the words that a dimension's seeds name, whole or in some senses."""
        words = list(self.given_words(dimension))
        for placed in self.placed_seeds:
            if placed.word is None and _gives_value(placed.seed, dimension):
                words += self.inventory.sense_word[placed.senses].tolist()
        return words

    def familiarity(self) -> Floats:
        """Give factors that shrink the scores of rare words, about which vectors know least."""
        return np.interp(self.space.frequency, _RARE_FREQUENCIES, _RARE_FACTORS).astype(np.float32)

    def _centre_and_scale(
        self, scores: Floats, word_factors: Floats, dimension: Dimension
    ) -> tuple[Floats, Floats]:
        """For each column, find the median common word's score, and how far a strong one lies."""
        words = self.space.common_words
        word_scores = self.inventory.word_means[words] @ scores
        centre = np.median(word_scores, axis=0)
        strengths = strength((word_scores - centre) * word_factors[words, None], dimension)
        scale = np.maximum(np.quantile(strengths, _STRONG_QUANTILE, axis=0), _LEAST_SCALE)
        return centre, scale.astype(np.float32)

    def _sense_factors(self, word_factors: Floats, own_seeds: Flags) -> Floats:
        """Shrink names, and the senses that a seed was not read in."""
        factors = word_factors[self.inventory.sense_word]
        factors[self.inventory.is_name] *= _NAME_FACTOR
        factors[self.unrated] = 0
        for placed in compress(self.placed_seeds, own_seeds):
            factors[list(placed.passed_over)] *= list(placed.passed_over.values())
        return factors
