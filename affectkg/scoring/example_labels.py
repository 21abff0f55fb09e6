"""Examples' labels as arrays, how well scores agree with them, and the band that agrees best."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints
from affectkg.core.examples import Example
from affectkg.core.model import Model

NO_POLE = -1
"""The class of a neutral text. Each dimension then has two: its positive and its negative pole."""
_NEUTRAL_LABELS = 0.25  # a label nearer to zero is neutral, as 3 of 5 stars is and 4 is not
_BAND_FACTORS = np.geomspace(0.4, 2.5, 41)
_BAND_DOUBT = 8.0  # how firmly few examples leave the usual band as it is
_EVIDENCE_PER_EXAMPLE = 1 / 3


@dataclass(frozen=True)
class Labels:
    """A row for each example and a column for each dimension."""

    scores: Floats
    """0 where none is given."""
    is_given: Flags
    are_classes: bool

    @classmethod
    def of(cls, examples: Sequence[Example], model: Model) -> "Labels":
        """Lay out the labels of some examples."""
        names = [dimension.name for dimension in model.dimensions]
        scores = np.array([[one.scores.get(name, np.nan) for name in names] for one in examples])
        return cls(np.nan_to_num(scores), ~np.isnan(scores), all(one.is_class for one in examples))

    def select(self, rows: Ints | Flags) -> "Labels":
        """Take some examples."""
        return Labels(self.scores[rows], self.is_given[rows], self.are_classes)

    def classes(self, scores: Floats, band: float | Floats) -> tuple[Ints, Ints]:
        """Give each example's labelled class, and the one that some scores name.

        Only the dimensions that it has a label on count. Of several poles, any one is right.
        """
        found = _leading_poles(scores * self.is_given, band)
        label_there = np.take_along_axis(self.scores, found[:, None] // 2, axis=1)[:, 0]
        is_right = (found != NO_POLE) & (label_there * (-1) ** (found % 2) >= _NEUTRAL_LABELS)
        return np.where(is_right, found, _leading_poles(self.scores, _NEUTRAL_LABELS)), found

    def best_band(self, scores: Floats, usual: float) -> float:
        """Average the possible bands, by how well each sorts the examples and how usual it is."""
        if NO_POLE not in _leading_poles(self.scores, _NEUTRAL_LABELS):
            return usual  # nothing shows where neutral ends
        bands = usual * _BAND_FACTORS
        fits = np.array([f1_by_class(*self.classes(scores, band)).mean() for band in bands])
        evidence = _EVIDENCE_PER_EXAMPLE * len(scores) * (fits - fits.max())
        weights = np.exp(evidence - _BAND_DOUBT * np.log(_BAND_FACTORS) ** 2)
        return round(float(np.exp(np.average(np.log(bands), weights=weights))), 3)


def f1_by_class(labelled: Ints, found: Ints) -> Floats:
    """Give the F1 of each class that is among the labels, in the order of their numbers."""
    classes = np.unique(labelled)[:, None]
    is_labelled = labelled == classes
    is_found = found == classes
    sizes = is_labelled.sum(axis=1) + is_found.sum(axis=1)
    f1: Floats = 2 * (is_labelled & is_found).sum(axis=1) / sizes
    return f1


def _leading_poles(scores: Floats, band: float | Floats) -> Ints:
    dimensions = np.abs(scores).argmax(axis=1)
    strongest = scores[np.arange(len(scores)), dimensions]
    return np.where(np.abs(strongest) < band, NO_POLE, 2 * dimensions + (strongest < 0))
