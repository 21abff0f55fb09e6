"""What the layouts of both charts share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import polars as pl

# Told apart with any colour blindness, and in grey.
PART_COLOURS = {
    "desired": "#1b6ca8",
    "positive": "#92c5de",
    "negative": "#f9c48b",
    "undesired": "#c2500a",
}
FEW_TEXTS = 5

Row = Mapping[str, Any]
"""A row of the table that is drawn."""


@dataclass(frozen=True)
class Tick:
    """A label, and its place along an axis."""

    position: float
    label: str


def are_faint(documents: pl.Series) -> pl.Series:
    """Tell which periods have few texts, unless most have."""
    has_few = documents < FEW_TEXTS
    return has_few & (has_few.sum() < (~has_few).sum())
