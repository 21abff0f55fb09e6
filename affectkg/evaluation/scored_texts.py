"""Comparing texts' scores with their labels: the figures, the confusion and the mistakes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Floats, Ints
from affectkg.core.examples import NEUTRAL
from affectkg.core.model import Model
from affectkg.core.table import Table
from affectkg.evaluation.results import Evaluation
from affectkg.scoring.example_labels import NO_POLE, Labels, f1_by_class

_DECIMALS_SHOWN = 4

Figures = dict[tuple[str, str | None], float | None]
"""By the figure's name, and the class or dimension that it is of."""


@dataclass(frozen=True)
class ScoredTexts:
    """Labelled texts with the scores that they were given."""

    model: Model
    labels: Labels
    scores: Floats
    band: float | Floats
    """The neutral band: one for all texts, or each text's own."""

    @property
    def classes(self) -> tuple[Ints, Ints]:
        """Each text's labelled class, and the one that its scores name."""
        return self.labels.classes(self.scores, self.band)

    def class_name(self, number: int) -> str:
        """Name a class as the column `dominant` does."""
        if number == NO_POLE:
            return NEUTRAL
        return self.model.pole_label(self.model.dimensions[number // 2], (-1) ** (number % 2))

    def figures(self) -> Figures:
        """Measure all classes together, each class, and each dimension that has labels."""
        labelled, found = self.classes
        f1 = f1_by_class(labelled, found)
        figures: Figures = {
            ("texts", None): len(labelled),
            ("accuracy", None): (labelled == found).mean(),
            ("macro_f1", None): f1.mean(),
        }
        for number, own_f1 in zip(np.unique(labelled).tolist(), f1, strict=True):
            name = self.class_name(number)
            is_right = labelled[found == number] == number
            figures["precision", name] = is_right.mean() if len(is_right) else None
            figures["recall", name] = (found[labelled == number] == number).mean()
            figures["f1", name] = own_f1
        for column, dimension in enumerate(self.model.dimensions):
            is_given = self.labels.is_given[:, column]
            truth = self.labels.scores[is_given, column]
            scores = self.scores[is_given, column]
            if len(truth):
                is_varied = len(truth) > 2 and np.ptp(truth) > 0 and np.ptp(scores) > 0
                pearson = np.corrcoef(truth, scores)[0, 1] if is_varied else None
                figures["pearson", dimension.name] = pearson
            if len(truth) and not self.labels.are_classes:
                figures["mean_error", dimension.name] = np.abs(truth - scores).mean()
        return {key: _shown(figure) for key, figure in figures.items()}

    def confusion(self) -> Table:
        """Count the texts of each label by the class that they were given."""
        labelled, found = (classes.tolist() for classes in self.classes)
        counts = Counter(zip(labelled, found, strict=True))
        numbers = sorted({*labelled, *found})
        rows = [
            (self.class_name(label), *(counts[label, number] for number in numbers))
            for label in sorted(set(labelled))
        ]
        return Table(["label", *(f"as {self.class_name(number)}" for number in numbers)], rows)

    def mistakes(self, texts: Sequence[str]) -> Table:
        """List the texts in a wrong class, those furthest from their label first."""
        labelled, found = self.classes
        errors = (self.scores - self.labels.scores) * self.labels.is_given
        if self.labels.are_classes:  # a pole's name says nothing of how strong a score should be
            signs = self.labels.scores
            errors = np.where(signs == 0, errors, (np.c_[self.band] - signs * self.scores).clip(0))
        sizes = np.abs(errors)
        wrong = np.flatnonzero(labelled != found)
        worst = wrong[np.argsort(-sizes[wrong].max(axis=1), kind="stable")]
        rows = [
            (
                texts[row],
                self.class_name(labelled[row]),
                self.class_name(found[row]),
                self.model.dimensions[column].name,
                _shown(self.scores[row, column]),
            )
            for row, column in zip(worst, sizes[worst].argmax(axis=1), strict=True)
        ]
        return Table(["text", "label", "found", "dimension", "score"], rows)


def report(
    scored: ScoredTexts, texts: Sequence[str], *, how: str, untaught: ScoredTexts | None = None
) -> Evaluation:
    """Make the tables. `untaught` has the same texts, as scored without any examples."""
    columns = {"value": scored.figures()}
    if untaught:
        columns["without_examples"] = untaught.figures()
    rows = [(*key, *(figures[key] for figures in columns.values())) for key in columns["value"]]
    summary = f"On {len(texts):,} {how}: {_headline(columns['value'])}."
    if untaught:
        summary += f" Without examples: {_headline(columns['without_examples'])}."
    return Evaluation(
        Table(["figure", "of", *columns], rows), scored.confusion(), scored.mistakes(texts), summary
    )


def _headline(figures: Figures) -> str:
    parts = [
        f"accuracy {figures['accuracy', None]:.2f}",
        f"macro F1 {figures['macro_f1', None]:.2f}",
    ]
    pearsons = [r for (name, _), r in figures.items() if name == "pearson" and r is not None]
    if pearsons:
        parts.append(f"Pearson r {np.mean(pearsons):.2f}")
    return ", ".join(parts)


def _shown(figure: float | None) -> float | None:
    if figure is None or isinstance(figure, int):
        return figure
    return round(float(figure), _DECIMALS_SHOWN) + 0.0
