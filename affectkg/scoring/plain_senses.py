"""Telling a one-sided lexicon's words of feeling from the topics that grew in with them.

Expansion leaves "meeting" in anticipation and "service" in trust, since that makes a category's
ranking better. In a text they are no sign of a feeling, so they should hardly count there.
"""

import numpy as np
import polars as pl

from affectkg._support.arrays import Floats
from affectkg.core.ratings import Standing
from affectkg.knowledge.sense_ratings import (
    SEED_QUANTILE,
    Scale,
    english_ratings,
    relative_intensity,
)
from affectkg.sources.wordnet.tables import load_wordnet

# A sense's intensity as a part of the seeds': up to where it is plain, and from where it is not.
_INTENSITY_PARTS = (0.4, 0.7)
_FACTORS = (0.03, 1.0)  # a plain word still orders the texts that have no other


def feeling_factors(senses: pl.DataFrame) -> Floats:
    """Give each sense a factor, which is small if it is far plainer than the seeds."""
    intensities = senses["concept"].replace_strict(
        load_wordnet().synsets["id"],
        english_ratings()[:, Scale.INTENSITY],
        default=None,
        return_dtype=pl.Float64,
    )
    of_seeds = intensities.filter(senses["standing"] == Standing.GIVEN).quantile(SEED_QUANTILE)
    if of_seeds is None:
        return np.ones(len(senses))
    parts = relative_intensity(intensities.to_numpy(), of_seeds)
    factors: Floats = np.interp(np.nan_to_num(parts, nan=1), _INTENSITY_PARTS, _FACTORS)
    return factors
