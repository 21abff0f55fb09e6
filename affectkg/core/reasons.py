"""How a main share reads: what ties a sense to the seed, example or review that gave it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from affectkg.core.examples import Example
from affectkg.core.model import Dimension, Seed
from affectkg.core.parts import SOURCE_NAMES
from affectkg.core.provenance import Channel, Concept, Edge, Share
from affectkg.core.relations import RELATIONS

_MOST_WORDS_OF_CONCEPT = 3
_MOST_CHARACTERS_OF_EXAMPLE = 300


@dataclass(frozen=True)
class Reason:
    """A main share in words. Its amount is a part of all that its giver added."""

    text: str
    giver: str
    channel: str
    amount: float
    evidence: tuple[str, ...]
    """The edges that carried it, or the text of the example that gave it."""


def reason_for(
    share: Share,
    concept: Concept,
    dimension: Dimension,
    *,
    seed_weights: Mapping[Seed, float],
    examples: Mapping[int, Example],
) -> Reason:
    """Put one of a sense's shares into words."""
    giver = share.giver
    evidence = tuple(_steps(concept, share))
    if share.example:
        example = examples[share.example]
        label = _label_of(example, dimension)
        text = f"was learned from {giver}, {label}"
        giver += f" ({label})"
        if example.text:
            evidence += (f'"{_opening_of(example.text)}"',)
    elif share.seed is None:
        text = "comes from the way that the corpus uses it"
    elif share.channel is Channel.GIVEN:
        text = f'is given by the seed "{giver}"'
    elif share.channel is Channel.CORRECTION:
        text = _correction_by(share.seed)
    else:
        text = _tie_to_seed(share, share.seed, dimension, seed_weights[share.seed])
    return Reason(text, giver, str(share.channel), share.amount, evidence)


def pole_of(dimension: Dimension, score: float) -> str:
    """Name the pole that a score leans to, or call it neutral."""
    return dimension.pole(score) if score else "neutral"


def edge_reading(edge: Edge, *, forwards: bool) -> str:
    """Read an edge from its start, or from its end."""
    relation = RELATIONS[edge.relation]
    if forwards:
        return f"{_quoted(edge.start)} {relation.forwards} {_quoted(edge.end)}"
    return f"{_quoted(edge.end)} {relation.backwards or relation.forwards} {_quoted(edge.start)}"


def route_of(share: Share, concept: Concept) -> Iterator[tuple[Edge, str]]:
    """Give a share's edges with their readings, from the rated concept towards the seed."""
    for edge in share.path:
        forwards = edge.start == concept
        yield edge, edge_reading(edge, forwards=forwards)
        concept = edge.end if forwards else edge.start


def _tie_to_seed(share: Share, giver: Seed, dimension: Dimension, weight: float) -> str:
    seed = f'the {giver.kind} "{giver.label}"'
    if not giver.about:
        seed += f" ({pole_of(dimension, giver.value)})"
    # A share has the sign of its seed's weight if they are alike, and each antonym turns it.
    turns = sum(RELATIONS[edge.relation].weight < 0 for edge in share.path)
    like = "like" if share.amount * weight * (-1) ** turns > 0 else "unlike"
    match share.channel:
        case Channel.SIMILARITY:
            return f"is {like} {seed} by embedding similarity"
        case Channel.NEIGHBOUR_SIMILARITY:
            return f"has a neighbour in the graph that is {like} {seed}"
        case Channel.CORPUS:
            return f"occurs in the corpus among words that are {like} {seed}"
        case Channel.PROXIMITY:
            return f"comes from {seed} through its nearest rated senses, by embedding similarity"
    return f"is linked to {seed}" if share.path else f"is a synonym of {seed} in WordNet"


def _correction_by(seed: Seed) -> str:
    word = f'"{seed.label}"'
    deed = f"set {word} to {seed.value:+.2f}" if seed.value else f"made {word} neutral"
    return f"follows review {seed.review}, which {deed}"


def _label_of(example: Example, dimension: Dimension) -> str:
    score = example.scores.get(dimension.name)
    if score is None:
        return f"not labelled on {dimension.name}"
    return f"labelled {pole_of(dimension, score) if example.is_class else f'{score:+.2f}'}"


def _opening_of(text: str) -> str:
    """Give the start of a text, on one line."""
    line = " ".join(text.split())
    if len(line) <= _MOST_CHARACTERS_OF_EXAMPLE:
        return line
    return f"{line[:_MOST_CHARACTERS_OF_EXAMPLE]}..."


def _steps(concept: Concept, share: Share) -> Iterator[str]:
    for edge, reading in route_of(share, concept):
        source = " ".join(filter(None, [SOURCE_NAMES[edge.resource], edge.id]))
        yield f"{reading} ({source})"


def _quoted(concept: Concept) -> str:
    words = concept.label.split(", ")[:_MOST_WORDS_OF_CONCEPT]
    return f'"{", ".join(words)}"'
