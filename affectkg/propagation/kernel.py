"""The default method: kernel ridge regression, whose cross-validation has a closed form."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import linalg

from affectkg._support.arrays import Floats, Ints
from affectkg.propagation.cross_validation import folds_of
from affectkg.propagation.features import Features
from affectkg.propagation.fitted_kernel import Kernel, gaussian_of, squares_of
from affectkg.propagation.learned import NEAREST
from affectkg.propagation.training_set import TrainingSet


class Smoothing(NamedTuple):
    """How closely a fit follows the labels."""

    narrowness: float
    ridge: float


# From the smoothest fit to the most local.
_SMOOTHINGS = (
    Smoothing(0.3, 6.0),
    Smoothing(0.3, 2.0),
    Smoothing(0.4, 0.6),
    Smoothing(0.7, 0.3),
    Smoothing(0.8, 0.12),
    Smoothing(1.1, 0.2),
)
# How much correlation a smoother fit may give up. Most synsets lie further from any label than a
# held-out label does, which favours smoothness.
_WORD_TOLERANCE = 0.0
_SYNSET_TOLERANCE = 0.03
_TRIAL_LABELS = 3500
_MOST_LABELS_AT_ONCE = 15_000  # in one system of equations; more are split, and the parts averaged


def rate_synsets(fitted: Kernel, training: TrainingSet, features: Features) -> tuple[Floats, Ints]:
    """Score every synset, and give for each the rows of the training set that weigh most for it.

    A synset that is labelled on every dimension needs no prediction: its own label is all.
    """
    count = len(features.synsets)
    scores = np.empty((count, len(fitted.mean)))
    nearest = np.empty((count, NEAREST), np.int64)
    complete = np.flatnonzero(~training.is_word & np.isfinite(training.scores).all(axis=1))
    labelled = training.rows[complete]
    scores[labelled] = training.scores[complete]
    nearest[labelled] = complete[:, None]
    others = np.setdiff1d(np.arange(count), labelled)
    scores[others], nearest[others] = fitted.predict_with_nearest(features.synsets[others])
    return scores, nearest


def fit(training: TrainingSet, features: Features) -> tuple[Kernel, Floats]:
    """Learn every dimension, and give each label's prediction from the other folds."""
    points = features.of(training)
    folds = folds_of(len(training))
    mean = np.nanmean(training.scores, axis=0)
    centred = np.nan_to_num(training.scores - mean).astype(np.float32)
    tolerance = _WORD_TOLERANCE if training.is_word.mean() > 0.5 else _SYNSET_TOLERANCE
    smoothing = _choose_smoothing(points, centred, tolerance)

    weights, held_out = np.zeros_like(centred), np.zeros_like(centred)
    for rows, columns in _rated_blocks(training.scores):
        part_count = math.ceil(len(rows) / _MOST_LABELS_AT_ONCE)
        for part in (rows[first::part_count] for first in range(part_count)):
            cells = np.ix_(part, columns)
            solved, predicted = solve(points[part], centred[cells], folds[part], smoothing)
            weights[cells] = solved / part_count
            held_out[cells] += predicted / part_count
            # This part never saw the other parts' labels, so it can simply predict them.
            others = np.setdiff1d(rows, part)
            of_part = Kernel(
                points[part], weights[cells], np.zeros(len(columns)), smoothing.narrowness
            )
            held_out[np.ix_(others, columns)] += of_part.predict(points[others])
    return Kernel(points, weights, mean, smoothing.narrowness), held_out + mean


def solve(
    points: Floats, scores: Floats, folds: Ints, smoothing: Smoothing
) -> tuple[Floats, Floats]:
    """Give the weights, and what refitting without each fold would predict for it.

    A fold's errors are its weights times the inverse of its own block of the system's inverse.
    LAPACK is called directly so that it works in place, since the system can take 900 MB.
    """
    order = np.argsort(folds, kind="stable")
    system = _lower_gaussian(points[order], smoothing.narrowness)
    system[np.diag_indices(len(points))] += smoothing.ridge
    cholesky, _ = linalg.lapack.spotrf(system, lower=True, overwrite_a=True)
    weights = linalg.cho_solve((cholesky, True), scores[order], check_finite=False)
    inverse_cholesky, _ = linalg.lapack.strtri(cholesky, lower=True, overwrite_c=True)
    held_out = scores[order]
    _, starts, counts = np.unique(folds[order], return_index=True, return_counts=True)
    for start, end in zip(starts, starts + counts, strict=True):
        columns = inverse_cholesky[start:, start:end]  # the rows above hold only zeros
        held_out[start:end] -= linalg.solve(columns.T @ columns, weights[start:end], assume_a="pos")
    as_given = np.argsort(order)
    return weights[as_given], held_out[as_given]


def _rated_blocks(scores: Floats) -> Iterator[tuple[Ints, Ints]]:
    """Group the dimensions that the same rows rate, to share the work. Give rows and columns."""
    patterns, pattern_of_column = np.unique(np.isfinite(scores), axis=1, return_inverse=True)
    for index, is_rated in enumerate(patterns.T):
        yield np.flatnonzero(is_rated), np.flatnonzero(pattern_of_column.ravel() == index)


def _choose_smoothing(points: Floats, centred: Floats, tolerance: float) -> Smoothing:
    """Take the smoothest fit that does nearly as well as any on a sample."""
    sample = np.random.default_rng(0).permutation(len(points))[:_TRIAL_LABELS]
    points, centred = points[sample], centred[sample]
    correlations = {}
    for smoothing in _SMOOTHINGS:
        _, held_out = solve(points, centred, folds_of(len(sample)), smoothing)
        lengths = np.linalg.norm(held_out, axis=0) * np.linalg.norm(centred, axis=0)
        cosines = (held_out * centred).sum(axis=0) / np.maximum(lengths, 1e-12)
        correlations[smoothing] = np.mean(cosines)
    good_enough = max(correlations.values()) - tolerance
    return next(smoothing for smoothing in _SMOOTHINGS if correlations[smoothing] >= good_enough)


def gaussian(rows: Floats, points: Floats, narrowness: float) -> Floats:
    """Give `exp(-narrowness * |row - point|²)` for all pairs."""
    products = (rows * np.float32(2 * narrowness)) @ points.T
    return gaussian_of(products, squares_of(rows), squares_of(points), narrowness)


def _lower_gaussian(points: Floats, narrowness: float) -> Floats:
    """Give `gaussian` among some points for half the work: only its lower triangle is right."""
    products = linalg.blas.ssyrk(2 * narrowness, points.T, trans=True, lower=True)
    squares = squares_of(points)
    return gaussian_of(products, squares, squares, narrowness)
