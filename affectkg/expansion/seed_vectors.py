"""Seeds as vectors, and the regression that weighs them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from affectkg._support.arrays import Floats, Ints, averaging
from affectkg.expansion.seeding import PlacedSeed
from affectkg.knowledge.inventory import Inventory
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.space import Metric

LEAST_LENGTH = 0.6
"""A word with hardly any features must not be blown up to full length."""
_SEEDS_AT_ONCE = 24


def seed_blocks(rows: Ints) -> Iterator[Ints]:
    """Take seeds a few at a time, which bounds memory whatever their number."""
    for start in range(0, len(rows), _SEEDS_AT_ONCE):
        yield rows[start : start + _SEEDS_AT_ONCE]


def seed_concepts(seeds: Sequence[PlacedSeed], inventory: Inventory) -> sparse.csr_array:
    """Give the weight of each concept (columns) among each seed's senses (rows)."""
    return _means(seeds, inventory.sense_concept, len(inventory.concepts), inventory)


def _means(
    seeds: Sequence[PlacedSeed], sense_column: Ints, width: int, inventory: Inventory
) -> sparse.csr_array:
    senses = np.concatenate([placed.senses for placed in seeds])
    owners = np.repeat(np.arange(len(seeds)), [placed.senses.size for placed in seeds])
    entries = inventory.sense_weight[senses], (owners, sense_column[senses])
    return averaging(sparse.csr_array(entries, (len(seeds), width)))


@dataclass(frozen=True)
class SeedVectors:
    """Some seeds under one metric. One row for each seed."""

    concepts: sparse.csr_array
    """The weight of each concept among a seed's senses."""
    features: Floats
    """A seed's mean word vector and gloss vector, mapped by `basis`."""
    basis: Floats

    @classmethod
    def of(cls, seeds: Sequence[PlacedSeed], knowledge: Knowledge, metric: Metric) -> "SeedVectors":
        """Average each seed's senses by their use."""
        inventory, space = knowledge.inventory, knowledge.space
        sense_count = len(inventory.sense_word)
        sense_means = _means(seeds, np.arange(sense_count), sense_count, inventory)
        basis = space.bases[metric]
        features = space.features(inventory, sense_means) @ basis
        features /= np.maximum(np.linalg.norm(features, axis=1, keepdims=True), LEAST_LENGTH)
        return cls(seed_concepts(seeds, inventory), features, basis)

    def fit(self, targets: Floats, importance: Floats) -> Floats:
        """Weigh the seeds by a ridge regression, whose penalty is 1, on some targets."""
        # This is weighted least squares in its dual form, whose residuals are the seeds' weights.
        scales = np.sqrt(importance)
        features = self.features * scales[:, None]
        targets = targets * scales
        seed_count, width = features.shape
        if seed_count <= width:
            residuals = np.linalg.solve(features @ features.T + np.eye(seed_count), targets)
        else:  # the same solution, from the smaller of the two systems
            direction = np.linalg.solve(features.T @ features + np.eye(width), features.T @ targets)
            residuals = targets - features @ direction
        weights: Floats = residuals * scales
        return weights

    def directions(self, weights: Floats) -> Floats:
        """Sum the weighted seeds, so that a dot product with features gives the similarity."""
        directions: Floats = self.basis @ (self.features.T @ weights)
        return directions
