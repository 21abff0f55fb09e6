"""The pictures on a lexicon's page: histograms, the radar chart and the keyword graph."""

import math
from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

import polars as pl

from affectkg.core.model import Dimension
from affectkg.lexicons.overview import Keyword, Overview

_POLE_COLOURS = 10  # c0 to c9 in style.css
_BINS_PER_SIDE = 10
_FEWEST_AXES = 3
_MOST_AXES = 16
_STRENGTHS = [("mild", 0, 1 / 3), ("clear", 1 / 3, 2 / 3), ("strong", 2 / 3, 1)]
_POLE_RADIUS = 142
_SEED_RADIUS = 172
_WORD_RADIUS = 290


def colour(overview: Overview, pole: str) -> str:
    """Name a pole's CSS class. A lone bipolar dimension has the colours of good and bad."""
    index = overview.poles.index(pole)
    if len(overview.poles) == 2 and overview.model.dimensions[0].bipolar:
        return "up" if index == 0 else "down"
    return f"c{index % _POLE_COLOURS}"


def short_label(overview: Overview, pole: str) -> str:
    """Shorten "good service" to "+service", so that a cut label still tells the poles apart."""
    model = overview.model
    for dimension in model.dimensions:
        for score, sign in ((1, "+"), (-1, "\N{MINUS SIGN}")):
            if model.pole_label(dimension, score) == pole and pole.endswith(f" {dimension.name}"):
                return sign + dimension.name
    return pole


@dataclass(frozen=True)
class Bin:
    """One bar of a histogram."""

    lowest_score: float
    words: int
    height: float
    """From 0 to 1."""


def histogram(overview: Overview, dimension: Dimension) -> list[Bin]:
    """Count a dimension's words by their scores."""
    scores = overview.words.filter(dimension=dimension.name)["score"]
    indices = (scores * _BINS_PER_SIDE).floor().clip(upper_bound=_BINS_PER_SIDE - 1).cast(pl.Int32)
    counts = dict(indices.value_counts().iter_rows())
    tallest = max(counts.values(), default=1)
    first = -_BINS_PER_SIDE if dimension.bipolar else 0
    return [
        Bin(index / _BINS_PER_SIDE, counts.get(index, 0), counts.get(index, 0) / tallest)
        for index in range(first, _BINS_PER_SIDE)
    ]


@dataclass(frozen=True)
class Axis:
    """One axis of a radar chart. It ends at `x` and `y` on the unit circle."""

    x: float
    y: float
    label: str
    reach: float
    """From 0 to 1: the square root of its count, so that areas follow counts."""


def radar(overview: Overview) -> list[Axis]:
    """Put each pole's number of words on an axis. Too few poles are split by strength."""
    by_pole = dict(overview.words["pole"].value_counts().iter_rows())
    counts = {pole: by_pole.get(pole, 0) for pole in overview.poles[:_MOST_AXES]}
    if len(counts) < _FEWEST_AXES:
        counts = _counts_by_strength(overview)
    largest = max(*counts.values(), 1)
    axes = []
    for index, (label, count) in enumerate(counts.items()):
        angle = 2 * math.pi * (index + 0.5) / len(counts)
        reach = math.sqrt(count / largest)
        axes.append(Axis(math.sin(angle), -math.cos(angle), f"{label} ({count:,})", reach))
    return axes


def _counts_by_strength(overview: Overview) -> dict[str, int]:
    size = pl.col("score").abs()
    counts = {}
    for index, pole in enumerate(overview.poles):
        # The second pole mirrors the first.
        for strength, low, high in _STRENGTHS if index == 0 else reversed(_STRENGTHS):
            words = overview.words.filter(size > low, size <= high, pole=pole)
            counts[f"{strength} {pole}"] = len(words)
    return counts


@dataclass(frozen=True)
class GraphNode:
    """A pole, one of its seeds, or one of a seed's words."""

    label: str
    x: float
    y: float
    angle: float
    """In degrees, clockwise from the top."""
    children: list["GraphNode"]
    score: float = 0


def keyword_graph(overview: Overview) -> list[GraphNode]:
    """Ring the poles with their seeds, and the seeds with the words that they gave most to."""
    grouped: dict[str, dict[str, list[Keyword]]] = defaultdict(lambda: defaultdict(list))
    for word in sorted(overview.keywords, key=lambda word: overview.poles.index(word.pole)):
        grouped[word.pole][word.seed or ""].append(word)
    # The outer ring has a slot for each word, and an empty one after each pole.
    degrees_per_slot = 360 / max(len(overview.keywords) + len(grouped), 1)
    slot = 0
    poles = []
    for pole, words_by_seed in grouped.items():
        seeds = []
        for seed, words in words_by_seed.items():
            leaves = []
            for word in words:
                slot += 1
                angle = degrees_per_slot * slot
                leaves.append(_node(word.term, _WORD_RADIUS, angle, [], word.score))
            seeds.append(_parent(seed, _SEED_RADIUS, leaves))
        slot += 1
        poles.append(_parent(pole, _POLE_RADIUS, seeds))
    return poles


def _parent(label: str, radius: float, children: list[GraphNode]) -> GraphNode:
    return _node(label, radius, fmean(child.angle for child in children), children)


def _node(
    label: str, radius: float, angle: float, children: list[GraphNode], score: float = 0
) -> GraphNode:
    x = radius * math.sin(math.radians(angle))
    y = -radius * math.cos(math.radians(angle))
    return GraphNode(label, round(x, 1), round(y, 1), round(angle, 1), children, score)
