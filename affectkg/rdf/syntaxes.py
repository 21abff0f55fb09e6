"""The RDF syntaxes that affectkg writes, and moving IRIs to another base on the way out."""

from collections.abc import Iterable
from itertools import chain
from typing import BinaryIO

import pyoxigraph as ox

from affectkg.rdf import iris
from affectkg.rdf.vocabulary import PREFIXES

_LINES_AT_ONCE = 20_000
SYNTAXES = {
    "turtle": ox.RdfFormat.TURTLE,
    "ntriples": ox.RdfFormat.N_TRIPLES,
    "nquads": ox.RdfFormat.N_QUADS,
    "trig": ox.RdfFormat.TRIG,
    "jsonld": ox.RdfFormat.JSON_LD,
    "rdfxml": ox.RdfFormat.RDF_XML,
}


def serialised(lines: Iterable[str], syntax: ox.RdfFormat, base: str = iris.BASE) -> bytes:
    """Spell a few lines of N-Triples in a syntax, with only the prefixes that they need."""
    content = "".join(lines).replace(iris.BASE, base)
    prefixes = {prefix: iri for prefix, iri in PREFIXES.items() if iri in content}
    triples = ox.parse(content.encode(errors="replace"), ox.RdfFormat.N_TRIPLES, lenient=True)
    return ox.serialize(triples, format=syntax, prefixes=prefixes) or b""


def rebased_lines(ntriples: bytes, base: str) -> list[bytes]:
    """Cut N-Triples into lines, with the store's own IRIs moved under a base."""
    return ntriples.replace(f"<{iris.BASE}".encode(), f"<{base}".encode()).splitlines(keepends=True)


def write_graph(lines: list[bytes], graph: str, stream: BinaryIO, syntax: ox.RdfFormat) -> None:
    """Write a whole graph, which only N-Quads and TriG name."""
    starts = range(0, len(lines), _LINES_AT_ONCE)
    pieces = (b"".join(lines[start : start + _LINES_AT_ONCE]) for start in starts)
    if syntax in (ox.RdfFormat.N_QUADS, ox.RdfFormat.TRIG):
        pieces = (as_nquads(piece, graph) for piece in pieces)
    if syntax in (ox.RdfFormat.N_TRIPLES, ox.RdfFormat.N_QUADS):
        stream.writelines(pieces)
        return
    parsed = (ox.parse(piece, ox.RdfFormat.N_QUADS, lenient=True) for piece in pieces)
    ox.serialize(chain.from_iterable(parsed), stream, syntax, prefixes=PREFIXES)


def as_nquads(ntriples: bytes, graph: str) -> bytes:
    """Put N-Triples into a named graph."""
    return ntriples.replace(b" .\n", f" <{graph}> .\n".encode())
