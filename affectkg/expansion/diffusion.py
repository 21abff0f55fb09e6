"""The default method: similarity to the seeds, then signed diffusion over the graph."""

import functools
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import compress

import numpy as np
from scipy import sparse

from affectkg._support.arrays import Floats, Ints, averaging
from affectkg.core.model import Dimension
from affectkg.core.provenance import Channel, Share
from affectkg.expansion.rater import Operator, Rater, Rating
from affectkg.expansion.tracing import Contributions, trace
from affectkg.knowledge.space import Metric
from affectkg.knowledge.term_features import COMMON

_SHORTEST = 0.6  # a word with hardly any features must not be blown up to full length
_OBSCURE = [0.0, 2.0], [0.6, 1.0]  # Zipf frequencies, and the factors at them
_FEW_PASSAGES = 5  # a word in this many gets half of what its company says


@dataclass(frozen=True)
class Probe:
    """The seeds of a model under one metric. One row for each seed."""

    concepts: sparse.csr_array
    features: Floats
    basis: Floats


@dataclass(frozen=True)
class Signal:
    """What some weighted seeds give each word and concept before the graph. One column each."""

    words: Floats
    glosses: Floats
    impulses: Floats


class Diffusion(Rater):
    """See "Rating" in docs/method.md."""

    def operator(self, dimension: Dimension) -> Operator:
        """Set the method up for a dimension."""
        probe, own = self._probe(dimension), self.settings.own_weight(dimension)
        return Operator(
            fit=functools.partial(self._fit, dimension, probe),
            apply=lambda weights: self._sense_scores(self._signal(probe, weights), own),
            word_factors=self.familiarity() if dimension.bipolar else self._membership(dimension),
        )

    def trace(self, rating: Rating, senses: Ints) -> list[tuple[Share, ...]]:
        """Find the largest shares of each sense's raw score, with the edges that carried them."""
        probe, network = self._probe(rating.dimension), self.network
        own = self.settings.own_weight(rating.dimension)
        words, concepts = self.inventory.sense_word[senses], self.inventory.sense_concept[senses]

        def split(weights: Floats) -> Contributions:
            """Give the terms of `_sense_scores` one by one."""
            signal = self._signal(probe, weights)
            similarity = self._concept_similarity(signal)
            with ThreadPoolExecutor(1) as pool:  # scipy's sparse products use one core each
                paths = pool.submit(network.spread, signal.impulses)
                offers = network.neighbour_scores(similarity)
            channels = {
                Channel.SIMILARITY: own * (signal.words[words] + signal.glosses[concepts])
                + (1 - own) * network.retained[concepts] * similarity[concepts],
                Channel.NEIGHBOUR_SIMILARITY: (1 - own) * (network.transfer[concepts] @ offers),
                Channel.SEED_PATH: (1 - own) * paths.result()[concepts],
            }
            if self.knowledge.passages is not None:
                channels[Channel.CORPUS] = self._company(signal)[words]
            return Contributions(channels, offers)

        return trace(self, rating, senses, split)

    def leanings(self, dimension: Dimension, folds: Ints) -> Floats:
        """Score each concept once for each fold of the seeds, hearing only the other seeds."""
        probe = self._probe(dimension)
        # Not quite zero, so that a pole's only seed is still heard.
        trust = [np.where(folds == fold, 1e-6, 1.0) for fold in range(folds.max() + 1)]
        weights = np.column_stack([self._fit(dimension, probe, row) for row in trust])
        signal = self._signal(probe, weights.astype(np.float32))
        for placed, fold in zip(self.placed_seeds, folds.tolist(), strict=True):
            if fold >= 0:  # a word's own vector cannot tell its senses apart
                signal.words[self.inventory.sense_word[placed.senses], fold] = 0
        return self.network.spread(self._concept_similarity(signal))

    def _membership(self, dimension: Dimension) -> Floats:
        """With one pole, go by direction and not by length, and favour the seeds' register."""
        frequency = np.clip(self.space.frequency, 1, 5) - COMMON
        seeds = [
            placed.senses[0] for placed in compress(self.placed_seeds, self.own_seeds(dimension))
        ]
        everyday = max(float(frequency[self.inventory.sense_word[seeds]].mean()), 0)
        lengths = np.maximum(self.space.lengths[:, self._metric(dimension)], _SHORTEST)
        obscurity = np.interp(self.space.frequency, *_OBSCURE)
        factors = np.exp(self.settings.register * everyday * frequency) * obscurity / lengths
        return np.asarray(factors, np.float32)

    def _metric(self, dimension: Dimension) -> Metric:
        if not self.settings.learned_similarity:
            return Metric.PLAIN
        return Metric.BIPOLAR if dimension.bipolar or dimension.is_polarity else Metric.ONE_SIDED

    def _probe(self, dimension: Dimension) -> Probe:
        inventory = self.inventory
        seeds = np.repeat(
            np.arange(len(self.placed_seeds)), [a.senses.size for a in self.placed_seeds]
        )
        senses = np.concatenate([placed.senses for placed in self.placed_seeds])

        def weights(columns: Ints, width: int) -> sparse.csr_array:
            entries = inventory.sense_weight[senses], (seeds, columns)
            return averaging(sparse.csr_array(entries, (len(self.placed_seeds), width)))

        basis = self.space.bases[self._metric(dimension)]
        features = (
            self.space.features(inventory, weights(senses, len(inventory.sense_word))) @ basis
        )
        features /= np.maximum(np.linalg.norm(features, axis=1, keepdims=True), _SHORTEST)
        return Probe(
            weights(inventory.sense_concept[senses], len(inventory.concepts)), features, basis
        )

    def _fit(self, dimension: Dimension, probe: Probe, trust: Floats) -> Floats:
        """Weigh the seeds by ridge regression on their values; other dimensions' count as 0."""
        own, values = self.own_seeds(dimension), self.seed_values(dimension)
        pull = trust.copy()
        poles = [pole for pole in (values > 0, values < 0) if pole.any()]
        for pole in poles:  # each pole pulls equally, however many seeds it has
            pull[pole] *= np.count_nonzero(values) / len(poles) / trust[pole].sum()
        if dimension.bipolar:  # such axes overlap by nature, so the others weigh less than its own
            pull[~own] *= own.sum() / max((~own).sum(), own.sum()) / 2
        pull[~own] /= self.settings.foreign_ridge
        root = np.sqrt(pull / self.settings.ridge)
        pulled, targets = probe.features * root[:, None], values * root
        seeds, width = pulled.shape
        if seeds <= width:
            residuals = np.linalg.solve(pulled @ pulled.T + np.eye(seeds), targets)
        else:  # the same solution, from the smaller of the two systems
            direction = np.linalg.solve(pulled.T @ pulled + np.eye(width), pulled.T @ targets)
            residuals = targets - pulled @ direction
        weights: Floats = residuals * root
        return weights

    def _signal(self, probe: Probe, weights: Floats) -> Signal:
        """Compare every word and gloss with the seeds, weighted as in each column."""
        directions = probe.basis @ (probe.features.T @ weights)
        split = self.space.word_vectors.width
        return Signal(
            words=self.space.word_vectors @ directions[:split],
            glosses=self.space.concept_vectors @ (directions[split:] * self.settings.gloss_weight),
            impulses=probe.concepts.T @ (weights * self.settings.impulse),
        )

    def _concept_similarity(self, signal: Signal) -> Floats:
        """Give each concept the similarity of its gloss plus that of its mean word."""
        lemmas: Floats = self.inventory.lemma_means @ signal.words
        return lemmas + signal.glosses

    def _sense_scores(self, signal: Signal, own: float) -> Floats:
        """Mix each sense's own similarity with what the graph leaves on its concept."""
        concepts = self.network.spread(self._concept_similarity(signal) + signal.impulses)
        concepts = (1 - own) * concepts + own * signal.glosses
        words = own * signal.words
        if self.knowledge.passages is not None:
            words += self._company(signal)
        scores: Floats = concepts[self.inventory.sense_concept]
        scores += words[self.inventory.sense_word]
        return scores

    def _company(self, signal: Signal) -> Floats:
        """Give each word the mean similarity of the other words in its passages of the corpus."""
        passage_means, word_means, echo = self._corpus_operators
        glosses = signal.glosses[self.inventory.sense_concept]
        similarity = signal.words + self.inventory.word_means @ glosses
        similarity -= (passage_means @ similarity).mean(axis=0)  # the tone of the whole corpus
        company: Floats = word_means @ (passage_means @ similarity) - echo * similarity
        return company * self.settings.corpus_weight

    @functools.cached_property
    def _corpus_operators(self) -> tuple[sparse.csr_array, sparse.csr_array, Floats]:
        """Average words into passages, and back. The last is what a word hears of itself."""
        found = sparse.csr_array(self.knowledge.passages, copy=True)
        found.resize(found.shape[0], len(self.inventory.terms))
        counts = found.sum(axis=0)
        passage_means = averaging(found * np.log(1 + found.shape[0] / (1 + counts)))
        word_means = (found / (counts + _FEW_PASSAGES)).T.tocsr().astype(np.float32)
        return passage_means, word_means, (word_means * passage_means.T).sum(axis=1)[:, None]
