"""The default method: kernel ridge regression, whose cross-validation has a closed form."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import linalg

from affectkg._support.arrays import Floats, Ints, Product, exact_product
from affectkg.propagation.features import Features
from affectkg.propagation.labels import TrainingSet

FOLDS = 10
NEAREST = 3
# The kernel's narrowness and the ridge, from the smoothest fit to the most local.
_SETTINGS = ((0.3, 6.0), (0.3, 2.0), (0.4, 0.6), (0.7, 0.3), (0.8, 0.12), (1.1, 0.2))
# Most synsets lie further from any label than a held-out label does, which favours smoothness.
_WORD_TOLERANCE, _SYNSET_TOLERANCE = 0.0, 0.03
_TRIAL = 3500
_MOST_AT_ONCE = 15_000  # labels in one system; more are split, and the parts averaged
_ROWS_AT_ONCE = 2000


@dataclass(frozen=True)
class Kernel:
    """A prediction is `mean + exp(-narrowness * squared distances to the points) @ weights`."""

    points: Floats
    weights: Floats
    mean: Floats
    narrowness: float

    def predict(self, features: Floats) -> Floats:
        """Score rows of features."""
        parts = [likeness @ self.weights for likeness in self._likeness(features)]
        return np.concatenate([np.zeros((0, len(self.mean))), *parts]) + self.mean

    def predict_each(self, features: Floats) -> Floats:
        """Score rows more slowly, so that no score depends on the other rows."""
        weights = np.ascontiguousarray(self.weights.T)
        parts = [
            np.vecdot(likeness[:, None], weights)
            for likeness in self._likeness(features, exact_product)
        ]
        return np.concatenate([np.zeros((0, len(self.mean))), *parts]) + self.mean

    def explain(self, features: Floats) -> tuple[Floats, Ints]:
        """Score rows, and give for each the points that are most like it."""
        scores, nearest = [], []
        for likeness in self._likeness(features):
            scores.append(likeness @ self.weights + self.mean)
            nearest.append(largest(likeness))
        return np.concatenate(scores), np.concatenate(nearest)

    def _likeness(self, features: Floats, multiply: Product = np.matmul) -> Iterator[Floats]:
        for start in range(0, len(features), _ROWS_AT_ONCE):
            yield _gaussian(
                features[start : start + _ROWS_AT_ONCE].astype(np.float32),
                self.points,
                self.narrowness,
                multiply,
            )


def largest(likeness: Floats) -> Ints:
    """Find the largest few of each row, and spoil the rows in doing so."""
    found = []
    for _ in range(NEAREST):
        found.append(likeness.argmax(axis=1))
        likeness[np.arange(len(likeness)), found[-1]] = -np.inf
    return np.column_stack(found)


def folds_of(count: int) -> Ints:
    """Deal labels into folds, the same way each time."""
    return np.random.default_rng(0).permutation(count) % FOLDS


def fit(lessons: TrainingSet, features: Features) -> tuple[Kernel, Floats]:
    """Learn every dimension, and give each label's prediction from the other folds."""
    points, folds = features.of(lessons), folds_of(len(lessons))
    mean, is_rated = np.nanmean(lessons.scores, axis=0), np.isfinite(lessons.scores)
    centred = np.nan_to_num(lessons.scores - mean).astype(np.float32)
    tolerance = _WORD_TOLERANCE if lessons.is_word.mean() > 0.5 else _SYNSET_TOLERANCE
    narrowness, ridge = _choose(points, centred, tolerance)
    weights, held_out = np.zeros_like(centred), np.zeros_like(centred)
    patterns, pattern_of = np.unique(is_rated, axis=1, return_inverse=True)
    for index, pattern in enumerate(patterns.T):  # dimensions with the same labels share the work
        rows, columns = np.flatnonzero(pattern), np.flatnonzero(pattern_of.ravel() == index)
        parts = -(-len(rows) // _MOST_AT_ONCE)
        for part in range(parts):
            own, others = np.ix_(rows[part::parts], columns), np.setdiff1d(rows, rows[part::parts])
            solved, predicted = _solve(
                points[rows[part::parts]], centred[own], folds[rows[part::parts]], narrowness, ridge
            )
            weights[own] = solved / parts
            held_out[own] += predicted / parts
            alone = Kernel(
                points[rows[part::parts]], weights[own], np.zeros(len(columns)), narrowness
            )
            held_out[np.ix_(others, columns)] += alone.predict(points[others])
    return Kernel(points, weights, mean, narrowness), held_out + mean


def _choose(points: Floats, scores: Floats, tolerance: float) -> tuple[float, float]:
    """Take the smoothest setting that does nearly as well as any on a sample."""
    rows = np.random.default_rng(0).permutation(len(points))[:_TRIAL]
    merits = []
    for setting in _SETTINGS:
        held_out = _solve(points[rows], scores[rows], folds_of(len(rows)), *setting)[1]
        lengths = np.linalg.norm(held_out, axis=0) * np.linalg.norm(scores[rows], axis=0)
        merits.append(np.mean((held_out * scores[rows]).sum(axis=0) / np.maximum(lengths, 1e-12)))
    return next(
        one
        for one, merit in zip(_SETTINGS, merits, strict=True)
        if merit >= max(merits) - tolerance
    )


def _solve(
    points: Floats, scores: Floats, folds: Ints, narrowness: float, ridge: float
) -> tuple[Floats, Floats]:
    """Give the weights, and what refitting without each fold would predict for it."""
    system = _gaussian(points, points, narrowness)
    system[np.diag_indices(len(points))] += ridge
    factor, _ = linalg.lapack.spotrf(system.T, lower=True, overwrite_a=True)
    weights = linalg.cho_solve((factor, True), scores, check_finite=False)
    inverse, _ = linalg.lapack.strtri(factor, lower=True, overwrite_c=True)
    held_out = scores.copy()
    for fold in np.unique(folds):
        rows = np.flatnonzero(folds == fold)
        columns = inverse[:, rows]
        held_out[rows] -= linalg.solve(columns.T @ columns, weights[rows], assume_a="pos")
    return weights, held_out


def _gaussian(
    rows: Floats, points: Floats, narrowness: float, multiply: Product = np.matmul
) -> Floats:
    likeness = multiply(rows * np.float32(2 * narrowness), points.T)
    likeness -= np.float32(narrowness) * np.vecdot(rows, rows)[:, None]
    likeness -= np.float32(narrowness) * np.vecdot(points, points)
    return np.exp(likeness, out=likeness)
