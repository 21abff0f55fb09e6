"""Points that stand for several examples each, since a text could be read back from its own."""

from collections.abc import Iterator

import numpy as np

from affectkg._support.arrays import Floats, Ints

_LEAST_EXAMPLES = 4  # of a landmark
_MOST_LANDMARKS = 600
_DECIMALS = 2
_AXIS_ROUNDS = 8
_SPLIT_ROUNDS = 3


def landmarks(points: Floats, scores: Floats) -> Floats:
    """Give the means of small groups of examples that are alike, mostly on the same poles."""
    size = max(_LEAST_EXAMPLES, -(-len(points) // _MOST_LANDMARKS))
    groups = [group for rows in _by_poles(scores, size) for group in _split(points, rows, size)]
    means = np.array([points[group].mean(axis=0) for group in groups])
    return means.reshape(-1, points.shape[1]).round(_DECIMALS)


def _by_poles(scores: Floats, size: int) -> list[Ints]:
    """Sort the examples by their poles. Those of rare poles go together, if they are enough."""
    _, kinds, counts = np.unique(np.sign(scores), axis=0, return_inverse=True, return_counts=True)
    kinds = np.where(counts[kinds.ravel()] < size, -1, kinds.ravel())
    groups = [np.flatnonzero(kinds == kind) for kind in np.unique(kinds)]
    return [rows for rows in groups if len(rows) >= size]


def _split(points: Floats, rows: Ints, size: int) -> Iterator[Ints]:
    """Halve some examples again and again, into groups of at least `size`."""
    if len(rows) < 2 * size:
        yield rows
        return
    centred = points[rows] - points[rows].mean(axis=0)
    axis = centred[np.vecdot(centred, centred).argmax()]
    for _ in range(_AXIS_ROUNDS):  # this converges on the direction in which they differ most
        axis = centred.T @ (centred @ axis)
        axis /= np.linalg.norm(axis) or 1
    for _ in range(_SPLIT_ROUNDS):  # as in k-means, but the first part is a multiple of `size`
        places = centred @ axis
        cut = size * np.clip(round((places < 0).sum() / size), 1, len(rows) // size - 1)
        first, second = np.split(np.argsort(places, kind="stable"), [cut])
        axis = centred[second].mean(axis=0) - centred[first].mean(axis=0)
    yield from _split(points, rows[first], size)
    yield from _split(points, rows[second], size)
