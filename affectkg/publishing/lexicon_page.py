"""What a lexicon's overview shows: histograms, typical words, a radar chart and a keyword graph."""

import functools
import math
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from statistics import fmean

import polars as pl

from affectkg.core.colours import Colour, pole_colour
from affectkg.core.model import Dimension
from affectkg.core.provenance import IMPORT, PROPAGATIONS, UNSTATED_LICENCE
from affectkg.lexicons.overview import Keyword, Overview
from affectkg.scoring.encoder_languages import ENCODER_LANGUAGES

_BINS_PER_SIDE = 10
_FEWEST_AXES = 3
_MOST_AXES = 12
_STRENGTHS = [("mild", 0, 1 / 3), ("clear", 1 / 3, 2 / 3), ("strong", 2 / 3, 1)]
_MOST_WORDS_IN_GRAPH = 56
_POLE_RADIUS = 138
_SEED_RADIUS = 160
_WORD_RADIUS = 295


@dataclass(frozen=True)
class Pole:
    """One end of a dimension, with its words."""

    dimension: Dimension
    sign: int
    label: str
    """It can stand alone."""
    count: int
    keywords: list[Keyword]

    @property
    def colour(self) -> Colour:
        """Its class in the style sheet."""
        return pole_colour(self.dimension, self.sign)

    @property
    def mark(self) -> str:
        """Its sign, if its dimension has two."""
        if not self.dimension.bipolar:
            return ""
        return "+" if self.sign > 0 else "\N{MINUS SIGN}"

    @property
    def short_label(self) -> str:
        """The label, with "+service" for "good service", so that a cut one tells them apart."""
        name = self.dimension.name
        return self.mark + name if self.label.endswith(f" {name}") else self.label


@dataclass(frozen=True)
class Bin:
    """One bar of a histogram."""

    lowest_score: float
    words: int
    height: float
    """From 0 to 1."""


@dataclass(frozen=True)
class Axis:
    """One axis of a radar chart. It ends at `x` and `y` on the unit circle."""

    x: float
    y: float
    label: str
    colour: Colour
    count: int
    reach: float
    """From 0 to 1: the square root of its count, so that areas follow counts."""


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


class LexiconPage:
    """The numbers and the geometry of the page. The templates turn them into HTML and SVG."""

    def __init__(self, overview: Overview) -> None:
        self.overview = overview

    @property
    def how_made(self) -> str:
        """Its method, in a reader's words."""
        if self.overview.method == IMPORT:
            return "imported from a list of rated words"
        if self.overview.method in PROPAGATIONS:
            return "predicted from rated words or senses"
        return "grown from seed words"

    @property
    def language(self) -> str:
        """Its language's name, or else the tag."""
        names = {"en": "English", "und": "not stated", **ENCODER_LANGUAGES}
        return names.get(self.overview.language, self.overview.language)

    def licence_name(self, iri: str) -> str:
        """Shorten a licence's address for a table."""
        if iri == UNSTATED_LICENCE:
            return "not stated"
        return re.sub(r"^https?://(www\.)?(spdx\.org/licenses/)?|/$", "", iri)

    @functools.cached_property
    def poles(self) -> list[Pole]:
        """All poles, each positive one before its negative one."""
        model = self.overview.model
        counts = dict(self.overview.words["pole"].value_counts().iter_rows())
        poles = []
        for dimension in model.dimensions:
            for sign in (1, -1) if dimension.bipolar else (1,):
                label = model.pole_label(dimension, sign)
                keywords = [word for word in self.overview.keywords if word.pole == label]
                poles.append(Pole(dimension, sign, label, counts.get(label, 0), keywords))
        return poles

    def histogram(self, dimension: Dimension) -> list[Bin]:
        """Count a dimension's words by their scores. Neutral ones belong to neither pole."""
        scores = self.overview.words.filter(pl.col("score") != 0, dimension=dimension.name)["score"]
        indices = (scores * _BINS_PER_SIDE).floor().clip(upper_bound=_BINS_PER_SIDE - 1)
        counts = dict(indices.cast(pl.Int32).value_counts().iter_rows())
        tallest = max(counts.values(), default=1)
        first = -_BINS_PER_SIDE if dimension.bipolar else 0
        return [
            Bin(index / _BINS_PER_SIDE, counts.get(index, 0), counts.get(index, 0) / tallest)
            for index in range(first, _BINS_PER_SIDE)
        ]

    def radar(self) -> list[Axis]:
        """Put each pole's number of words on an axis, unless there are too many to read.

        Too few poles are split by strength.
        """
        if len(self.poles) > _MOST_AXES:
            return []
        counts = [(pole.short_label, pole.colour, pole.count) for pole in self.poles]
        if len(counts) < _FEWEST_AXES:
            counts = self._counts_by_strength()
        largest = max(1, *(count for _, _, count in counts))
        axes = []
        for index, (label, colour, count) in enumerate(counts):
            angle = 2 * math.pi * (index + 0.5) / len(counts)
            reach = math.sqrt(count / largest)
            axes.append(Axis(math.sin(angle), -math.cos(angle), label, colour, count, reach))
        return axes

    def keyword_graph(self) -> list[tuple[Pole, GraphNode]]:
        """Ring the poles with their seeds, and the seeds with the words that they gave most to."""
        per_pole = max(_MOST_WORDS_IN_GRAPH // len(self.poles), 1)
        with_words = (pole for pole in self.poles if pole.keywords)
        poles = [replace(pole, keywords=pole.keywords[:per_pole]) for pole in with_words]
        # The outer ring has a slot for each word, and an empty one after each pole.
        degrees_per_slot = 360 / max(sum(len(pole.keywords) + 1 for pole in poles), 1)
        slot = 0
        graph = []
        for pole in poles:
            words_by_seed = defaultdict(list)
            for word in pole.keywords:
                words_by_seed[word.seed or ""].append(word)
            seeds = []
            for seed, words in words_by_seed.items():
                leaves = []
                for word in words:
                    slot += 1
                    angle = degrees_per_slot * slot
                    leaves.append(_node(word.term, _WORD_RADIUS, angle, [], word.score))
                seeds.append(_parent(seed, _SEED_RADIUS, leaves))
            slot += 1
            graph.append((pole, _parent(pole.short_label, _POLE_RADIUS, seeds)))
        return graph

    def _counts_by_strength(self) -> list[tuple[str, Colour, int]]:
        size = pl.col("score").abs()
        counts = []
        for index, pole in enumerate(self.poles):
            # The second pole mirrors the first.
            for strength, low, high in _STRENGTHS if index == 0 else reversed(_STRENGTHS):
                words = self.overview.words.filter(size > low, size <= high, pole=pole.label)
                counts.append((f"{strength} {pole.mark or pole.label}", pole.colour, len(words)))
        return counts


def _parent(label: str, radius: float, children: list[GraphNode]) -> GraphNode:
    return _node(label, radius, fmean(child.angle for child in children), children)


def _node(
    label: str, radius: float, angle: float, children: list[GraphNode], score: float = 0
) -> GraphNode:
    x = radius * math.sin(math.radians(angle))
    y = -radius * math.cos(math.radians(angle))
    return GraphNode(label, round(x, 1), round(y, 1), round(angle, 1), children, score)
