"""From a lexicon to N-Triples: its model, its run and its reviews, around its entries."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime

from affectkg.core.lexicon import Lexicon
from affectkg.core.model import Dimension, Seed
from affectkg.core.provenance import Run
from affectkg.core.terms import PARTS_OF_SPEECH
from affectkg.rdf import iris
from affectkg.rdf.entry_writer import EntryWriter
from affectkg.rdf.iris import Iris, segment
from affectkg.rdf.reviews import review_triples
from affectkg.rdf.vocabulary import (
    AKG,
    DCAT,
    DCT,
    LIME,
    MARL,
    ONYX,
    PROV,
    RDF,
    RDFS,
    SKOS,
    WN,
    XSD,
    number,
    text,
)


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
        *sorted(run.blocked.values()),
    )
    return iris.digest(repr(inputs))


class _Writer(EntryWriter):
    def __init__(self, name: str, lexicon: Lexicon) -> None:
        super().__init__(name, lexicon.model, lexicon.language, Iris(name).run(_digest(lexicon)))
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
            self.write_entry(entry)
        self.lines += review_triples(name, lexicon.decisions)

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
        used = [
            *(self._resource(resource.name) for resource in run.resources),
            *map(self._seed, run.seeds),
        ]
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
            *((PROV.used, node) for node in used),
            *((PROV.wasInformedBy, f"<{self._iris.review(review)}>") for review in run.blocked),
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
                (PROV.wasDerivedFrom, self._resource("source")),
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
        if seed.review:
            self._add(iri, (PROV.wasGeneratedBy, f"<{self._iris.review(seed.review)}>"))
        if seed.pos:
            self._add(iri, (AKG.partOfSpeech, WN[PARTS_OF_SPEECH[seed.pos]]))
        if seed.synset:
            self._add(iri, (SKOS.notation, text(seed.synset)))
