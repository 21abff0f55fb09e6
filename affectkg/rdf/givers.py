"""All that can give a share, as triples and back. Lists of shares name each giver by a key."""

from collections.abc import Iterable

import pyoxigraph as ox

from affectkg.core.model import Model, Seed
from affectkg.core.provenance import CORPUS, Run
from affectkg.core.reviews import Verdict
from affectkg.core.splits import Giver, GiverKind
from affectkg.core.terms import PARTS_OF_SPEECH
from affectkg.errors import StoreError
from affectkg.rdf.iris import Iris, example_number
from affectkg.rdf.nodes import Node
from affectkg.rdf.reviews import review_number
from affectkg.rdf.triples import about
from affectkg.rdf.vocabulary import (
    AKG,
    POS_LETTERS,
    PROV,
    RDF,
    RDFS,
    SKOS,
    WN,
    XSD,
    number,
    text,
)

_GROUP_NAMES = {
    GiverKind.SMALL_EXAMPLES: "examples with small shares",
    GiverKind.SMALL_REVIEWS: "reviews with small shares",
    GiverKind.GENERAL: "general praise and blame",
    GiverKind.FLOOR: "the least relevance",
}


def numbered(givers: Iterable[str]) -> dict[str, str]:
    """Give each of some IRIs its key."""
    return {iri: str(key) for key, iri in enumerate(givers, 1)}


def giver_keys(names: Iris, model: Model, run: Run) -> dict[str, str]:
    """Give a key to all that can give a share in a run, by its IRI."""
    return numbered(
        [
            *sorted(map(names.seed, run.seeds)),
            *(names.resource(CORPUS) for resource in run.resources if resource.name == CORPUS),
            *map(names.giver, groups_of(model, run)),
            *(names.example(example.number) for example in run.examples),
        ]
    )


def groups_of(model: Model, run: Run) -> list[Giver]:
    """List the groups into which a run may fold small shares."""
    if not run.seeds and not run.examples:
        return []
    poles = [
        Giver(GiverKind.SMALL_SEEDS, dimension=dimension.name, sign=sign)
        for dimension in model.dimensions
        for sign in (1, -1, 0)
    ]
    return [*poles, *map(Giver, _GROUP_NAMES)]


def group_triples(names: Iris, model: Model, group: Giver) -> list[str]:
    """Describe a group of givers."""
    properties = [(RDF.type, AKG.GiverGroup), (AKG.groupKind, text(group.kind))]
    if group.kind is GiverKind.SMALL_SEEDS:
        dimension = model.dimension(group.dimension)
        pole = model.pole_label(dimension, group.sign) if group.sign else dimension.name
        whose = f"seeds of {pole}" if group.sign else f"topic words and neutral seeds of {pole}"
        properties += [
            (RDFS.label, text(f"{whose} with small shares")),
            (AKG.dimension, f"<{names.dimension(group.dimension)}>"),
            (AKG.sign, number(group.sign, XSD.integer)),
        ]
    else:
        properties.append((RDFS.label, text(_GROUP_NAMES[group.kind])))
    return about(f"<{names.giver(group)}>", properties)


def seed_triples(names: Iris, seed: Seed, weight: float, language: str) -> list[str]:
    """Describe a seed, with the weight that its run gave it."""
    properties = [
        (RDF.type, AKG.Seed),
        (RDFS.label, text(seed.label, language)),
        (AKG.dimension, f"<{names.dimension(seed.dimension)}>"),
        (AKG.score, number(seed.value)),
        (AKG.weight, number(weight)),
    ]
    if seed.about:
        properties.append((RDF.type, AKG.TopicSeed))
    if seed.sign_only:
        properties.append((RDF.type, AKG.GeneralSeed))
    if seed.review:
        properties.append((PROV.wasGeneratedBy, f"<{names.review(seed.review)}>"))
    if seed.pos:
        properties.append((AKG.partOfSpeech, WN[PARTS_OF_SPEECH[seed.pos]]))
    if seed.synset:
        properties.append((SKOS.notation, text(seed.synset)))
    return about(f"<{names.seed(seed)}>", properties)


def read_seed(node: Node) -> Seed:
    """Read a seed."""
    label = node.text(RDFS.label)
    synset = node.optional(SKOS.notation) or ""
    review = node.optional(PROV.wasGeneratedBy)
    pos = node.optional(AKG.partOfSpeech)
    return Seed(
        term="" if label == synset else label,
        dimension=node.node(AKG.dimension).text(RDFS.label),
        value=node.number(AKG.score),
        pos=POS_LETTERS[pos] if pos else "",
        synset=synset,
        review=review_number(review),
        about=node.has(RDF.type, AKG.TopicSeed),
        sign_only=node.has(RDF.type, AKG.GeneralSeed),
        accepted=review is not None and node.at(review).optional(AKG.verdict) == Verdict.ACCEPT,
    )


def node_with_key(lexicon: Node, key: str) -> Node:
    """Find the giver that has a key, from any node of its lexicon."""
    found = lexicon.subjects(AKG.key, ox.Literal(key))
    if not found:
        raise StoreError(f"A share names the key {key}, which no giver has. Run `affectkg audit`.")
    return found[0]


class GiversByKey(dict[str, Giver]):
    """The givers of one stored lexicon. Each is read once, when it is first asked for."""

    def __init__(self, lexicon: Node) -> None:
        self._lexicon = lexicon

    def __missing__(self, key: str) -> Giver:
        self[key] = _read_giver(node_with_key(self._lexicon, key))
        return self[key]


def _read_giver(node: Node) -> Giver:
    if node.has(RDF.type, AKG.Seed):
        return Giver(GiverKind.SEED, read_seed(node))
    if node.has(RDF.type, AKG.Example):
        return Giver(GiverKind.EXAMPLE, example=example_number(node.iri))
    if node.has(RDF.type, AKG.Resource):
        return Giver(GiverKind.CORPUS)
    kind = GiverKind(node.text(AKG.groupKind))
    if kind is not GiverKind.SMALL_SEEDS:
        return Giver(kind)
    dimension = node.node(AKG.dimension).text(RDFS.label)
    return Giver(kind, dimension=dimension, sign=int(node.text(AKG.sign)))
