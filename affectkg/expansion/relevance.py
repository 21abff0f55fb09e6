"""How far each sense is about a dimension's topic. See "Relevance" in docs/method.md."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from affectkg._support.arrays import Floats, Ints, Rows, unit_rows
from affectkg.core.model import Dimension
from affectkg.expansion.general_words import general_seeds
from affectkg.expansion.ordinary_word import OrdinaryWord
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
    evidence: Floats
    """The sum of `least_evidence`, the likeness, the graph's evidence and `opinion`."""
    least_evidence: float
    likeness: "Likeness"
    opinion: Floats
    seed_rows: Ints
    """Where the topic's own seeds are among all placed ones."""
    seed_concepts: sparse.csr_array
    starts: Floats
    """For each of those seeds, the sign of its pole, and whether it only names the topic."""
    reach: Floats
    """What the graph carries to each concept from each column of `starts`."""


def topic_factors(polarities: Floats, relevance: Floats, polarity_trust: Floats) -> Floats:
    """Give what turns columns of polarities into raw scores.

    A relevant sense has most of its value as soon as its pole is clear.
    """
    slopes = _POLARITY_SHARPNESS * polarity_trust[:, None]
    sharpened = np.maximum(slopes * np.abs(polarities), _NEAR_ZERO)
    saturation = np.tanh(sharpened) / sharpened
    factors: Floats = _STRONGEST_RAW * relevance[:, None] * slopes * saturation
    return factors


def find_topic(
    dimension: Dimension, placed_seeds: Sequence[PlacedSeed], knowledge: Knowledge, network: Network
) -> Topic:
    """Find what the seeds of both poles, and the `about` words, have in common."""
    inventory = knowledge.inventory
    given = [(row, one) for row, one in enumerate(placed_seeds) if not one.seed.sign_only]
    rows = [row for row, placed in given if _names_topic(placed, dimension)]
    own = [placed_seeds[row] for row in rows]
    others = [placed for _, placed in given if not _names_topic(placed, dimension)]
    vectors = SeedVectors.of(own, knowledge, Metric.BIPOLAR)
    signs = np.sign([placed.seed.value for placed in own])
    is_about = signs == 0

    # The poles spread with their signs, so that they meet across antonyms and do not cancel.
    starts = np.column_stack([signs, is_about]).astype(np.float32)
    reach = network.spread(vectors.concepts.T @ starts)
    sense_reach = np.abs(reach)[inventory.sense_concept]
    intensity = knowledge.concept_ratings[inventory.sense_concept, Scale.INTENSITY]
    clarity = np.fmin(intensity / _CLEAR_INTENSITY, 1)  # 1 where it is not rated
    # The words that judge a topic, such as "attentive", are less like "waiter" than its nouns are.
    is_adjective = (inventory.concepts["pos"] == "a").fill_null(False).to_numpy()
    is_opinion = is_adjective[inventory.sense_concept] * clarity**2

    least_evidence = float(np.interp(_cohesion(vectors), _COHESIONS, _STARTING_EVIDENCE))
    likeness = Likeness(dimension, own, others, knowledge)
    opinion = _OPINION_WEIGHT * is_about.mean() * is_opinion
    evidence = (
        least_evidence + likeness.evidence + graph_evidence(sense_reach.sum(axis=1)) + opinion
    )
    relevance = relevance_of(evidence).astype(np.float32)
    for placed in own:
        relevance[list(placed.passed_over)] *= list(placed.passed_over.values())
    relevance[np.concatenate([placed.senses for placed in own])] = 1

    clarity += np.log1p(sense_reach[:, 0] / _FAINTEST_REACH) / _CLEAR_REACH
    trust = np.interp(clarity, [0, 1], [_PLAIN_POLARITY, 1]).astype(np.float32)
    return Topic(
        relevance,
        trust,
        evidence=evidence,
        least_evidence=least_evidence,
        likeness=likeness,
        opinion=opinion,
        seed_rows=np.array(rows),
        seed_concepts=vectors.concepts,
        starts=starts,
        reach=reach,
    )


def graph_evidence(reach: Floats) -> Floats:
    """Turn what the graph carries from a topic's seeds into evidence."""
    evidence: Floats = _GRAPH_WEIGHT * np.log1p(reach / _FAINTEST_REACH)
    return evidence


def relevance_of(evidence: Floats | float) -> Floats:
    """Rise like the logistic function, but level off slower, so that the best keep an order."""
    odds = np.logaddexp(0, evidence)
    relevance: Floats = odds / (1 + odds)
    return relevance


def _names_topic(placed: PlacedSeed, dimension: Dimension) -> bool:
    """Tell whether a seed is part of a dimension's topic. A neutral seed is not."""
    seed = placed.seed
    return seed.dimension == dimension.name and (seed.about or seed.value != 0)


def _cohesion(seeds: SeedVectors) -> float:
    """Give the mean cosine between two of some seeds; 1 if there is only one."""
    count = len(seeds.features)
    total = unit_rows(seeds.features).sum(axis=0)
    return float(total @ total - count) / (count * (count - 1)) if count > 1 else 1.0


class Likeness:
    """The evidence of each sense's vectors. Other seeds and general words count against it."""

    def __init__(
        self,
        dimension: Dimension,
        own: list[PlacedSeed],
        others: list[PlacedSeed],
        knowledge: Knowledge,
    ) -> None:
        inventory, space = knowledge.inventory, knowledge.space
        own_senses = {sense for placed in own for sense in placed.senses.tolist()}
        general = place_seeds(general_seeds(dimension, knowledge), knowledge)
        general = [placed for placed in general if own_senses.isdisjoint(placed.senses.tolist())]
        sizes = [len(own), len(others), len(general)]
        self.seeds = [placed.seed for placed in (*own, *others)]
        self._vectors = SeedVectors.of([*own, *others, *general], knowledge, Metric.BIPOLAR)
        self.weights = self._vectors.fit(
            targets=np.repeat([1.0, 0.0, 0.0], sizes),
            importance=np.repeat([_SEED_IMPORTANCE, _SEED_IMPORTANCE, _GENERAL_IMPORTANCE], sizes),
        ).astype(np.float32)
        """Those of `seeds`, and then those of the general words."""

        self._word_width = space.word_vectors.width
        direction = self._vectors.directions(self.weights[:, None])
        of_words, of_definitions = np.split(direction, [self._word_width])
        gain = np.ones(len(inventory.sense_word))
        gain[len(knowledge.wordnet.senses) :] = _OUTSIDE_GAIN
        trust = np.interp(space.frequency, _RARE_FREQUENCIES, _RARE_WORD_TRUST)
        self._words = _Comparison(
            space.word_vectors,
            inventory.sense_word,
            of_words,
            weights=_WORD_WEIGHT * trust[inventory.sense_word] * gain,
            knowledge=knowledge,
        )
        self._definitions = _Comparison(
            space.concept_vectors,
            inventory.sense_concept,
            of_definitions,
            weights=_DEFINITION_WEIGHT * gain,
            knowledge=knowledge,
        )
        self.evidence = self._words.evidence + self._definitions.evidence

    def parts(self, seeds: Ints, senses: Ints) -> Floats:
        """Say what some of the weighted seeds (columns) add to some senses' evidence (rows)."""
        directions = self._vectors.basis @ (self._vectors.features[seeds].T * self.weights[seeds])
        of_words, of_definitions = np.split(directions, [self._word_width])
        return self._words.parts(of_words, senses) + self._definitions.parts(of_definitions, senses)


class _Comparison:
    """Compares one vector of each sense with a topic's direction.

    Before its weight, the ordinary word has the evidence 0, and one that is close to the topic 1.
    """

    def __init__(
        self, vectors: Rows, rows: Ints, direction: Floats, *, weights: Floats, knowledge: Knowledge
    ) -> None:
        inventory, space = knowledge.inventory, knowledge.space
        self._vectors = vectors
        self._rows = rows
        self._lengths = np.maximum(
            space.lengths[inventory.sense_word, Metric.BIPOLAR], LEAST_LENGTH
        )
        similarities = (vectors @ direction)[rows, 0] / self._lengths
        common = inventory.word_means[space.common_words] @ similarities
        median, close = np.quantile(common, [0.5, _CLOSE_QUANTILE]).tolist()
        self._factors = (weights / max(close - median, _NEAR_ZERO)).astype(np.float32)

        def ordinary_vector() -> Floats:
            ordinary = OrdinaryWord.of(similarities, knowledge)
            return ordinary.weights @ self._scaled_vectors(ordinary.senses)

        self._ordinary_vector = knowledge.memo.array(
            "ordinary", ordinary_vector, inputs=[direction]
        )
        self.evidence: Floats = (similarities - median) * self._factors

    def parts(self, directions: Floats, senses: Ints) -> Floats:
        """Give the evidence of some senses along each of the directions that add up to its own."""
        differences = self._scaled_vectors(senses) - self._ordinary_vector
        parts: Floats = differences @ directions * self._factors[senses, None]
        return parts

    def _scaled_vectors(self, senses: Ints) -> Floats:
        scaled: Floats = self._vectors[self._rows[senses]] / self._lengths[senses, None]
        return scaled
