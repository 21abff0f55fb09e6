"""The affect of each WordNet synset, as training/rate_senses.py estimated it."""

import functools
from enum import IntEnum

import numpy as np

from affectkg import resources
from affectkg._support import bundled
from affectkg._support.arrays import Floats
from affectkg.core.provenance import ResourceRecord

RECORD_NAME = "sense ratings"
_FILE = bundled.DATA / "sense-ratings.npz"
_STEPS = 127  # from 0 to 1, so that a rating fits a byte
SEED_QUANTILE = 0.25
"""A sense is plain if it is less intense than the seed at this quantile."""
_INTENSITY_FLOOR = 0.1  # so that the plainest senses keep their order, and suit plain seeds


class Scale(IntEnum):
    """The columns of the ratings. The first three run from -1 to 1."""

    VALENCE = 0
    AROUSAL = 1
    DOMINANCE = 2
    INTENSITY = 3
    """How much feeling or judgement a sense holds, of any kind: from 0 for a plain one, to 1."""


@functools.cache
def english_ratings() -> Floats:
    """Give a row for each synset of the default wordnet."""
    with np.load(_FILE) as columns:
        steps = np.column_stack([columns[scale.name] for scale in Scale])
    return steps.astype(np.float32) / _STEPS


def relative_intensity(intensities: Floats, of_seeds: float) -> Floats:
    """Give intensities as parts of the seeds' intensity at `SEED_QUANTILE`."""
    return (intensities + _INTENSITY_FLOOR) / (of_seeds + _INTENSITY_FLOOR)


def ratings_record() -> ResourceRecord:
    """Describe the ratings for a run's provenance."""
    return ResourceRecord(
        RECORD_NAME,
        "affectkg's ratings of WordNet's synsets, learned from model-labelled ones",
        resources.fingerprint([_FILE]),
        "https://www.apache.org/licenses/LICENSE-2.0",
    )


def save_ratings(ratings: Floats) -> None:
    """Replace the ratings that ship with the package."""
    lowest = [0 if scale is Scale.INTENSITY else -1 for scale in Scale]
    steps = (ratings.clip(lowest, 1) * _STEPS).round().astype(np.int8)
    columns = {scale.name: steps[:, scale] for scale in Scale}
    np.savez_compressed(_FILE, allow_pickle=False, **columns)
