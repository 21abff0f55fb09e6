"""Bringing the triples of earlier releases up to the data model, on their way out of the store.

Versions are immutable, so the store keeps them as they were written.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import pyoxigraph as ox

from affectkg.core.provenance import WORDNET
from affectkg.rdf import iris
from affectkg.rdf.triples import Statement, named_node
from affectkg.rdf.vocabulary import AKG, PROV, SKOS, WN

_REVIEW = re.compile(rf"{re.escape(iris.BASE)}[^/]+/review/\d+")
_SEED = re.compile(rf"{re.escape(iris.BASE)}[^/]+/seed/")
# A review is an activity, and the old properties have entities as their range.
_LINKS_TO_REVIEWS = {PROV.wasDerivedFrom: PROV.wasGeneratedBy, PROV.used: PROV.wasInformedBy}
_EXACT_MATCH = named_node(SKOS.exactMatch)
_OUTSIDE_LINKS = {WN.ili: iris.ILI, SKOS.exactMatch: WORDNET}
PERHAPS_OUTDATED = [
    f"?o a {AKG.Review} . ?s ?p ?o",
    f"?s a {AKG.Seed} ; ?p ?o",
    *(  # links that lack their twin in CILI's spelling
        f"?s {link} ?o BIND ({link} AS ?p) MINUS {{ ?s {SKOS.exactMatch} ?other "
        f'FILTER (STRSTARTS(STR(?other), "{iris.CILI_NAMESPACES[namespace]}")) }}'
        for link, namespace in _OUTSIDE_LINKS.items()
    ),
]
"""SPARQL patterns for every `?s ?p ?o` that `upgraded` might replace or add to."""


def upgraded(statements: Iterable[Statement]) -> list[Statement]:
    """Give statements as this release writes them, each once."""
    return list(dict.fromkeys(new for old in statements for new in _current_forms(*old)))


def _current_forms(subject: Any, predicate: Any, value: Any) -> Iterator[Statement]:
    term = str(predicate)
    if term in _LINKS_TO_REVIEWS and _REVIEW.fullmatch(value.value):
        predicate = named_node(_LINKS_TO_REVIEWS[term])
    elif term == WN.partOfSpeech and _SEED.match(subject.value):
        predicate = named_node(AKG.partOfSpeech)
    yield subject, predicate, value
    if term in _OUTSIDE_LINKS and (other := iris.cili_spelling(value.value)):
        yield subject, _EXACT_MATCH, ox.NamedNode(other)
