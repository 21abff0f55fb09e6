"""The RDF syntaxes that affectkg writes, and moving IRIs to another base on the way out."""

from collections.abc import Iterable
from typing import BinaryIO

import pyoxigraph as ox

from affectkg.rdf import iris
from affectkg.rdf.vocabulary import PREFIXES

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
    """Write a whole graph, which only N-Quads and TriG name. The list may be emptied."""
    if syntax in (ox.RdfFormat.N_QUADS, ox.RdfFormat.TRIG):
        ending = f"<{graph}> .\n".encode()
        lines[:] = [line.removesuffix(b".\n") + ending for line in lines]
    if syntax in (ox.RdfFormat.N_TRIPLES, ox.RdfFormat.N_QUADS):
        stream.writelines(lines)
        return
    quads = ox.parse(b"".join(lines), ox.RdfFormat.N_QUADS, lenient=True)
    lines.clear()  # to spare memory
    ox.serialize(quads, stream, syntax, prefixes=PREFIXES)
