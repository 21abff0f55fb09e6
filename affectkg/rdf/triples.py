"""Triples as lines of N-Triples: the one place that spells a line, and takes one apart.

A term is anything that prints as N-Triples spells it: a term of `vocabulary`, an IRI in angle
brackets, a literal from `vocabulary.text` or `vocabulary.number`, or a term of pyoxigraph.
"""

from collections.abc import Iterable
from typing import Any

import pyoxigraph as ox

Statement = tuple[Any, Any, Any]
"""A subject, a predicate and an object."""
Property = tuple[str, str]
"""A predicate and an object."""


def lines(statements: Iterable[Statement]) -> list[str]:
    """Spell some triples."""
    return [f"{subject} {predicate} {value} .\n" for subject, predicate, value in statements]


def line(subject: object, predicate: object, value: object) -> str:
    """Spell one triple."""
    return lines([(subject, predicate, value)])[0]


def about(subject: str, properties: Iterable[Property]) -> list[str]:
    """Spell the triples of one subject. Writing a lexicon spends its time here, so it is direct."""
    return [f"{subject} {predicate} {value} .\n" for predicate, value in properties]


def terms_of(triple: str) -> list[str]:
    """Undo `line`: give the subject, the predicate and the object, as they are spelt."""
    return triple.removesuffix(" .\n").split(" ", 2)


def subject_of(triple: str) -> str:
    """Give the IRI that a line is about."""
    return triple[1 : triple.index(">")]


def split(ntriples: bytes) -> list[str]:
    """Cut N-Triples into lines. `str.splitlines` would cut inside some literals too."""
    return [triple.decode() for triple in ntriples.splitlines(keepends=True)]


def named_node(term: str) -> ox.NamedNode:
    """Turn an IRI in angle brackets, such as a term of `vocabulary`, into pyoxigraph's term."""
    return ox.NamedNode(term[1:-1])
