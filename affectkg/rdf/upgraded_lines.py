"""The upgrade of format 1 statements, applied to lines."""

import pyoxigraph as ox

from affectkg.rdf import triples
from affectkg.rdf.upgrading import upgraded


def upgraded_lines(name: str, lines: list[str]) -> list[str]:
    """Give a format 1 version's lines as this release writes them, each once."""
    parsed = ox.parse("".join(lines), ox.RdfFormat.N_TRIPLES, lenient=True)
    return triples.lines(upgraded((one.subject, one.predicate, one.object) for one in parsed))
