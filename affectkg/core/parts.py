"""The parts of a value, named for a reader and grouped so that each level adds up."""

from collections import defaultdict
from collections.abc import Iterable
from math import fsum
from typing import Any, NamedTuple

from affectkg.core.lexicon import Value
from affectkg.core.model import Model, Seed
from affectkg.core.provenance import CORPUS
from affectkg.core.splits import (
    DECIMALS,
    EMBEDDINGS,
    EXAMPLES,
    FLOOR,
    RATINGS,
    REVIEWS,
    Giver,
    GiverKind,
)

SOURCE_NAMES = {
    "wordnet": "WordNet",
    "conceptnet": "ConceptNet",
    "wikidata": "Wikidata",
    EMBEDDINGS: "embeddings",
    RATINGS: "the shipped sense ratings",
    CORPUS: "the corpus",
    EXAMPLES: "the examples",
    REVIEWS: "reviews",
    FLOOR: "what every word has",
}
_GIVER_NAMES = {
    GiverKind.CORPUS: "the way that the corpus uses it",
    GiverKind.SMALL_SEEDS: "the smaller ones together",
    GiverKind.SMALL_EXAMPLES: "the smaller ones together",
    GiverKind.SMALL_REVIEWS: "the smaller ones together",
    GiverKind.GENERAL: "general praise and blame, which is no topic",
    GiverKind.FLOOR: SOURCE_NAMES[FLOOR],
}
_FULL_NAMES = {
    GiverKind.CORPUS: "the corpus",
    GiverKind.SMALL_EXAMPLES: "the smaller examples",
    GiverKind.SMALL_REVIEWS: "the smaller reviews",
}
_SIGNS = {"positive": 1, "negative": -1}
_ROUNDING = 0.001  # a smaller remainder is the error of arithmetic


class Part(NamedTuple):
    """A named amount. If it has `parts`, they add up to it."""

    kind: str
    """`pole`, `other-dimensions`, `examples` or `reviews` for a group; else a `GiverKind`,
    `source`, `sense`, `unstored-senses`, `rounding`, `unnamed` or `baseline`."""
    label: str
    amount: float
    parts: tuple["Part", ...] = ()

    def as_dict(self) -> dict[str, Any]:
        """Give it as JSON would have it."""
        return self._asdict() | {"parts": [part.as_dict() for part in self.parts]}


def by_giver(
    amounts: Iterable[tuple[Giver, float]], dimension: str, model: Model, *, says_unlike: bool
) -> list[Part]:
    """Group amounts by pole, by examples and by reviews. Other dimensions' poles come last.

    With `says_unlike`, the label of a pole says so if its seeds push away from it.
    """
    poles: dict[tuple[str, str], list[Part]] = defaultdict(list)
    examples, reviews, ungrouped = [], [], []
    for giver, amount in amounts:
        seed = giver.seed
        if seed and not seed.review:  # nearly all are, so they take the shortest way
            part = Part("seed", seed.label, amount)
            poles[seed.dimension, _side(seed.value, is_about=seed.about)].append(part)
            continue
        part = Part(giver.kind.value, _name_in_group(giver), amount)
        if giver.kind in (GiverKind.EXAMPLE, GiverKind.SMALL_EXAMPLES):
            examples.append(part)
        elif seed or giver.kind is GiverKind.SMALL_REVIEWS:
            reviews.append(part)
        elif giver.kind is GiverKind.SMALL_SEEDS:
            poles[giver.dimension, _side_of_group(giver, model)].append(part)
        else:
            ungrouped.append(part)

    own: list[Part] = []
    others: list[Part] = []
    for (name, side), parts in poles.items():
        pole = _group("pole", _pole_name(model, name, side), parts)
        if name == dimension and pole.amount * _SIGNS.get(side, 0) < 0 and says_unlike:
            pole = pole._replace(label=f"being unlike {pole.label}")
        (own if name == dimension else others).append(pole)
    groups = [_group(EXAMPLES, "the examples", examples), _group(REVIEWS, "reviews", reviews)]
    contrast = _group("other-dimensions", "other dimensions' seeds, which are neutral here", others)
    parts = [*largest_first([*own, *groups, *ungrouped]), contrast]
    return [part for part in parts if part.amount or part.parts]


def by_source(amounts: Iterable[tuple[str, float]]) -> list[Part]:
    """Name the amounts of sources."""
    return largest_first(
        Part("source", SOURCE_NAMES.get(name, name), amount) for name, amount in amounts
    )


def with_rest(parts: list[Part], total: float) -> list[Part]:
    """Add whatever some parts leave of a total."""
    rest = round(total - fsum(part.amount for part in parts), DECIMALS)
    if abs(rest) >= _ROUNDING:
        return [*parts, Part("unnamed", "all the smaller shares together, which are unnamed", rest)]
    return [*parts, Part("rounding", "rounding", rest)] if rest else parts


def giver_amounts(value: Value) -> Iterable[tuple[Giver, float]]:
    """Give what each giver added to a raw score: all of them, or else those of its shares."""
    if value.split:
        return value.split.givers
    amounts: dict[Giver, float] = defaultdict(float)
    for share in value.shares:
        amounts[giver_of(share.seed, share.example)] += share.amount
    return amounts.items()


def giver_of(seed: Seed | None, example: int) -> Giver:
    """Make the giver of a share."""
    if seed:
        return Giver(GiverKind.SEED, seed)
    return Giver(GiverKind.EXAMPLE, example=example) if example else Giver(GiverKind.CORPUS)


def full_name(giver: Giver, model: Model) -> str:
    """Name a giver so that it can stand alone."""
    if giver.seed:
        return giver.seed.label
    if giver.kind is GiverKind.SMALL_SEEDS:
        pole = _pole_name(model, giver.dimension, _side_of_group(giver, model))
        return f"the smaller of {pole}"
    return _FULL_NAMES.get(giver.kind) or _name_in_group(giver)


def largest_first(parts: Iterable[Part]) -> list[Part]:
    """Sort parts by size, in the same order however they were stored."""
    return sorted(parts, key=lambda part: (-abs(part.amount), part.label))


def _group(kind: str, label: str, parts: list[Part]) -> Part:
    amount = round(fsum(part.amount for part in parts), DECIMALS)
    return Part(kind, label, amount, tuple(largest_first(parts)))


def _name_in_group(giver: Giver) -> str:
    if seed := giver.seed:
        return f"{seed.label} (review {seed.review})" if seed.review else seed.label
    return f"example {giver.example}" if giver.example else _GIVER_NAMES[giver.kind]


def _side_of_group(giver: Giver, model: Model) -> str:
    return _side(giver.sign, is_about=model.dimension(giver.dimension).is_topical)


def _side(value: float, *, is_about: bool) -> str:
    if value:
        return "positive" if value > 0 else "negative"
    return "about" if is_about else "neutral"


def _pole_name(model: Model, name: str, side: str) -> str:
    if side == "about":
        return f"the topic words of {name}"
    if side == "neutral":
        return f"the neutral seeds of {name}"
    return f"the {model.pole_label(model.dimension(name), _SIGNS[side])} seeds"
