"""The geometry of the pages' pictures. The templates turn it into SVG."""

import math
from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

import polars as pl

from affectkg.core.explanation import Explanation
from affectkg.core.model import Dimension
from affectkg.core.provenance import Channel, Concept, Share
from affectkg.lexicons.overview import Keyword, Overview

_BINS_PER_SIDE = 10
_LANE = 46
_MOST_SENSES = 4
_BANDS = {"mild": (0, 1 / 3), "clear": (1 / 3, 2 / 3), "strong": (2 / 3, 1)}
_COLOURS = 10


@dataclass(frozen=True)
class Spot:
    """A labelled place in a picture."""

    x: float
    y: float
    label: str
    pole: str = ""
    number: float = 0.0
    angle: float = 0.0
    """In degrees, for a label that points away from the centre."""


def colour(overview: Overview, pole: str) -> str:
    """Name a pole's style. A lone bipolar dimension has the colours of good and bad."""
    if len(overview.poles) == 2 and overview.model.dimensions[0].bipolar:
        return ("up", "down")[overview.poles.index(pole)]
    return f"c{overview.poles.index(pole) % _COLOURS}"


def histogram(overview: Overview, dimension: Dimension) -> list[tuple[float, int, float]]:
    """Give each bin's lower edge, its number of words, and its height from 0 to 1."""
    scores = overview.words.filter(dimension=dimension.name)["score"]
    bins = (scores * _BINS_PER_SIDE).floor().clip(upper_bound=_BINS_PER_SIDE - 1).cast(pl.Int32)
    counts = dict(bins.value_counts().iter_rows())
    tallest = max(counts.values(), default=1)
    return [
        (index / _BINS_PER_SIDE, counts.get(index, 0), counts.get(index, 0) / tallest)
        for index in range(-_BINS_PER_SIDE * dimension.bipolar, _BINS_PER_SIDE)
    ]


def radar(overview: Overview) -> list[Spot]:
    """Put the root of each pole's number of words on an axis. Few poles are split by strength."""
    words, size = overview.words, pl.col("score").abs()
    counts = dict(words["pole"].value_counts().iter_rows())
    axes = {pole: counts.get(pole, 0) for pole in overview.poles[:16]}
    if len(axes) < 3:
        axes = {
            f"{band} {pole}": len(words.filter(size > low, size <= high, pole=pole))
            for turn, pole in enumerate(overview.poles)
            for band, (low, high) in list(_BANDS.items())[:: -1 if turn else 1]
        }
    most = max(*axes.values(), 1)
    angles = [2 * math.pi * (index + 0.5) / len(axes) for index in range(len(axes))]
    return [
        Spot(
            math.sin(angle),
            -math.cos(angle),
            f"{label} ({count:,})",
            number=math.sqrt(count / most),
        )
        for angle, (label, count) in zip(angles, axes.items(), strict=True)
    ]


def keyword_graph(overview: Overview) -> list[tuple[Spot, list[tuple[Spot, list[Spot]]]]]:
    """Ring the poles with their seeds, and the seeds with the words that they gave most to."""
    grouped: dict[str, dict[str, list[Keyword]]] = defaultdict(lambda: defaultdict(list))
    for word in sorted(overview.keywords, key=lambda word: overview.poles.index(word.pole)):
        grouped[word.pole][word.seed or ""].append(word)
    step, turn = 360 / max(len(overview.keywords) + len(grouped), 1), 0.0

    def at(radius: float, angle: float, label: str, pole: str, number: float = 0) -> Spot:
        x, y = radius * math.sin(math.radians(angle)), -radius * math.cos(math.radians(angle))
        return Spot(round(x, 1), round(y, 1), label, pole, number, round(angle, 1))

    graph = []
    for pole, seeds in grouped.items():
        branches = []
        for seed, words in seeds.items():
            leaves = [
                at(290, step * (turn + i + 1), w.term, pole, w.score) for i, w in enumerate(words)
            ]
            branches.append((at(172, fmean(leaf.angle for leaf in leaves), seed, pole), leaves))
            turn += len(words)
        turn += 1
        graph.append((at(142, fmean(spot.angle for spot, _ in branches), pole, pole), branches))
    return graph


@dataclass(frozen=True)
class Lane:
    """One share's way from a sense to a seed."""

    y: float
    share: Share
    way: str
    on_edges: bool


def provenance(explanation: Explanation, dimension: str) -> list[tuple[Spot, Concept, list[Lane]]]:
    """Give each of the senses that count most a lane for each of its shares."""
    valued = [
        s for s in explanation.entry.senses if dimension in s.values and s.values[dimension].shares
    ]
    rows, y = [], _LANE / 2
    for sense in sorted(valued, key=lambda sense: -abs(sense.share(dimension)))[:_MOST_SENSES]:
        value = sense.values[dimension]
        lanes = [
            Lane(
                y + index * _LANE,
                share,
                _way(sense.concept, share),
                share.channel in (Channel.SEED_PATH, Channel.GIVEN),
            )
            for index, share in enumerate(value.shares[:5])
        ]
        spot = Spot(
            0,
            fmean(lane.y for lane in lanes),
            sense.concept.definition or sense.concept.label,
            number=value.score,
        )
        rows.append((spot, sense.concept, lanes))
        y += len(lanes) * _LANE + 12
    return rows


def seed_places(rows: list[tuple[Spot, Concept, list[Lane]]]) -> dict[str, float]:
    """Spread the seeds down the picture, each near its lanes."""
    lanes = [lane for _, _, own in rows for lane in own]
    middles = {
        label: fmean(lane.y for lane in lanes if lane.share.seed.label == label)
        for label in dict.fromkeys(lane.share.seed.label for lane in lanes)
    }
    height = lanes[-1].y + _LANE / 2
    ordered = sorted(middles, key=middles.__getitem__)
    return {label: height * (index + 0.5) / len(ordered) for index, label in enumerate(ordered)}


def _way(concept: Concept, share: Share) -> str:
    passed = []
    for edge in share.path:
        concept = edge.end if edge.start == concept else edge.start
        passed.append(f"{edge.relation}: {concept.label.partition(',')[0]}")
    plain = {Channel.GIVEN: "given", Channel.SEED_PATH: "synonym", Channel.CORPUS: "corpus"}
    return " \u2192 ".join(passed) or plain.get(share.channel, "embedding similarity")
