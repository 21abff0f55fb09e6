"""Grouping the uses of a word by their vectors."""

import numpy as np

from affectkg._support.arrays import Floats, Ints


def clusters(vectors: Floats, distance: float) -> Ints:
    """Number vectors by cluster, merging while the mean cosine distance is below a limit."""
    from scipy.cluster.hierarchy import fcluster, linkage  # slow to load, and most runs need none

    if len(vectors) < 2:
        return np.zeros(len(vectors), int)
    return np.asarray(fcluster(linkage(vectors, "average", "cosine"), distance, "distance") - 1)
