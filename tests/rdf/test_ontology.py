import re

import pytest
from rdflib import OWL, RDF, RDFS, Dataset, Graph, URIRef

from affectkg._support import bundled
from affectkg.lexicons.models import built_in_models
from affectkg.rdf import vocabulary

AKG = vocabulary.AKG.iri
ONTOLOGY = Graph().parse(bundled.ONTOLOGY / "affectkg.ttl")
OUTSIDE = {
    "dcat": "dcat3.ttl", "lime": "lime.rdf", "marl": "marl-axioms.ttl", "ontolex": "ontolex.rdf",
    "onyx": "onyx.ttl", "prov": "prov-o.ttl", "skos": "skos.nq", "vartrans": "vartrans.rdf",
    "wn": "wn-lemon-1.4.ttl", "nif": "nif-core.ttl", "sd": "sd.ttl", "void": "void.nq",
}  # fmt: skip


def used_terms(prefix):
    """Find a vocabulary's terms in the code, the ontology, the shapes and the queries."""
    namespace = getattr(vocabulary, prefix.upper())
    names = set(namespace.terms)
    files = [*bundled.ONTOLOGY.rglob("*.ttl"), bundled.SHAPES, *bundled.QUERIES.glob("*.rq")]
    for path in files:
        names.update(re.findall(rf"\b{prefix}:(\w+)", path.read_text("utf-8")))
    return {namespace.iri + name for name in names}


@pytest.mark.parametrize("prefix", OUTSIDE)
def test_outside_terms_exist_in_their_vocabularies(prefix, reference):
    source = Dataset()
    source.parse(reference / "data/vocabularies" / OUTSIDE[prefix])
    # The copies of MARL and Onyx are from before their publisher changed host.
    defined = {str(quad[0]).replace("gsi.dit.upm", "gsi.upm") for quad in source.quads()}
    assert used_terms(prefix) <= defined


@pytest.mark.parametrize("prefix", ["dct", "rdf", "rdfs", "xsd"])
def test_core_terms_exist(prefix):
    from rdflib import namespace

    closed = getattr(namespace, {"dct": "DCTERMS"}.get(prefix, prefix.upper()))
    assert {URIRef(term) for term in used_terms(prefix)} <= set(dir(closed))


def test_own_terms_are_all_defined_documented_and_used():
    defined = {str(term) for term in ONTOLOGY.subjects(RDF.type) if term.startswith(AKG)}
    assert defined == used_terms("akg")
    for term in map(URIRef, defined):
        assert ONTOLOGY.value(term, RDFS.label) and ONTOLOGY.value(term, RDFS.comment)
    properties = {
        *ONTOLOGY.subjects(RDF.type, OWL.ObjectProperty),
        *ONTOLOGY.subjects(RDF.type, OWL.DatatypeProperty),
    }
    assert {f"<{term}>" for term in properties} <= set(vocabulary.AKG.terms.values())


def test_a_misspelt_term_fails():
    with pytest.raises(AttributeError, match="akg:scoer"):
        vocabulary.AKG.scoer  # noqa: B018


def test_the_hourglass_has_four_dimensions_of_six_levels():
    model = built_in_models()["hourglass"]
    assert [d.name for d in model.dimensions] == [
        "introspection",
        "temper",
        "attitude",
        "sensitivity",
    ]
    assert len({level.name for d in model.dimensions for level in d.levels}) == 24
    temper = model.dimension("temper")
    names = [temper.level(score).name for score in (-1, -0.5, -0.333333, 0.1, 0.5, 1)]
    assert names == ["rage", "anger", "annoyance", "serenity", "calmness", "bliss"]
    assert temper.level(0) is None
