"""What the layouts of both charts share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from affectkg._support.spelling import counted
from affectkg.core.colours import HEX_CODES

# Told apart with any colour blindness, and in grey.
PART_COLOURS = {
    "desired": HEX_CODES["up"],
    "positive": "#92c5de",
    "negative": "#f9c48b",
    "undesired": HEX_CODES["down"],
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


def success_caption(rows: Sequence[Row]) -> str:
    """Say what some rows of success rest on."""
    count = sum(row["sentences"] for row in rows)
    return f"of all {counted(count, 'sentence')}" if count else "no texts"
