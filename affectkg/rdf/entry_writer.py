"""From entries to N-Triples. Lines of text are many times quicker to make than RDF objects."""

import functools
from collections.abc import Callable, Iterable
from urllib.parse import quote

from affectkg.core.lexicon import DECIMALS, Entry, Origin, Sense, Value
from affectkg.core.model import Dimension, Model
from affectkg.core.provenance import Concept, Edge, Share
from affectkg.core.relations import RELATIONS
from affectkg.core.terms import PARTS_OF_SPEECH
from affectkg.rdf import iris
from affectkg.rdf.batches import Batch
from affectkg.rdf.iris import Iris, segment
from affectkg.rdf.links import concept_links
from affectkg.rdf.shares import ShareSpeller
from affectkg.rdf.standard_views import standard_view
from affectkg.rdf.triples import Property, about, line
from affectkg.rdf.vocabulary import (
    AKG,
    DCT,
    LIME,
    MARL,
    ONTOLEX,
    ONYX,
    PROV,
    RDF,
    RDFS,
    SKOS,
    VARTRANS,
    WN,
    XSD,
    number,
    text,
)


class EntryWriter:
    """Gathers lines. Each concept and edge is written once, by the first entry that has it."""

    def __init__(
        self, name: str, model: Model, language: str, key_of: Callable[[str], str]
    ) -> None:
        """`key_of` gives the key of a giver by its IRI."""
        self.lines: list[str] = []
        self._iris = names = Iris(name)
        self._language = language
        self._dimensions = {dimension.name: dimension for dimension in model.dimensions}
        # A few dimensions, seeds and resources are named by very many values.
        self._dimension = functools.cache(lambda dimension: f"<{names.dimension(dimension)}>")
        self._seed = functools.cache(names.seed)
        self._speller = ShareSpeller(names, functools.cache(key_of))
        self._resource = functools.cache(lambda resource: f"<{names.resource(resource)}>")
        self._in_earlier_batches: set[str] = set()
        self._in_this_batch: set[str] = set()
        self._context: set[str] = set()
        self._inputs_named: set[str] = set()
        """The IRIs of the seeds, examples and labels that this batch links to."""

    def write_entry(self, entry: Entry) -> None:
        """Add an entry, with its place in the lexicon."""
        iri = self._iris.entry(entry.term)
        node = self._add(
            iri,
            (RDF.type, ONTOLEX.LexicalEntry),
            (ONTOLEX.canonicalForm, self._write_form(f"{iri}#form", entry.term)),
            *(
                (ONTOLEX.otherForm, self._write_form(f"{iri}#form/{segment(form)}", form))
                for form in entry.other_forms
            ),
        )
        self._add(self._iris.lexicon, (LIME.entry, node))
        if entry.conceptnet:
            link = iris.CONCEPTNET + quote(entry.conceptnet, safe="'")
            self._add(iri, (RDFS.seeAlso, f"<{link}>"))
            if entry.in_conceptnet:
                self._add(iri, (ONTOLEX.denotes, f"<{link}>"))
        word_values = self._write_values(iri, self._iris.word(entry.term), entry.values)
        for sense in entry.senses:
            self._add(iri, (ONTOLEX.sense, self._write_sense(entry, sense, word_values)))

    def take_batch(self, head: Callable[[Iterable[str]], list[str]]) -> Batch:
        """Hand over the lines so far. `head` gives the context, from the inputs that they name."""
        batch = Batch(self.lines, [*self._context, *head(self._inputs_named)])
        self._in_earlier_batches |= self._in_this_batch
        self.lines = []
        for gathered in (self._in_this_batch, self._context, self._inputs_named):
            gathered.clear()
        return batch

    def _is_new(self, node: str, kind: str) -> bool:
        """Tell whether a node that entries share is still to be written, which the caller does."""
        if node in self._in_earlier_batches:
            self._context.add(line(node, RDF.type, kind))
            return False
        is_new = node not in self._in_this_batch
        self._in_this_batch.add(node)
        return is_new

    def _add(self, subject: str, *properties: Property) -> str:
        """Say things about an IRI, and return it spelt as an object."""
        node = f"<{subject}>"
        self.lines += about(node, properties)
        return node

    def _write_form(self, iri: str, spelling: str) -> str:
        written = ONTOLEX.writtenRep, text(spelling, self._language)
        return self._add(iri, (RDF.type, ONTOLEX.Form), written)

    def _write_sense(self, entry: Entry, sense: Sense, word_values: dict[str, str]) -> str:
        """Write a sense, given the IRIs of its word's values by dimension."""
        iri = self._iris.sense(entry.term, sense.concept.id)
        node = self._add(
            iri,
            (RDF.type, ONTOLEX.LexicalSense),
            (ONTOLEX.isLexicalizedSenseOf, self._write_concept(sense.concept)),
            (AKG.weight, number(sense.weight)),
            *((AKG.attestation, text(line, self._language)) for line in sense.attestations),
        )
        own = {name: value for name, value in sense.values.items() if not value.on_concept}
        if len(own) < len(sense.values):
            self._write_concept_values(iri, sense)
        shared = {name: word_values[name] for name in _dimensions_shared_with_word(entry, sense)}
        written = self._write_values(iri, iri, own, shared=shared, concept=sense.concept.id)
        for name, value_iri in written.items():
            if name in entry.values and entry.values[name].origin is Origin.SENSES:
                self._add(word_values[name], (PROV.wasDerivedFrom, f"<{value_iri}>"))
        return node

    def _write_concept_values(self, sense_iri: str, sense: Sense) -> None:
        """Link a sense to its concept's values, which the first of its senses writes."""
        stem = self._iris.synset(sense.concept.id)
        values = {name: value for name, value in sense.values.items() if value.on_concept}
        nodes = [f"<{self._iris.value(stem, name)}>" for name in values]
        are_new = [self._is_new(node, PROV.Entity) for node in nodes]
        if any(are_new):
            concept = self._iris.concept(sense.concept)
            self._write_values(concept, stem, values)
            if f"<{concept}>" in self._in_earlier_batches:  # a value's shape reads its concept
                self._context.update(about(f"<{concept}>", self._describe(sense.concept)))
        self._add(sense_iri, *((AKG.value, node) for node in nodes))

    def _write_values(
        self,
        owner: str,
        stem: str,
        values: dict[str, Value],
        *,
        shared: dict[str, str] | None = None,
        concept: str = "",
    ) -> dict[str, str]:
        """Write an owner's values, and give their IRIs by dimension.

        Args:
            owner: The IRI of an entry, a sense or a concept.
            stem: What the IRIs of its values start with.
            values: Its values, by dimension.
            shared: The IRIs of those that are written already, and only need a link.
            concept: The id of a sense's concept, whose values a review may have revised.
        """
        written = dict(shared or {})
        emotions = []
        for name, value in values.items():
            if name not in written:
                written[name] = self._iris.value(stem, name)
                self._write_value(written[name], self._dimensions[name], value, concept)
            node = f"<{written[name]}>"
            self._add(owner, (AKG.value, node))
            if self._dimensions[name].is_polarity:
                self._add(owner, (MARL.hasOpinion, node))
            else:
                emotions.append((ONYX.hasEmotion, node))
        if emotions:
            node = self._add(f"{stem}/emotions", (RDF.type, ONYX.EmotionSet), *emotions)
            self._add(owner, (ONYX.hasEmotionSet, node))
        return written

    def _write_value(self, iri: str, dimension: Dimension, value: Value, concept: str) -> None:
        view = standard_view(self._iris, dimension, value.score)
        self._add(iri, (RDF.type, AKG[value.origin]), *view)
        self._write_evidence(iri, dimension, value)
        if value.before is None:
            return
        if value.before.on_concept:
            revised = f"<{self._iris.value(self._iris.synset(concept), dimension.name)}>"
        else:  # with no class of its origin and no standard view, so that queries pass it by
            revised = self._add(
                f"{iri}/before",
                (RDF.type, AKG.SupersededValue),
                (AKG.origin, AKG[value.before.origin]),
            )
            self._write_evidence(f"{iri}/before", dimension, value.before)
        self._add(iri, (PROV.wasRevisionOf, revised))

    def _write_evidence(self, iri: str, dimension: Dimension, value: Value) -> None:
        properties = [
            (AKG.dimension, self._dimension(dimension.name)),
            (AKG.score, number(value.score)),
            (AKG.confidence, number(value.confidence)),
        ]
        if value.review:
            properties.append((PROV.wasGeneratedBy, f"<{self._iris.review(value.review)}>"))
        if value.relevance is not None:
            properties.append((AKG.relevance, number(value.relevance)))
        if value.relevance_split:
            properties.append((AKG.relevanceSplit, self._speller.split(value.relevance_split)))
        if value.origin is Origin.IMPORTED:
            properties.append((AKG.original, text(value.original or "")))
            properties.append((PROV.wasDerivedFrom, self._resource("source")))
        if value.origin in (Origin.SEED, Origin.EXPANDED):
            properties.append((AKG.rawScore, number(value.raw_score)))
            properties += self._write_main_shares(value.shares)
        if value.split:
            properties.append((AKG.split, self._speller.split(value.split)))
        if round(value.remainder, DECIMALS):
            properties.append((AKG.remainder, number(value.remainder)))
        if round(value.baseline, DECIMALS):
            properties.append((AKG.baseline, number(value.baseline)))
        self._add(iri, *properties)

    def _write_main_shares(self, shares: tuple[Share, ...]) -> list[Property]:
        """Write the edges of a value's main shares, and give what the value says of them."""
        if not shares:
            return []
        givers = [self._seed(one.seed) if one.seed else self._iris.giver(one) for one in shares]
        self._inputs_named.update(givers)
        properties = [(AKG.mainShares, self._speller.main_shares(shares, givers))]
        properties += [(PROV.wasDerivedFrom, f"<{giver}>") for giver in dict.fromkeys(givers)]
        edges = dict.fromkeys(self._write_edge(edge) for one in shares for edge in one.path)
        return properties + [(AKG.via, edge) for edge in edges]

    def _write_edge(self, edge: Edge) -> str:
        iri = self._iris.edge(edge)
        if self._is_new(f"<{iri}>", VARTRANS.ConceptualRelation):
            self._add(
                iri,
                (RDF.type, VARTRANS.ConceptualRelation),
                (VARTRANS.source, self._write_concept(edge.start)),
                (VARTRANS.category, f"<{RELATIONS[edge.relation].namespace}{edge.relation}>"),
                (VARTRANS.target, self._write_concept(edge.end)),
                (DCT.source, self._resource(edge.resource)),
            )
            if edge.id:
                self._add(iri, (DCT.identifier, text(edge.id)), (DCT.license, f"<{edge.licence}>"))
        return f"<{iri}>"

    def _write_concept(self, concept: Concept) -> str:
        iri = self._iris.concept(concept)
        if self._is_new(f"<{iri}>", ONTOLEX.LexicalConcept):
            self._add(iri, *self._describe(concept), *concept_links(concept))
        return f"<{iri}>"

    def _describe(self, concept: Concept) -> list[Property]:
        properties = [
            (RDF.type, ONTOLEX.LexicalConcept),
            (RDFS.label, text(concept.label, concept.label_language or self._language)),
        ]
        if concept.definition:
            language = concept.definition_language or self._language
            properties.append((SKOS.definition, text(concept.definition, language)))
        if concept.pos:
            properties.append((WN.partOfSpeech, WN[PARTS_OF_SPEECH[concept.pos]]))
        if concept.is_synset:
            properties.append((SKOS.notation, text(concept.id)))
        if concept.distance is not None:
            properties.append((AKG.distance, number(concept.distance, XSD.integer)))
            labels = [self._iris.label(key) for key in concept.nearest]
            self._inputs_named.update(labels)
            properties += [(AKG.nearLabel, f"<{label}>") for label in labels]
        return properties


def _dimensions_shared_with_word(entry: Entry, sense: Sense) -> list[str]:
    """A word list says nothing of senses, so its one sense shares the word's values."""
    if len(entry.senses) > 1 or sense.concept.pos:
        return []
    return [
        name
        for name, value in sense.values.items()
        if value.origin is Origin.IMPORTED and value == entry.values[name]
    ]
