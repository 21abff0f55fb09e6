"""What a scorer gives for one text."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Match:
    """A word or phrase that counted."""

    start: int
    end: int
    phrase: str
    source: str
    """`given` (a seed or an import), `lexicon`, `reasoned`, or `context` (no entry)."""
    entry: str | None
    synset: str | None
    sense: str | None
    """The IRI of the sense, if the lexicon stores the entry."""
    negated: bool
    modifier: float
    clause_weight: float
    quoted: bool
    base: dict[str, float]
    """The lexicon's scores for it, before its context acts on them."""
    amounts: dict[str, float]
    """What it adds to the text's scores."""
    relevance: dict[str, float] = field(default_factory=dict)
    """On each topical dimension, from 0 to 1: how far it is said of that topic."""

    @property
    def leading(self) -> tuple[str, float]:
        """The dimension that it adds most to, and how much."""
        name = max(self.amounts, key=lambda name: (abs(self.amounts[name]), abs(self.base[name])))
        return name, self.amounts[name]


@dataclass(frozen=True)
class Score:
    """One text's scores. The amounts of `matches` add up to them."""

    text: str
    values: Mapping[str, float | None]
    """All None if the text is in another language."""
    matches: list[Match]
    dominant: str | None
    level: str | None = None
    compound: str | None = None
    polarity: float | None = None
    other_language: str | None = None
    """The likely language of a text that was given as English and is not."""
    relevance: Mapping[str, float | None] = field(default_factory=dict)
    """On each topical dimension, from 0 to 1: how far the text is about that topic."""
