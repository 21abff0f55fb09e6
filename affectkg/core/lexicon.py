"""A lexicon as plain data: entries, their senses, and the values on both."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from math import fsum

from affectkg.core.model import Model
from affectkg.core.provenance import Concept, Edge, Run, Share
from affectkg.core.reviews import Decision
from affectkg.core.splits import DECIMALS as DECIMALS
from affectkg.core.splits import Split


class Origin(StrEnum):
    """Where a value came from. The values are classes of the ontology."""

    SEED = "SeedValue"
    EXPANDED = "ExpandedValue"
    SENSES = "WordValue"
    IMPORTED = "ImportedValue"
    PROPAGATED = "PropagatedValue"
    REVIEWED = "ReviewedValue"

    @property
    def label(self) -> str:
        """Its name in tables. A word's value has the origin of its senses'."""
        return "expanded" if self is Origin.SENSES else self.name.lower()


@dataclass(frozen=True, slots=True)
class Value:
    """A score on one dimension.

    Each side of its `split`, its remainder and its baseline add up to `raw_score`, and its
    `shares` are the main parts of that split, with their routes. If it has no split, its shares
    take the place of one.

    A word's value (origin `SENSES`) lists no seed shares: its shares are its senses'
    scores times their weights.
    """

    origin: Origin
    score: float
    confidence: float
    raw_score: float
    shares: tuple[Share, ...] = ()
    remainder: float = 0.0
    baseline: float = 0.0
    original: str | None = None
    """An imported value as its file had it."""
    on_concept: bool = False
    """Whether it is one value for all senses of a synset."""
    review: int = 0
    """The number of the decision that made it, if its run did not."""
    before: "Value | None" = None
    """What the run made, if a decision replaced that."""
    relevance: float | None = None
    """On a topical dimension, from 0 to 1. It is a factor of the raw score and of its shares."""
    split: Split | None = None
    """The whole raw score, over all givers and over the sources."""
    relevance_split: Split | None = None
    """The same for its relevance."""


@dataclass(frozen=True, slots=True)
class Sense:
    """One meaning of a term. A dimension on which it is neutral has no value."""

    concept: Concept
    weight: float
    """The part of the term's use that is in this sense; an entry's weights add up to 1."""
    values: dict[str, Value] = field(default_factory=dict)
    attestations: tuple[str, ...] = ()
    """Sentences of the domain corpus that seem to use the term in this sense."""

    def share(self, dimension: str) -> float:
        """Work out what this sense adds to its word's value."""
        return round(self.weight * self.values[dimension].score, DECIMALS)


def mean_of_senses(senses: Iterable[Sense], dimension: str) -> Value:
    """Work out a word's value: the mean of its senses' scores, weighted by their use."""
    rated = [sense for sense in senses if dimension in sense.values]
    score = round(sum(sense.weight * sense.values[dimension].score for sense in rated), DECIMALS)
    confidence = max(sense.values[dimension].confidence for sense in rated)
    return Value(Origin.SENSES, score, confidence, raw_score=score)


def sum_of_shares(senses: Iterable[Sense], dimension: str) -> float:
    """Add up the senses' shares as they are stored. They differ from the mean by rounding."""
    return fsum(sense.share(dimension) for sense in senses if dimension in sense.values)


@dataclass(frozen=True, slots=True)
class Entry:
    """A word or phrase, with its senses in all parts of speech."""

    term: str
    senses: tuple[Sense, ...]
    values: dict[str, Value]
    other_forms: tuple[str, ...] = ()
    conceptnet: str | None = None
    """The term's name by ConceptNet's rule."""
    in_conceptnet: bool = False
    """Whether ConceptNet was seen to have that name."""

    @property
    def word_values(self) -> dict[str, Value]:
        """Its values, with the mean of its senses on any dimension where none is stored."""
        dimensions = dict.fromkeys(name for sense in self.senses for name in sense.values)
        means = {name: mean_of_senses(self.senses, name) for name in dimensions}
        return means | self.values

    @property
    def edges(self) -> list[Edge]:
        """The edges that carried its run's values, each listed once."""
        values = (value for sense in self.senses for value in sense.values.values())
        shares = (share for value in values for share in (value.before or value).shares)
        return list(dict.fromkeys(edge for share in shares for edge in share.path))


@dataclass(frozen=True, slots=True)
class Lexicon:
    """The result of a run."""

    model: Model
    run: Run
    entries: tuple[Entry, ...]
    language: str = "en"
    decisions: tuple[Decision, ...] = ()
