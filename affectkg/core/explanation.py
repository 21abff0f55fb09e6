"""Why an entry has its values, in words that need no knowledge of RDF."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from math import fsum
from typing import Any, NamedTuple

from affectkg.core.accounts import FAINTEST, Account, Branch
from affectkg.core.examples import Example
from affectkg.core.lexicon import DECIMALS, Entry, Origin, Sense, Value
from affectkg.core.model import Dimension, Model, Seed
from affectkg.core.parts import Part, full_name, giver_amounts, giver_of
from affectkg.core.provenance import Concept, Edge
from affectkg.core.reasons import Reason, edge_reading, pole_of, reason_for
from affectkg.core.reviews import Decision
from affectkg.core.splits import Giver
from affectkg.core.table import Table
from affectkg.core.terms import PARTS_OF_SPEECH, Key

_DETAILED_SENSES = 3
_LISTED_SENSES = 10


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


class _Row(NamedTuple):
    """A part of a raw score, as some columns of `Explanation.table`."""

    seed: str | None
    channel: str
    share: float
    path: str = ""


@dataclass(frozen=True)
class Explanation:
    """An entry with all of its evidence. `str()` gives it as a tree."""

    lexicon: str
    asked: str
    """The term that was asked about, which may be a form or a paraphrase of the entry's."""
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
    basis: Basis = Basis.STORED
    notes: tuple[str, ...] = ()
    """What else a reader needs to know, such as how the term counts in a text."""
    sense_terms: tuple[str, ...] = ()
    """If the entry stands for a synset, the word of each of its senses."""

    def __str__(self) -> str:
        return self.text()

    @property
    def edges(self) -> dict[Edge, str]:
        """The edges that carried its values, each with how it reads."""
        return {edge: edge_reading(edge, forwards=True) for edge in self.entry.edges}

    def text(self, *, unfold: bool = False) -> str:
        """Give the tree as text. With `unfold`, it lists every share."""
        return "\n".join(indent + text for indent, _, text in self.tree(unfold=unfold).lines())

    def tree(self, *, unfold: bool = False) -> Branch:
        """Lay out the word's values, then each sense with its reasons and totals."""
        entry = self.entry
        branches = [Branch(note) for note in self.notes]
        branches += [
            Branch(f"{self._headline(dimension, value)}: {self._word_origin(dimension, value)}")
            for dimension, value in self._in_order(entry.word_values)
        ]
        by_influence = sorted(entry.senses, key=_influence, reverse=True)
        detailed = by_influence if unfold else by_influence[:_DETAILED_SENSES]
        has_splits = any(one.split for sense in entry.senses for one in sense.values.values())
        listed = by_influence[:_LISTED_SENSES] if has_splits and not unfold else by_influence
        for term, sense in self._named_senses():
            if _is_among(sense, listed) and not self._is_word(sense):
                lines = self.sense_branches(
                    sense, unfold=unfold, brief=not _is_among(sense, detailed)
                )
                branches.append(Branch(_sense_title(sense, term), lines))
        if folded := by_influence[len(listed) :]:
            use = fsum(sense.weight for sense in folded)
            branches.append(Branch(f"In other senses, {len(folded)} of them, {use:.0%} of its use"))
        if has_splits and not unfold:
            senses = " and the senses that count least" if len(detailed) < len(by_influence) else ""
            branches.append(Branch(f"The smaller shares{senses} are folded. --all lists them."))
        subject = f"The synset {entry.term}" if self.sense_terms else f'"{entry.term}"'
        return Branch(f"{subject} {_BASIS_TEXTS[self.basis].format(self.lexicon)}", branches)

    def account(self, sense: Sense, dimension: Dimension) -> Account:
        """Give the reasons for a sense's value, and its parts."""
        value = sense.values[dimension.name]
        reasons = self._reasons(sense.concept, dimension, value)
        return Account.of(value, dimension, self.model, reasons)

    def as_dict(self) -> dict[str, Any]:
        """Give all of it as plain data. Each list of parts adds up to the number that it splits."""
        values = {}
        for dimension, value in self._in_order(self.entry.word_values):
            parts = [part.as_dict() for part in self._sense_parts(dimension, value)]
            values[dimension.name] = self._value_fields(value) | {"parts": parts}
        return {
            "lexicon": self.lexicon,
            "asked": self.asked,
            "term": self.entry.term,
            "basis": self.basis.value,
            "notes": list(self.notes),
            "values": values,
            "senses": [self._sense_fields(sense, term) for term, sense in self._named_senses()],
        }

    def table(self) -> Table:
        """List every part of every sense's raw score, one to a row, the main shares first.

        A model that has a topical dimension gets a last column, `relevance`.
        """
        entry = self.entry
        has_topics = bool(self.model.topical_dimensions)
        senses = self._named_senses()
        if not any(sense.values for sense in entry.senses):
            senses = [("", Sense(Concept(f"term-{entry.term}", entry.term), 1.0, entry.values))]
        rows = []
        for term, sense in senses:
            synset = sense.concept.id if sense.concept.is_synset else None
            for dimension, value in self._in_order(sense.values):
                numbers = value.score, value.confidence, value.raw_score
                for part in self._rows(sense.concept, dimension, value):
                    row = (term or entry.term, synset, dimension.name, *numbers, *part)
                    rows.append((*row, self.basis.value, value.relevance))
        columns = ["term", "synset", "dimension", "score", "confidence", "raw_score"]
        columns += [*_Row._fields, "basis"]
        if has_topics:
            return Table([*columns, "relevance"], rows)
        return Table(columns, [row[:-1] for row in rows])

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
            return "predicted for its synset" if value.on_concept else "predicted from the labels"
        if value.origin is not Origin.SEED:
            return "the mean of its words" if self.sense_terms else "the mean of its senses, by use"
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
        pole = pole_of(dimension, value.score)
        if level := dimension.level(value.score):
            notes.append(level.name)
        elif pole != dimension.name and not _only_names_topic(value):
            notes.append(pole)
        if value.relevance is not None:
            notes.append(f"relevance {value.relevance:.0%}")
        is_given = value.origin in (Origin.SEED, Origin.IMPORTED, Origin.REVIEWED)
        if not is_given and (value.confidence or value.origin is not Origin.PROPAGATED):
            notes.append(f"confidence {value.confidence:.0%}")
        return ", ".join(notes)

    def sense_branches(
        self, sense: Sense, *, unfold: bool = False, brief: bool = False
    ) -> list[Branch]:
        """Lay out the values of one sense. If `brief`, they have only their main reason."""
        branches = [
            self._value_branch(sense, dimension, unfold=unfold, brief=brief)
            for dimension, _ in self._in_order(sense.values)
        ]
        if any(value.origin is Origin.PROPAGATED for value in sense.values.values()):
            branches.append(self._labels_branch(sense.concept))
        if not branches:
            branches.append(Branch("no value in this sense"))
        branches += [Branch(f'in the corpus: "{sentence}"') for sentence in sense.attestations]
        return branches

    def _named_senses(self) -> list[tuple[str, Sense]]:
        """Pair each sense with its word, which is empty unless the entry is a synset."""
        terms = self.sense_terms or [""] * len(self.entry.senses)
        return list(zip(terms, self.entry.senses, strict=True))

    def _word_origin(self, dimension: Dimension, value: Value) -> str:
        text = self.origin(value)
        for part in self._sense_parts(dimension, value):
            if part.kind == "unstored-senses" and abs(part.amount) >= FAINTEST:
                text += f"; {part.amount:+.2f} of it is from {part.label}"
        return text

    def _sense_parts(self, dimension: Dimension, value: Value) -> list[Part]:
        """Split a word's score over its senses, if it is their mean."""
        if value.origin is not Origin.SENSES:
            return []
        parts = [
            Part("sense", term or sense.concept.id, sense.share(dimension.name))
            for term, sense in self._named_senses()
            if dimension.name in sense.values
        ]
        rest = round(value.score - fsum(part.amount for part in parts), DECIMALS)
        if not rest:
            return parts
        if self.basis is Basis.STORED and abs(rest) > len(parts) * 10**-DECIMALS:
            return [*parts, Part("unstored-senses", "senses that are too weak to be stored", rest)]
        return [*parts, Part("rounding", "rounding", rest)]

    def _sense_fields(self, sense: Sense, term: str) -> dict[str, Any]:
        values = {}
        for dimension, value in self._in_order(sense.values):
            values[dimension.name] = self._value_fields(value)
            if value.shares or value.split:
                values[dimension.name] |= self.account(sense, dimension).as_dict()
        concept = sense.concept
        return {
            "term": term or self.entry.term,
            "synset": concept.id if concept.is_synset else None,
            "pos": concept.pos,
            "definition": concept.definition,
            "weight": sense.weight,
            "values": values,
            "labels": [self.labels[key] for key in concept.nearest],
            "attestations": list(sense.attestations),
        }

    def _value_fields(self, value: Value) -> dict[str, Any]:
        return {
            "score": value.score,
            "raw_score": value.raw_score,
            "confidence": value.confidence,
            "relevance": value.relevance,
            "origin": value.origin.label,
        }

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

    def _reasons(self, concept: Concept, dimension: Dimension, value: Value) -> list[Reason]:
        return [
            reason_for(
                share, concept, dimension, seed_weights=self.seed_weights, examples=self.examples
            )
            for share in value.shares
        ]

    def _rows(self, concept: Concept, dimension: Dimension, value: Value) -> Iterator[_Row]:
        for reason in self._reasons(concept, dimension, value):
            yield _Row(reason.giver, reason.channel, reason.amount, "; ".join(reason.evidence))
        if value.split:
            yield from self._rows_beyond_shares(value)
        if value.origin in (Origin.IMPORTED, Origin.PROPAGATED):
            labels = "; ".join(self.labels[key] for key in concept.nearest)
            yield _Row(self.source or "", value.origin.label.title(), value.score, labels)
        if value.origin is Origin.REVIEWED:
            yield _Row(str(self.reviews[value.review]), "Reviewed", value.score)
        rest = value.remainder
        if value.split:  # each of its amounts was rounded
            named = fsum(amount for _, amount in value.split.givers)
            rest = round(value.raw_score - value.baseline - named, DECIMALS)
        if rest:
            yield _Row(None, "Remainder", rest)
        if value.baseline:
            yield _Row(None, "Baseline", value.baseline)

    def _rows_beyond_shares(self, value: Value) -> Iterator[_Row]:
        """Give all that each giver added besides its main shares."""
        amounts: dict[Giver, float] = defaultdict(float, giver_amounts(value))
        for share in value.shares:
            amounts[giver_of(share.seed, share.example)] -= share.amount
        rows = (
            _Row(full_name(giver, self.model), "Other", round(amount, DECIMALS))
            for giver, amount in amounts.items()
        )
        yield from sorted(
            (row for row in rows if row.share), key=lambda row: (-abs(row.share), row)
        )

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

    def _value_branch(
        self, sense: Sense, dimension: Dimension, *, unfold: bool, brief: bool
    ) -> Branch:
        value = sense.values[dimension.name]
        headline = self._headline(dimension, value)
        if value.origin is Origin.SEED:
            seeds = " and ".join(f'"{share.giver}"' for share in value.shares)
            if _only_names_topic(value):
                return Branch(f"{headline}: the seed {seeds} names the topic")
            return Branch(f"{headline}: given by the seed {seeds}")
        if value.origin is not Origin.EXPANDED:
            return Branch(f"{headline}: {self.origin(value)}")
        account = self.account(sense, dimension)
        if brief and value.split:
            return Branch(f"{headline}: {account.gist}")
        return account.branch(headline, unfold=unfold)


def _is_among(sense: Sense, senses: list[Sense]) -> bool:
    """Compare by identity, since the senses of one synset may be equal."""
    return any(sense is other for other in senses)


def _influence(sense: Sense) -> float:
    return sense.weight * max((abs(value.score) for value in sense.values.values()), default=0)


def _reading_as(term: str, concept: Concept) -> str:
    word = f'the {PARTS_OF_SPEECH[concept.pos] if concept.pos else "term"} "{term}"'
    return f"{word}: {concept.definition} [{concept.id}]" if concept.definition else word


def _only_names_topic(value: Value) -> bool:
    """Tell the 0 of an `about` word from that of a neutral one."""
    return value.origin is Origin.SEED and all(one.seed and one.seed.about for one in value.shares)


def _sense_title(sense: Sense, term: str) -> str:
    concept = sense.concept
    use = f'in the word "{term}"' if term else f"{sense.weight:.0%} of its use"
    if not concept.pos:
        return f"As a term outside WordNet, {use}"
    part_of_speech = PARTS_OF_SPEECH[concept.pos]
    article = "an" if concept.pos in ("a", "r") else "a"  # an adjective, an adverb
    title = f"As {article} {part_of_speech}, {use}"
    if not concept.is_synset:
        return title
    ids = ", ".join([concept.id, *(f"Wikidata {item}" for item in concept.items)])
    return f"{title}: {concept.definition or concept.label} [{ids}]"
