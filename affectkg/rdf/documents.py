"""What an IRI dereferences to: its own triples, its fragments', and the links that point at it."""

from dataclasses import dataclass

import pyoxigraph as ox

from affectkg.rdf import triples
from affectkg.rdf.triples import Statement


@dataclass(frozen=True)
class Document:
    """Statements of pyoxigraph's terms. Inbound links, and a lexicon's entries, come in pages."""

    iri: str
    statements: list[Statement]
    inbound: list[Statement]
    has_more: bool
    """Whether there is a next page."""

    @classmethod
    def parse(cls, iri: str, lines: list[str]) -> "Document":
        """Make a document of one page from lines of N-Triples."""
        parsed = ox.parse("".join(lines), ox.RdfFormat.N_TRIPLES, lenient=True)
        statements = [(triple.subject, triple.predicate, triple.object) for triple in parsed]
        return cls(iri, statements, [], has_more=False)

    def lines(self) -> list[str]:
        """Spell it as N-Triples."""
        return triples.lines([*self.statements, *self.inbound])
