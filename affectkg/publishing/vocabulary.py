"""The terms of affectkg's own vocabulary, so that a site can say what each one means."""

import functools
from collections import defaultdict
from typing import NamedTuple

import pyoxigraph as ox

from affectkg._support import bundled
from affectkg.rdf import triples
from affectkg.rdf.documents import statements_of, value_of
from affectkg.rdf.vocabulary import AKG, RDFS

ONTOLOGY = bundled.ONTOLOGY / "affectkg.ttl"
_OWL = "<http://www.w3.org/2002/07/owl#"


class Term(NamedTuple):
    """A class, a property or an individual."""

    name: str
    comment: str
    kind: str
    """The heading that it stands under."""
    relations: list[tuple[str, str]]
    """The IRIs of each predicate and object that tie it to another term."""
    lines: list[str]
    """All that the ontology says of it, as N-Triples."""


@functools.cache
def ontology_lines() -> list[str]:
    """Give the whole ontology as N-Triples."""
    return triples.lines(
        (one.subject, one.predicate, one.object) for one in ox.parse(path=ONTOLOGY)
    )


@functools.cache
def terms() -> dict[str, Term]:
    """Give every term by its name, in the ontology's order."""
    lines_by_name = defaultdict(list)
    for line in ontology_lines():
        if line.startswith(f"<{AKG.iri}"):
            lines_by_name[triples.subject_of(line).removeprefix(AKG.iri)].append(line)
    return {name: _term(name, lines) for name, lines in lines_by_name.items()}


def _term(name: str, lines: list[str]) -> Term:
    pairs = [(predicate, value) for _, predicate, value in statements_of(lines)]
    comment = " ".join(value_of(value) for predicate, value in pairs if predicate == RDFS.comment)
    links = [(key, value) for key, value in pairs if value.startswith("<")]
    of_owl = [value for _, value in links if value.startswith(_OWL)]
    kind = "Named values"
    if any(one.endswith("Property>") for one in of_owl):
        kind = "Properties"
    elif f"{_OWL}Class>" in of_owl:
        kind = "Classes"
    relations = [(value_of(key), value_of(value)) for key, value in links if value not in of_owl]
    return Term(name, comment, kind, relations, lines)
