"""The method of Weichselbraun et al. (2021). docs/method.md gives our reading of it."""

import functools
from collections.abc import Iterator

import numpy as np
import polars as pl
from scipy import sparse

from affectkg._support.arrays import Floats, Ints, exact_product, unit_rows
from affectkg.core.model import Dimension
from affectkg.core.provenance import Channel, Share
from affectkg.expansion.rater import Operator, Rater, Rating, strength
from affectkg.expansion.tracing import Contributions, trace

_NEW_PER_ROUND = 200
_SIMILARITIES_AT_ONCE = 20_000_000


class Proximity(Rater):
    """Rates a sense by its nearest rated senses, whose number grows round by round."""

    @functools.cached_property
    def _solved(self) -> dict[str, tuple[sparse.csr_array, sparse.csr_array]]:
        return {}

    def operator(self, dimension: Dimension) -> Operator:
        """Set the method up for a dimension."""
        reasoning, make_up = self._solve(dimension)
        values = self.seed_values(dimension)
        return Operator(
            fit=lambda trust: values * trust,
            apply=lambda weights: reasoning @ (make_up @ weights),
            word_factors=self.familiarity(),
        )

    def trace(self, rating: Rating, senses: Ints) -> list[tuple[Share, ...]]:
        """Find the largest shares of each sense's raw score."""
        reasoning, make_up = self._solve(rating.dimension)
        rows = reasoning[senses]

        def split(weights: Floats) -> Contributions:
            return Contributions({Channel.PROXIMITY: rows @ (make_up @ weights)})

        return trace(self, rating, senses, split)

    def _solve(self, dimension: Dimension) -> tuple[sparse.csr_array, sparse.csr_array]:
        """Give every sense in terms of the rated ones, and those in terms of the seeds."""
        if dimension.name in self._solved:
            return self._solved[dimension.name]
        values = self.seed_values(dimension)
        own = np.flatnonzero(self.own_seeds(dimension))
        seeds = rated = np.concatenate([self.placed_seeds[row].senses for row in own])
        owners = np.repeat(own, [self.placed_seeds[row].senses.size for row in own])
        make_up = sparse.csr_array(
            (np.ones(len(rated), np.float32), (np.arange(len(rated)), owners)),
            (len(rated), len(self.placed_seeds)),
        )
        for _ in range(self.settings.rounds):
            candidates = self._enrich(rated)
            estimates = self._reason(candidates, rated) @ make_up
            now = estimates @ values
            # The guard against drift: the seeds alone must agree, and the weaker view counts.
            first = self._reason(candidates, seeds) @ values[owners]
            support = np.minimum(strength(now, dimension), strength(first, dimension))
            support *= now * first > 0
            accepted = np.argsort(-support, kind="stable")[:_NEW_PER_ROUND]
            accepted = accepted[support[accepted] > 0]
            rated = np.r_[rated, candidates[accepted]]
            make_up = sparse.vstack([make_up, estimates[accepted]], format="csr")
        everything = np.arange(len(self.inventory.sense_word))
        self._solved[dimension.name] = self._reason(everything, rated), make_up
        return self._solved[dimension.name]

    def _enrich(self, rated: Ints) -> Ints:
        """List the synonyms of the rated senses, and the senses one edge away."""
        concepts = self.inventory.sense_concept[rated]
        near = np.r_[concepts, self.network.transfer[concepts].indices]
        senses = np.flatnonzero(
            np.isin(self.inventory.sense_concept, near) & ~self.inventory.is_name
        )
        return np.setdiff1d(senses, rated)

    def _reason(self, senses: Ints, rated: Ints) -> sparse.csr_array:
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
            groups = np.where((antonyms > 0) & (antonyms < count), 2, 1)
            weights = closeness / np.where(opposite, -antonyms, count - antonyms) / groups
            starts = np.arange(len(block) + 1) * count
            entries = weights.ravel().astype(np.float32), nearest.ravel(), starts
            blocks.append(sparse.csr_array(entries, (len(block), len(rated))))
        return sparse.vstack(blocks, format="csr")

    def _similarities(self, senses: Ints, rated: Ints) -> Iterator[tuple[Ints, Floats]]:
        """Compare senses with the rated ones, block by block and in their order.

        Senses that were added to the wordnet's come last, and vary with what was asked.
        """
        known = self._unit_features(rated).T
        step = max(1, min(20_000, _SIMILARITIES_AT_ONCE // len(rated)))
        is_added = senses >= len(self.knowledge.wordnet.senses)
        for part, multiply in ((senses[~is_added], np.matmul), (senses[is_added], exact_product)):
            for start in range(0, len(part), step):
                block = part[start : start + step]
                yield block, multiply(self._unit_features(block), known)

    def _unit_features(self, senses: Ints) -> Floats:
        words = self.space.word_vectors[self.inventory.sense_word[senses]]
        glosses = self.space.concept_vectors[self.inventory.sense_concept[senses]]
        return unit_rows(np.hstack([words, glosses]))

    @functools.cached_property
    def _opposites(self) -> sparse.csr_array:
        """Tell which concepts are antonyms, directly or through a similar concept."""
        size = len(self.inventory.concepts)

        def matrix(edges: pl.DataFrame) -> sparse.csr_array:
            ends = edges["start"].to_numpy(), edges["end"].to_numpy()
            one_way = sparse.csr_array((np.ones(len(edges), bool), ends), (size, size))
            return one_way + one_way.T

        edges = self.network.edges
        alike = matrix(edges.filter(relation="similar")) + sparse.eye_array(size, dtype=bool)
        return (alike @ matrix(edges.filter(pl.col("weight") < 0)) @ alike).tocsr()
