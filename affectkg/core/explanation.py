"""Why an entry has its values, in words that need no knowledge of RDF."""

from collections import defaultdict
from collections.abc import Iterator
from math import fsum
from typing import Any, NamedTuple

from affectkg.core.accounts import FAINTEST, Branch
from affectkg.core.evidence import Basis as Basis
from affectkg.core.evidence import EntryEvidence, influence, only_names_topic, place_among_labels
from affectkg.core.lexicon import DECIMALS, Origin, Sense, Value
from affectkg.core.model import Dimension
from affectkg.core.parts import full_name, giver_amounts, giver_of
from affectkg.core.provenance import Concept
from affectkg.core.splits import Giver
from affectkg.core.table import Table
from affectkg.core.terms import PARTS_OF_SPEECH

_DETAILED_SENSES = 3
_LISTED_SENSES = 10


class _Row(NamedTuple):
    """A part of a raw score, as some columns of `Explanation.table`."""

    seed: str | None
    channel: str
    share: float
    path: str = ""


class Explanation(EntryEvidence):
    """An entry with all of its evidence. `str()` gives a tree, and a notebook draws a picture."""

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        values = self.in_order(self.entry.word_values)
        scores = ", ".join(f"{one.name} {value.score:+.2f}" for one, value in values)
        return f"<Explanation of {self.entry.term!r} in {self.lexicon}: {scores or 'no value'}>"

    def _repr_html_(self) -> str:
        from affectkg.core.pictures.notebook import notebook_html

        return notebook_html(self)

    def text(self, *, unfold: bool = False) -> str:
        """Give the tree as text.

        Args:
            unfold: List every share.
        """
        return "\n".join(indent + text for indent, _, text in self.tree(unfold=unfold).lines())

    def tree(self, *, unfold: bool = False) -> Branch:
        """Lay out the word's values, then each sense with its reasons and totals.

        Args:
            unfold: List every share.
        """
        entry = self.entry
        branches = [Branch(note) for note in (*self.notes, *self.option_notes)]
        branches += [
            Branch(f"{self._headline(dimension, value)}: {self._word_origin(dimension, value)}")
            for dimension, value in self.in_order(entry.word_values)
        ]
        by_influence = sorted(entry.senses, key=influence, reverse=True)
        detailed = by_influence if unfold else by_influence[:_DETAILED_SENSES]
        has_splits = any(one.split for sense in entry.senses for one in sense.values.values())
        listed = by_influence[:_LISTED_SENSES] if has_splits and not unfold else by_influence
        for term, sense in self.named_senses():
            if _is_among(sense, listed) and not self.is_word(sense):
                lines = self._sense_branches(
                    sense, unfold=unfold, brief=not _is_among(sense, detailed)
                )
                branches.append(Branch(_sense_title(sense, term), lines))
        if folded := by_influence[len(listed) :]:
            use = fsum(sense.weight for sense in folded)
            branches.append(Branch(f"In other senses, {len(folded)} of them, {use:.0%} of its use"))
        if has_splits and not unfold:
            senses = " and the senses that count least" if len(detailed) < len(by_influence) else ""
            branches.append(Branch(f"The smaller shares{senses} are folded. --all lists them."))
        return Branch(self.heading, branches)

    def as_dict(self) -> dict[str, Any]:
        """Give all of it as plain data. Each list of parts adds up to the number that it splits."""
        values = {}
        for dimension, value in self.in_order(self.entry.word_values):
            parts = [part.as_dict() for part in self.sense_parts(dimension, value)]
            values[dimension.name] = self._value_fields(value) | {"parts": parts}
        return {
            "lexicon": self.lexicon,
            "asked": self.asked,
            "term": self.entry.term,
            "basis": self.basis.value,
            "notes": [*self.notes, *self.option_notes],
            "values": values,
            "senses": [self._sense_fields(sense, term) for term, sense in self.named_senses()],
        }

    def table(self) -> Table:
        """List every part of every sense's raw score, one to a row, the main shares first.

        A model that has a topical dimension gets a last column, `relevance`.
        """
        entry = self.entry
        has_topics = bool(self.model.topical_dimensions)
        senses = self.named_senses()
        if not any(sense.values for sense in entry.senses):
            senses = [("", Sense(Concept(f"term-{entry.term}", entry.term), 1.0, entry.values))]
        rows = []
        for term, sense in senses:
            synset = sense.concept.id if sense.concept.is_synset else None
            for dimension, value in self.in_order(sense.values):
                numbers = value.score, value.confidence, value.raw_score
                for part in self._rows(sense.concept, dimension, value):
                    row = (term or entry.term, synset, dimension.name, *numbers, *part)
                    rows.append((*row, self.basis.value, value.relevance))
        columns = ["term", "synset", "dimension", "score", "confidence", "raw_score"]
        columns += [*_Row._fields, "basis"]
        if has_topics:
            return Table([*columns, "relevance"], rows)
        return Table(columns, [row[:-1] for row in rows])

    def _sense_branches(self, sense: Sense, *, unfold: bool, brief: bool) -> list[Branch]:
        """Lay out the values of one sense. If `brief`, they have only their main reason."""
        branches = [
            self._value_branch(sense, dimension, unfold=unfold, brief=brief)
            for dimension, _ in self.in_order(sense.values)
        ]
        if any(value.origin is Origin.PROPAGATED for value in sense.values.values()):
            branches.append(self._labels_branch(sense.concept))
        if not branches:
            branches.append(Branch("no value in this sense"))
        branches += [Branch(f'in the corpus: "{sentence}"') for sentence in sense.attestations]
        return branches

    def _word_origin(self, dimension: Dimension, value: Value) -> str:
        text = self.origin(value)
        for part in self.sense_parts(dimension, value):
            if part.kind == "unstored-senses" and abs(part.amount) >= FAINTEST:
                text += f"; {part.amount:+.2f} of it is from {part.label}"
        return text

    def _sense_fields(self, sense: Sense, term: str) -> dict[str, Any]:
        values = {}
        for dimension, value in self.in_order(sense.values):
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

    def _headline(self, dimension: Dimension, value: Value) -> str:
        headline = f"{dimension.name} {value.score:+.2f}"
        meaning = self.meaning(dimension, value)
        return f"{headline} ({meaning})" if meaning else headline

    def _rows(self, concept: Concept, dimension: Dimension, value: Value) -> Iterator[_Row]:
        for reason in self.reasons(concept, dimension, value):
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
        place = place_among_labels(concept)
        labels = [Branch(self.labels[key]) for key in concept.nearest]
        return Branch(f"The synset {place}. The labels most like it:", labels)

    def _value_branch(
        self, sense: Sense, dimension: Dimension, *, unfold: bool, brief: bool
    ) -> Branch:
        value = sense.values[dimension.name]
        headline = self._headline(dimension, value)
        if value.origin is Origin.SEED:
            seeds = " and ".join(f'"{share.giver}"' for share in value.shares)
            if only_names_topic(value):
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
