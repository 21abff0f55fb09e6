"""From entries to N-Triples. Lines of text are many times quicker to make than RDF objects."""

import functools
from urllib.parse import quote

from affectkg.core.lexicon import Entry, Origin, Sense, Value
from affectkg.core.model import Dimension, Model
from affectkg.core.provenance import Concept, Edge, Share
from affectkg.core.relations import RELATIONS
from affectkg.core.terms import PARTS_OF_SPEECH
from affectkg.rdf import iris
from affectkg.rdf.iris import Iris, segment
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


def standard_view(names: Iris, dimension: Dimension, score: float) -> list[tuple[str, str]]:
    """Say a score in MARL or Onyx, since the store infers nothing."""
    if dimension.is_polarity:
        polarity = MARL.Positive if score > 0 else MARL.Negative if score < 0 else MARL.Neutral
        return [
            (RDF.type, MARL.Opinion),
            (MARL.polarityValue, number(score)),
            (MARL.hasPolarity, polarity),
        ]
    categories = [names.pole(dimension.name, negative=score < 0 and dimension.bipolar)]
    if level := dimension.level(score):
        categories.append(names.level(dimension.name, level.name))
    return [
        (RDF.type, ONYX.Emotion),
        (ONYX.hasEmotionIntensity, number(abs(score), XSD.float)),
        *((ONYX.hasEmotionCategory, f"<{category}>") for category in categories),
    ]


class EntryWriter:
    """Gathers lines. Each concept and edge is written once, by the first entry that has it."""

    def __init__(self, name: str, model: Model, language: str, run: str) -> None:
        self.lines: list[str] = []
        self._iris, self._language, self._run = (names := Iris(name)), language, run
        self._dimensions = {dimension.name: dimension for dimension in model.dimensions}
        self._seed = functools.cache(lambda seed: f"<{names.seed(seed)}>")
        self._resource = functools.cache(lambda resource: f"<{names.resource(resource)}>")
        self._concepts: dict[str, str] = {}
        self._edges: set[str] = set()
        self._valued: set[str] = set()

    def _add(self, subject: str, *statements: tuple[str, str]) -> str:
        """Say things about an IRI, and return it spelt as an object."""
        node = f"<{subject}>"
        self.lines += [f"{node} {predicate} {value} .\n" for predicate, value in statements]
        return node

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

        word_values = self._write_values(iri, f"{iri}#word", entry.values)
        is_plain = len(entry.senses) == 1 and not entry.senses[0].concept.pos
        for sense in entry.senses:
            sense_iri = self._iris.sense(entry.term, sense.concept.id)
            concept = self._write_concept(sense.concept)
            node = self._add(
                sense_iri,
                (RDF.type, ONTOLEX.LexicalSense),
                (ONTOLEX.isLexicalizedSenseOf, concept),
                (AKG.weight, number(sense.weight)),
                *((AKG.attestation, text(line, self._language)) for line in sense.attestations),
            )
            self._add(iri, (ONTOLEX.sense, node))
            # A word list says nothing of senses, so its one sense shares the word's values.
            shared = {
                name: word_values[name]
                for name, value in sense.values.items()
                if is_plain and value.origin is Origin.IMPORTED and value == entry.values[name]
            }
            own = {name: value for name, value in sense.values.items() if not value.on_concept}
            if len(own) < len(sense.values):
                self._write_concept_values(sense_iri, sense)
            for name, value_iri in self._write_values(
                sense_iri, sense_iri, own, shared, concept[1:-1]
            ).items():
                if name in entry.values and entry.values[name].origin is Origin.SENSES:
                    derivation = self._add(
                        f"{word_values[name]}/{segment(sense.concept.id)}",
                        (RDF.type, PROV.Derivation),
                        (PROV.entity, f"<{value_iri}>"),
                        (AKG.channel, AKG.SenseMean),
                        (AKG.share, number(sense.share(name))),
                    )
                    self._add(
                        word_values[name],
                        (PROV.qualifiedDerivation, derivation),
                        (PROV.wasDerivedFrom, f"<{value_iri}>"),
                    )

    def _write_concept_values(self, sense_iri: str, sense: Sense) -> None:
        """Link a sense to its concept's values, which the first of its senses writes."""
        iri, values = (
            self._iris.concept(sense.concept),
            {n: v for n, v in sense.values.items() if v.on_concept},
        )
        if iri not in self._valued:
            self._valued.add(iri)
            self._write_values(iri, f"{iri}#synset", values)
        self._add(
            sense_iri, *((AKG.value, f"<{iri}#synset/value/{segment(name)}>") for name in values)
        )

    def _write_form(self, iri: str, spelling: str) -> str:
        written = ONTOLEX.writtenRep, text(spelling, self._language)
        return self._add(iri, (RDF.type, ONTOLEX.Form), written)

    def _write_values(
        self,
        owner: str,
        stem: str,
        values: dict[str, Value],
        shared: dict[str, str] | None = None,
        concept: str = "",
    ) -> dict[str, str]:
        """Write an owner's values, or link to those that it shares. Returns their IRIs."""
        written, emotions = dict(shared or {}), []
        for name, value in values.items():
            if name not in written:
                written[name] = f"{stem}/value/{segment(name)}"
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
        self._add(
            iri, (RDF.type, AKG[value.origin]), *standard_view(self._iris, dimension, value.score)
        )
        self._write_evidence(iri, dimension, value)
        if value.before and value.before.on_concept:
            self._add(
                iri, (PROV.wasRevisionOf, f"<{concept}#synset/value/{segment(dimension.name)}>")
            )
        elif value.before:  # with no class of its own and no standard view, so queries pass it by
            kind = (RDF.type, AKG.SupersededValue), (AKG.origin, AKG[value.before.origin])
            self._add(iri, (PROV.wasRevisionOf, self._add(f"{iri}/before", *kind)))
            self._write_evidence(f"{iri}/before", dimension, value.before)

    def _write_evidence(self, iri: str, dimension: Dimension, value: Value) -> None:
        maker = self._iris.review(value.review) if value.review else self._run
        self._add(
            iri,
            (AKG.dimension, f"<{self._iris.dimension(dimension.name)}>"),
            (AKG.score, number(value.score)),
            (AKG.confidence, number(value.confidence)),
            (PROV.wasGeneratedBy, f"<{maker}>"),
        )
        if value.origin is Origin.IMPORTED:
            source = self._resource("source")
            self._add(
                iri, (AKG.original, text(value.original or "")), (PROV.wasDerivedFrom, source)
            )
        if value.origin in (Origin.IMPORTED, Origin.PROPAGATED, Origin.REVIEWED):
            return
        if value.origin is Origin.EXPANDED:
            self._add(iri, (AKG.baseline, number(value.baseline)))
        self._add(
            iri,
            (AKG.rawScore, number(value.raw_score)),
            (AKG.remainder, number(value.remainder)),
            *((PROV.wasDerivedFrom, s) for s in {self._seed(s.seed): 0 for s in value.shares}),
            *(
                (PROV.qualifiedDerivation, self._write_share(f"{iri}/{rank}", share))
                for rank, share in enumerate(value.shares, 1)
            ),
        )

    def _write_share(self, iri: str, share: Share) -> str:
        return self._add(
            iri,
            (RDF.type, PROV.Derivation),
            (PROV.entity, self._seed(share.seed)),
            (AKG.channel, AKG[share.channel]),
            (AKG.share, number(share.amount)),
            *((DCT.source, self._resource(name)) for name in share.resources),
            *((AKG.via, self._write_edge(edge)) for edge in dict.fromkeys(share.path)),
        )

    def _write_edge(self, edge: Edge) -> str:
        iri = self._iris.edge(edge)
        if iri not in self._edges:
            self._edges.add(iri)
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
        if concept.id in self._concepts:
            return self._concepts[concept.id]
        statements = [
            (RDF.type, ONTOLEX.LexicalConcept),
            (RDFS.label, text(concept.label, concept.label_language or self._language)),
            *((SKOS.closeMatch, f"<{iris.WIKIDATA}{item}>") for item in concept.items),
        ]
        if concept.definition:
            statements.append(
                (
                    SKOS.definition,
                    text(concept.definition, concept.definition_language or self._language),
                )
            )
        if concept.pos:
            statements.append((WN.partOfSpeech, WN[PARTS_OF_SPEECH[concept.pos]]))
        if concept.is_synset:
            statements.append((SKOS.notation, text(concept.id)))
        if concept.link:
            statements.append((SKOS.exactMatch, f"<{concept.link}>"))
        if concept.ili:
            statements.append((WN.ili, f"<{iris.ILI}{concept.ili}>"))
        for link in (concept.link, concept.ili and iris.ILI + concept.ili):
            if link and (other := iris.cili_spelling(link)):
                statements.append((SKOS.exactMatch, f"<{other}>"))
        if concept.distance is not None:
            statements.append((AKG.distance, number(concept.distance, XSD.integer)))
            statements += [(AKG.nearLabel, f"<{self._iris.label(key)}>") for key in concept.nearest]
        node = self._concepts[concept.id] = self._add(self._iris.concept(concept), *statements)
        return node
