"""The picture on an entry's page: its senses, and their ways to the seeds."""

from dataclasses import dataclass
from statistics import fmean

from affectkg.core.lexicon import Entry
from affectkg.core.provenance import Channel, Concept, Share

_LANE_HEIGHT = 46
_GAP_BETWEEN_SENSES = 12
_MOST_SENSES = 4
_MOST_SHARES = 5
_CHANNEL_NAMES = {
    Channel.GIVEN: "given",
    Channel.SEED_PATH: "synonym",
    Channel.CORPUS: "corpus",
    Channel.CORPUS_USE: "use in the corpus",
    Channel.EXAMPLE: "labelled text",
    Channel.CORRECTION: "correction",
}


@dataclass(frozen=True)
class Lane:
    """The line of one share, from a sense to what gave it."""

    y: float
    share: Share
    label: str
    follows_edges: bool
    """Otherwise the share comes from similarity."""


@dataclass(frozen=True)
class SenseBox:
    """A sense, with a lane for each of its largest shares."""

    y: float
    concept: Concept
    score: float
    lanes: list[Lane]


@dataclass(frozen=True)
class GiverBox:
    """A seed, an example or the corpus, where lanes end."""

    y: float
    share: Share
    """One of those that it gave."""


@dataclass(frozen=True)
class ProvenanceGraph:
    """An entry's picture for one dimension."""

    height: float
    senses: list[SenseBox]
    givers: dict[str, GiverBox]
    """By `Share.giver`."""


def provenance_graph(entry: Entry, dimension: str) -> ProvenanceGraph | None:
    """Lay out the senses that count most, if any has a share."""
    senses = _sense_boxes(entry, dimension)
    if not senses:
        return None
    lanes = [lane for sense in senses for lane in sense.lanes]
    height = lanes[-1].y + _LANE_HEIGHT / 2
    return ProvenanceGraph(height, senses, _giver_boxes(lanes, height))


def _sense_boxes(entry: Entry, dimension: str) -> list[SenseBox]:
    with_shares = [
        sense
        for sense in entry.senses
        if dimension in sense.values and sense.values[dimension].shares
    ]
    with_shares.sort(key=lambda sense: -abs(sense.share(dimension)))
    boxes = []
    y = _LANE_HEIGHT / 2
    for sense in with_shares[:_MOST_SENSES]:
        value = sense.values[dimension]
        lanes = []
        for share in value.shares[:_MOST_SHARES]:
            follows_edges = share.channel in (Channel.SEED_PATH, Channel.GIVEN)
            lanes.append(Lane(y, share, _path_label(sense.concept, share), follows_edges))
            y += _LANE_HEIGHT
        boxes.append(SenseBox(fmean(lane.y for lane in lanes), sense.concept, value.score, lanes))
        y += _GAP_BETWEEN_SENSES
    return boxes


def _giver_boxes(lanes: list[Lane], height: float) -> dict[str, GiverBox]:
    """Spread the givers evenly down the picture, in the order of their lanes."""
    lanes_by_giver: dict[str, list[Lane]] = {}
    for lane in lanes:
        lanes_by_giver.setdefault(lane.share.giver, []).append(lane)
    ordered = sorted(lanes_by_giver.values(), key=lambda own: fmean(lane.y for lane in own))
    boxes = {}
    for index, own in enumerate(ordered):
        share = own[0].share
        boxes[share.giver] = GiverBox(height * (index + 0.5) / len(ordered), share)
    return boxes


def _path_label(concept: Concept, share: Share) -> str:
    steps = []
    for edge in share.path:
        concept = edge.end if edge.start == concept else edge.start
        steps.append(f"{edge.relation}: {concept.label.partition(',')[0]}")
    if steps:
        return " \N{RIGHTWARDS ARROW} ".join(steps)
    return _CHANNEL_NAMES.get(share.channel, "embedding similarity")
