"""The reports, the parts of their measures, and the names of the columns that hold them."""

from collections.abc import Mapping

REPORTS = ("success", "dimensions", "summary")

Parts = Mapping[str, tuple[str, int]]
"""Each part of a measure, with the score that it comes from and its sign."""
DriverColumns = Mapping[str, tuple[str, str]]
"""A table's columns of text, each with the part and the kind of the drivers in it."""

SCORES = ("association", "sentiment")
"""What each sentence is scored for, towards success."""
PARTS: Parts = {
    "desired": ("association", 1),
    "undesired": ("association", -1),
    "positive": ("sentiment", 1),
    "negative": ("sentiment", -1),
}
NUMBER_COLUMNS = ("documents", "sentences", *PARTS, "success", "low", "high")
DRIVER_COLUMNS: DriverColumns = {
    **{f"{part}_terms": (part, "term") for part in PARTS},
    **{f"{part}_sentence": (part, "sentence") for part in ("desired", "undesired")},
}

DIMENSION_PARTS: Parts = {"raising": ("total", 1), "lowering": ("total", -1)}
DIMENSION_DRIVER_COLUMNS: DriverColumns = {
    "raised_by": ("raising", "term"),
    "lowered_by": ("lowering", "term"),
}
TERM_SEPARATOR = "; "
