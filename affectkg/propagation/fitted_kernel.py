"""Predicting with a kernel that has been fitted. This needs only NumPy, which loads quickly."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Floats, Ints, exact_product
from affectkg.propagation.learned import NEAREST, most_similar

_ROWS_AT_ONCE = 1000


@dataclass(frozen=True)
class Kernel:
    """A prediction is `mean + exp(-narrowness * squared distances to the points) @ weights`."""

    points: Floats
    weights: Floats
    mean: Floats
    narrowness: float

    def predict(self, features: Floats) -> Floats:
        """Score rows of features."""
        return self._joined([block @ self.weights for block in self._similarities(features)])

    def predict_each(self, features: Floats) -> Floats:
        """Score rows more slowly, so that not even the rounding depends on the other rows."""
        weights = np.ascontiguousarray(self.weights.T)
        blocks = self._similarities(features, exact=True)
        return self._joined([np.vecdot(block[:, None], weights) for block in blocks])

    def predict_with_nearest(self, features: Floats) -> tuple[Floats, Ints]:
        """Score rows, and give for each the points that are most like it."""
        deviations = []
        nearest: list[Ints] = [np.zeros((0, NEAREST), np.int64)]
        for block in self._similarities(features):
            deviations.append(block @ self.weights)
            nearest.append(most_similar(block))
        return self._joined(deviations), np.concatenate(nearest)

    def _similarities(self, features: Floats, *, exact: bool = False) -> Iterator[Floats]:
        """Compare the rows with the points, a block of rows at a time.

        Each block overwrites the one before, since fresh memory of this size is slow to get.
        """
        point_squares = squares_of(self.points)
        buffer = np.empty((_ROWS_AT_ONCE, len(self.points)), np.float32)
        for start in range(0, len(features), _ROWS_AT_ONCE):
            rows = features[start : start + _ROWS_AT_ONCE].astype(np.float32)
            scaled = rows * np.float32(2 * self.narrowness)
            if exact:
                products = exact_product(scaled, self.points.T)
            else:
                products = np.matmul(scaled, self.points.T, out=buffer[: len(rows)])
            yield gaussian_of(products, squares_of(rows), point_squares, self.narrowness)

    def _joined(self, deviations: Sequence[Floats]) -> Floats:
        """Turn blocks of deviations from the mean, of which there may be none, into scores."""
        no_rows = np.zeros((0, len(self.mean)))
        return np.concatenate([no_rows, *deviations]) + self.mean


def gaussian_of(
    products: Floats, row_squares: Floats, point_squares: Floats, narrowness: float
) -> Floats:
    """Turn `2 * narrowness * row · point` into `gaussian`, in place."""
    products -= np.float32(narrowness) * row_squares[:, None]
    products -= np.float32(narrowness) * point_squares
    return np.exp(products, out=products)


def squares_of(rows: Floats) -> Floats:
    """Give each row's squared length."""
    squared_lengths: Floats = np.vecdot(rows, rows)
    return squared_lengths
