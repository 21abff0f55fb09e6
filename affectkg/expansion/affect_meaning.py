"""What the affect encoder's affects say about a dimension, if anything."""

from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Floats
from affectkg.embeddings.affect_encoder import AFFECTS
from affectkg.expansion.rater import Rater, Rating
from affectkg.knowledge.corpus_evidence import CorpusEvidence
from affectkg.knowledge.sense_ratings import Scale

_VALENCE = np.eye(len(AFFECTS))[AFFECTS.index("valence")]
# The affects are not trusted at the first of each pair, and fully from the second.
_POLE_VALENCES = [0.1, 0.25]
_CORRELATIONS = [0.55, 0.7]
_RIDGE = 0.001
_STRONG_QUANTILE = 0.95
_NEAR_ZERO = 1e-9


@dataclass(frozen=True)
class AffectMeaning:
    """A dimension in terms of the affects."""

    coefficients: Floats
    """For each of `AFFECTS`. What they give is on the scale of valence."""
    trust: float
    """From 0, where the affects say nothing about the dimension, to 1."""


def affect_meaning(rater: Rater, rating: Rating, corpus: CorpusEvidence) -> AffectMeaning:
    """Take valence if a dimension's poles are good and bad, and else fit a mix of affects."""
    dimension = rating.dimension
    is_valence = dimension.is_polarity and dimension.bipolar
    if dimension.is_topical or is_valence:
        valence = _valence_of_poles(rater, rating)
        trust = float(np.interp(abs(valence), _POLE_VALENCES, [0, 1]))
        return AffectMeaning(np.sign(valence) * _VALENCE, trust)

    affects = corpus.reference_affects
    values = rater.inventory.word_means[corpus.reference_words] @ rating.raw
    if not dimension.bipolar:
        values = values.clip(min=0)
    penalty = _RIDGE * len(values) * np.eye(len(AFFECTS))
    coefficients = np.linalg.solve(affects.T @ affects + penalty, affects.T @ values)
    predicted = affects @ coefficients
    if min(predicted.std(), values.std()) < _NEAR_ZERO:
        return AffectMeaning(coefficients, 0)
    trust = float(np.interp(np.corrcoef(predicted, values)[0, 1], _CORRELATIONS, [0, 1]))
    strong_valence, strong = np.quantile(
        np.abs([affects @ _VALENCE, predicted]), _STRONG_QUANTILE, 1
    )
    return AffectMeaning(coefficients * strong_valence / strong, trust)


def _valence_of_poles(rater: Rater, rating: Rating) -> float:
    """Give the seeds' mean rated valence, with that of the negative pole's turned round."""
    inventory = rater.inventory
    valences = np.nan_to_num(rater.knowledge.concept_ratings[:, Scale.VALENCE])
    signs = np.sign(rater.seed_values(rating.dimension))
    of_seeds = [
        valences[inventory.sense_concept[placed.senses]].mean() for placed in rater.placed_seeds
    ]
    return float(signs @ of_seeds) / max(np.count_nonzero(signs), 1)
