"""A whole value, split over all that gave to it and over the sources that carried it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import compress
from typing import Any, Generic, TypeVar

from affectkg.core.model import Seed

DECIMALS = 6
"""Numbers are stored to this many decimal places."""
EMBEDDINGS = "embeddings"
"""The source that is the word vectors and the encoder together."""
WORDNET = "wordnet"
RATINGS = "sense-ratings"
EXAMPLES = "examples"
REVIEWS = "reviews"
FLOOR = "floor"
_ROUNDS_TO_ZERO = 0.5 * 10**-DECIMALS
_Part = TypeVar("_Part")


class GiverKind(StrEnum):
    """What a giver is. The values are parts of IRIs."""

    SEED = "seed"
    """A seed, a topic word or a reviewed word."""
    EXAMPLE = "example"
    CORPUS = "corpus"
    SMALL_SEEDS = "small-seeds"
    """The seeds of one pole whose shares of a value are too small to list, together."""
    SMALL_EXAMPLES = "small-examples"
    SMALL_REVIEWS = "small-reviews"
    GENERAL = "general-words"
    """General praise and blame, which count against a topic."""
    FLOOR = "floor"
    """The little relevance that every sense has."""


@dataclass(frozen=True, slots=True)
class Giver:
    """A seed, an example, the corpus, or a group of small ones."""

    kind: GiverKind
    seed: Seed | None = None
    example: int = 0
    """The number of an example."""
    dimension: str = ""
    """For `SMALL_SEEDS`, the dimension of their pole."""
    sign: int = 0
    """For `SMALL_SEEDS`, 1 or -1 for their pole, or 0 for topic words and neutral seeds."""


class Amounts(Generic[_Part]):
    """An amount for each of some parts. Iterating gives the pairs whose amount is not 0.

    It keeps what it is given, so that it is cheap to make: `parts` may be one tuple for all
    values, and `amounts` a row of a NumPy array, or a slice of a sparse one.
    """

    __slots__ = ("_amounts", "_parts")

    def __init__(self, parts: Iterable[_Part], amounts: Iterable[float]) -> None:
        self._parts = parts
        self._amounts = amounts

    @classmethod
    def of(cls, amounts: Mapping[_Part, float]) -> "Amounts[_Part]":
        """Make one from a mapping."""
        return cls(tuple(amounts), tuple(amounts.values()))

    def __iter__(self) -> Iterator[tuple[_Part, float]]:
        """Give each part with its amount, rounded as it is stored."""
        parts, amounts = self.unrounded()
        return zip(parts, (round(amount, DECIMALS) for amount in amounts), strict=True)

    def unrounded(self) -> tuple[list[_Part], list[float]]:
        """List the same parts, and their amounts as they were given."""
        parts, amounts = _as_list(self._parts), _as_list(self._amounts)
        if amounts and min(map(abs, amounts)) <= _ROUNDS_TO_ZERO:
            counts = [abs(amount) > _ROUNDS_TO_ZERO for amount in amounts]
            return list(compress(parts, counts)), list(compress(amounts, counts))
        return parts, amounts

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Amounts) and dict(self) == dict(other)

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __repr__(self) -> str:
        return f"Amounts.of({dict(self)})"


def _as_list(items: Any) -> list[Any]:
    """NumPy's own numbers are many times slower than Python's to compare and to spell."""
    return list(items.tolist() if hasattr(items, "tolist") else items)


@dataclass(frozen=True, slots=True)
class Split:
    """One number, divided in two ways."""

    givers: Amounts[Giver]
    sources: Amounts[str]
    """By the name of a resource of the run, or by another plain word, such as `reviews`."""
