"""From a lexicon to N-Triples: its model, its run and its reviews, around its entries."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from affectkg._support.digests import short_digest
from affectkg.core.examples import Example
from affectkg.core.lexicon import Lexicon
from affectkg.core.model import Dimension, Model
from affectkg.core.provenance import ResourceRecord, Run
from affectkg.rdf import iris
from affectkg.rdf.batches import BATCH_TRIPLES, Batch
from affectkg.rdf.entry_writer import EntryWriter
from affectkg.rdf.examples import example_triples
from affectkg.rdf.givers import giver_keys, group_triples, groups_of, seed_triples
from affectkg.rdf.iris import Iris, segment
from affectkg.rdf.labels import label_triples, report_triples
from affectkg.rdf.left_out_seeds import left_out_triples
from affectkg.rdf.lessons import lesson_triples
from affectkg.rdf.reviews import review_triples
from affectkg.rdf.standard_views import analysis_view
from affectkg.rdf.triples import terms_of
from affectkg.rdf.vocabulary import (
    AKG,
    DCAT,
    DCT,
    LIME,
    ONYX,
    PROV,
    RDF,
    RDFS,
    XSD,
    number,
    text,
    typed,
)

FORMAT_VERSION = AKG.formatVersion, number(2, XSD.integer)
"""What a lexicon says of the form of its triples. Format 1 said nothing."""
_READ_OF_NEIGHBOURS = (RDF.type, AKG.dimension, AKG.minimum)
_ALWAYS_IN_CONTEXT = (LIME.Lexicon, AKG.Dimension, AKG.Resource, AKG.Review)


def triples(name: str, lexicon: Lexicon) -> list[str]:
    """List a lexicon's triples, each once. They do not depend on the time or the version."""
    return [line for batch in batches(name, lexicon) for line in batch.lines]


def batches(name: str, lexicon: Lexicon, *, size: int = BATCH_TRIPLES) -> Iterator[Batch]:
    """Make a lexicon's triples as they are asked for. The first batch has all but later entries."""
    writer = _LexiconWriter(name, lexicon)
    writer.write_head()
    head = _Head(writer.lines)
    for entry in lexicon.entries:
        writer.write_entry(entry)
        if len(writer.lines) >= size:
            yield writer.take_batch(head.context)
    if writer.lines:
        yield writer.take_batch(head.context)


class _Head:
    """What the shapes read of the model, the run, its inputs and the reviews."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._stubs: defaultdict[str, list[str]] = defaultdict(list)
        self._always: set[str] = set()
        self._is_first = True
        for line in lines:
            subject, predicate, value = terms_of(line)
            if predicate in _READ_OF_NEIGHBOURS:
                self._stubs[subject[1:-1]].append(line)
                if value in _ALWAYS_IN_CONTEXT:
                    self._always.add(subject[1:-1])

    def context(self, inputs: Iterable[str]) -> list[str]:
        """Give the context of the next batch. The first has the head itself, so it needs none."""
        if self._is_first:
            self._is_first = False
            return []
        return [line for node in self._always.union(inputs) for line in self._stubs[node]]


def _parameter_literal(value: float | str) -> str:
    return text(value) if isinstance(value, str) else number(value)


def _run_digest(run: Run) -> str:
    """Name a run by its inputs, so that the same run always has the same IRI."""
    inputs = (
        (run.method, run.software_version, run.random_seed),
        sorted((name, _parameter_literal(value)) for name, value in run.parameters.items()),
        sorted((resource.name, resource.version) for resource in run.resources),
        sorted((seed.sort_key(), float(seed.value)) for seed in run.seeds),
        *sorted(run.blocked.values()),
        *map(_example_inputs, run.examples),
    )
    return short_digest(repr(inputs))


def _example_inputs(example: Example) -> tuple[object, ...]:
    scores = sorted((name, number(score)) for name, score in example.scores.items())
    return example.number, example.text, scores, example.is_class


class _LexiconWriter(EntryWriter):
    def __init__(self, name: str, lexicon: Lexicon) -> None:
        self._run = Iris(name).run(_run_digest(lexicon.run))
        self._keys = giver_keys(Iris(name), lexicon.model, lexicon.run)
        super().__init__(name, lexicon.model, lexicon.language, self._keys.__getitem__)
        self._name = name
        self._lexicon = lexicon

    def write_head(self) -> None:
        """Add all but the entries."""
        self._add(
            self._iris.lexicon,
            (RDF.type, LIME.Lexicon),
            (DCT.title, text(self._name)),
            (LIME.language, typed(self._language, XSD.language)),
            FORMAT_VERSION,
            (AKG.model, f"<{self._iris.model}>"),
            (PROV.wasGeneratedBy, f"<{self._run}>"),
        )
        self._write_model(self._lexicon.model)
        self._write_run(self._lexicon.run)
        self.lines += review_triples(self._name, self._lexicon.decisions)

    def _write_model(self, model: Model) -> None:
        iri = self._iris.model
        self._add(iri, (RDF.type, ONYX.EmotionModel))
        if model.built_in:
            self._add(iri, (PROV.specializationOf, f"<{iris.MODELS}{model.built_in}#model>"))
        for position, dimension in enumerate(model.dimensions, 1):
            self._write_dimension(dimension, position)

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
        if dimension.is_topical:
            self._add(iri, (RDF.type, AKG.TopicalDimension))
        if dimension.positive_pole:
            pole = self._iris.pole(dimension.name, negative=False)
            self._add(iri, (AKG.positivePole, self._write_pole(pole, dimension.positive_pole)))
        if dimension.negative_pole:
            pole = self._iris.pole(dimension.name, negative=True)
            self._add(iri, (AKG.negativePole, self._write_pole(pole, dimension.negative_pole)))
        for level in dimension.levels:
            node = self._add(
                self._iris.level(dimension.name, level.name),
                (RDF.type, AKG.Level),
                (RDFS.label, text(level.name)),
                (AKG.minimum, number(level.lower)),
                (AKG.maximum, number(level.upper)),
            )
            self._add(iri, (AKG.hasLevel, node))

    def _write_pole(self, iri: str, name: str) -> str:
        return self._add(iri, (RDF.type, ONYX.EmotionCategory), (RDFS.label, text(name)))

    def _write_run(self, run: Run) -> None:
        inputs = [*(self._iris.resource(resource.name) for resource in run.resources), *self._keys]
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
            *((PROV.used, f"<{iri}>") for iri in dict.fromkeys(inputs)),
            *((PROV.wasInformedBy, f"<{self._iris.review(review)}>") for review in run.blocked),
            *analysis_view(self._iris, self._lexicon.model.dimensions),
        )
        for name, value in run.parameters.items():
            self._write_parameter(name, value)
        for resource in run.resources:
            self._write_resource(resource)
        self._write_givers(run)
        self.lines += label_triples(self._iris, run.labels)
        self.lines += report_triples(self._iris, self._run, run.report)
        self.lines += lesson_triples(self._run, run.lessons)
        self.lines += left_out_triples(self._iris, self._run, run.left_out, self._language)

    def _write_givers(self, run: Run) -> None:
        for seed, weight in run.seeds.items():
            self.lines += seed_triples(self._iris, seed, weight, self._language)
        for example in run.examples:
            self.lines += example_triples(self._iris, example, self._language)
        for group in groups_of(self._lexicon.model, run):
            self.lines += group_triples(self._iris, self._lexicon.model, group)
        for iri, key in self._keys.items():
            self._add(iri, (AKG.key, text(key)))

    def _write_parameter(self, name: str, value: float | str) -> None:
        fragment = name if name.isidentifier() else segment(name)
        node = self._add(
            f"{self._run}#{fragment}",
            (RDFS.label, text(name)),
            (RDF.value, _parameter_literal(value)),
        )
        self._add(self._run, (AKG.parameter, node))

    def _write_resource(self, resource: ResourceRecord) -> None:
        self._add(
            self._iris.resource(resource.name),
            (RDF.type, AKG.Resource),
            (RDFS.label, text(resource.name)),
            (DCT.title, text(resource.title)),
            (DCAT.version, text(resource.version)),
            (DCT.license, f"<{resource.licence}>"),
        )
