"""Each pole of a dimension as a category, whose members lie beyond a threshold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Flags, Floats
from affectkg.core.model import Dimension


@dataclass(frozen=True)
class Category:
    """The scores on one dimension that lie beyond a threshold towards one pole."""

    column: int
    sign: int
    threshold: float

    def members(self, scores: Floats) -> Flags:
        """Tell which rows of scores belong."""
        flags: Flags = scores[:, self.column] * self.sign > self.threshold
        return flags


def categories_of(scores: Floats, dimensions: Sequence[Dimension]) -> list[Category]:
    """Split each pole's scores into two clusters."""
    categories = []
    for column, dimension in enumerate(dimensions):
        rated = scores[np.isfinite(scores[:, column]), column]
        for sign in (1, -1) if dimension.bipolar else (1,):
            towards_pole = (rated * sign).clip(0)
            categories.append(Category(column, sign, two_means_threshold(towards_pole)))
    return categories


def two_means_threshold(values: Floats) -> float:
    """Find the point midway between two k-means centres, by trying every split of the values.

    >>> two_means_threshold(np.array([0, 0.25, 1]))
    0.5625
    """
    ordered = np.sort(values)
    lower_sizes = np.arange(1, len(ordered))
    upper_sizes = lower_sizes[::-1]
    lower_sums = ordered.cumsum()[:-1]
    lower_means = lower_sums / lower_sizes
    upper_means = (ordered.sum() - lower_sums) / upper_sizes
    # The most variance between the clusters is the least within them.
    best = np.argmax(lower_sizes * upper_sizes * (upper_means - lower_means) ** 2)
    return float(lower_means[best] + upper_means[best]) / 2
