"""Walking a graph node by node."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pyoxigraph as ox

from affectkg.errors import StoreError
from affectkg.rdf.triples import named_node
from affectkg.rdf.vocabulary import RDF


class Node:
    """What some graphs say about one IRI. Predicates are terms of `vocabulary`."""

    def __init__(self, store: ox.Store, graphs: Sequence[Any], iri: str) -> None:
        self._store = store
        self._graphs = graphs
        self.iri = iri

    @classmethod
    def from_lines(cls, lines: Iterable[str], iri: str) -> "Node":
        """Start a walk in a few lines of N-Triples."""
        store = ox.Store()
        store.load("".join(lines), ox.RdfFormat.N_TRIPLES)
        return Node(store, [ox.DefaultGraph()], iri)

    def __bool__(self) -> bool:
        """Tell whether the graphs say anything about it."""
        return bool(self._objects)

    def texts(self, predicate: str) -> list[str]:
        """List the literals or IRIs under a predicate, sorted."""
        return sorted(self._under(predicate))

    def optional(self, predicate: str) -> str | None:
        """Get the literal or IRI under a predicate, if there is one."""
        return min(self._under(predicate), default=None)

    def text(self, predicate: str) -> str:
        """Get a literal or IRI that the shapes require."""
        if (value := self.optional(predicate)) is None:
            raise StoreError(f"<{self.iri}> lacks {predicate}. Run `affectkg validate`.")
        return value

    def number(self, predicate: str) -> float:
        """Get a number that the shapes require."""
        return float(self.text(predicate))

    def has(self, predicate: str, term: str) -> bool:
        """Tell whether a vocabulary term is under a predicate."""
        return term[1:-1] in self._under(predicate)

    def nodes(self, predicate: str) -> list["Node"]:
        """Follow a predicate to all of its nodes."""
        return [self.at(iri) for iri in self.texts(predicate)]

    def node(self, predicate: str) -> "Node":
        """Follow a predicate that the shapes require."""
        return self.at(self.text(predicate))

    def large_node(self, predicate: str) -> "Node":
        """Follow a required predicate to a node that may have very many statements."""
        return LargeNode(self._store, self._graphs, self.text(predicate))

    def at(self, iri: str) -> "Node":
        """Go to another IRI in the same graphs."""
        return Node(self._store, self._graphs, iri)

    def subjects(self, predicate: str, value: ox.Literal | None = None) -> list["Node"]:
        """List the nodes that point at this one, or that have a literal, under a predicate."""
        quads = self._quads(None, named_node(predicate), value or ox.NamedNode(self.iri))
        return [self.at(iri) for iri in sorted(quad.subject.value for quad in quads)]

    def instances(self, kind: str) -> Iterator[str]:
        """Give the IRIs of all nodes of a class in the same graphs, in no order."""
        quads = self._quads(None, named_node(RDF.type), named_node(kind))
        return (quad.subject.value for quad in quads)

    def _quads(self, subject: Any, predicate: Any, value: Any) -> Iterator[Any]:
        for graph in self._graphs:
            yield from self._store.quads_for_pattern(subject, predicate, value, graph)

    def _under(self, predicate: str) -> Sequence[str]:
        return self._objects.get(predicate, ())

    @functools.cached_property
    def _objects(self) -> dict[str, list[str]]:
        objects = defaultdict(list)
        for quad in self._quads(ox.NamedNode(self.iri), None, None):
            if isinstance(quad.object, ox.NamedNode | ox.Literal):
                objects[str(quad.predicate)].append(quad.object.value)
        return objects


class LargeNode(Node):
    """A node with very many statements, of which only those asked for are read."""

    def _under(self, predicate: str) -> Sequence[str]:
        quads = self._quads(ox.NamedNode(self.iri), named_node(predicate), None)
        return [quad.object.value for quad in quads]
