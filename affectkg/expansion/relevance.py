"""How far each sense is about a dimension's topic. See "Relevance" in docs/method.md."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Floats, unit_rows
from affectkg.core.model import Dimension
from affectkg.expansion.general_words import general_seeds
from affectkg.expansion.seed_vectors import LEAST_LENGTH, SeedVectors
from affectkg.expansion.seeding import PlacedSeed, place_seeds
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.network import Network
from affectkg.knowledge.sense_ratings import Scale
from affectkg.knowledge.space import Metric

# How much each kind of seed counts in the regression that finds the topic's direction.
_SEED_IMPORTANCE = 0.5
_GENERAL_IMPORTANCE = 1.5
_CLOSE_QUANTILE = 0.99  # of common words; such a word has the similarity 1
# The evidence that a sense is on topic: a weight for each kind, and where it starts.
_WORD_WEIGHT = 3.2
_DEFINITION_WEIGHT = 1.9
_GRAPH_WEIGHT = 0.5
_OPINION_WEIGHT = 2.5
_FAINTEST_REACH = 0.002  # of a seed's score; what reaches a concept is counted in logs of this
# A wide topic has more words. These are mean cosines of its seeds, and the evidence to start from.
_COHESIONS = [0.05, 0.3]
_STARTING_EVIDENCE = [-5.4, -6.6]
# A rare phrase has only the mean vector of its words, so "meat safe" looks like "safe".
_RARE_FREQUENCIES = [1.0, 2.5]
_RARE_WORD_TRUST = [0.6, 1.0]
_OUTSIDE_GAIN = 1.2  # a term that WordNet lacks has no definition or edge to speak for it

# A sense has a clear pole if it is this intense, or this well tied to the poles' seeds.
_CLEAR_INTENSITY = 0.4
_CLEAR_REACH = 4.0
_PLAIN_POLARITY = 0.4  # the part of its polarity that a sense keeps if it is neither
_POLARITY_SHARPNESS = 2.0
_STRONGEST_RAW = 1.6
_NEAR_ZERO = 1e-6


@dataclass(frozen=True)
class Topic:
    """A dimension's topic, as it bears on each sense."""

    relevance: Floats
    """From 0 to 1."""
    polarity_trust: Floats
    """Up to 1. A mere thing of the topic, such as a bedroom, is always a little like one pole."""

    def factors(self, polarities: Floats) -> Floats:
        """Give what turns columns of polarities into raw scores.

        A relevant sense has most of its value as soon as its pole is clear.
        """
        slopes = _POLARITY_SHARPNESS * self.polarity_trust[:, None]
        sharpened = np.maximum(slopes * np.abs(polarities), _NEAR_ZERO)
        saturation = np.tanh(sharpened) / sharpened
        factors: Floats = _STRONGEST_RAW * self.relevance[:, None] * slopes * saturation
        return factors


def find_topic(
    dimension: Dimension, placed_seeds: Sequence[PlacedSeed], knowledge: Knowledge, network: Network
) -> Topic:
    """Find what the seeds of both poles, and the `about` words, have in common."""
    inventory = knowledge.inventory
    given = [placed for placed in placed_seeds if not placed.seed.sign_only]
    own = [placed for placed in given if _names_topic(placed, dimension)]
    others = [placed for placed in given if not _names_topic(placed, dimension)]
    vectors = SeedVectors.of(own, knowledge, Metric.BIPOLAR)
    signs = np.sign([placed.seed.value for placed in own])
    is_about = signs == 0

    # The poles spread with their signs, so that they meet across antonyms and do not cancel.
    starts = vectors.concepts.T @ np.column_stack([signs, is_about]).astype(np.float32)
    reach = np.abs(network.spread(starts))[inventory.sense_concept] / _FAINTEST_REACH
    intensity = knowledge.concept_ratings[inventory.sense_concept, Scale.INTENSITY]
    clarity = np.fmin(intensity / _CLEAR_INTENSITY, 1)  # 1 where it is not rated
    # The words that judge a topic, such as "attentive", are less like "waiter" than its nouns are.
    is_adjective = (inventory.concepts["pos"] == "a").fill_null(False).to_numpy()
    is_opinion = is_adjective[inventory.sense_concept] * clarity**2

    evidence = (
        np.interp(_cohesion(vectors), _COHESIONS, _STARTING_EVIDENCE)
        + _similarity(dimension, own, others, knowledge)
        + _GRAPH_WEIGHT * np.log1p(reach.sum(axis=1))
        + _OPINION_WEIGHT * is_about.mean() * is_opinion
    )
    # Like the logistic function at first, but slower to level off, so that the best keep an order.
    odds = np.logaddexp(0, evidence)
    relevance = (odds / (1 + odds)).astype(np.float32)
    for placed in own:
        relevance[list(placed.passed_over)] *= list(placed.passed_over.values())
    relevance[np.concatenate([placed.senses for placed in own])] = 1

    clarity += np.log1p(reach[:, 0]) / _CLEAR_REACH
    trust = np.interp(clarity, [0, 1], [_PLAIN_POLARITY, 1]).astype(np.float32)
    return Topic(relevance, trust)


def _names_topic(placed: PlacedSeed, dimension: Dimension) -> bool:
    """Tell whether a seed is part of a dimension's topic. A neutral seed is not."""
    seed = placed.seed
    return seed.dimension == dimension.name and (seed.about or seed.value != 0)


def _cohesion(seeds: SeedVectors) -> float:
    """Give the mean cosine between two of some seeds; 1 if there is only one."""
    count = len(seeds.features)
    total = unit_rows(seeds.features).sum(axis=0)
    return float(total @ total - count) / (count * (count - 1)) if count > 1 else 1.0


def _similarity(
    dimension: Dimension, own: list[PlacedSeed], others: list[PlacedSeed], knowledge: Knowledge
) -> Floats:
    """Give the evidence of each sense's vectors. Other seeds and general words count against it."""
    inventory, space = knowledge.inventory, knowledge.space
    own_senses = {sense for placed in own for sense in placed.senses.tolist()}
    general = place_seeds(general_seeds(dimension, knowledge), knowledge)
    general = [placed for placed in general if own_senses.isdisjoint(placed.senses.tolist())]
    sizes = [len(own), len(others), len(general)]
    seeds = SeedVectors.of([*own, *others, *general], knowledge, Metric.BIPOLAR)
    weights = seeds.fit(
        targets=np.repeat([1.0, 0.0, 0.0], sizes),
        importance=np.repeat([_SEED_IMPORTANCE, _SEED_IMPORTANCE, _GENERAL_IMPORTANCE], sizes),
    )
    direction = seeds.directions(weights.astype(np.float32)[:, None])
    of_words, of_definitions = np.split(direction, [space.word_vectors.width])

    lengths = np.maximum(space.lengths[inventory.sense_word, Metric.BIPOLAR], LEAST_LENGTH)
    words = (space.word_vectors @ of_words)[inventory.sense_word, 0]
    definitions = (space.concept_vectors @ of_definitions)[inventory.sense_concept, 0]
    trust = np.interp(space.frequency, _RARE_FREQUENCIES, _RARE_WORD_TRUST)[inventory.sense_word]
    evidence: Floats = _WORD_WEIGHT * trust * _standardised(words / lengths, knowledge)
    evidence += _DEFINITION_WEIGHT * _standardised(definitions / lengths, knowledge)
    evidence[len(knowledge.wordnet.senses) :] *= _OUTSIDE_GAIN
    return evidence


def _standardised(similarities: Floats, knowledge: Knowledge) -> Floats:
    """Put the median common word at 0, and one that is close to the topic at 1."""
    common = knowledge.inventory.word_means[knowledge.space.common_words] @ similarities
    median, close = np.quantile(common, [0.5, _CLOSE_QUANTILE]).tolist()
    standardised: Floats = (similarities - median) / max(close - median, _NEAR_ZERO)
    return standardised
