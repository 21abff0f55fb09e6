"""The ordinary word, which every score is measured from."""

from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Floats, Ints
from affectkg.knowledge.knowledge import Knowledge

_NEAR_MEDIAN = 0.05  # the part of the common words that is taken on each side of their median


@dataclass(frozen=True)
class OrdinaryWord:
    """A weighted mean of common words, whose score is exactly their median.

    Unlike the median itself, it splits over the seeds, so that no baseline is left unexplained.
    """

    senses: Ints
    weights: Floats

    @classmethod
    def of(cls, sense_scores: Floats, knowledge: Knowledge) -> "OrdinaryWord":
        """Mix the common words just below the median with those just above it."""
        common = knowledge.inventory.word_means[knowledge.space.common_words]
        scores = (common @ sense_scores).astype(np.float64)
        order = np.argsort(scores, kind="stable")
        middle = len(order) // 2
        count = max(int(_NEAR_MEDIAN * len(order)), 1)
        below, above = order[middle - count : middle], order[middle : middle + count]
        low, high = scores[below].mean(), scores[above].mean()
        part_above = (np.median(scores) - low) / (high - low) if high > low else 0.5
        weights = (1 - part_above) * common[below].sum(axis=0)
        weights += part_above * common[above].sum(axis=0)
        senses = np.flatnonzero(weights)
        return cls(senses, (weights[senses] / count).astype(np.float32))

    def after(self, senses: Ints) -> Ints:
        """List some senses and then its own, as the rows that `subtracted` takes."""
        return np.concatenate([senses, self.senses])

    def subtracted(self, scores: Floats) -> Floats:
        """Say how far the first rows of some scores lie from those of the ordinary word."""
        count = len(scores) - len(self.senses)
        differences: Floats = scores[:count] - self.weights @ scores[count:]
        return differences
