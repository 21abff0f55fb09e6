"""The figures of an evaluation, for a reader who does not know their names."""

from statistics import fmean
from typing import Any, NamedTuple

from affectkg.core.table import Table


class Figure(NamedTuple):
    """What a figure is called, what it tells, and how it is spelt."""

    name: str
    meaning: str = ""
    format: str = "{}"

    def spelt(self, value: Any) -> str:
        """Spell a value. There is none where there was too little to measure."""
        if value is None or value == "":
            return "\N{EN DASH}"
        if isinstance(value, str):
            return value
        return self.format.format(value).replace("-", "\N{MINUS SIGN}")


_COUNT = "{:,}"
_SHARE = "{:.0%}"
_DECIMAL = "{:z.2f}"
_AGREEMENT = "1 is perfect, and 0 is no relation."

FIGURES = {
    "dimension": Figure("Dimension"),
    "pole": Figure("Pole"),
    "accuracy": Figure("Right", "The share of texts that got their label's class.", _SHARE),
    "macro_f1": Figure(
        "Balanced score",
        "From 0 to 1, with a rare class counting as much as a common one (macro F1).",
        _DECIMAL,
    ),
    "recall": Figure("Found", "Of those with this label, the share that got it (recall).", _SHARE),
    "precision": Figure(
        "Correct", "Of those that got this class, the share with its label (precision).", _SHARE
    ),
    "f1": Figure("Both", "The two in one number, from 0 to 1 (F1).", _DECIMAL),
    "pearson": Figure(
        "Agreement", f"How well the scores follow your values (Pearson's r). {_AGREEMENT}", _DECIMAL
    ),
    "mean_error": Figure(
        "Usual distance", "How far a score is from its label, on the scores' scale.", _DECIMAL
    ),
    "terms": Figure("Words", "How many were compared. Seeds are left out.", _COUNT),
    "in_lexicon": Figure("Stored", "The share that is stored. The others were estimated.", _SHARE),
    "spearman": Figure(
        "Same order", f"How alike the two orders are (Spearman's rho). {_AGREEMENT}", _DECIMAL
    ),
    "kendall": Figure(
        "Pairs in order", "The same, counted by pairs of words (Kendall's tau).", _DECIMAL
    ),
    "auc": Figure(
        "High above low",
        "How often a word that you rated high outscores one that you rated low (AUC). "
        "Guessing gives 50%.",
        _SHARE,
    ),
    "seeds": Figure("Seeds", "How many could be left out. A pole's only seed cannot.", _COUNT),
    "right_side": Figure("On their side", "The share that the others put on its own side.", _SHARE),
    "recovered": Figure("Found again", "The share that came out clearly on its side.", _SHARE),
    "mean_strength": Figure("Strength", "Their mean value towards their own pole.", _DECIMAL),
    "doubtful": Figure("Doubtful", "Up to five that the others do not support, weakest first."),
    "labels": Figure("Rated words", "How many the lexicon learned from.", _COUNT),
    "members": Figure("On this pole", "How many of those belong to the pole.", _COUNT),
    "threshold": Figure("Threshold", "The score from which a word is put on the pole.", _DECIMAL),
}
"""By the figure's name in the tables."""
_HEADLINES = {
    "terms": ("words", "pearson", "agreement {}"),
    "seeds": ("seeds", "right_side", "{} on their own side"),
    "labels": ("rated words", "f1", "F1 {}"),
}
"""By the kind of evaluation: what is counted, its main figure, and how that is told."""


def of_texts(figures: Table, column: str = "value") -> dict[tuple[str, str | None], Any]:
    """Look up the figures for texts by their name, and by the class or dimension they are of."""
    if column not in figures.columns:
        return {}
    place = figures.columns.index(column)
    return {(row[0], row[1]): row[place] for row in figures.rows}


def side_by_side(figures: Table, names: list[str]) -> tuple[list[str], list[list[Any]]]:
    """Give those of some figures that were measured, and a row for each class or dimension."""
    values = of_texts(figures)
    measured = [name for name in names if any(name == own for own, _ in values)]
    subjects = [subject for name, subject in values if name == names[0] and subject]
    return measured, [[one, *(values.get((name, one)) for name in measured)] for one in subjects]


def commonest_label(confusion: Table) -> tuple[str, float]:
    """Give the label that most texts have, and their share, which a lexicon should beat."""
    counts = {label: sum(counts) for label, *counts in confusion.rows}
    label = max(counts, key=counts.__getitem__)
    return label, counts[label] / sum(counts.values())


def headline(kind: str, figures: Table) -> str:
    """Sum up an evaluation in a few words."""
    if kind == "texts":
        values = of_texts(figures)
        return (
            f"{values['texts', None]:,} texts, {values['accuracy', None]:.0%} right, "
            f"macro F1 {values['macro_f1', None]:.2f}"
        )
    rows = [dict(zip(figures.columns, row, strict=True)) for row in figures.rows]
    counts = [row[kind] for row in rows]
    count = sum(counts) if kind == "seeds" else max(counts, default=0)
    counted, main, wording = _HEADLINES[kind]
    measured = [row[main] for row in rows if row[main] is not None]
    if not measured:
        return f"{count:,} {counted}, too few to measure"
    figure = wording.format(FIGURES[main].spelt(fmean(measured)))
    mean = " on average" if len(measured) > 1 else ""
    return f"{count:,} {counted}, {figure}{mean}"
