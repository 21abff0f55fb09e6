"""What the shipped sense ratings add to a dimension. See "Affect" in docs/method.md."""

import functools
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from affectkg._support.arrays import Floats, Ints
from affectkg.core.model import Dimension
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.sense_ratings import SEED_QUANTILE, Scale, relative_intensity

_SIGNED_SCALES = [Scale.VALENCE, Scale.AROUSAL, Scale.DOMINANCE]
# The ratings have no weight where they explain less of a dimension than the first part, and their
# full weight from the second. They would turn a narrower dimension into plain sentiment.
_EXPLAINED_PARTS = [0.55, 0.7]
_TOPICAL_EXPLAINED_PARTS = [0.2, 0.7]  # relevance keeps such a dimension narrow
_LEAST_VARIANCE = 1e-12


@dataclass(frozen=True)
class Blend:
    """How the ratings enter the scores of one dimension. By default, they do not."""

    weight: float = 0.0
    """The part of a sense's similarity to the seeds that its ratings replace."""
    factors: Floats | None = None
    """What multiplies the scores of each concept, in one column."""

    def shrink(self, scores: Floats, concepts: Ints) -> None:
        """Apply the factors, in place, to rows of scores that belong to some concepts."""
        if self.factors is not None:
            scores *= self.factors[concepts]


class AffectView:
    """Describes each concept by its ratings, in a way that is linear in the seeds."""

    def __init__(self, knowledge: Knowledge) -> None:
        ratings = knowledge.concept_ratings
        self._knowledge = knowledge
        self._memo = knowledge.memo
        self.is_unrated = np.isnan(ratings[:, :1])
        """Such a concept has no score here, and keeps its similarity instead. One column."""
        self._signed = np.nan_to_num(ratings[:, _SIGNED_SCALES])
        self._intensity = ratings[:, Scale.INTENSITY]

    def trust(self, direction: Floats, dimension: Dimension) -> float:
        """Say from 0 to 1 how well the ratings explain common words' scores along a direction."""

        def variances() -> Floats:
            features, ratings, regression = self._sample
            return np.array(
                [(ratings @ (regression @ direction)).var(), (features @ direction).var()]
            )

        of_ratings, of_all = self._memo.array("variances", variances, inputs=[direction]).tolist()
        explained = of_ratings / max(of_all, _LEAST_VARIANCE)
        parts = _TOPICAL_EXPLAINED_PARTS if dimension.is_topical else _EXPLAINED_PARTS
        return float(np.interp(explained, parts, [0, 1]))

    def scores(self, directions: Floats, concepts: Ints | slice) -> Floats:
        """Score concepts by the mix of their ratings that best imitates each direction."""
        regression = self._memo.array("regression of ratings", lambda: self._sample[2])
        return self._signed[concepts] @ (regression @ directions)

    def plainness_factors(self, seed_concepts: sparse.csr_array, power: float) -> Floats:
        """Give factors that shrink the concepts that are less intense than most of the seeds."""
        seeds = seed_concepts @ self._intensity
        seeds = seeds[~np.isnan(seeds)]
        enough = np.quantile(seeds, SEED_QUANTILE) if len(seeds) else 0
        ratios = relative_intensity(self._intensity, enough)
        return np.asarray(np.fmin(ratios, 1)[:, None] ** power, np.float32)  # 1 where unrated

    @functools.cached_property
    def _sample(self) -> tuple[Floats, Floats, Floats]:
        """The features and the ratings of some common words, and the one regressed on the other."""
        senses, features = self._knowledge.common_sample
        ratings = senses @ self._signed[self._knowledge.inventory.sense_concept]
        ratings -= ratings.mean(axis=0)
        return features, ratings, np.linalg.pinv(ratings) @ features
