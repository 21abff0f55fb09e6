"""Each pole as a category: its threshold, how well it is predicted, and how surely."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Flags, Floats
from affectkg.core.model import Dimension
from affectkg.core.table import Table
from affectkg.propagation.report import REPORT_COLUMNS


@dataclass(frozen=True)
class Category:
    """The scores on one dimension that lie beyond a threshold towards one pole."""

    column: int
    sign: int
    threshold: float

    def members(self, scores: Floats) -> Flags:
        """Tell which rows of scores belong."""
        flags: Flags = scores[:, self.column] * self.sign > self.threshold
        return flags


def categories_of(scores: Floats, dimensions: Sequence[Dimension]) -> list[Category]:
    """Split each pole's scores into two clusters."""
    return [
        Category(column, sign, two_means_threshold((rated * sign).clip(0)))
        for column, dimension in enumerate(dimensions)
        for rated in [scores[np.isfinite(scores[:, column]), column]]
        for sign in ((1, -1) if dimension.bipolar else (1,))
    ]


def two_means_threshold(values: Floats) -> float:
    """Find the point midway between two k-means centres. On a line, the best split is exact.

    >>> two_means_threshold(np.array([0, 0.25, 1]))
    0.5625
    """
    ordered = np.sort(values)
    sizes, sums = np.arange(1, len(ordered)), ordered.cumsum()[:-1]
    lower, upper = sums / sizes, (ordered.sum() - sums) / sizes[::-1]
    best = np.argmax(sizes * sizes[::-1] * (upper - lower) ** 2)
    return float(lower[best] + upper[best]) / 2


@dataclass(frozen=True)
class Verdicts:
    """How predictions are to be read, as the held-out ones show."""

    categories: list[Category]
    truth: Floats
    held_out: Floats
    fixed_cut: float | None = None
    """Where a prediction starts to count, if the method says."""

    def cut(self, category: Category) -> float:
        """Predictions are milder than ratings, so cut where as many pass as are members."""
        if self.fixed_cut is not None:
            return self.fixed_cut
        members, leaning = self._pairs(category)
        return (
            max(float(np.quantile(leaning, 1 - members.mean())), 0.0) if members.any() else np.inf
        )

    def confidence(self, category: Category, scores: Floats) -> Floats:
        """Give the share of such predictions that were right when they were held out."""
        from sklearn.isotonic import IsotonicRegression

        members, leaning = self._pairs(category)
        # A label of each kind at either end keeps a small sample from claiming certainty.
        ends = leaning.min(), leaning.max()
        curve = IsotonicRegression(out_of_bounds="clip").fit(
            np.r_[leaning, ends], np.r_[members, 1, 0]
        )
        return np.asarray(curve.predict(scores * category.sign))

    def report(self, dimensions: Sequence[Dimension]) -> Table:
        """Measure each category on the held-out predictions."""
        return Table(REPORT_COLUMNS, list(self._rows(dimensions)))

    def _rows(self, dimensions: Sequence[Dimension]) -> Iterator[tuple[object, ...]]:
        for category in self.categories:
            members, leaning = self._pairs(category)
            rated = self.truth[np.isfinite(self.truth[:, category.column]), category.column]
            pearson = np.corrcoef(rated, leaning * category.sign)[0, 1] if np.ptp(leaning) else 0
            figures = (
                category.threshold,
                *precision_recall_f1(members, leaning > self.cut(category)),
                pearson,
            )
            dimension = dimensions[category.column]
            counts = len(members), int(members.sum())
            yield (
                dimension.name,
                dimension.pole(category.sign),
                *counts,
                *(round(float(f), 4) for f in figures),
            )

    def _pairs(self, category: Category) -> tuple[Flags, Floats]:
        rated = np.isfinite(self.truth[:, category.column])
        return category.members(self.truth[rated]), self.held_out[
            rated, category.column
        ] * category.sign


def precision_recall_f1(members: Flags, chosen: Flags) -> tuple[float, float, float]:
    """Compare a choice with the truth."""
    right, true, said = (int(flags.sum()) for flags in (members & chosen, members, chosen))
    return right / max(said, 1), right / max(true, 1), 2 * right / max(true + said, 1)
