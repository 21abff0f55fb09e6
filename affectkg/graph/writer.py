"""From a lexicon to N-Triples. Lines of text are many times quicker to make than RDF objects."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from urllib.parse import quote

from affectkg.evidence import Concept, Edge, Run, Share
from affectkg.graph import iris
from affectkg.graph.iris import Iris, segment
from affectkg.graph.vocabulary import (
    AKG,
    DCAT,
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
from affectkg.lexicon import Entry, Lexicon, Origin, Sense, Value
from affectkg.model import Dimension, Seed
from affectkg.relations import RELATIONS
from affectkg.terms import PARTS_OF_SPEECH


def triples(name: str, lexicon: Lexicon) -> list[str]:
    """List a lexicon's triples, each once. They do not depend on the time or the version."""
    return _Writer(name, lexicon).lines


def version_triples(name: str, version: int, created: datetime) -> list[str]:
    """List the triples that tell which version of a lexicon a graph holds."""
    lexicon = f"<{Iris(name).lexicon}>"
    time = f'"{created.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"^^{XSD.dateTime}'
    return [
        f"{lexicon} {DCAT.version} {text(str(version))} .\n",
        f"{lexicon} {PROV.generatedAtTime} {time} .\n",
    ]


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


def analysis_view(names: Iris, dimensions: Sequence[Dimension]) -> list[tuple[str, str]]:
    """Say in MARL or Onyx what kind of analysis an activity is."""
    said = []
    if any(dimension.is_polarity for dimension in dimensions):
        scale = (MARL.minPolarityValue, number(-1)), (MARL.maxPolarityValue, number(1))
        said += [(RDF.type, MARL.SentimentAnalysis), *scale]
    if not all(dimension.is_polarity for dimension in dimensions):
        said += [(RDF.type, ONYX.EmotionAnalysis), (ONYX.usesEmotionModel, f"<{names.model}>")]
    return said


def _setting(value: float | str) -> str:
    return text(value) if isinstance(value, str) else number(value)


def _digest(lexicon: Lexicon) -> str:
    run = lexicon.run
    seeds = [(seed.sort_key(), float(seed.value)) for seed in run.seeds]
    inputs = (
        (run.method, run.software_version, run.random_seed),
        sorted((name, _setting(value)) for name, value in run.parameters.items()),
        sorted((resource.name, resource.version) for resource in run.resources),
        sorted(seeds),
    )
    return iris.digest(repr(inputs))


class _Writer:
    def __init__(self, name: str, lexicon: Lexicon) -> None:
        self.lines: list[str] = []
        self._iris = Iris(name)
        self._language = lexicon.language
        self._dimensions = {dimension.name: dimension for dimension in lexicon.model.dimensions}
        self._run = self._iris.run(_digest(lexicon))
        self._seeds = {seed: f"<{self._iris.seed(seed)}>" for seed in lexicon.run.seeds}
        self._concepts: dict[str, str] = {}
        self._edges: set[str] = set()
        self._valued: set[str] = set()
        self._resources = {
            r.name: f"<{self._iris.resource(r.name)}>" for r in lexicon.run.resources
        }

        self._add(
            self._iris.lexicon,
            (RDF.type, LIME.Lexicon),
            (DCT.title, text(name)),
            (LIME.language, f"{text(lexicon.language)}^^{XSD.language}"),
            (AKG.model, f"<{self._iris.model}>"),
            (PROV.wasGeneratedBy, f"<{self._run}>"),
        )
        self._add(self._iris.model, (RDF.type, ONYX.EmotionModel))
        if built_in := lexicon.model.built_in:
            self._add(self._iris.model, (PROV.specializationOf, f"<{iris.MODELS}{built_in}#model>"))
        for position, dimension in enumerate(lexicon.model.dimensions, 1):
            self._write_dimension(dimension, position)
        self._write_run(lexicon.run)
        for entry in lexicon.entries:
            self._write_entry(entry)

    def _add(self, subject: str, *statements: tuple[str, str]) -> str:
        """Say things about an IRI, and return it spelt as an object."""
        node = f"<{subject}>"
        self.lines += [f"{node} {predicate} {value} .\n" for predicate, value in statements]
        return node

    def _write_dimension(self, dimension: Dimension, position: int) -> None:
        iri = self._iris.dimension(dimension.name)
        node = self._add(
            iri,
            (RDF.type, AKG.Dimension),
            (RDFS.label, text(dimension.name)),
            (AKG.position, number(position, XSD.integer)),
            (AKG.minimum, number(-1 if dimension.bipolar else 0)),
        )
        self._add(self._iris.model, (AKG.hasDimension, node))
        if dimension.is_polarity:
            self._add(iri, (RDF.type, AKG.PolarityDimension))
        for link, name, negative in (
            (AKG.positivePole, dimension.positive_pole, False),
            (AKG.negativePole, dimension.negative_pole, True),
        ):
            if name:
                pole = self._iris.pole(dimension.name, negative=negative)
                node = self._add(pole, (RDF.type, ONYX.EmotionCategory), (RDFS.label, text(name)))
                self._add(iri, (link, node))
        for level in dimension.levels:
            node = self._add(
                self._iris.level(dimension.name, level.name),
                (RDF.type, AKG.Level),
                (RDFS.label, text(level.name)),
                (AKG.minimum, number(level.lower)),
                (AKG.maximum, number(level.upper)),
            )
            self._add(iri, (AKG.hasLevel, node))

    def _write_run(self, run: Run) -> None:
        software = self._add(
            f"{self._run}#software",
            (RDF.type, PROV.SoftwareAgent),
            (RDFS.label, text("affectkg")),
            (DCAT.version, text(run.software_version)),
        )
        self._add(
            self._run,
            (RDF.type, AKG.Run),
            (RDF.type, PROV.Activity),
            (AKG.method, text(run.method)),
            (AKG.randomSeed, number(run.random_seed, XSD.integer)),
            (PROV.wasAssociatedWith, software),
            *((PROV.used, node) for node in [*self._resources.values(), *self._seeds.values()]),
        )
        self._add(self._run, *analysis_view(self._iris, list(self._dimensions.values())))
        for name, value in run.parameters.items():
            statements = (RDFS.label, text(name)), (RDF.value, _setting(value))
            self._add(
                self._run,
                (
                    AKG.parameter,
                    self._add(
                        f"{self._run}#{name if name.isidentifier() else segment(name)}", *statements
                    ),
                ),
            )
        for resource in run.resources:
            self._add(
                self._iris.resource(resource.name),
                (RDF.type, AKG.Resource),
                (RDFS.label, text(resource.name)),
                (DCT.title, text(resource.title)),
                (DCAT.version, text(resource.version)),
                (DCT.license, f"<{resource.licence}>"),
            )
        for seed, weight in run.seeds.items():
            self._write_seed(seed, weight)
        for label in run.labels:
            self._add(
                self._iris.label(label.key),
                (RDF.type, AKG.Label),
                (RDFS.label, text(" ".join(label.key).strip())),
                (AKG.ratings, text(json.dumps(asdict(label), ensure_ascii=False))),
                (PROV.wasDerivedFrom, self._resources["source"]),
            )

    def _write_seed(self, seed: Seed, weight: float) -> None:
        iri = self._iris.seed(seed)
        self._add(
            iri,
            (RDF.type, AKG.Seed),
            (RDFS.label, text(seed.label, self._language)),
            (AKG.dimension, f"<{self._iris.dimension(seed.dimension)}>"),
            (AKG.score, number(seed.value)),
            (AKG.weight, number(weight)),
        )
        if seed.pos:
            self._add(iri, (WN.partOfSpeech, WN[PARTS_OF_SPEECH[seed.pos]]))
        if seed.synset:
            self._add(iri, (SKOS.notation, text(seed.synset)))

    def _write_entry(self, entry: Entry) -> None:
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
            concept = iris.CONCEPTNET + quote(entry.conceptnet, safe="'")
            self._add(iri, (RDFS.seeAlso, f"<{concept}>"))
            if entry.in_conceptnet:
                self._add(iri, (ONTOLEX.denotes, f"<{concept}>"))

        word_values = self._write_values(iri, f"{iri}#word", entry.values)
        is_plain = len(entry.senses) == 1 and not entry.senses[0].concept.pos
        for sense in entry.senses:
            sense_iri = self._iris.sense(entry.term, sense.concept.id)
            node = self._add(
                sense_iri,
                (RDF.type, ONTOLEX.LexicalSense),
                (ONTOLEX.isLexicalizedSenseOf, self._write_concept(sense.concept)),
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
            for name, value_iri in self._write_values(sense_iri, sense_iri, own, shared).items():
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
        self, owner: str, stem: str, values: dict[str, Value], shared: dict[str, str] | None = None
    ) -> dict[str, str]:
        """Write an owner's values, or link to those that it shares. Returns their IRIs."""
        written, emotions = dict(shared or {}), []
        for name, value in values.items():
            if name not in written:
                written[name] = f"{stem}/value/{segment(name)}"
                self._write_value(written[name], self._dimensions[name], value)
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

    def _write_value(self, iri: str, dimension: Dimension, value: Value) -> None:
        self._add(
            iri,
            (RDF.type, AKG[value.origin]),
            (AKG.dimension, f"<{self._iris.dimension(dimension.name)}>"),
            (AKG.score, number(value.score)),
            (AKG.confidence, number(value.confidence)),
            (PROV.wasGeneratedBy, f"<{self._run}>"),
            *standard_view(self._iris, dimension, value.score),
        )
        if value.origin is Origin.IMPORTED:
            source = self._resources["source"]
            self._add(
                iri, (AKG.original, text(value.original or "")), (PROV.wasDerivedFrom, source)
            )
        if value.origin in (Origin.IMPORTED, Origin.PROPAGATED):
            return
        if value.origin is Origin.EXPANDED:
            self._add(iri, (AKG.baseline, number(value.baseline)))
        self._add(
            iri,
            (AKG.rawScore, number(value.raw_score)),
            (AKG.remainder, number(value.remainder)),
            *((PROV.wasDerivedFrom, s) for s in {self._seeds[s.seed]: 0 for s in value.shares}),
            *(
                (PROV.qualifiedDerivation, self._write_share(f"{iri}/{rank}", share))
                for rank, share in enumerate(value.shares, 1)
            ),
        )

    def _write_share(self, iri: str, share: Share) -> str:
        return self._add(
            iri,
            (RDF.type, PROV.Derivation),
            (PROV.entity, self._seeds[share.seed]),
            (AKG.channel, AKG[share.channel]),
            (AKG.share, number(share.amount)),
            *((DCT.source, self._resources[name]) for name in share.resources),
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
                (DCT.source, self._resources[edge.resource]),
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
        if concept.distance is not None:
            statements.append((AKG.distance, number(concept.distance, XSD.integer)))
            statements += [(AKG.nearLabel, f"<{self._iris.label(key)}>") for key in concept.nearest]
        node = self._concepts[concept.id] = self._add(self._iris.concept(concept), *statements)
        return node
