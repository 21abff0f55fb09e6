"""What the affect encoder's affects say about a dimension, if anything."""

from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Floats
from affectkg.embeddings.affect_encoder import EMOTIONS, one_sided
from affectkg.expansion.rater import Rater, Rating
from affectkg.knowledge.corpus_evidence import CorpusEvidence
from affectkg.knowledge.sense_ratings import Scale

_VALENCE = np.pad([1.0, -1.0], (0, len(EMOTIONS)))
# The affects are not trusted at the first of each pair, and fully from the second.
_POLE_VALENCES = [0.1, 0.25]
_CORRELATIONS = [0.55, 0.9]
_EMPHASIS = 2  # the strongest words tell a pole best from its neighbours
_LEAST_PART = 0.15
_NEAR_ZERO = 1e-9


@dataclass(frozen=True)
class AffectMeaning:
    """A dimension in terms of the affects."""

    coefficients: Floats
    """For each of the columns that `one_sided` gives."""
    trust: float
    """From 0, where the affects say nothing about the dimension, to 1."""

    def values(self, affects: Floats) -> Floats:
        """Turn rows of affects into values, which are on the scale of the affects."""
        return one_sided(affects) @ self.coefficients


def affect_meaning(rater: Rater, rating: Rating, corpus: CorpusEvidence) -> AffectMeaning:
    """Take valence for poles that are good and bad, or the emotion of its name, or a mix."""
    dimension = rating.dimension
    is_valence = dimension.is_polarity and dimension.bipolar
    if dimension.is_topical or is_valence:
        valence = _valence_of_poles(rater, rating)
        trust = float(np.interp(abs(valence), _POLE_VALENCES, [0, 1]))
        return AffectMeaning(np.sign(valence) * _VALENCE, trust)

    if dimension.name in EMOTIONS and not dimension.bipolar:
        return AffectMeaning(np.pad(np.array(EMOTIONS) == dimension.name, (2, 0)).astype(float), 1)

    features = one_sided(corpus.reference_affects)
    values = rater.inventory.word_means[corpus.reference_words] @ rating.raw
    if not dimension.bipolar:
        values = values.clip(min=0)
    coefficients = _fit_pole(features, values) - _fit_pole(features, -values)
    predicted = features @ coefficients
    if min(predicted.std(), values.std()) < _NEAR_ZERO:
        return AffectMeaning(coefficients, 0)
    trust = float(np.interp(np.corrcoef(predicted, values)[0, 1], _CORRELATIONS, [0, 1]))
    return AffectMeaning(coefficients, trust)


def _fit_pole(features: Floats, values: Floats) -> Floats:
    """Find the few affects that mark the strongest words of a pole. Their parts add up to 1."""
    from scipy.optimize import nnls  # slow to load, and only a corpus needs it

    coefficients: Floats = nnls(features, values.clip(min=0) ** _EMPHASIS)[0]
    coefficients[coefficients < _LEAST_PART * coefficients.sum()] = 0
    return coefficients / max(float(coefficients.sum()), _NEAR_ZERO)


def _valence_of_poles(rater: Rater, rating: Rating) -> float:
    """Give the seeds' mean rated valence, with that of the negative pole's turned round."""
    inventory = rater.inventory
    valences = np.nan_to_num(rater.knowledge.concept_ratings[:, Scale.VALENCE])
    signs = np.sign(rater.seed_values(rating.dimension))
    of_seeds = [
        valences[inventory.sense_concept[placed.senses]].mean() for placed in rater.placed_seeds
    ]
    return float(signs @ of_seeds) / max(int(np.count_nonzero(signs)), 1)
