"""All that the picture of a scored text shows: the marked text, and each dimension's waterfall."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from affectkg.core.colours import Colour, pole_colour
from affectkg.core.model import Dimension
from affectkg.scoring.match import Match, Mention
from affectkg.scoring.picture.reasons import reasons
from affectkg.scoring.picture.waterfall import Waterfall, term_of, waterfall
from affectkg.scoring.relevance import RELEVANT

_MOST_MATCHES_WITH_TWO_DECIMALS = 30
_FINER_DECIMALS = 2  # more, in the list of every mark
_FAINT_SHARE = 0.05  # of the strongest mark's amount


@dataclass(frozen=True)
class Mark:
    """A match, on the dimension that it adds most to."""

    match: Match
    term: str
    dimension: str
    colour: Colour
    """Grey for one that adds next to nothing."""
    shown: float | None
    """The amount of its step, if it has one to itself."""
    reasons: str


@dataclass(frozen=True)
class Piece:
    """A stretch of the text: plain, a mark, or a word that clearly names a topic."""

    text: str
    mark: Mark | None = None
    topic: str | None = None


@dataclass(frozen=True)
class Layout:
    """What the template draws."""

    pieces: list[Piece]
    marks: list[Mark]
    waterfalls: list[Waterfall]
    """The strongest first."""
    decimals: int

    @property
    def fine_decimals(self) -> int:
        """For the list of every mark, where the small ones must show too."""
        return self.decimals + _FINER_DECIMALS

    @property
    def needs_list(self) -> bool:
        """Whether some mark is explained by no step of its own."""
        return any(mark.shown is None for mark in self.marks) or any(
            step.is_folded for one in self.waterfalls for step in one.steps
        )


def lay_out(
    text: str,
    values: Mapping[Dimension, float],
    matches: Sequence[Match],
    mentions: Sequence[Mention],
) -> Layout:
    """Work out the picture of a text's scores."""
    decimals = 2 if len(matches) <= _MOST_MATCHES_WITH_TWO_DECIMALS else 3
    waterfalls = [
        waterfall(dimension, value, matches, mentions, decimals)
        for dimension, value in values.items()
    ]
    waterfalls.sort(key=lambda one: -abs(one.value))
    marks = list(_marks(matches, waterfalls, decimals + _FINER_DECIMALS))
    return Layout(list(_pieces(text, marks, mentions)), marks, waterfalls, decimals)


def _marks(
    matches: Sequence[Match], waterfalls: Sequence[Waterfall], fine_decimals: int
) -> Iterator[Mark]:
    dimensions = {one.dimension.name: one.dimension for one in waterfalls}
    shown_amounts = {
        (id(step.matches[0]), one.dimension.name): step.amount
        for one in waterfalls
        for step in one.steps
        if len(step.matches) == 1 and not step.is_folded
    }
    faint = _FAINT_SHARE * max((abs(match.leading[1]) for match in matches), default=0)
    for match in matches:
        name, amount = match.leading
        shown = shown_amounts.get((id(match), name))
        visible = amount * (abs(amount) > faint) if shown is None else shown
        colour = pole_colour(dimensions[name], visible)
        why = reasons([match], name, amount, fine_decimals)
        yield Mark(match, term_of(match), name, colour, shown, why)


def _pieces(text: str, marks: Sequence[Mark], mentions: Sequence[Mention]) -> Iterator[Piece]:
    by_span = {(mark.match.start, mark.match.end): mark for mark in marks}
    topics = {
        (mention.start, mention.end): max(mention.relevance, key=mention.relevance.__getitem__)
        for mention in mentions
        if max(mention.relevance.values()) >= RELEVANT
    }
    position = 0
    for span in sorted({*by_span, *topics}):
        # One character may give two tokens, and is shown only once.
        start, end = (max(offset, position) for offset in span)
        if start > position:
            yield Piece(text[position:start])
        yield Piece(text[start:end], by_span.get(span), topics.get(span))
        position = end
    yield Piece(text[position:])
