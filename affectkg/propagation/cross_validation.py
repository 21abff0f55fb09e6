"""What held-out predictions show: where one starts to count, how sure it is, and how good."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints
from affectkg.core.model import Dimension
from affectkg.propagation.categories import Category
from affectkg.propagation.regression import fit_isotonic

FOLDS = 10
_REPORT_DECIMALS = 4


def folds_of(count: int) -> Ints:
    """Deal labels into folds, the same way each time."""
    return np.random.default_rng(0).permutation(count) % FOLDS


@dataclass(frozen=True)
class CrossValidation:
    """The labels' scores beside what was predicted for each while it was held out."""

    categories: list[Category]
    truth: Floats
    held_out: Floats
    fixed_cut: float | None = None
    """Where a prediction starts to count, if the method says."""

    def cut(self, category: Category) -> float:
        """Give the strength beyond which a prediction counts as a member.

        Predictions are milder than ratings, so it lies where as many pass as are members.
        """
        if self.fixed_cut is not None:
            return self.fixed_cut
        members, strengths = self._members_and_strengths(category)
        if not members.any():
            return np.inf
        return max(float(np.quantile(strengths, 1 - members.mean())), 0.0)

    def confidence(self, category: Category, scores: Floats) -> Floats:
        """Give the share of such predictions that were right when they were held out."""
        members, strengths = self._members_and_strengths(category)
        # A weakest member and a strongest non-member keep a small sample from claiming certainty.
        steps, shares = fit_isotonic(
            np.append(strengths, [strengths.min(), strengths.max()]), np.append(members, [1, 0])
        )
        return np.asarray(np.interp(scores * category.sign, steps, shares))

    def report_rows(self, dimensions: Sequence[Dimension]) -> list[tuple[object, ...]]:
        """Measure each category, in the order of the fields of `ReportRow`."""
        return [
            self._report_row(category, dimensions[category.column]) for category in self.categories
        ]

    def _report_row(self, category: Category, dimension: Dimension) -> tuple[object, ...]:
        members, strengths = self._members_and_strengths(category)
        precision, recall, f1 = precision_recall_f1(members, strengths > self.cut(category))
        truth = self.truth[self._is_rated(category), category.column]
        pearson = np.corrcoef(truth, strengths * category.sign)[0, 1] if np.ptp(strengths) else 0
        figures = [category.threshold, precision, recall, f1, pearson]
        return (
            dimension.name,
            dimension.pole(category.sign),
            len(members),
            int(members.sum()),
            *(round(float(figure), _REPORT_DECIMALS) for figure in figures),
        )

    def _members_and_strengths(self, category: Category) -> tuple[Flags, Floats]:
        """Tell which rated rows are members, and how far towards the pole each was predicted."""
        rated = self._is_rated(category)
        strengths = self.held_out[rated, category.column] * category.sign
        return category.members(self.truth[rated]), strengths

    def _is_rated(self, category: Category) -> Flags:
        rated: Flags = np.isfinite(self.truth[:, category.column])
        return rated


def precision_recall_f1(members: Flags, chosen: Flags) -> tuple[float, float, float]:
    """Compare a choice with the truth."""
    right = int((members & chosen).sum())
    member_count, chosen_count = int(members.sum()), int(chosen.sum())
    precision = right / max(chosen_count, 1)
    recall = right / max(member_count, 1)
    return precision, recall, 2 * right / max(member_count + chosen_count, 1)
