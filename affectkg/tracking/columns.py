"""The parts of the measure, and the names of the columns that hold them."""

SCORES = ("association", "sentiment")
"""What each sentence is scored for."""
PARTS = {
    "desired": ("association", 1),
    "undesired": ("association", -1),
    "positive": ("sentiment", 1),
    "negative": ("sentiment", -1),
}
"""Each part of the measure, with the score that it comes from and its sign."""
NUMBER_COLUMNS = ("documents", "sentences", *PARTS, "success", "low", "high")
DRIVER_COLUMNS = {
    **{f"{part}_terms": (part, "term") for part in PARTS},
    **{f"{part}_sentence": (part, "sentence") for part in ("desired", "undesired")},
}
"""The table's columns of text, each with the part and the kind of the drivers in it."""
