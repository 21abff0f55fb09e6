"""The terms of affectkg's own vocabulary, so that a site can say what each one means."""

import functools
from collections import defaultdict
from typing import NamedTuple

import pyoxigraph as ox

from affectkg._support import bundled
from affectkg.rdf import triples
from affectkg.rdf.documents import statements_of, value_of
from affectkg.rdf.vocabulary import AKG, RDF, RDFS

ONTOLOGY = bundled.ONTOLOGY / "affectkg.ttl"


class Term(NamedTuple):
    """A class, a property or an individual."""

    name: str
    comment: str
    relations: list[tuple[str, str]]
    """The IRIs of each predicate and object that tie it to another term."""
    lines: list[str]
    """All that the ontology says of it, as N-Triples."""

    @property
    def kind(self) -> str:
        """The heading that it stands under."""
        classes = " ".join(value for key, value in self.relations if f"<{key}>" == RDF.type)
        if "Property" in classes:
            return "Properties"
        return "Classes" if "#Class" in classes else "Named values"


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
    relations = [(value_of(key), value_of(value)) for key, value in pairs if value.startswith("<")]
    return Term(name, comment, relations, lines)
