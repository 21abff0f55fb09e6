"""The method of Weichselbraun et al. (2021). docs/method.md gives our reading of it."""

import functools
from collections.abc import Iterator

import numpy as np
import polars as pl
from scipy import sparse

from affectkg._support.arrays import Floats, Ints, exact_product, unit_rows
from affectkg.core.model import Dimension
from affectkg.core.provenance import Channel
from affectkg.core.splits import EMBEDDINGS
from affectkg.expansion.rater import Operator, Rater, Signals, Tracer, strength
from affectkg.knowledge.network import symmetric_matrix

_NEW_PER_ROUND = 200
_SENSES_AT_ONCE = 20_000
_SIMILARITIES_AT_ONCE = 20_000_000


class Proximity(Rater):
    """Rates a sense by its nearest rated senses, whose number grows round by round."""

    @functools.cached_property
    def _solutions(self) -> dict[str, tuple[sparse.csr_array, sparse.csr_array]]:
        """What `_solve` has worked out, by dimension."""
        return {}

    def operator(self, dimension: Dimension) -> Operator:
        """Set the method up for a dimension."""
        senses_from_rated, rated_from_seeds = self._solve(dimension)
        values = self.seed_values(dimension)
        return Operator(
            fit=lambda trust: values * trust,
            apply=lambda weights: senses_from_rated @ (rated_from_seeds @ weights),
            word_factors=self.familiarity(),
        )

    def tracer(self, senses: dict[Dimension, Ints]) -> Tracer:
        """Prepare to follow single seeds to some senses of each dimension."""
        solutions = []
        for dimension, rows in senses.items():
            senses_from_rated, rated_from_seeds = self._solve(dimension)
            solutions.append((senses_from_rated[rows], rated_from_seeds.tocsc()))

        def signals(seeds: Ints) -> Iterator[Signals]:
            for senses_from_rated, rated_from_seeds in solutions:
                total = senses_from_rated @ rated_from_seeds[:, seeds].toarray()
                # The graph only chooses and turns the senses that similarity weighs.
                yield Signals({EMBEDDINGS: total}, {Channel.PROXIMITY: total})

        return signals

    def _solve(self, dimension: Dimension) -> tuple[sparse.csr_array, sparse.csr_array]:
        """Give every sense in terms of the rated ones, and those in terms of the seeds."""
        if dimension.name in self._solutions:
            return self._solutions[dimension.name]
        values = self.seed_values(dimension)
        own = np.flatnonzero(self.own_seeds(dimension))
        seed_senses = np.concatenate([self.placed_seeds[row].senses for row in own])
        owners = np.repeat(own, [self.placed_seeds[row].senses.size for row in own])
        rated = seed_senses
        rated_from_seeds = sparse.csr_array(
            (np.ones(len(rated), np.float32), (np.arange(len(rated)), owners)),
            (len(rated), len(self.placed_seeds)),
        )
        for _ in range(self.settings.rounds):
            candidates = self._related_senses(rated)
            estimates = self._neighbour_weights(candidates, rated) @ rated_from_seeds
            by_rated = estimates @ values
            # The guard against drift: the seeds alone must agree, and the weaker score counts.
            by_seeds = self._neighbour_weights(candidates, seed_senses) @ values[owners]
            support = np.minimum(strength(by_rated, dimension), strength(by_seeds, dimension))
            support *= by_rated * by_seeds > 0
            accepted = np.argsort(-support, kind="stable")[:_NEW_PER_ROUND]
            accepted = accepted[support[accepted] > 0]
            rated = np.r_[rated, candidates[accepted]]
            rated_from_seeds = sparse.vstack([rated_from_seeds, estimates[accepted]], format="csr")
        everything = np.arange(len(self.inventory.sense_word))
        senses_from_rated = self._neighbour_weights(everything, rated)
        self._solutions[dimension.name] = senses_from_rated, rated_from_seeds
        return senses_from_rated, rated_from_seeds

    def _related_senses(self, rated: Ints) -> Ints:
        """List the synonyms of the rated senses, and the senses one edge away."""
        concepts = self.inventory.sense_concept[rated]
        near = np.r_[concepts, self.network.transfer[concepts].indices]
        is_near = np.isin(self.inventory.sense_concept, near) & ~self.inventory.is_name
        return np.setdiff1d(np.flatnonzero(is_near), rated)

    def _neighbour_weights(self, senses: Ints, rated: Ints) -> sparse.csr_array:
        """Apply Algorithm 2: weigh each sense's nearest rated senses, antonyms negatively."""
        concepts = self.inventory.sense_concept
        count = min(self.settings.neighbours, len(rated))
        opposites = self._opposites[:, concepts[rated]]
        blocks = [sparse.csr_array((0, len(rated)), dtype=np.float32)]
        for block, similarity in self._similarities(senses, rated):
            nearest = np.argpartition(-similarity, count - 1, axis=1)[:, :count]
            closeness = np.maximum(np.take_along_axis(similarity, nearest, axis=1), 0)
            opposite = np.take_along_axis(opposites[concepts[block]].toarray(), nearest, axis=1)
            antonyms = opposite.sum(axis=1, keepdims=True)
            # Antonyms and the others are averaged apart, and count half each if both occur.
            groups = np.where((antonyms > 0) & (antonyms < count), 2, 1)
            weights = closeness / np.where(opposite, -antonyms, count - antonyms) / groups
            starts = np.arange(len(block) + 1) * count
            entries = weights.ravel().astype(np.float32), nearest.ravel(), starts
            blocks.append(sparse.csr_array(entries, (len(block), len(rated))))
        return sparse.vstack(blocks, format="csr")

    def _similarities(self, senses: Ints, rated: Ints) -> Iterator[tuple[Ints, Floats]]:
        """Compare senses with the rated ones, block by block and in their order.

        Senses that were added to the wordnet's come last. They vary with what was asked, so
        they are multiplied in a way that keeps each independent of the others.
        """
        rated_features = self._unit_features(rated).T
        step = max(1, min(_SENSES_AT_ONCE, _SIMILARITIES_AT_ONCE // len(rated)))
        is_added = senses >= len(self.knowledge.wordnet.senses)
        for part, multiply in ((senses[~is_added], np.matmul), (senses[is_added], exact_product)):
            for start in range(0, len(part), step):
                block = part[start : start + step]
                yield block, multiply(self._unit_features(block), rated_features)

    def _unit_features(self, senses: Ints) -> Floats:
        words = self.space.word_vectors[self.inventory.sense_word[senses]]
        glosses = self.space.concept_vectors[self.inventory.sense_concept[senses]]
        return unit_rows(np.hstack([words, glosses]))

    @functools.cached_property
    def _opposites(self) -> sparse.csr_array:
        """Tell which concepts are antonyms, directly or through a similar concept."""
        size = len(self.inventory.concepts)

        def matrix(edges: pl.DataFrame) -> sparse.csr_array:
            return symmetric_matrix(edges, np.ones(len(edges), bool), size)

        edges = self.network.edges
        alike = matrix(edges.filter(relation="similar")) + sparse.eye_array(size, dtype=bool)
        antonyms = matrix(edges.filter(pl.col("weight") < 0))
        return (alike @ antonyms @ alike).tocsr()
