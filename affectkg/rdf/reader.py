"""From a lexicon's graph back to plain data: the inverse of `writer`."""

import json
import re
from collections import defaultdict
from statistics import fmean
from urllib.parse import unquote

import pyoxigraph as ox

from affectkg.core.lexicon import DECIMALS, Entry, Origin, Sense, Value
from affectkg.core.model import Dimension, Level, Model, Seed
from affectkg.core.provenance import IMPORT, Channel, Concept, Edge, ResourceRecord, Run, Share
from affectkg.core.terms import PARTS_OF_SPEECH, Key
from affectkg.rdf import iris
from affectkg.rdf.nodes import Node
from affectkg.rdf.reviews import review_number
from affectkg.rdf.vocabulary import (
    AKG,
    DCAT,
    DCT,
    LIME,
    ONTOLEX,
    PROV,
    RDF,
    RDFS,
    SKOS,
    VARTRANS,
    WN,
    local_name,
)

_POS_LETTERS = {name: letter for letter, name in PARTS_OF_SPEECH.items()}
_CILI_NAMESPACES = tuple(iris.CILI_NAMESPACES.values())


def read_model(model: Node) -> Model:
    """Read a model from a lexicon or from `ontology/models`."""
    dimensions = sorted(model.nodes(AKG.hasDimension), key=lambda node: node.number(AKG.position))
    general = model.optional(PROV.specializationOf) or model.iri
    built_in = general.removeprefix(iris.MODELS).removesuffix("#model")
    return Model(
        tuple(map(_dimension, dimensions)), built_in if general.startswith(iris.MODELS) else None
    )


def read_run(run: Node) -> Run:
    """Read a run with its seeds and resources."""
    used = run.nodes(PROV.used)
    seeds = {_seed(node): node.number(AKG.weight) for node in used if node.has(RDF.type, AKG.Seed)}
    return Run(
        method=run.text(AKG.method),
        software_version=run.node(PROV.wasAssociatedWith).text(DCAT.version),
        random_seed=int(run.text(AKG.randomSeed)),
        parameters={
            p.text(RDFS.label): _setting(p.text(RDF.value)) for p in run.nodes(AKG.parameter)
        },
        resources=read_resources(run),
        seeds={seed: seeds[seed] for seed in sorted(seeds, key=Seed.sort_key)},
        blocked={
            review_number(node.iri): (node.text(AKG.synset), node.text(AKG.otherEnd))
            for node in [*run.nodes(PROV.wasInformedBy), *used]  # earlier releases: `used`
            if node.has(RDF.type, AKG.Review)
        },
    )


def read_resources(run: Node) -> tuple[ResourceRecord, ...]:
    """Read the resources that a run used."""
    return tuple(
        ResourceRecord(*map(run.at(iri).text, (RDFS.label, DCT.title, DCAT.version, DCT.license)))
        for iri in run.texts(PROV.used)
        if iri.rpartition("/")[0].endswith("/resource") and run.at(iri).has(RDF.type, AKG.Resource)
    )


def leading_seed(lexicon: Node, names: iris.Iris, term: str, dimension: str) -> str | None:
    """Name the seed with the largest share in the sense that counts most for a word."""
    value = lexicon.at(f"{names.entry(term)}#word/value/{iris.segment(dimension)}")
    for _ in ("sense", "seed"):
        if not (shares := value.nodes(PROV.qualifiedDerivation)):
            return None
        value = max(shares, key=lambda share: abs(share.number(AKG.share))).node(PROV.entity)
    return value.optional(RDFS.label)


def label_text(lexicon: Node, names: iris.Iris, key: Key) -> str:
    """Say what a label rates, and its strongest scores."""
    scores = json.loads(lexicon.at(names.label(key)).text(AKG.ratings))["scores"]
    strongest = sorted(scores, key=lambda name: -abs(scores[name]))[:3]
    words = lexicon.at(f"{names.lexicon}/concept/{iris.segment(key[1])}").optional(RDFS.label)
    rated = " ".join(filter(None, [(term := key[0] or words) and f'"{term}"', key[1]]))
    return f"{rated}: " + ", ".join(f"{name} {scores[name]:+.2f}" for name in strongest)


def is_computed(run: Node) -> bool:
    """Tell whether affectkg worked a lexicon's values out, rather than read them."""
    return run.text(AKG.method) != IMPORT


def exact_entry(lexicon: Node, names: iris.Iris, term: str) -> Entry | None:
    """Read the entry for exactly this term."""
    return read_entry(node) if (node := lexicon.at(names.entry(term))) else None


def word_scores(lexicon: Node, names: iris.Iris, term: str) -> dict[str, float]:
    """Read the scores of exactly this term, by dimension."""
    return {
        iris.unsegment(local_name(value.text(AKG.dimension))): value.number(AKG.score)
        for value in lexicon.at(names.entry(term)).nodes(AKG.value)
    }


def sense_scores(lexicon: Node, names: iris.Iris, term: str, synset: str) -> dict[str, float]:
    """Read the scores of a term in one synset or, with no term, the mean of the synset's senses."""
    spelt = [ox.Literal(key) for key in {synset, re.sub("-a$", "-s", synset)}]
    concepts = [concept for key in spelt for concept in lexicon.subjects(SKOS.notation, key)]
    senses = [sense for one in concepts for sense in one.subjects(ONTOLEX.isLexicalizedSenseOf)]
    scores = defaultdict(list)
    for sense in senses:
        if not term or sense.iri.startswith(f"{names.entry(term)}#"):
            for name, value in _values(sense, None).items():
                scores[name].append(value.score)
    return {name: round(fmean(found), DECIMALS) for name, found in scores.items()}


def terms(lexicon: Node) -> list[str]:
    """List the terms of all entries."""
    return [iris.unsegment(local_name(entry)) for entry in lexicon.texts(LIME.entry)]


def _dimension(node: Node) -> Dimension:
    levels = [
        Level(level.text(RDFS.label), level.number(AKG.minimum), level.number(AKG.maximum))
        for level in node.nodes(AKG.hasLevel)
    ]
    negative = [pole.text(RDFS.label) for pole in node.nodes(AKG.negativePole)]
    return Dimension(
        name=node.text(RDFS.label),
        positive_pole=node.node(AKG.positivePole).text(RDFS.label),
        negative_pole=negative[0] if negative else None,
        levels=tuple(sorted(levels, key=lambda level: level.lower)),
        is_polarity=node.has(RDF.type, AKG.PolarityDimension),
    )


def _setting(value: str) -> float | str:
    return float(value) if re.fullmatch(r"-?\d+(\.\d+)?", value) else value


def _pos_letter(iri: str | None) -> str | None:
    return _POS_LETTERS[local_name(iri)] if iri else None


def _seed(node: Node) -> Seed:
    label, synset = node.text(RDFS.label), node.optional(SKOS.notation) or ""
    dimension = node.node(AKG.dimension).text(RDFS.label)
    term = "" if label == synset else label
    # The second property of each pair is what earlier releases wrote.
    review = review_number(node.optional(PROV.wasGeneratedBy) or node.optional(PROV.wasDerivedFrom))
    pos = _pos_letter(node.optional(AKG.partOfSpeech) or node.optional(WN.partOfSpeech))
    return Seed(term, dimension, node.number(AKG.score), pos or "", synset, review=review)


def read_entry(node: Node) -> Entry:
    """Read an entry with its senses and values."""
    senses = []
    for sense in node.nodes(ONTOLEX.sense):
        concept = _concept(sense.node(ONTOLEX.isLexicalizedSenseOf))
        attested = tuple(sense.texts(AKG.attestation))
        senses.append(Sense(concept, sense.number(AKG.weight), _values(sense, concept), attested))
    conceptnet = node.optional(RDFS.seeAlso)
    return Entry(
        term=node.node(ONTOLEX.canonicalForm).text(ONTOLEX.writtenRep),
        senses=tuple(sorted(senses, key=lambda sense: -sense.weight)),
        values=_values(node, None),
        other_forms=tuple(
            sorted(f.text(ONTOLEX.writtenRep) for f in node.nodes(ONTOLEX.otherForm))
        ),
        conceptnet=unquote(conceptnet.removeprefix(iris.CONCEPTNET)) if conceptnet else None,
        in_conceptnet=bool(node.texts(ONTOLEX.denotes)),
    )


def _concept(node: Node) -> Concept:
    ili = node.optional(WN.ili)
    links = [link for link in node.texts(SKOS.exactMatch) if not link.startswith(_CILI_NAMESPACES)]
    return Concept(
        id=iris.unsegment(local_name(node.iri)),
        label=node.text(RDFS.label),
        definition=node.optional(SKOS.definition),
        pos=_pos_letter(node.optional(WN.partOfSpeech)),
        ili=local_name(ili) if ili else None,
        items=tuple(map(local_name, node.texts(SKOS.closeMatch))),
        link=min(links, default=None),
        distance=int(distance) if (distance := node.optional(AKG.distance)) else None,
        nearest=tuple(sorted(map(_label_key, node.texts(AKG.nearLabel)))),
    )


def _label_key(iri: str) -> Key:
    synset, _, term = iri.partition("/label/")[2].partition("/")
    return iris.unsegment(term), "" if synset == "word" else iris.unsegment(synset)


def _values(owner: Node, concept: Concept | None) -> dict[str, Value]:
    return {
        node.node(AKG.dimension).text(RDFS.label): _value(node, concept)
        for node in owner.nodes(AKG.value)
    }


def _value(node: Node, concept: Concept | None) -> Value:
    kind = AKG.origin if node.has(RDF.type, AKG.SupersededValue) else RDF.type
    origin = next(origin for origin in Origin if node.has(kind, AKG[origin]))
    derivations = [] if origin is Origin.SENSES else node.nodes(PROV.qualifiedDerivation)
    shares = [_share(derivation, concept) for derivation in derivations]
    return Value(
        origin=origin,
        score=node.number(AKG.score),
        confidence=node.number(AKG.confidence),
        raw_score=float(node.optional(AKG.rawScore) or node.text(AKG.score)),
        shares=tuple(sorted(shares, key=lambda share: -abs(share.amount))),
        remainder=float(node.optional(AKG.remainder) or 0),
        baseline=float(node.optional(AKG.baseline) or 0),
        original=node.optional(AKG.original),
        on_concept="#synset/" in node.iri,
        review=review_number(node.optional(PROV.wasGeneratedBy)),
        before=next((_value(old, concept) for old in node.nodes(PROV.wasRevisionOf)), None),
    )


def _share(node: Node, concept: Concept | None) -> Share:
    edges = [
        Edge(
            _concept(edge.node(VARTRANS.source)),
            local_name(edge.text(VARTRANS.category)),
            _concept(edge.node(VARTRANS.target)),
            edge.node(DCT.source).text(RDFS.label),
            edge.optional(DCT.identifier),
            edge.optional(DCT.license),
        )
        for edge in node.nodes(AKG.via)
    ]
    path = []
    while step := next((edge for edge in edges if concept in (edge.start, edge.end)), None):
        edges.remove(step)
        path.append(step)
        concept = step.end if step.start == concept else step.start
    return Share(
        seed=_seed(node.node(PROV.entity)),
        channel=Channel(local_name(node.text(AKG.channel))),
        amount=node.number(AKG.share),
        resources=tuple(source.text(RDFS.label) for source in node.nodes(DCT.source)),
        path=(*path, *edges),
    )
