"""What an IRI dereferences to: its own triples, its fragments', and the links that point at it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import pyoxigraph as ox

from affectkg.rdf import triples
from affectkg.rdf.triples import Statement


@dataclass(frozen=True)
class Document:
    """Inbound links, and a lexicon's entries, come in pages."""

    iri: str
    statements: list[Statement]
    inbound: list[Statement]
    has_more: bool
    """Whether there is a next page."""

    @classmethod
    def parse(cls, iri: str, lines: Iterable[str]) -> "Document":
        """Make a document of one page from lines of N-Triples."""
        return cls(iri, statements_of(lines), [], has_more=False)

    def spelled(self) -> "Document":
        """Give it with each term as the text that N-Triples has for it, as `parse` does."""
        own, inbound = (
            statements_of(triples.lines(one)) for one in (self.statements, self.inbound)
        )
        return replace(self, statements=own, inbound=inbound)

    @property
    def fragments(self) -> list[str]:
        """The fragments that it describes. Links to them need an anchor on its page."""
        subjects = dict.fromkeys(subject for subject, _, _ in self.statements)
        return [subject[:-1].partition("#")[2] for subject in subjects if "#" in subject]

    def lines(self) -> list[str]:
        """Spell it as N-Triples."""
        return triples.lines([*self.statements, *self.inbound])


def statements_of(lines: Iterable[str]) -> list[Statement]:
    """Take lines of N-Triples apart."""
    return [
        (subject, predicate, value) for subject, predicate, value in map(triples.terms_of, lines)
    ]


def value_of(term: str) -> str:
    """Give the IRI, or the text of the literal, that a term spells.

    >>> value_of("<urn:a>"), value_of('"1"^^<urn:b>'), value_of(r'"a \\"b\\""@en')
    ('urn:a', '1', 'a "b"')
    """
    if term[0] == "<":
        return term[1:-1]
    if "\\" not in term:
        return term[1 : term.rindex('"')]
    [triple] = ox.parse(f"<urn:s> <urn:p> {term} .", ox.RdfFormat.N_TRIPLES, lenient=True)
    return str(triple.object.value)


def language_of(literal: str) -> str:
    """Give the language tag of a literal, or nothing."""
    ending = literal.rpartition('"')[2]
    return ending[1:] if ending.startswith("@") else ""
