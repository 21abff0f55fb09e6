"""Gathering the document that an IRI dereferences to."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import pyoxigraph as ox

from affectkg.core.version import Version
from affectkg.rdf.documents import Document
from affectkg.rdf.triples import Statement, named_node
from affectkg.rdf.vocabulary import LIME, VARTRANS
from affectkg.storage.snapshot import Snapshot

LINKS_PER_PAGE = 200
_ENTRY = named_node(LIME.entry)
_EDGE_START = named_node(VARTRANS.source)


def describe(snapshot: Snapshot, version: Version, iri: str, page: int = 1) -> Document | None:
    """Gather the document of an IRI with no fragment, if the version says anything of it."""
    store = snapshot.holding([version])
    graphs = snapshot.graphs([version])
    node = ox.NamedNode(iri)

    def find(subject: Any, predicate: Any, value: Any) -> Iterator[Statement]:
        for graph in graphs:
            for quad in store.quads_for_pattern(subject, predicate, value, graph):
                yield quad.subject, quad.predicate, quad.object

    def is_fragment(term: Any) -> bool:
        return isinstance(term, ox.NamedNode) and term.value.startswith(f"{iri}#")

    entries = _page_and_one_more(find(node, _ENTRY, None), page)
    statements = entries[:LINKS_PER_PAGE]
    # A concept does not link to its edges, so they are found by their start.
    subjects = [node, *(edge for edge, _, _ in find(None, _EDGE_START, node) if is_fragment(edge))]
    seen = set(subjects)
    for subject in subjects:  # which grows as fragments are found
        if entries and subject == node:
            own = _without_entries(snapshot, version, node)
        else:
            own = list(find(subject, None, None))
        statements += own
        for _, _, target in own:
            if is_fragment(target) and target not in seen:
                seen.add(target)
                subjects.append(target)
    if not statements:
        return None
    from_outside = (link for link in find(None, None, node) if link[0] not in seen)
    inbound = _page_and_one_more(from_outside, page)
    has_more = max(len(entries), len(inbound)) > LINKS_PER_PAGE
    return Document(iri, statements, inbound[:LINKS_PER_PAGE], has_more)


def mentions(snapshot: Snapshot, version: Version, iri: str) -> bool:
    """Tell whether a version says anything of an IRI, without reading all of it."""
    store = snapshot.holding([version])
    return any(
        next(store.quads_for_pattern(ox.NamedNode(iri), None, None, graph), None)
        for graph in snapshot.graphs([version])
    )


def _page_and_one_more(links: Iterable[Statement], page: int) -> list[Statement]:
    """The one more shows whether there is a next page."""
    return list(islice(links, (page - 1) * LINKS_PER_PAGE, page * LINKS_PER_PAGE + 1))


def _without_entries(
    snapshot: Snapshot, version: Version, lexicon: ox.NamedNode
) -> list[Statement]:
    query = f"SELECT ?p ?o {{ {lexicon} ?p ?o FILTER (!sameTerm(?p, {_ENTRY})) }}"
    return [(lexicon, predicate, value) for predicate, value in snapshot.query([version], query)]
