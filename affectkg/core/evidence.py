"""An entry with all that its values cite, and the phrases that every layout of it shares."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from math import fsum

from affectkg._support.spelling import counted
from affectkg.core.accounts import Account
from affectkg.core.examples import Example
from affectkg.core.lexicon import DECIMALS, Entry, Origin, Sense, Value
from affectkg.core.model import Dimension, Model, Seed
from affectkg.core.parts import Part
from affectkg.core.provenance import Concept, Edge
from affectkg.core.reasons import Reason, edge_reading, pole_of, reason_for
from affectkg.core.reviews import Decision
from affectkg.core.terms import PARTS_OF_SPEECH, Key


class Basis(StrEnum):
    """What the values of an explanation were taken from."""

    STORED = "stored"
    REPLAYED = "replayed"
    """The lexicon's run, computed again."""
    ESTIMATED = "estimated"
    """A run whose seeds are the strongest words of an imported lexicon."""
    PREDICTED = "predicted"
    """What a propagation learned."""


_BASIS_TEXTS = {
    Basis.STORED: "is stored in {}",
    Basis.REPLAYED: "is not stored in {}, and was rated now by repeating its run",
    Basis.ESTIMATED: "is not in {}, and was estimated now, with its strongest words as seeds",
    Basis.PREDICTED: "is not stored in {}, and was predicted now from its labels",
}


@dataclass(frozen=True, repr=False)
class EntryEvidence:
    """What is known of one entry. `Explanation` lays it out as text, a table or a picture."""

    lexicon: str
    """The version, as `name@number`."""
    asked: str
    """The term that was asked about, which may be a form or a paraphrase of the entry's."""
    entry: Entry
    """The term, with its `senses` and their `values`, each with a `score` and `shares`."""
    model: Model
    seed_weights: dict[Seed, float]
    source: str | None = None
    """The title of the file that values were imported from."""
    labels: dict[Key, str] = field(default_factory=dict)
    """What the labels near its synsets say."""
    reviews: dict[int, Decision] = field(default_factory=dict)
    """The decisions behind its values, by number."""
    examples: dict[int, Example] = field(default_factory=dict)
    """The labelled texts that gave it shares, by number. A text that is withheld is empty."""
    read_as: dict[Seed, tuple[str, list[Concept]]] = field(default_factory=dict)
    """For a seed that was read as another word, that word and the meanings that were taken."""
    basis: Basis = Basis.STORED
    """Whether the values are stored, replayed, estimated or predicted."""
    notes: tuple[str, ...] = ()
    """What else a reader needs to know, such as how the term counts in a text."""
    sense_terms: tuple[str, ...] = ()
    """If the entry stands for a synset, the word of each of its senses."""
    option_notes: tuple[str, ...] = ()
    """Notes on what the command's options would show. Pages have links for that."""
    blocks: tuple[Decision, ...] = ()
    """The reviews in force that block an edge of the lexicon."""

    @property
    def heading(self) -> str:
        """Says what is explained, and what its values were taken from."""
        term = self.entry.term
        subject = f"The synset {term}" if self.sense_terms else f'"{term}"'
        return f"{subject} {_BASIS_TEXTS[self.basis].format(self.lexicon)}"

    @property
    def edges(self) -> dict[Edge, str]:
        """The edges that carried its values, each with how it reads."""
        return {edge: edge_reading(edge, forwards=True) for edge in self.entry.edges}

    def block_of(self, edge: Edge) -> Decision | None:
        """Find the review that blocks an edge. The edge counts until the lexicon is grown again."""
        for block in self.blocks:
            for one, other in ((edge.start, edge.end), (edge.end, edge.start)):
                if one.is_called(block.synset) and other.is_called(block.other):
                    return block
        return None

    def account(self, sense: Sense, dimension: Dimension) -> Account:
        """Give the reasons for a sense's value, and its parts."""
        value = sense.values[dimension.name]
        reasons = self.reasons(sense.concept, dimension, value)
        return Account.of(value, dimension, self.model, reasons)

    def origin(self, value: Value, *, with_ids: bool = True) -> str:
        """Say where a word's value came from, with or without the ids of synsets."""
        if value.review:
            review = self.reviews[value.review]
            text = str(review if with_ids else replace(review, synset=""))
            if value.origin is Origin.SENSES:
                text = f"the mean of its senses after {text}"
            return f"{text} (it was {value.before.score:+.2f})" if value.before else text
        if value.origin is Origin.IMPORTED:
            return f'stated as {value.original} in "{self.source}"'
        if value.origin is Origin.PROPAGATED:
            return "predicted for its synset" if value.on_concept else "predicted from the labels"
        if value.origin is not Origin.SEED:
            return "the mean of its words" if self.sense_terms else "the mean of its senses, by use"
        text = "a seed that names the topic" if only_names_topic(value) else "a seed"
        for share in value.shares:
            if share.seed and share.seed in self.read_as:
                term, concepts = self.read_as[share.seed]
                readings = (_reading_as(term, one, with_id=with_ids) for one in concepts)
                text += f", read as {', and as '.join(readings)}"
        return text

    def meaning(self, dimension: Dimension, value: Value) -> str:
        """Name a value's level or pole, its relevance, and its confidence unless it was given."""
        notes = []
        pole = pole_of(dimension, value.score)
        if level := dimension.level(value.score):
            notes.append(level.name)
        elif pole != dimension.name and not only_names_topic(value):
            notes.append(pole)
        if value.relevance is not None:
            notes.append(f"relevance {value.relevance:.0%}")
        is_given = value.origin in (Origin.SEED, Origin.IMPORTED, Origin.REVIEWED)
        if not is_given and (value.confidence or value.origin is not Origin.PROPAGATED):
            notes.append(f"confidence {value.confidence:.0%}")
        return ", ".join(notes)

    def named_senses(self) -> list[tuple[str, Sense]]:
        """Pair each sense with its word, which is empty unless the entry is a synset."""
        terms = self.sense_terms or [""] * len(self.entry.senses)
        return list(zip(terms, self.entry.senses, strict=True))

    def sense_parts(self, dimension: Dimension, value: Value) -> list[Part]:
        """Split a word's score over its senses, if it is their mean."""
        if value.origin is not Origin.SENSES:
            return []
        parts = [
            Part("sense", term or sense.concept.id, sense.share(dimension.name))
            for term, sense in self.named_senses()
            if dimension.name in sense.values
        ]
        rest = round(value.score - fsum(part.amount for part in parts), DECIMALS)
        if not rest:
            return parts
        if self.basis is Basis.STORED and abs(rest) > len(parts) * 10**-DECIMALS:
            return [*parts, Part("unstored-senses", "senses that are too weak to be stored", rest)]
        return [*parts, Part("rounding", "rounding", rest)]

    def in_order(self, values: dict[str, Value]) -> list[tuple[Dimension, Value]]:
        """Pair some values with their dimensions, in the model's order."""
        return [
            (dimension, values[dimension.name])
            for dimension in self.model.dimensions
            if dimension.name in values
        ]

    def is_word(self, sense: Sense) -> bool:
        """Tell whether a sense only repeats its word, as in a list that says nothing of senses."""
        values = self.entry.values
        are_given = all(
            value.origin in (Origin.IMPORTED, Origin.REVIEWED) for value in values.values()
        )
        return are_given and not sense.concept.pos and sense.values == values

    def reasons(self, concept: Concept, dimension: Dimension, value: Value) -> list[Reason]:
        """Put the main shares of a concept's value into words."""
        return [
            reason_for(
                share, concept, dimension, seed_weights=self.seed_weights, examples=self.examples
            )
            for share in value.shares
        ]


def influence(sense: Sense) -> float:
    """Tell the most that a sense adds to its word, on any dimension."""
    return sense.weight * max((abs(value.score) for value in sense.values.values()), default=0)


def _reading_as(term: str, concept: Concept, *, with_id: bool) -> str:
    word = f'the {PARTS_OF_SPEECH[concept.pos] if concept.pos else "term"} "{term}"'
    if not concept.definition:
        return word
    return f"{word}: {concept.definition}" + (f" [{concept.id}]" if with_id else "")


def only_names_topic(value: Value) -> bool:
    """Tell the 0 of an `about` word from that of a neutral one."""
    return value.origin is Origin.SEED and all(one.seed and one.seed.about for one in value.shares)


def place_among_labels(concept: Concept) -> str:
    """Say how far a propagation's synset is from the nearest label."""
    if not concept.distance:
        return "is labelled, or a sense of a labelled word"
    if concept.distance < 0:
        return "has no path to a label"
    return f"is {counted(concept.distance, 'edge')} from a label"
