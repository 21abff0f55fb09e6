"""Why an entry has its values, in words that need no knowledge of RDF."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from affectkg.core.lexicon import Entry, Origin, Sense, Value
from affectkg.core.model import Dimension, Model, Seed
from affectkg.core.provenance import Channel, Concept, Edge, Share
from affectkg.core.relations import RELATIONS
from affectkg.core.reviews import Decision
from affectkg.core.table import Table
from affectkg.core.terms import PARTS_OF_SPEECH, Key

_RESOURCE_NAMES = {"wordnet": "WordNet", "conceptnet": "ConceptNet", "wikidata": "Wikidata"}


@dataclass(frozen=True)
class Branch:
    """A line of an explanation, and the lines that support it."""

    text: str
    branches: list["Branch"] = field(default_factory=list)

    def lines(self, first: str = "", rest: str = "") -> Iterator[tuple[str, str, str]]:
        """Give each line's text after its guide and the guide for any wrapped part of it."""
        yield first, rest + ("│ " if self.branches else "  "), self.text
        for index, branch in enumerate(self.branches, 1):
            fork, rail = ("└─ ", "   ") if index == len(self.branches) else ("├─ ", "│  ")
            yield from branch.lines(rest + fork, rest + rail)


@dataclass(frozen=True)
class Explanation:
    """An entry with all of its evidence. `str()` gives it as a tree."""

    lexicon: str
    asked: str
    entry: Entry
    model: Model
    seed_weights: dict[Seed, float]
    source: str | None = None
    """The title of the file that values were imported from."""
    labels: dict[Key, str] = field(default_factory=dict)
    """What the labels near its synsets say."""
    reviews: dict[int, Decision] = field(default_factory=dict)
    """The decisions behind its values, by number."""

    def __str__(self) -> str:
        return "\n".join(guide + text for guide, _, text in self.tree().lines())

    @property
    def edges(self) -> dict[Edge, str]:
        """The edges that carried its values, each with how it reads."""
        values = (value for sense in self.entry.senses for value in sense.values.values())
        return {
            edge: f"{_short(edge.start)} {_reading(edge, forwards=True)} {_short(edge.end)}"
            for value in values
            for share in (value.before or value).shares
            for edge in share.path
        }

    def tree(self) -> Branch:
        """Lay out the word's values, then each sense with its shares."""
        entry = self.entry
        form = f', the entry nearest in form to "{self.asked}",' if self.asked != entry.term else ""
        words = [
            Branch(f"{_headline(dimension, value)}: " + self.origin(value))
            for dimension, value in self._in_order(entry.word_values)
        ]
        # A word list says nothing of senses.
        stated = (Origin.IMPORTED, Origin.REVIEWED)
        plain = all(v.origin in stated for v in entry.values.values()) and entry.values
        senses = [self.sense_branch(s) for s in entry.senses if s.concept.pos or s.values != plain]
        return Branch(f'"{entry.term}"{form} in {self.lexicon}', words + senses)

    def table(self) -> Table:
        """List every part of every sense's raw score, one to a row."""
        columns = "term synset dimension score confidence raw_score seed channel share path"
        table = Table(columns.split(), [])
        for sense in self.entry.senses:
            synset = sense.concept.id if sense.concept.is_synset else None
            for dimension, value in self._in_order(sense.values):
                head = self.entry.term, synset, dimension.name, value.score, value.confidence
                parts = [
                    (s.seed.label, str(s.channel), s.amount, "; ".join(_steps(sense.concept, s)))
                    for s in value.shares
                ]
                if value.origin in (Origin.IMPORTED, Origin.PROPAGATED):
                    near = "; ".join(self.labels[key] for key in sense.concept.nearest)
                    parts.append((self.source or "", value.origin.label.title(), value.score, near))
                if value.origin is Origin.REVIEWED:
                    parts.append((str(self.reviews[value.review]), "Reviewed", value.score, ""))
                rest = {"Remainder": value.remainder, "Baseline": value.baseline}
                table.rows.extend((*head, value.raw_score, *part) for part in parts)
                table.rows.extend(
                    (*head, value.raw_score, None, name, amount, "")
                    for name, amount in rest.items()
                    if amount
                )
        return table

    def _in_order(self, values: dict[str, Value]) -> list[tuple[Dimension, Value]]:
        return [(d, values[d.name]) for d in self.model.dimensions if d.name in values]

    def origin(self, value: Value) -> str:
        """Say where a word's value came from."""
        if value.review:
            was = f" (it was {value.before.score:+.2f})" if value.before else ""
            mean = "the mean of its senses after " * (value.origin is Origin.SENSES)
            return f"{mean}{self.reviews[value.review]}{was}"
        if value.origin is Origin.IMPORTED:
            return f'stated as {value.original} in "{self.source}"'
        if value.origin is Origin.PROPAGATED:
            return "predicted for its synset"
        return "a seed" if value.origin is Origin.SEED else "the mean of its senses, by use"

    def meaning(self, dimension: Dimension, value: Value) -> str:
        """Name a value's pole or level, with its confidence."""
        return _meaning(dimension, value)

    def sense_branch(self, sense: Sense) -> Branch:
        """Lay out one sense with its shares."""
        concept = sense.concept
        title = f"As a term outside WordNet, {sense.weight:.0%} of its use"
        ids = ", ".join([concept.id, *(f"Wikidata {item}" for item in concept.items)])
        if concept.pos:
            title = (
                f"As {'an' if concept.pos in 'ar' else 'a'} {PARTS_OF_SPEECH[concept.pos]}, "
                f"{sense.weight:.0%} of its use"
            )
            title += f": {concept.definition or concept.label} [{ids}]" * concept.is_synset
        values = [self._value(sense, *pair) for pair in self._in_order(sense.values)]
        quotes = [Branch(f'in the corpus: "{sentence}"') for sentence in sense.attestations]
        if any(value.origin is Origin.PROPAGATED for value in sense.values.values()):
            values.append(self._labels(concept))
        return Branch(title, (values or [Branch("no value in this sense")]) + quotes)

    def _labels(self, concept: Concept) -> Branch:
        place = {-1: "has no path to a label", 0: "is labelled, or a sense of a labelled word"}
        steps = f"is {concept.distance} edge{'s' * (concept.distance != 1)} from a label"
        near = [Branch(self.labels[key]) for key in concept.nearest]
        return Branch(
            f"The synset {place.get(concept.distance or 0, steps)}. The labels most like it:", near
        )

    def _value(self, sense: Sense, dimension: Dimension, value: Value) -> Branch:
        if value.origin is Origin.SEED:
            seeds = " and ".join(f'"{share.seed.label}"' for share in value.shares)
            return Branch(f"{_headline(dimension, value)}: given by the seed {seeds}")
        if value.origin is not Origin.EXPANDED:
            return Branch(f"{_headline(dimension, value)}: {self.origin(value)}")
        parts = [self._share(sense.concept, dimension, share) for share in value.shares]
        parts += [
            Branch(f"{value.remainder:+.2f} all the smaller shares of the seeds together"),
            Branch(f"{value.baseline:+.2f} baseline, which puts ordinary words at zero"),
            Branch(f"{value.raw_score:+.2f} in all, which is {value.score:+.2f} on the scale"),
        ]
        return Branch(_headline(dimension, value), parts)

    def _share(self, concept: Concept, dimension: Dimension, share: Share) -> Branch:
        pole = dimension.pole(share.seed.value) if share.seed.value else "neutral"
        seed = (
            f'the {"reviewed word" if share.seed.review else "seed"} "{share.seed.label}" ({pole})'
        )
        flips = sum(RELATIONS[edge.relation].weight < 0 for edge in share.path)
        alike = share.amount * self.seed_weights[share.seed] * (-1) ** flips > 0
        resembles = f"{'is like' if alike else 'is unlike'} {seed} by embedding similarity"
        if share.channel is Channel.SIMILARITY:
            reason = resembles
        elif share.channel is Channel.NEIGHBOUR_SIMILARITY:
            reason = f"has neighbours, and the one that counts most {resembles}"
        elif share.channel is Channel.CORPUS:
            reason = (
                f"occurs in the corpus among words that are {'like' if alike else 'unlike'} {seed}"
            )
        elif share.channel is Channel.PROXIMITY:
            reason = f"comes from {seed} through its nearest rated senses, by embedding similarity"
        elif share.path:
            reason = f"is linked to {seed}"
        else:
            reason = f"is a synonym of {seed} in WordNet"
        steps = [Branch(step) for step in _steps(concept, share)]
        return Branch(f"{share.amount:+.2f} {reason}", steps)


def _headline(dimension: Dimension, value: Value) -> str:
    meaning = _meaning(dimension, value)
    return f"{dimension.name} {value.score:+.2f}" + f" ({meaning})" * bool(meaning)


def _meaning(dimension: Dimension, value: Value) -> str:
    level = dimension.level(value.score)
    meaning = level.name if level else dimension.pole(value.score) if value.score else "neutral"
    notes = [meaning] * (meaning != dimension.name or bool(level))
    if value.origin not in (Origin.SEED, Origin.IMPORTED, Origin.REVIEWED):
        notes.append(f"confidence {value.confidence:.0%}")
    return ", ".join(notes)


def _steps(concept: Concept, share: Share) -> Iterator[str]:
    for edge in share.path:
        forwards = edge.start == concept
        following = edge.end if forwards else edge.start
        yield (
            f"{_short(concept)} {_reading(edge, forwards=forwards)} {_short(following)} "
            f"({' '.join(filter(None, [_RESOURCE_NAMES[edge.resource], edge.id]))})"
        )
        concept = following


def _reading(edge: Edge, *, forwards: bool) -> str:
    relation = RELATIONS[edge.relation]
    return relation.forwards if forwards else relation.backwards or relation.forwards


def _short(concept: Concept) -> str:
    return f'"{", ".join(concept.label.split(", ")[:3])}"'
