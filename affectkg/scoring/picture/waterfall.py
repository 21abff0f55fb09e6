"""One dimension's score as steps, each of which starts where the one before it ended."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from affectkg._support.rounding import round_to_total
from affectkg.core.colours import Colour, pole_colour
from affectkg.core.model import Dimension
from affectkg.scoring.match import Match, Mention
from affectkg.scoring.picture import reasons

MOST_STEPS = 15
_MOST_MENTIONS = 5
_FAINTEST_MENTION = 0.1
_SHARED_LETTERS = 3
_LEAST_SPAN = 0.1  # so that next to nothing is not drawn as a long bar


@dataclass(frozen=True)
class Bar:
    """A bar's place, in per cent of the width."""

    left: float
    width: float
    colour: Colour


@dataclass(frozen=True)
class Axis:
    """The values at the left and the right edge of some bars."""

    low: float
    high: float

    def place(self, value: float) -> float:
        """Give a value's place, in per cent of the width."""
        return round(100 * (value - self.low) / (self.high - self.low), 2)

    def bar(self, start: float, end: float, colour: Colour) -> Bar:
        """Draw from one value to another."""
        left, right = sorted([self.place(start), self.place(end)])
        return Bar(left, round(right - left, 2), colour)


@dataclass(frozen=True)
class Step:
    """One mark, all marks of one word, or the small marks that are folded together."""

    matches: list[Match]
    is_folded: bool
    amount: float
    """As it is shown."""
    reasons: str
    bar: Bar

    @property
    def term(self) -> str:
        """The word whose page it leads to."""
        return term_of(self.matches[0])


@dataclass(frozen=True)
class Waterfall:
    """The steps' amounts add up to `value` exactly."""

    dimension: Dimension
    value: float
    steps: list[Step]
    axis: Axis
    mentions: list[Mention]
    """The clearest words that name the topic, the clearest first."""
    other_mentions: int

    @property
    def colour(self) -> Colour:
        """That of the pole that the score leans to."""
        return pole_colour(self.dimension, self.value)

    @property
    def has_cancelled_word(self) -> bool:
        """Whether a word would have counted, but for the grammar."""
        return any(not step.amount and not step.is_folded for step in self.steps)

    @property
    def full_axis(self) -> Axis:
        """All that a score on this dimension can be."""
        return Axis(-1 if self.dimension.bipolar else 0, 1)


def term_of(match: Match) -> str:
    """Give the word whose page a mark leads to: "delay" for "delayed", but an emoji for itself.

    A word that counts as quite another one keeps its own page, and the other is linked beside it.
    """
    written = match.phrase.lower()
    if match.entry and written[:_SHARED_LETTERS] == match.entry[:_SHARED_LETTERS]:
        return match.entry
    return written


def waterfall(
    dimension: Dimension,
    value: float,
    matches: Sequence[Match],
    mentions: Sequence[Mention],
    decimals: int,
) -> Waterfall:
    """Lay out how the matches' amounts lead to a value."""
    name = dimension.name
    own, folded = _groups(matches, name, decimals)
    groups = [*own, *folded]
    amounts = round_to_total([_amount(group, name) for group in groups], value, decimals)
    ends = list(accumulate(amounts, initial=0.0))
    axis = Axis(min(ends), max(*ends, min(ends) + _LEAST_SPAN))
    steps = []
    for index, (group, amount) in enumerate(zip(groups, amounts, strict=True)):
        is_folded = index >= len(own)
        why = "" if is_folded else reasons.reasons(group, name, amount, decimals)
        bar = axis.bar(ends[index], ends[index + 1], pole_colour(dimension, amount))
        steps.append(Step(group, is_folded, amount, why, bar))
    naming = _clearest_first(mentions, name)
    return Waterfall(
        dimension,
        round(value, decimals),
        steps,
        axis,
        mentions=naming[:_MOST_MENTIONS],
        other_mentions=len(naming[_MOST_MENTIONS:]),
    )


def _groups(
    matches: Sequence[Match], name: str, decimals: int
) -> tuple[list[list[Match]], list[list[Match]]]:
    """Give the groups of marks that get a step, and those that are folded.

    A short text has a step for each mark, in its order. A long one has its strongest words.
    """
    counting = [match for match in matches if match.amounts[name] or _is_cancelled(match, name)]
    own, small = [], []
    for match in counting:
        if round(match.amounts[name], decimals) or _is_cancelled(match, name):
            own.append([match])
        else:
            small.append(match)
    if len(own) <= MOST_STEPS and not round(_amount(small, name), 1):
        return own, [small] if small else []

    by_word = defaultdict(list)
    for match in counting:
        by_word[term_of(match), match.amounts[name] > 0].append(match)
    words = sorted(by_word.values(), key=lambda group: -abs(_amount(group, name)))
    rest = [match for group in words[MOST_STEPS:] for match in group]
    raising = [match for match in rest if match.amounts[name] > 0]
    lowering = [match for match in rest if match.amounts[name] <= 0]
    return words[:MOST_STEPS], [side for side in (raising, lowering) if side]


def _is_cancelled(match: Match, name: str) -> bool:
    """Tell a word that a reader expects to count here, and that the grammar took away."""
    is_taken_away = match.negated or match.clause_weight == 0
    is_on_topic = match.relevance.get(name, 1) > 0
    return is_taken_away and is_on_topic and match.leading[0] == name


def _amount(matches: Sequence[Match], name: str) -> float:
    return sum(match.amounts[name] for match in matches)


def _clearest_first(mentions: Sequence[Mention], name: str) -> list[Mention]:
    """List each word that names a topic once. Of the faint ones, only the clearest can matter."""
    naming = [mention for mention in mentions if round(mention.relevance.get(name, 0), 2)]
    by_word: dict[str, Mention] = {}
    for mention in sorted(naming, key=lambda mention: -mention.relevance[name]):
        if not by_word or mention.relevance[name] >= _FAINTEST_MENTION:
            by_word.setdefault(mention.phrase.lower(), mention)
    return list(by_word.values())
