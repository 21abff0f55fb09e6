"""Why an entry has its values, in words that need no knowledge of RDF."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from affectkg.core.examples import Example
from affectkg.core.lexicon import Entry, Origin, Sense, Value
from affectkg.core.model import Dimension, Model, Seed
from affectkg.core.provenance import Channel, Concept, Edge, Share
from affectkg.core.relations import RELATIONS
from affectkg.core.reviews import Decision
from affectkg.core.table import Table
from affectkg.core.terms import PARTS_OF_SPEECH, Key

_RESOURCE_NAMES = {"wordnet": "WordNet", "conceptnet": "ConceptNet", "wikidata": "Wikidata"}
_MOST_WORDS_OF_CONCEPT = 3
_MOST_CHARACTERS_OF_EXAMPLE = 300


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


class _Part(NamedTuple):
    """A part of a raw score, as the last columns of `Explanation.table`."""

    seed: str | None
    channel: str
    share: float
    path: str = ""


@dataclass(frozen=True)
class Explanation:
    """An entry with all of its evidence. `str()` gives it as a tree."""

    lexicon: str
    asked: str
    """The term that was asked about, which may be a form of the entry's."""
    entry: Entry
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

    def __str__(self) -> str:
        return "\n".join(indent + text for indent, _, text in self.tree().lines())

    @property
    def edges(self) -> dict[Edge, str]:
        """The edges that carried its values, each with how it reads."""
        return {edge: _edge_reading(edge, forwards=True) for edge in self.entry.edges}

    def tree(self) -> Branch:
        """Lay out the word's values, then each sense with its shares."""
        entry = self.entry
        title = f'"{entry.term}"'
        if self.asked != entry.term:
            title += f', the entry nearest in form to "{self.asked}",'
        values = [
            Branch(f"{self._headline(dimension, value)}: {self.origin(value)}")
            for dimension, value in self._in_order(entry.word_values)
        ]
        senses = [self.sense_branch(sense) for sense in entry.senses if not self._is_word(sense)]
        return Branch(f"{title} in {self.lexicon}", values + senses)

    def table(self) -> Table:
        """List every part of every sense's raw score, one to a row.

        A model that has a topical dimension gets a last column, `relevance`.
        """
        columns = ["term", "synset", "dimension", "score", "confidence", "raw_score"]
        has_topics = bool(self.model.topical_dimensions)
        rows = []
        for sense in self.entry.senses:
            synset = sense.concept.id if sense.concept.is_synset else None
            for dimension, value in self._in_order(sense.values):
                numbers = value.score, value.confidence, value.raw_score
                for part in self._parts(sense.concept, dimension, value):
                    row = (self.entry.term, synset, dimension.name, *numbers, *part)
                    rows.append((*row, value.relevance) if has_topics else row)
        columns += _Part._fields
        return Table([*columns, "relevance"] if has_topics else columns, rows)

    def origin(self, value: Value) -> str:
        """Say where a word's value came from."""
        if value.review:
            text = str(self.reviews[value.review])
            if value.origin is Origin.SENSES:
                text = f"the mean of its senses after {text}"
            return f"{text} (it was {value.before.score:+.2f})" if value.before else text
        if value.origin is Origin.IMPORTED:
            return f'stated as {value.original} in "{self.source}"'
        if value.origin is Origin.PROPAGATED:
            return "predicted for its synset"
        if value.origin is not Origin.SEED:
            return "the mean of its senses, by use"
        text = "a seed that names the topic" if _only_names_topic(value) else "a seed"
        for share in value.shares:
            if share.seed and share.seed in self.read_as:
                term, concepts = self.read_as[share.seed]
                readings = (_reading_as(term, concept) for concept in concepts)
                text += f", read as {', and as '.join(readings)}"
        return text

    def meaning(self, dimension: Dimension, value: Value) -> str:
        """Name a value's level or pole, its relevance, and its confidence unless it was given."""
        notes = []
        pole = _pole_of(dimension, value.score)
        if level := dimension.level(value.score):
            notes.append(level.name)
        elif pole != dimension.name and not _only_names_topic(value):
            notes.append(pole)
        if value.relevance is not None:
            notes.append(f"relevance {value.relevance:.0%}")
        if value.origin not in (Origin.SEED, Origin.IMPORTED, Origin.REVIEWED):
            notes.append(f"confidence {value.confidence:.0%}")
        return ", ".join(notes)

    def sense_branch(self, sense: Sense) -> Branch:
        """Lay out one sense with its shares."""
        branches = [
            self._value_branch(sense.concept, dimension, value)
            for dimension, value in self._in_order(sense.values)
        ]
        if any(value.origin is Origin.PROPAGATED for value in sense.values.values()):
            branches.append(self._labels_branch(sense.concept))
        if not branches:
            branches.append(Branch("no value in this sense"))
        branches += [Branch(f'in the corpus: "{sentence}"') for sentence in sense.attestations]
        return Branch(_sense_title(sense), branches)

    def _in_order(self, values: dict[str, Value]) -> list[tuple[Dimension, Value]]:
        return [
            (dimension, values[dimension.name])
            for dimension in self.model.dimensions
            if dimension.name in values
        ]

    def _is_word(self, sense: Sense) -> bool:
        """Tell whether a sense only repeats its word, as in a list that says nothing of senses."""
        values = self.entry.values
        are_given = all(
            value.origin in (Origin.IMPORTED, Origin.REVIEWED) for value in values.values()
        )
        return are_given and not sense.concept.pos and sense.values == values

    def _headline(self, dimension: Dimension, value: Value) -> str:
        headline = f"{dimension.name} {value.score:+.2f}"
        meaning = self.meaning(dimension, value)
        return f"{headline} ({meaning})" if meaning else headline

    def _parts(self, concept: Concept, dimension: Dimension, value: Value) -> Iterator[_Part]:
        for share in value.shares:
            path = "; ".join(self._evidence(concept, share))
            giver = share.giver
            if share.example:
                giver += f" ({self._label_of_example(share, dimension)})"
            yield _Part(giver, str(share.channel), share.amount, path)
        if value.origin in (Origin.IMPORTED, Origin.PROPAGATED):
            labels = "; ".join(self.labels[key] for key in concept.nearest)
            yield _Part(self.source or "", value.origin.label.title(), value.score, labels)
        if value.origin is Origin.REVIEWED:
            yield _Part(str(self.reviews[value.review]), "Reviewed", value.score)
        if value.remainder:
            yield _Part(None, "Remainder", value.remainder)
        if value.baseline:
            yield _Part(None, "Baseline", value.baseline)

    def _labels_branch(self, concept: Concept) -> Branch:
        if not concept.distance:
            place = "is labelled, or a sense of a labelled word"
        elif concept.distance < 0:
            place = "has no path to a label"
        elif concept.distance == 1:
            place = "is 1 edge from a label"
        else:
            place = f"is {concept.distance} edges from a label"
        labels = [Branch(self.labels[key]) for key in concept.nearest]
        return Branch(f"The synset {place}. The labels most like it:", labels)

    def _value_branch(self, concept: Concept, dimension: Dimension, value: Value) -> Branch:
        headline = self._headline(dimension, value)
        if value.origin is Origin.SEED:
            seeds = " and ".join(f'"{share.giver}"' for share in value.shares)
            if _only_names_topic(value):
                return Branch(f"{headline}: the seed {seeds} names the topic")
            return Branch(f"{headline}: given by the seed {seeds}")
        if value.origin is not Origin.EXPANDED:
            return Branch(f"{headline}: {self.origin(value)}")
        parts = [
            Branch(
                f"{share.amount:+.2f} {self._reason_for(share, dimension)}",
                [Branch(line) for line in self._evidence(concept, share)],
            )
            for share in value.shares
        ]
        parts += [
            Branch(f"{value.remainder:+.2f} all the smaller shares together"),
            Branch(f"{value.baseline:+.2f} baseline, which puts ordinary words at zero"),
            Branch(f"{value.raw_score:+.2f} in all, which is {value.score:+.2f} on the scale"),
        ]
        if value.relevance is not None:
            about = f"is {value.relevance:.0%} about {dimension.name}"
            parts.insert(0, Branch(f"{about}, and the seeds' shares are scaled by that"))
        return Branch(headline, parts)

    def _evidence(self, concept: Concept, share: Share) -> Iterator[str]:
        """Give the edges that carried a share, or the text of the example that gave it."""
        yield from _steps(concept, share)
        if share.example and (text := self.examples[share.example].text):
            yield f'"{_opening_of(text)}"'

    def _label_of_example(self, share: Share, dimension: Dimension) -> str:
        example = self.examples[share.example]
        score = example.scores.get(dimension.name)
        if score is None:
            return f"not labelled on {dimension.name}"
        return f"labelled {_pole_of(dimension, score) if example.is_class else f'{score:+.2f}'}"

    def _reason_for(self, share: Share, dimension: Dimension) -> str:
        if share.example:
            return f"was learned from {share.giver}, {self._label_of_example(share, dimension)}"
        if share.seed is None:
            return "comes from the way that the corpus uses it"
        if share.channel is Channel.CORRECTION:
            return _correction_by(share.seed)
        return self._tie_to_seed(share, share.seed, dimension)

    def _tie_to_seed(self, share: Share, giver: Seed, dimension: Dimension) -> str:
        seed = f'the {giver.kind} "{giver.label}"'
        if not giver.about:
            seed += f" ({_pole_of(dimension, giver.value)})"
        # A share has the sign of its seed's weight if they are alike, and each antonym turns it.
        turns = sum(RELATIONS[edge.relation].weight < 0 for edge in share.path)
        is_alike = share.amount * self.seed_weights[giver] * (-1) ** turns > 0
        like = "like" if is_alike else "unlike"
        resembles = f"is {like} {seed} by embedding similarity"
        match share.channel:
            case Channel.SIMILARITY:
                return resembles
            case Channel.NEIGHBOUR_SIMILARITY:
                return f"has neighbours, and the one that counts most {resembles}"
            case Channel.CORPUS:
                return f"occurs in the corpus among words that are {like} {seed}"
            case Channel.PROXIMITY:
                return (
                    f"comes from {seed} through its nearest rated senses, by embedding similarity"
                )
        return f"is linked to {seed}" if share.path else f"is a synonym of {seed} in WordNet"


def _pole_of(dimension: Dimension, score: float) -> str:
    return dimension.pole(score) if score else "neutral"


def _reading_as(term: str, concept: Concept) -> str:
    word = f'the {PARTS_OF_SPEECH[concept.pos] if concept.pos else "term"} "{term}"'
    return f"{word}: {concept.definition} [{concept.id}]" if concept.definition else word


def _correction_by(seed: Seed) -> str:
    word = f'"{seed.label}"'
    deed = f"set {word} to {seed.value:+.2f}" if seed.value else f"made {word} neutral"
    return f"follows review {seed.review}, which {deed}"


def _only_names_topic(value: Value) -> bool:
    """Tell the 0 of an `about` word from that of a neutral one."""
    return value.origin is Origin.SEED and all(one.seed and one.seed.about for one in value.shares)


def _opening_of(text: str) -> str:
    """Give the start of a text, on one line."""
    line = " ".join(text.split())
    if len(line) <= _MOST_CHARACTERS_OF_EXAMPLE:
        return line
    return f"{line[:_MOST_CHARACTERS_OF_EXAMPLE]}..."


def _sense_title(sense: Sense) -> str:
    concept = sense.concept
    use = f"{sense.weight:.0%} of its use"
    if not concept.pos:
        return f"As a term outside WordNet, {use}"
    part_of_speech = PARTS_OF_SPEECH[concept.pos]
    article = "an" if concept.pos in ("a", "r") else "a"  # an adjective, an adverb
    title = f"As {article} {part_of_speech}, {use}"
    if not concept.is_synset:
        return title
    ids = ", ".join([concept.id, *(f"Wikidata {item}" for item in concept.items)])
    return f"{title}: {concept.definition or concept.label} [{ids}]"


def _steps(concept: Concept, share: Share) -> Iterator[str]:
    """Read a share's path, from the rated concept towards the seed."""
    for edge in share.path:
        forwards = edge.start == concept
        source = " ".join(filter(None, [_RESOURCE_NAMES[edge.resource], edge.id]))
        yield f"{_edge_reading(edge, forwards=forwards)} ({source})"
        concept = edge.end if forwards else edge.start


def _edge_reading(edge: Edge, *, forwards: bool) -> str:
    relation = RELATIONS[edge.relation]
    if forwards:
        return f"{_quoted(edge.start)} {relation.forwards} {_quoted(edge.end)}"
    return f"{_quoted(edge.end)} {relation.backwards or relation.forwards} {_quoted(edge.start)}"


def _quoted(concept: Concept) -> str:
    words = concept.label.split(", ")[:_MOST_WORDS_OF_CONCEPT]
    return f'"{", ".join(words)}"'
