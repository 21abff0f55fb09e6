"""The default method: similarity to the seeds, then signed diffusion over the graph."""

import functools
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints
from affectkg.core.model import Dimension
from affectkg.core.provenance import Channel
from affectkg.core.splits import EMBEDDINGS, RATINGS, WORDNET
from affectkg.expansion.affect import AffectView, Blend
from affectkg.expansion.graph_parts import added_graphs, carried_by_added_graphs
from affectkg.expansion.rater import Operator, Rater, Rating, Signals, Tracer
from affectkg.expansion.seed_vectors import LEAST_LENGTH, SeedVectors
from affectkg.expansion.seeding import PlacedSeed
from affectkg.knowledge.space import Metric
from affectkg.knowledge.term_features import COMMON

# On a one-sided dimension, scores shrink by these factors at these Zipf frequencies.
_OBSCURE_FREQUENCIES = [0.0, 2.0]
_OBSCURE_FACTORS = [0.6, 1.0]
_REGISTER_FREQUENCIES = 1, 5  # words that are rarer or commoner than these count as these
_HELD_OUT_TRUST = 1e-6  # not quite zero, so that a pole's only seed still counts


@dataclass(frozen=True)
class SeedSignal:
    """What some weighted seeds give each word and concept before the graph. One column each."""

    directions: Floats
    """Among the features. A similarity is a dot product with these."""
    words: Floats
    glosses: Floats
    impulses: Floats
    """What the seeds give their own concepts, beyond similarity."""


@dataclass(frozen=True)
class _Spread:
    """A signal on its way through the graph. Rows are concepts."""

    signal: SeedSignal
    similarity: Floats
    neighbour_scores: Floats
    """What each passes on of all similarities, in the last step."""


@dataclass(frozen=True)
class SignalAtSenses:
    """What some seeds (columns) give some senses (rows) in each way, before those are weighed."""

    directions: Floats
    words: Floats
    glosses: Floats
    similarity: Floats
    """Of each sense's concept."""
    from_neighbours: Floats
    reach: Floats


class Diffusion(Rater):
    """See "Rating" in docs/method.md."""

    def operator(self, dimension: Dimension) -> Operator:
        """Set the method up for a dimension."""
        seeds = self._seed_vectors(dimension)
        own_weight = self.settings.own_weight(dimension)
        blend = self._blend(dimension, seeds)
        return Operator(
            fit=functools.partial(self._fit, dimension, seeds),
            apply=lambda weights: self._sense_scores(
                self._signal(seeds, weights), own_weight, blend
            ),
            word_factors=self.familiarity()
            if dimension.bipolar
            else self._one_sided_factors(dimension),
        )

    def tracer(self, senses: dict[Dimension, Ints]) -> Tracer:
        """Prepare to follow single seeds to some senses of each dimension."""
        vectors = {self._metric(one): self._seed_vectors(one) for one in senses}
        blends = {one: self._blend(one, vectors[self._metric(one)]) for one in senses}

        def signals(seeds: Ints) -> Iterator[Signals]:
            weights = np.zeros((len(self.placed_seeds), len(seeds)), np.float32)
            weights[seeds, np.arange(len(seeds))] = 1
            # One pass over the graph serves all dimensions that have the same metric.
            with ThreadPoolExecutor(1) as pool:  # scipy's sparse products use one core each
                reach = pool.submit(self.reach, seeds)
                spreads = {metric: self._spread(own, weights) for metric, own in vectors.items()}
            for dimension, rows in senses.items():
                spread = spreads[self._metric(dimension)]
                concepts = self.inventory.sense_concept[rows]
                signal = SignalAtSenses(
                    directions=spread.signal.directions,
                    words=spread.signal.words[self.inventory.sense_word[rows]],
                    glosses=spread.signal.glosses[concepts],
                    similarity=spread.similarity[concepts],
                    from_neighbours=self.network.transfer[concepts] @ spread.neighbour_scores,
                    reach=reach.result()[concepts],
                )
                terms = self._terms(signal, dimension, blends[dimension], concepts)
                yield replace(terms, neighbour_scores=spread.neighbour_scores)

        return signals

    def by_added_graphs(self, rating: Rating, senses: Ints) -> dict[str, Floats]:
        """Say what of the seeds' weighted signals needs each graph besides WordNet."""
        if not added_graphs(self.network):
            return {}
        seeds = self._seed_vectors(rating.dimension)
        blend = self._blend(rating.dimension, seeds)
        signal = self._signal(seeds, rating.weights.astype(np.float32)[:, None])
        start = (1 - blend.weight) * self._concept_similarity(signal) + signal.impulses
        concepts = self.inventory.sense_concept[senses]
        graphs = {}
        for name, carried in carried_by_added_graphs(self.network, start).items():
            amounts = (1 - self.settings.own_weight(rating.dimension)) * carried[concepts]
            blend.shrink(amounts, concepts)
            graphs[name] = amounts[:, 0]
        return graphs

    def by_definitions(self, rating: Rating, offsets: Floats) -> Floats:
        """Say how the weighted signals of concepts with no edges change if their vectors move."""
        seeds = self._seed_vectors(rating.dimension)
        directions = self._directions(seeds, rating.weights.astype(np.float32))
        amounts: Floats = offsets @ directions[self.space.word_vectors.width :]
        return amounts

    def leanings(self, dimension: Dimension, folds: Ints) -> Floats:
        """Score each concept once for each fold of the seeds, from the seeds of the other folds."""
        signal = self._signal(self._seed_vectors(dimension), self._fold_weights(dimension, folds))
        # A word's own vector cannot tell its senses apart.
        signal.words[self._words_of_folds(folds)] = 0
        return self.network.spread(self._concept_similarity(signal))

    def _fold_weights(self, dimension: Dimension, folds: Ints) -> Floats:
        """Weigh the seeds (rows) without those of each fold (columns)."""
        seeds = self._seed_vectors(dimension)
        trust = [np.where(folds == fold, _HELD_OUT_TRUST, 1.0) for fold in range(folds.max() + 1)]
        weights = np.column_stack([self._fit(dimension, seeds, row) for row in trust])
        return weights.astype(np.float32)

    def _words_of_folds(self, folds: Ints) -> Flags:
        """Tell which words (rows) are those of each fold's seeds (columns)."""
        is_own = np.zeros((len(self.inventory.terms), folds.max() + 1), bool)
        for placed, fold in zip(self.placed_seeds, folds.tolist(), strict=True):
            if fold >= 0:
                is_own[self.inventory.sense_word[placed.senses], fold] = True
        return is_own

    def _blend(self, dimension: Dimension, seeds: SeedVectors) -> Blend:
        """Decide how the shipped ratings enter a dimension's scores."""
        if not dimension.bipolar:  # a category is more than its tone, and they blur it
            return Blend()
        weights = self._fit(dimension, seeds, np.ones(len(self.placed_seeds)))
        direction = self._directions(seeds, weights.astype(np.float32))
        trust = self._affect.trust(direction, dimension)
        polar_seeds = seeds.concepts[np.flatnonzero(self.seed_values(dimension))]
        # Ratings that have weight already bring plain senses much of the way to zero.
        power = self.settings.plain_shrinkage * (1 - trust / 2)
        return Blend(
            weight=self.settings.affect_weight * trust,
            factors=self._affect.plainness_factors(polar_seeds, power),
        )

    @functools.cached_property
    def _affect(self) -> AffectView:
        return AffectView(self.knowledge)

    def _one_sided_factors(self, dimension: Dimension) -> Floats:
        """With one pole, go by direction and not by length, and favour the seeds' register."""
        frequency = np.clip(self.space.frequency, *_REGISTER_FREQUENCIES) - COMMON
        own_seeds = compress(self.placed_seeds, self.own_seeds(dimension))
        seed_words = self.inventory.sense_word[[placed.senses[0] for placed in own_seeds]]
        seed_frequency = max(float(frequency[seed_words].mean()), 0)
        register = np.exp(self.settings.register * seed_frequency * frequency)
        obscurity = np.interp(self.space.frequency, _OBSCURE_FREQUENCIES, _OBSCURE_FACTORS)
        lengths = np.maximum(self.space.lengths[:, self._metric(dimension)], LEAST_LENGTH)
        factors = register * obscurity / lengths
        return np.asarray(factors, np.float32)

    def _metric(self, dimension: Dimension) -> Metric:
        if not self.settings.learned_similarity:
            return Metric.PLAIN
        return Metric.BIPOLAR if dimension.bipolar or dimension.is_polarity else Metric.ONE_SIDED

    def _seed_vectors(self, dimension: Dimension) -> SeedVectors:
        """Give the vectors of the seeds as they are now placed. Most dimensions share them."""
        metric = self._metric(dimension)
        placed_seeds, vectors = self._last_vectors.get(metric, (None, None))
        if vectors is None or placed_seeds is not self.placed_seeds:
            vectors = SeedVectors.of(self.placed_seeds, self.knowledge, metric)
            self._last_vectors[metric] = self.placed_seeds, vectors
        return vectors

    @functools.cached_property
    def _last_vectors(self) -> dict[Metric, tuple[list[PlacedSeed], SeedVectors]]:
        return {}

    def _fit(self, dimension: Dimension, seeds: SeedVectors, trust: Floats) -> Floats:
        """Weigh the seeds by ridge regression on their values; other dimensions' count as 0."""
        importance = self._sample_weights(dimension, trust) / self.settings.ridge
        return seeds.fit(self.seed_values(dimension), importance)

    def _sample_weights(self, dimension: Dimension, trust: Floats) -> Floats:
        """Say how much each seed counts in the regression."""
        own = self.own_seeds(dimension)
        values = self.seed_values(dimension)
        weights = trust.copy()
        poles = [pole for pole in (values > 0, values < 0) if pole.any()]
        for pole in poles:  # each pole counts equally, however many seeds it has
            weights[pole] *= np.count_nonzero(values) / len(poles) / trust[pole].sum()
        if dimension.is_topical:  # relevance keeps it apart from the others
            weights[~own] = 0
        elif (
            dimension.bipolar
        ):  # such axes overlap by nature, so the others weigh less than its own
            weights[~own] *= own.sum() / max((~own).sum(), own.sum()) / 2
        weights[~own] /= self.settings.foreign_ridge
        return weights

    def _directions(self, seeds: SeedVectors, weights: Floats) -> Floats:
        """Sum the weighted seeds, with the weight that the settings give definitions."""
        directions = seeds.directions(weights)
        directions[self.space.word_vectors.width :] *= self.settings.gloss_weight
        return directions

    def _signal(self, seeds: SeedVectors, weights: Floats) -> SeedSignal:
        """Compare every word and gloss with the seeds, weighted as in each column."""
        directions = self._directions(seeds, weights)
        word_directions, gloss_directions = np.split(directions, [self.space.word_vectors.width])
        return SeedSignal(
            directions=directions,
            words=self.space.word_vectors @ word_directions,
            glosses=self.space.concept_vectors @ gloss_directions,
            impulses=seeds.concepts.T @ (weights * self.settings.impulse),
        )

    def _concept_similarity(self, signal: SeedSignal) -> Floats:
        """Give each concept the similarity of its gloss plus that of its mean word."""
        lemmas: Floats = self.inventory.lemma_means @ signal.words
        return lemmas + signal.glosses

    def _sense_scores(self, signal: SeedSignal, own_weight: float, blend: Blend) -> Floats:
        """Mix each sense's own similarity and ratings with what the graph leaves on its concept."""
        kept = 1 - blend.weight
        similarity = self._concept_similarity(signal)
        concepts = self.network.spread(kept * similarity + signal.impulses)
        concepts = (1 - own_weight) * concepts + kept * own_weight * signal.glosses
        if blend.weight:
            rated = self._affect.scores(signal.directions, slice(None))
            concepts += blend.weight * np.where(self._affect.is_unrated, similarity, rated)
        words = kept * own_weight * signal.words
        scores: Floats = concepts[self.inventory.sense_concept]
        scores += words[self.inventory.sense_word]
        blend.shrink(scores, self.inventory.sense_concept)
        return scores

    def _spread(self, seeds: SeedVectors, weights: Floats) -> _Spread:
        """Take the similarity to some seeds through the graph, up to the last step."""
        signal = self._signal(seeds, weights)
        similarity = self._concept_similarity(signal)
        return _Spread(signal, similarity, self.network.neighbour_scores(similarity))

    def _terms(
        self, signal: SignalAtSenses, dimension: Dimension, blend: Blend, concepts: Ints
    ) -> Signals:
        """Give the terms of `_sense_scores` one by one."""
        own_weight = self.settings.own_weight(dimension)
        graph_weight = 1 - own_weight
        kept = 1 - blend.weight

        direct = kept * own_weight * (signal.words + signal.glosses)
        retained = kept * graph_weight * self.network.retained[concepts]
        rated: Floats = np.zeros_like(direct)
        if blend.weight:
            retained += np.float32(blend.weight) * self._affect.is_unrated[concepts]
            rated = blend.weight * self._affect.scores(signal.directions, concepts)
        channels = {
            Channel.SIMILARITY: direct + retained * signal.similarity,
            Channel.NEIGHBOUR_SIMILARITY: kept * graph_weight * signal.from_neighbours,
            Channel.SEED_PATH: graph_weight * self.settings.impulse * signal.reach,
        }
        for amounts in (*channels.values(), rated):
            blend.shrink(amounts, concepts)
        by_edges = channels[Channel.NEIGHBOUR_SIMILARITY] + channels[Channel.SEED_PATH]
        sources = {EMBEDDINGS: channels[Channel.SIMILARITY], RATINGS: rated, WORDNET: by_edges}
        return Signals(sources, channels)
