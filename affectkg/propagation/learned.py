"""What either method works out from the labels."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from affectkg._support.arrays import Floats, Ints

NEAREST = 3
"""How many labels are named for each synset."""


@dataclass(frozen=True, kw_only=True)
class Learned:
    """All that a run works out. It is cached, and can be worked out again from the labels."""

    scores: Floats
    """For every synset."""
    nearest: Ints
    """For every synset, the rows of the training set that are most like it."""
    distance: Floats
    """For every synset, the edges to the nearest labelled one; infinite if there is no way."""
    held_out: Floats
    """For every row of the training set, what the other folds predict for it."""
    weights: Floats = field(default_factory=lambda: np.empty(0))
    """This and `narrowness` are those of the kernel, and empty for HSSE."""
    narrowness: Floats = field(default_factory=lambda: np.empty(0))

    def save(self, folder: Path) -> None:
        """Write into a cache folder."""
        np.savez(folder / "learned.npz", **vars(self))

    @classmethod
    def load(cls, folder: Path) -> "Learned":
        """Read what `save` wrote."""
        with np.load(folder / "learned.npz") as arrays:
            return cls(**arrays)


def most_similar(similarity: Floats) -> Ints:
    """Find the columns of each row's largest values, which are overwritten to spare a copy."""
    rows = np.arange(len(similarity))
    found = []
    for _ in range(NEAREST):
        columns = similarity.argmax(axis=1)
        similarity[rows, columns] = -np.inf
        found.append(columns)
    return np.column_stack(found)
