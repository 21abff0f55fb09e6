"""From N-Triples to rdflib's graphs and back. rdflib is loaded only when one is asked for."""

import functools
import sys
from typing import TYPE_CHECKING, Any, TypeGuard

import pyoxigraph as ox

from affectkg.errors import InputError
from affectkg.rdf.vocabulary import PREFIXES, XSD

if TYPE_CHECKING:
    import rdflib


def is_graph(data: object) -> "TypeGuard[rdflib.Graph]":
    """Tell whether this is a `Graph` or a `Dataset`. If rdflib is not loaded, nothing is."""
    library = sys.modules.get("rdflib")
    return library is not None and isinstance(data, library.Graph)


def as_graph(ntriples: bytes) -> "rdflib.Graph":
    """Make the graph that rdflib would parse, in less time, and bind the usual prefixes."""
    import rdflib

    @functools.cache
    def converted(term: ox.NamedNode | ox.Literal) -> Any:
        if isinstance(term, ox.NamedNode):
            return rdflib.URIRef(term.value)
        if term.language or term.datatype.value == f"{XSD.iri}string":
            return rdflib.Literal(term.value, lang=term.language)
        return rdflib.Literal(term.value, datatype=term.datatype.value)

    graph = rdflib.Graph(bind_namespaces="core")
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    for triple in ox.parse(ntriples, ox.RdfFormat.N_TRIPLES, lenient=True):
        graph.add(
            (converted(triple.subject), converted(triple.predicate), converted(triple.object))
        )
    return graph


def as_ntriples(graph: "rdflib.Graph") -> bytes:
    """Spell a graph, or all graphs of a dataset as one, in sorted lines."""
    import rdflib

    @functools.cache
    def spelt(term: object) -> str:
        if isinstance(term, rdflib.URIRef):
            return str(ox.NamedNode(str(term)))
        if isinstance(term, rdflib.BNode):
            return str(ox.BlankNode(term.encode().hex()))  # rdflib allows any text as a label
        if not isinstance(term, rdflib.Literal):
            raise ValueError(f"{term!r} is no IRI, literal or blank node")
        datatype = ox.NamedNode(str(term.datatype)) if term.datatype else None
        return str(ox.Literal(str(term), datatype=datatype, language=term.language))

    has_graphs = isinstance(graph, rdflib.ConjunctiveGraph)
    statements: Any = graph.quads() if has_graphs else graph  # type: ignore[attr-defined]
    lines = set()
    for subject, predicate, value, *_ in statements:
        try:
            if isinstance(subject, rdflib.Literal) or not isinstance(predicate, rdflib.URIRef):
                raise ValueError("its subject is a literal, or its predicate is no IRI")
            lines.add(f"{spelt(subject)} {spelt(predicate)} {spelt(value)} .\n")
        except ValueError as error:
            raise InputError(
                f"The graph has a triple that is not valid RDF ({error}): "
                f"{subject} {predicate} {value}"
            ) from error
    return "".join(sorted(lines)).encode()
