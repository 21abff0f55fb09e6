"""The account of one sense's value: its reasons, and all the parts that add up to it."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from math import fsum
from typing import Any

from affectkg.core.lexicon import Value
from affectkg.core.model import Dimension, Model
from affectkg.core.parts import Part, by_giver, by_source, giver_amounts, with_rest
from affectkg.core.provenance import CORPUS
from affectkg.core.reasons import Reason
from affectkg.core.splits import EXAMPLES, RATINGS, REVIEWS

_NAMED_IN_GROUP = 3
FAINTEST = 0.005
"""A smaller amount would be printed as 0.00."""
_STANDING_OUT = 1.6  # times the mean of a group's parts
_LEAST_STANDING_OUT = 0.05
_FAINT_RELEVANCE = 0.2
_NEUTRAL_LEAN = 0.15
_MUCH_OF_SCORE = 0.3
_NOT_GIVERS = ("unnamed", "baseline")
_TAUGHT = (CORPUS, EXAMPLES, REVIEWS)


@dataclass(frozen=True)
class Branch:
    """A line of an explanation, and the lines that support it."""

    text: str
    branches: list["Branch"] = field(default_factory=list)

    def lines(self, indent: str = "", indent_below: str = "") -> Iterator[tuple[str, str, str]]:
        """Give each line's indent, the indent for any wrapped part of it, and its text."""
        yield indent, indent_below + ("│ " if self.branches else "  "), self.text
        for position, branch in enumerate(self.branches, 1):
            if position < len(self.branches):
                yield from branch.lines(indent_below + "├─ ", indent_below + "│  ")
            else:
                yield from branch.lines(indent_below + "└─ ", indent_below + "   ")


@dataclass(frozen=True)
class Account:
    """Both `givers` and `sources` add up to the raw score, and the others to the relevance.

    A value that the first store format recorded has only its main shares, so no sources.
    """

    dimension: Dimension
    value: Value
    reasons: list[Reason]
    givers: list[Part]
    sources: list[Part]
    relevance_givers: list[Part]
    relevance_sources: list[Part]

    @classmethod
    def of(
        cls, value: Value, dimension: Dimension, model: Model, reasons: list[Reason]
    ) -> "Account":
        """Group the parts of a value that has shares."""
        givers = by_giver(giver_amounts(value), dimension.name, model, says_unlike=True)
        if value.baseline:
            label = "baseline, which puts ordinary words at zero"
            givers.append(Part("baseline", label, value.baseline))
        sources, relevance_givers, relevance_sources = [], [], []
        if value.split:
            sources = with_rest(by_source(value.split.sources), value.raw_score)
        if (split := value.relevance_split) and value.relevance is not None:
            relevance_givers = by_giver(split.givers, dimension.name, model, says_unlike=False)
            relevance_givers = with_rest(relevance_givers, value.relevance)
            relevance_sources = with_rest(by_source(split.sources), value.relevance)
        givers = with_rest(givers, value.raw_score)
        reasons = [*reasons, *_ratings_reasons(value, dimension)]
        return cls(dimension, value, reasons, givers, sources, relevance_givers, relevance_sources)

    def as_dict(self) -> dict[str, Any]:
        """Give it as JSON would have it."""
        names = "givers", "sources", "relevance_givers", "relevance_sources"
        parts = {name: [part.as_dict() for part in getattr(self, name)] for name in names}
        reasons = [asdict(one) | {"evidence": list(one.evidence)} for one in self.reasons]
        return {"reasons": reasons, **parts}

    @property
    def gist(self) -> str:
        """The main reason alone."""
        supporting = (one.text for one in self.reasons if self.supports(one))
        return self.why_neutral or next(supporting, "is the sum of small shares")

    def branch(self, headline: str, *, unfold: bool) -> Branch:
        """Lay out the reasons, then the totals, and then the relevance."""
        value = self.value
        is_relevant = (value.relevance or 0) >= _FAINT_RELEVANCE
        why_neutral = "" if unfold else self.why_neutral
        if why_neutral and not is_relevant:
            return Branch(f"{headline}: {why_neutral}")
        branches = [Branch(why_neutral)] if why_neutral else self._reason_branches(unfold=unfold)

        layout = _Layout("+.4f" if unfold else "+.2f", unfold, {one.giver for one in self.reasons})
        total = f"{value.raw_score:+.2f} in all, which is {value.score:+.2f} on the scale"
        if value.split:
            branches.append(Branch(total, layout.branches(self.givers)))
            branches.append(layout.sources(self.sources))
        else:
            rest = [one for kind in _NOT_GIVERS for one in self.givers if one.kind == kind]
            branches += [Branch(f"{part.amount:+.2f} {part.label}") for part in rest]
            branches.append(Branch(total))
        if value.relevance is not None:
            text = f"is {value.relevance:.0%} about {self.dimension.name}"
            layout = _Layout("+.2%" if unfold else "+.0%", unfold, set())
            parts = layout.branches(self.relevance_givers)
            if self.relevance_sources:
                parts.append(layout.sources(self.relevance_sources))
            branches.append(Branch(f"{text}, and the seeds' shares are scaled by that", parts))
        return Branch(headline, branches)

    @property
    def why_neutral(self) -> str:
        """Say why a value is near to neutral, if it is. Its largest shares would mislead."""
        value = self.value
        lean = abs(value.raw_score) if self.dimension.bipolar else value.raw_score
        is_taught = any(
            part.kind in _TAUGHT and abs(part.amount) >= _NEUTRAL_LEAN for part in self.givers
        )
        if not value.split or (self.reasons and (lean >= _NEUTRAL_LEAN or is_taught)):
            return ""
        if value.relevance is not None and value.relevance < _FAINT_RELEVANCE:
            return f"is hardly about {self.dimension.name}"
        if self.dimension.bipolar:
            return "is hardly nearer to one pole than to the other"
        return "is hardly nearer to the seeds than an ordinary word is"

    def _reason_branches(self, *, unfold: bool) -> list[Branch]:
        # Beside the totals, a reason's amount would be a second number for the same seed.
        with_amounts = unfold or not self.value.split
        branches = []
        for reason in sorted(self.reasons, key=self.supports, reverse=True):
            if with_amounts:
                text = f"{reason.amount:+.2f} {reason.text}"
            elif self.supports(reason):
                text = reason.text
            else:
                text = f"against that, a part {reason.text}"
            branches.append(Branch(text, [Branch(line) for line in reason.evidence]))
        return branches

    def supports(self, reason: Reason) -> bool:
        """Tell whether a reason pulls the way that the value leans."""
        return reason.amount * self.value.raw_score > 0


def _ratings_reasons(value: Value, dimension: Dimension) -> list[Reason]:
    """Say so if the shipped ratings gave much. They tie a sense to a pole, and not to one seed."""
    amount = dict(value.split.sources).get(RATINGS, 0) if value.split else 0
    if amount * value.raw_score <= _MUCH_OF_SCORE * value.raw_score**2:
        return []
    seeds = f"the {dimension.pole(amount)} seeds"
    text = f"has the tone of {seeds}, by the shipped ratings of its meaning"
    return [Reason(text, seeds, "Ratings", amount, ())]


@dataclass(frozen=True)
class _Layout:
    """Writes parts as lines."""

    number_format: str
    unfold: bool
    nearest: set[str]
    """The givers that the reasons name. They come first in their group."""

    def branches(self, parts: Sequence[Part]) -> list[Branch]:
        """Give a line for each part. Unless they are unfolded, a group's parts are in its line."""
        if self.unfold:
            return [Branch(self._line(part), self.branches(part.parts)) for part in parts]
        return [Branch(self._line(part) + self._summary(part)) for part in _visible(parts)]

    def sources(self, sources: Sequence[Part]) -> Branch:
        """Give the same total by source."""
        if self.unfold:
            return Branch("by source", self.branches(sources))
        named = [self._item(part.label, part.amount) for part in _visible(sources)]
        return Branch(f"by source: {', '.join(named) or 'next to nothing from any'}")

    def _line(self, part: Part) -> str:
        return f"{part.amount:{self.number_format}} from {part.label}"

    def _item(self, label: str, amount: float) -> str:
        return f"{label} {amount:{self.number_format}}"

    def _summary(self, group: Part) -> str:
        """Name the parts of a group that stand out, and say what is folded."""
        single = [part for part in group.parts if not part.kind.startswith("small-")]
        if len(group.parts) <= _NAMED_IN_GROUP:
            named = single
        else:
            mean = fsum(abs(part.amount) for part in single) / max(len(single), 1)
            least = max(_STANDING_OUT * mean, _LEAST_STANDING_OUT)
            nearest = [part for part in single if part.label in self.nearest]
            large = [part for part in single if abs(part.amount) >= least and part not in nearest]
            named = [*nearest, *large][:_NAMED_IN_GROUP]
        listed = [self._item(part.label, part.amount) for part in named]
        count = f"{len(single) - len(named)} " if len(single) == len(group.parts) else ""
        if not named:
            return f": {count}small shares" if group.parts else ""
        if len(named) < len(group.parts):
            rest = group.amount - fsum(part.amount for part in named)
            listed.append(self._item(f"{count}more" if count else "the rest", rest))
        return f": {', '.join(listed)}"


def _visible(parts: Sequence[Part]) -> list[Part]:
    return [part for part in parts if abs(part.amount) >= FAINTEST]
