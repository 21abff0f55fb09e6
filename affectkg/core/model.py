"""Affective models: dimensions, their levels, and the seeds that define them."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Level:
    """A named band of a dimension, such as joy or ecstasy."""

    name: str
    lower: float
    upper: float

    def holds(self, score: Any) -> Any:
        """Tell whether a score, or each of an array, is in the band.

        A score on a boundary belongs to the band nearer to zero.
        """
        if self.lower >= 0:
            return (self.lower < score) & (score <= self.upper)
        return (self.lower <= score) & (score < self.upper)


@dataclass(frozen=True, slots=True)
class Dimension:
    """One axis: bipolar (-1..1) if it has a negative pole, else one-sided (0..1)."""

    name: str
    positive_pole: str
    negative_pole: str | None = None
    levels: tuple[Level, ...] = ()
    is_polarity: bool = False
    """Whether values are opinions (MARL) rather than emotions or traits (Onyx)."""
    is_topical: bool = False
    """Whether it is about something, such as service, so that a value needs relevance to that."""

    @property
    def bipolar(self) -> bool:
        """Whether values run from -1 rather than from 0."""
        return self.negative_pole is not None

    @property
    def relevance_column(self) -> str:
        """The name of the column that says how far a word or text is about its topic."""
        return f"{self.name}_relevance"

    def pole(self, score: float) -> str:
        """Name the pole that a score leans towards."""
        return self.negative_pole if score < 0 and self.negative_pole else self.positive_pole

    def level(self, score: float) -> Level | None:
        """Find the level of a score. A score on a boundary takes the milder one."""
        return next((level for level in self.levels if level.holds(score)), None)


@dataclass(frozen=True, slots=True)
class Seed:
    """A given value for a term, a synset or both (one sense). Empty text means not given."""

    term: str
    dimension: str
    value: float
    pos: str = ""
    synset: str = ""
    place: str = field(default="", compare=False)
    """File and line, for messages. It is never stored."""
    review: int = 0
    """The number of the review that it was made from, or 0 for a seed that the user gave."""
    about: bool = False
    """Whether it only names the dimension's topic. Its value is then 0."""
    sign_only: bool = False
    """Whether it only tells the poles apart, and is no part of the topic.

    It is general praise or blame, which the run added to a pole that had no seed.
    """
    accepted: bool = False
    """Whether its review only accepted the value that the lexicon had."""

    @property
    def label(self) -> str:
        """The seed as a person would name it."""
        return self.term or self.synset

    @property
    def kind(self) -> str:
        """What to call it in a sentence."""
        if self.review:
            return "reviewed word"
        if self.about:
            return "topic word"
        return "general seed" if self.sign_only else "seed"

    def sort_key(self) -> tuple[str, ...]:
        """Order seeds the same way whatever order they were given in."""
        parts = self.dimension, self.term, self.pos, self.synset
        if self.about:
            return (*parts, "about")
        if self.sign_only:
            return (*parts, "general")
        return (*parts, f"review {self.review}") if self.review else parts


@dataclass(frozen=True, slots=True)
class Model:
    """A set of dimensions."""

    dimensions: tuple[Dimension, ...]
    built_in: str | None = None
    """The name of the model in `ontology/models` that defines these dimensions, if any."""

    @property
    def topical_dimensions(self) -> list[Dimension]:
        """The dimensions that have a relevance."""
        return [dimension for dimension in self.dimensions if dimension.is_topical]

    @property
    def pole_labels(self) -> list[str]:
        """The `pole_label` of every pole, each positive one before its negative one."""
        return [
            self.pole_label(dimension, sign)
            for dimension in self.dimensions
            for sign in ((1, -1) if dimension.bipolar else (1,))
        ]

    def dimension(self, name: str) -> Dimension:
        """Get a dimension by its name."""
        return next(dimension for dimension in self.dimensions if dimension.name == name)

    def pole_label(self, dimension: Dimension, score: float) -> str:
        """Name a pole so that it can stand alone: "good service", if others have "good" too."""
        pole = dimension.pole(score)
        others = (other for other in self.dimensions if other.name != dimension.name)
        is_shared = any(pole in (other.positive_pole, other.negative_pole) for other in others)
        return f"{pole} {dimension.name}" if is_shared else pole


@dataclass(frozen=True, slots=True)
class Wheel:
    """What a model of emotions says about their mixtures."""

    compounds: dict[frozenset[str | None], str]
    """By the names of two poles."""
    polarities: dict[str, float]
    """Whether each dimension's positive pole is pleasant (1), unpleasant (-1) or neither."""
