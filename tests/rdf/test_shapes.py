"""Every constraint in the shapes is broken once, and both engines must say the same of it."""

import functools

import pytest
from rdflib import RDF, SH, XSD, BNode, Graph, Literal, URIRef
from rdflib.collection import Collection

from affectkg._support import bundled
from affectkg.rdf import writer
from affectkg.rdf.iris import Iris
from affectkg.rdf.validation import validate
from affectkg.rdf.vocabulary import SKOS
from tests.toy import (
    GOOD,
    imported_lexicon,
    propagated_lexicon,
    reviewed_lexicon,
    topical_lexicon,
    toy_lexicon,
)

SHAPES = Graph().parse(bundled.SHAPES)
VALID = "".join(
    writer.triples("toy", toy_lexicon())
    + writer.triples("z", imported_lexicon())
    + writer.triples("zz", propagated_lexicon())
    + writer.triples("zzz", reviewed_lexicon())
    + writer.triples("zzzz", topical_lexicon())
    + [f"<{Iris('toy').concept(GOOD)}> {SKOS.relatedMatch} <http://www.wikidata.org/entity/Q1> .\n"]
)
DATA = Graph().parse(data=VALID, format="nt")
STRANGER = URIRef("urn:example:stranger")
NOT_CONSTRAINTS = {
    RDF.type, SH.message, SH.path, SH.property, SH.qualifiedValueShape,
    SH.targetClass, SH.targetObjectsOf, SH.targetSubjectsOf,
}  # fmt: skip
ORIGINS = [URIRef(f"https://w3id.org/affectkg/ontology#{kind}Value") for kind in ("Seed", "Word")]


def steps(path):
    """List (predicate, is inverse) for a property path."""
    if isinstance(path, URIRef):
        return [(path, False)]
    if inverse := SHAPES.value(path, SH.inversePath):
        return [(inverse, True)]
    if choices := SHAPES.value(path, SH.alternativePath):
        return steps(Collection(SHAPES, choices)[0])
    if optional := SHAPES.value(path, SH.zeroOrOnePath):
        return steps(optional)
    return [step for part in Collection(SHAPES, path) for step in steps(part)]


def follow(nodes, route):
    for predicate, inverse in route:
        found = (
            DATA.subjects(predicate, n) if inverse else DATA.objects(n, predicate) for n in nodes
        )
        nodes = sorted({node for some in found for node in some})
    return nodes


def targets(shape):
    nodes = {
        n for kind in SHAPES.objects(shape, SH.targetClass) for n in DATA.subjects(RDF.type, kind)
    }
    nodes |= {n for p in SHAPES.objects(shape, SH.targetObjectsOf) for n in DATA.objects(None, p)}
    nodes |= {n for p in SHAPES.objects(shape, SH.targetSubjectsOf) for n in DATA.subjects(p)}
    return sorted(nodes)


def constraints():
    for shape in sorted(SHAPES.subjects(RDF.type, SH.NodeShape)):
        for holder in [shape, *SHAPES.objects(shape, SH.property)]:
            message = str(SHAPES.value(holder, SH.message))
            for kind, argument in SHAPES.predicate_objects(holder):
                if kind not in NOT_CONSTRAINTS:
                    name = kind.fragment
                    label = f"{shape.fragment}: {message} ({name})"
                    yield pytest.param(shape, holder, name, argument, id=label)


def double(number):
    return Literal(float(number), datatype=XSD.double)


def bad_values(kind, argument, old):
    """Give the values that break a constraint, in place of the old ones."""
    other = double(0.123) if isinstance(old[0], Literal) else STRANGER
    return {
        "minCount": lambda: [],
        "maxCount": lambda: [*old, other],
        "qualifiedMinCount": lambda: [STRANGER],
        "qualifiedMaxCount": lambda: ORIGINS,
        "datatype": lambda: [Literal("text")],
        "nodeKind": lambda: [Literal("text")],
        "minLength": lambda: [Literal("", lang="en")],
        "minInclusive": lambda: [double(argument.value - 0.001)],
        "maxInclusive": lambda: [double(argument.value + 0.001)],
        "lessThan": lambda: [double(2)],
        "lessThanOrEquals": lambda: [double(2)],
        **dict.fromkeys(["class", "equals", "in", "or", "pattern"], lambda: [other]),
    }[kind]()


def mutate(shape, holder, kind, argument):
    broken = DATA + Graph()
    if holder == shape:  # a node that must have an IRI
        node, blank = targets(shape)[0], BNode()
        for triple in [t for t in DATA if node in t]:
            broken.remove(triple).add(tuple(blank if term == node else term for term in triple))
        return broken
    route = steps(SHAPES.value(holder, SH.path))
    focus = next(node for node in targets(shape) if follow([node], route))
    predicate, inverse = route[-1]
    new = bad_values(kind, argument, follow([focus], route))
    for owner in follow([focus], route[:-1]):
        broken.remove((None, predicate, owner) if inverse else (owner, predicate, None))
        for value in new:
            broken.add((value, predicate, owner) if inverse else (owner, predicate, value))
    return broken


@functools.cache
def verdict(ntriples):
    """Give the violations on which the two engines agree, and fail if they do not."""
    fast, reference = (
        {(v.node if "/" in v.node else "_", v.message, v.constraint) for v in report.violations}
        for report in (validate(ntriples), validate(ntriples, "pyshacl"))
    )
    assert fast == reference
    return {(message, constraint.lower()) for _, message, constraint in fast}


def test_a_sound_lexicon_conforms():
    assert verdict(VALID) == set()
    assert validate(VALID).conforms


@pytest.mark.parametrize(("shape", "holder", "kind", "argument"), list(constraints()))
def test_each_constraint_can_be_broken(shape, holder, kind, argument):
    broken = mutate(shape, holder, kind, argument).serialize(format="nt")
    assert (str(SHAPES.value(holder, SH.message)), kind.lower()) in verdict(broken)


def edited(subject, predicate, value=None):
    start = f"<https://w3id.org/affectkg/lexicon/toy/entry/{subject}> <"
    lines = VALID.splitlines(keepends=True)
    hit = [line for line in lines if line.startswith(start) and f"#{predicate}> " in line]
    new = [f"{' '.join(hit[0].split()[:2])} {value} .\n"] if value else []
    return "".join([line for line in lines if line not in hit] + new)


@pytest.mark.parametrize(
    ("predicate", "message"),
    [
        ("wasDerivedFrom", "A value has at least one derivation."),
        ("mainShares", "A seed value or expanded value lists its main shares."),
    ],
)
def test_an_expanded_value_needs_its_provenance(predicate, message):
    assert (message, "mincount") in verdict(edited("dire#00000003-s/value/fear", predicate))


@pytest.mark.parametrize("score", ["NaN", "INF", "1.5", "-0.2", "high"])
def test_a_one_sided_score_outside_its_range_is_refused(score):
    broken = edited("dire#00000003-s/value/fear", "score", f'"{score}"^^<{XSD.double}>')
    assert not validate(broken).conforms
    assert not validate(broken, "pyshacl").conforms


def test_a_graph_with_nothing_to_check_does_not_conform():
    report = validate("<urn:a> <urn:b> <urn:c> .\n")
    assert (report.conforms, report.nodes_checked) == (False, 0)
