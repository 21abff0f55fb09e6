"""From a lexicon's graph back to plain data: the inverse of `writer`."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from affectkg.core.lexicon import Entry, Origin, Sense, Value
from affectkg.core.model import Dimension, Level, Model, Seed
from affectkg.core.provenance import Channel, Concept, Edge, ResourceRecord, Run, Share
from affectkg.core.splits import Giver
from affectkg.rdf import iris, share_lists
from affectkg.rdf.examples import StoredExamples
from affectkg.rdf.givers import GiversByKey, read_seed
from affectkg.rdf.labels import read_report
from affectkg.rdf.left_out_seeds import read_left_out
from affectkg.rdf.lessons import read_lessons
from affectkg.rdf.nodes import Node
from affectkg.rdf.reviews import review_number
from affectkg.rdf.shares import read_split
from affectkg.rdf.vocabulary import (
    AKG,
    DCAT,
    DCT,
    ONTOLEX,
    POS_LETTERS,
    PROV,
    RDF,
    RDFS,
    SKOS,
    VARTRANS,
    WN,
    local_name,
)

_Givers = Mapping[str, Giver]
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_CILI_NAMESPACES = tuple(iris.CILI_NAMESPACES.values())


# The model


def read_model(model: Node) -> Model:
    """Read a model from a lexicon or from `ontology/models`."""
    nodes = sorted(model.nodes(AKG.hasDimension), key=lambda node: node.number(AKG.position))
    dimensions = tuple(map(_read_dimension, nodes))
    followed = model.optional(PROV.specializationOf) or model.iri
    if not followed.startswith(iris.MODELS):
        return Model(dimensions, None)
    return Model(dimensions, followed.removeprefix(iris.MODELS).removesuffix("#model"))


def _read_dimension(node: Node) -> Dimension:
    levels = [
        Level(level.text(RDFS.label), level.number(AKG.minimum), level.number(AKG.maximum))
        for level in node.nodes(AKG.hasLevel)
    ]
    negative = node.nodes(AKG.negativePole)
    return Dimension(
        name=node.text(RDFS.label),
        positive_pole=node.node(AKG.positivePole).text(RDFS.label),
        negative_pole=negative[0].text(RDFS.label) if negative else None,
        levels=tuple(sorted(levels, key=lambda level: level.lower)),
        is_polarity=node.has(RDF.type, AKG.PolarityDimension),
        is_topical=node.has(RDF.type, AKG.TopicalDimension),
    )


# The run


def read_run(run: Node) -> Run:
    """Read a run with its seeds and resources. Its examples are read when they are needed."""
    weights = {read_seed(node): node.number(AKG.weight) for node in _inputs(run, AKG.Seed)}
    examples = StoredExamples(run)
    return Run(
        method=run.text(AKG.method),
        software_version=run.at(f"{run.iri}#software").text(DCAT.version),
        random_seed=int(run.text(AKG.randomSeed)),
        parameters=dict(map(_read_parameter, run.nodes(AKG.parameter))),
        resources=read_resources(run),
        seeds={seed: weights[seed] for seed in sorted(weights, key=Seed.sort_key)},
        blocked={
            review_number(node.iri): (node.text(AKG.synset), node.text(AKG.otherEnd))
            for node in run.nodes(PROV.wasInformedBy)
        },
        examples=examples or (),
        report=read_report(run),
        lessons=read_lessons(run),
        left_out=read_left_out(run),
    )


def read_resources(run: Node) -> tuple[ResourceRecord, ...]:
    """Read the resources that a run used."""
    return tuple(
        ResourceRecord(
            name=node.text(RDFS.label),
            title=node.text(DCT.title),
            version=node.text(DCAT.version),
            licence=node.text(DCT.license),
        )
        for node in _inputs(run, AKG.Resource)
    )


def _inputs(run: Node, kind: str) -> list[Node]:
    """Find a run's inputs by their class, since a version has one run and it may use very many."""
    return [run.at(iri) for iri in sorted(run.instances(kind))]


def _read_parameter(node: Node) -> tuple[str, float | str]:
    written = node.text(RDF.value)
    return node.text(RDFS.label), float(written) if _NUMBER.fullmatch(written) else written


def _pos_letter(iri: str | None) -> str | None:
    return POS_LETTERS[iri] if iri else None


# Entries


def exact_entry(
    lexicon: Node, names: iris.Iris, term: str, givers: _Givers | None = None
) -> Entry | None:
    """Read the entry for exactly this term. Keep one `GiversByKey` to read many more quickly."""
    node = lexicon.at(names.entry(term))
    return _read_entry(node, GiversByKey(lexicon) if givers is None else givers) if node else None


def _read_entry(node: Node, givers: _Givers) -> Entry:
    senses = (_read_sense(sense, givers) for sense in node.nodes(ONTOLEX.sense))
    other_forms = (form.text(ONTOLEX.writtenRep) for form in node.nodes(ONTOLEX.otherForm))
    conceptnet = node.optional(RDFS.seeAlso)
    return Entry(
        term=node.node(ONTOLEX.canonicalForm).text(ONTOLEX.writtenRep),
        senses=tuple(sorted(senses, key=lambda sense: -sense.weight)),
        values=_read_values(node, givers, concept=None),
        other_forms=tuple(sorted(other_forms)),
        conceptnet=unquote(conceptnet.removeprefix(iris.CONCEPTNET)) if conceptnet else None,
        in_conceptnet=bool(node.texts(ONTOLEX.denotes)),
    )


def _read_sense(node: Node, givers: _Givers) -> Sense:
    concept = read_concept(node.node(ONTOLEX.isLexicalizedSenseOf))
    return Sense(
        concept=concept,
        weight=node.number(AKG.weight),
        values=_read_values(node, givers, concept),
        attestations=tuple(node.texts(AKG.attestation)),
    )


def read_concept(node: Node) -> Concept:
    """Read a meaning."""
    ili = node.optional(WN.ili)
    distance = node.optional(AKG.distance)
    links = [link for link in node.texts(SKOS.exactMatch) if not link.startswith(_CILI_NAMESPACES)]
    return Concept(
        id=iris.unsegment(local_name(node.iri)),
        label=node.text(RDFS.label),
        definition=node.optional(SKOS.definition),
        pos=_pos_letter(node.optional(WN.partOfSpeech)),
        ili=local_name(ili) if ili else None,
        items=tuple(map(local_name, node.texts(SKOS.closeMatch))),
        related_items=tuple(map(local_name, node.texts(SKOS.relatedMatch))),
        link=min(links, default=None),
        distance=int(distance) if distance else None,
        nearest=tuple(sorted(map(iris.label_key, node.texts(AKG.nearLabel)))),
    )


def _read_values(owner: Node, givers: _Givers, concept: Concept | None) -> dict[str, Value]:
    """Read the values of an entry, or of a sense, whose concept is where their paths start."""
    return {
        node.node(AKG.dimension).text(RDFS.label): _read_value(node, givers, concept)
        for node in owner.nodes(AKG.value)
    }


def _read_value(node: Node, givers: _Givers, concept: Concept | None) -> Value:
    revised = node.nodes(PROV.wasRevisionOf)
    relevance = node.optional(AKG.relevance)
    return Value(
        origin=_read_origin(node),
        score=node.number(AKG.score),
        confidence=node.number(AKG.confidence),
        raw_score=float(node.optional(AKG.rawScore) or node.text(AKG.score)),
        shares=_read_main_shares(node, givers, concept),
        remainder=float(node.optional(AKG.remainder) or 0),
        baseline=float(node.optional(AKG.baseline) or 0),
        original=node.optional(AKG.original),
        on_concept="#synset/" in node.iri,
        review=review_number(node.optional(PROV.wasGeneratedBy)),
        before=_read_value(revised[0], givers, concept) if revised else None,
        relevance=float(relevance) if relevance else None,
        split=read_split(node.optional(AKG.split), givers),
        relevance_split=read_split(node.optional(AKG.relevanceSplit), givers),
    )


def _read_origin(value: Node) -> Origin:
    """A value's origin is its class, unless a review has superseded it."""
    predicate = AKG.origin if value.has(RDF.type, AKG.SupersededValue) else RDF.type
    return next(origin for origin in Origin if value.has(predicate, AKG[origin]))


def _read_main_shares(value: Node, givers: _Givers, concept: Concept | None) -> tuple[Share, ...]:
    concepts = iris.Iris.around(value.iri).concept_by_id("")
    shares = []
    for listed in share_lists.read_main_shares(value.optional(AKG.mainShares) or ""):
        edges = [read_edge(value.at(concepts + edge)) for edge in listed.edges]
        share = Share(
            seed=givers[listed.key].seed,
            channel=Channel(listed.channel),
            amount=listed.amount,
            resources=tuple(map(iris.unsegment, listed.resources)),
            path=_in_walking_order(edges, concept),
            example=givers[listed.key].example,
        )
        shares.append(share)
    return tuple(shares)


def read_edge(node: Node) -> Edge:
    """Read an edge, with the meanings at its ends."""
    return Edge(
        start=read_concept(node.node(VARTRANS.source)),
        relation=local_name(node.text(VARTRANS.category)),
        end=read_concept(node.node(VARTRANS.target)),
        resource=node.node(DCT.source).text(RDFS.label),
        id=node.optional(DCT.identifier),
        licence=node.optional(DCT.license),
    )


def _in_walking_order(edges: list[Edge], start: Concept | None) -> tuple[Edge, ...]:
    """RDF keeps no order, so walk the edges from a concept. Any that do not connect come last."""
    path = []
    remaining = list(edges)
    here = start
    while step := next((edge for edge in remaining if here in (edge.start, edge.end)), None):
        remaining.remove(step)
        path.append(step)
        here = step.end if step.start == here else step.start
    return (*path, *remaining)
