"""A version's triples in each RDF syntax, under any base."""

from collections.abc import Iterable
from typing import BinaryIO

import pyoxigraph as ox

from affectkg.core.version import Version
from affectkg.rdf import iris
from affectkg.rdf.upgrading import Statement, upgrade_of
from affectkg.rdf.vocabulary import PREFIXES
from affectkg.storage.privacy import PRIVATE
from affectkg.storage.snapshot import Snapshot

SYNTAXES = {
    "turtle": ox.RdfFormat.TURTLE,
    "ntriples": ox.RdfFormat.N_TRIPLES,
    "nquads": ox.RdfFormat.N_QUADS,
    "trig": ox.RdfFormat.TRIG,
    "jsonld": ox.RdfFormat.JSON_LD,
    "rdfxml": ox.RdfFormat.RDF_XML,
}


def dump(
    snapshot: Snapshot,
    version: Version,
    stream: BinaryIO,
    syntax: ox.RdfFormat,
    base: str,
    *,
    private: bool,
) -> None:
    """Write a version. N-Quads and TriG put it in the graph that names it."""
    lines = _lines(snapshot.ntriples(version, without=() if private else PRIVATE), base)
    outdated, added = upgrade_of(snapshot, version)
    if outdated:
        dropped = set(_lines(_ntriples(outdated), base))
        lines = [line for line in lines if line not in dropped]
    lines += _lines(_ntriples(added), base)
    lines.sort()  # which puts all that belongs to an entry together
    if syntax in (ox.RdfFormat.N_QUADS, ox.RdfFormat.TRIG):
        graph = iris.Iris(version.name).graph(version.number).replace(iris.BASE, base)
        ending = f"<{graph}> .\n".encode()
        lines = [line[:-2] + ending for line in lines]
    if syntax in (ox.RdfFormat.N_TRIPLES, ox.RdfFormat.N_QUADS):
        stream.writelines(lines)
        return
    quads = ox.parse(b"".join(lines), ox.RdfFormat.N_QUADS, lenient=True)
    del lines
    ox.serialize(quads, stream, syntax, prefixes=PREFIXES)


def _lines(ntriples: bytes, base: str) -> list[bytes]:
    return ntriples.replace(f"<{iris.BASE}".encode(), f"<{base}".encode()).splitlines(keepends=True)


def _ntriples(statements: Iterable[Statement]) -> bytes:
    return "".join(f"{s} {p} {o} .\n" for s, p, o in statements).encode()


def serialised(lines: Iterable[str], syntax: ox.RdfFormat, base: str = iris.BASE) -> bytes:
    """Spell a few lines of N-Triples in a syntax."""
    content = "".join(lines).replace(iris.BASE, base)
    prefixes = {prefix: iri for prefix, iri in PREFIXES.items() if iri in content}
    triples = ox.parse(content.encode(errors="replace"), ox.RdfFormat.N_TRIPLES, lenient=True)
    return ox.serialize(triples, format=syntax, prefixes=prefixes) or b""
