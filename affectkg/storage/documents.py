"""What an IRI dereferences to: its own triples, its fragments', and the links that point at it."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

import pyoxigraph as ox

from affectkg.core.version import Version
from affectkg.rdf.upgrading import Statement
from affectkg.rdf.vocabulary import LIME, VARTRANS
from affectkg.storage.snapshot import Snapshot

LINKS_PER_PAGE = 200
_ENTRY, _EDGE_START = (ox.NamedNode(term[1:-1]) for term in (LIME.entry, VARTRANS.source))


@dataclass(frozen=True)
class Document:
    """Inbound links, and a lexicon's list of entries, come a page at a time."""

    iri: str
    statements: list[Statement]
    inbound: list[Statement]
    has_more: bool

    def lines(self) -> list[str]:
        """Spell it as N-Triples."""
        return [f"{s} {p} {o} .\n" for s, p, o in (*self.statements, *self.inbound)]


def describe(snapshot: Snapshot, version: Version, iri: str, page: int = 1) -> Document | None:
    """Gather the document of an IRI with no fragment, if the version says anything of it."""
    store, graphs, node = snapshot.holding([version]), snapshot.graphs([version]), ox.NamedNode(iri)

    def find(subject: Any, predicate: Any, value: Any) -> Any:
        return (
            (q.subject, q.predicate, q.object)
            for g in graphs
            for q in store.quads_for_pattern(subject, predicate, value, g)
        )

    def paged(found: Any) -> list[Statement]:
        return list(islice(found, (page - 1) * LINKS_PER_PAGE, page * LINKS_PER_PAGE + 1))

    fragment, entries = f"{iri}#", paged(find(node, _ENTRY, None))
    statements = entries[:LINKS_PER_PAGE]
    subjects = [
        node,
        *(s for s, _, _ in find(None, _EDGE_START, node) if s.value.startswith(fragment)),
    ]
    seen = set(subjects)
    for subject in subjects:  # which grows meanwhile
        own = (
            _without_entries(store, graphs, node)
            if entries and subject == node
            else find(subject, None, None)
        )
        for statement in own:
            statements.append(statement)
            target = statement[2]
            if (
                isinstance(target, ox.NamedNode)
                and target.value.startswith(fragment)
                and target not in seen
            ):
                seen.add(target)
                subjects.append(target)
    inbound = paged(link for link in find(None, None, node) if link[0] not in seen)
    has_more = max(len(entries), len(inbound)) > LINKS_PER_PAGE
    return Document(iri, statements, inbound[:LINKS_PER_PAGE], has_more) if statements else None


def _without_entries(store: ox.Store, graphs: list[Any], lexicon: ox.NamedNode) -> list[Statement]:
    query = f"SELECT ?p ?o {{ {lexicon} ?p ?o FILTER (!sameTerm(?p, {_ENTRY})) }}"
    found: Any = store.query(query, default_graph=graphs)
    return [(lexicon, row[0], row[1]) for row in found]
