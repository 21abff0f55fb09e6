"""The store as it was at one moment."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pyoxigraph as ox

from affectkg._support.threads import in_threads
from affectkg.core.model import Model
from affectkg.core.reviews import Decision
from affectkg.core.version import Version
from affectkg.rdf.iris import Iris
from affectkg.rdf.nodes import LargeNode, Node
from affectkg.rdf.reader import read_model
from affectkg.rdf.reviews import read_decisions, review_number
from affectkg.rdf.stamps import without_stamp
from affectkg.rdf.triples import named_node
from affectkg.rdf.vocabulary import AKG
from affectkg.storage.catalog import Catalog

ReviewsRead = dict[str, tuple[Version, list[Decision]]]
"""For each name, a version whose reviews were read lately, and those reviews."""


class Snapshot(ABC):
    """Later writes and removals do not disturb it."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._models: dict[str, Model] = {}
        self._decisions: dict[str, list[Decision]] = {}
        self.reviews_read: ReviewsRead = {}
        """The snapshots of one store may share this, so that each reads only the new reviews."""

    @abstractmethod
    def holding(self, versions: Iterable[Version]) -> ox.Store:
        """Give a database that has some versions. From a server, they are fetched first."""

    @property
    def store(self) -> ox.Store:
        """A database that has all versions."""
        return self.holding(self.catalog.versions)

    def copy_to(self, target: Path) -> None:
        """Copy the database of all versions to a new folder."""
        self.store.backup(target)

    def graphs(self, versions: Sequence[Version]) -> list[Any]:
        """List the named graphs of some versions."""
        return named(self.catalog.graphs_of(versions))

    @functools.cached_property
    def usual_dataset(self) -> dict[str, Any]:
        """The options of a query whose default graph is the current version of each lexicon."""
        current = self.graphs(list(self.catalog.current.values()))
        if len(current) == len(self.catalog.graphs) > 1:
            return {"use_default_graph_as_union": True}  # one look-up instead of one for each graph
        return {"default_graph": current}

    def root(self, version: Version) -> Node:
        """Start a walk at a version's lexicon node."""
        return LargeNode(
            self.holding([version]), self.graphs([version]), Iris(version.name).lexicon
        )

    def model(self, version: Version) -> Model:
        """Read a version's model."""
        if str(version) not in self._models:
            self._models[str(version)] = read_model(self.root(version).node(AKG.model))
        return self._models[str(version)]

    def decisions(self, version: Version) -> list[Decision]:
        """Read all of a version's reviews, oldest first."""
        if str(version) not in self._decisions:
            known = self._known_reviews(version)
            decisions = read_decisions(self.root(version), known)
            self._decisions[str(version)] = decisions
            if len(decisions) >= len(known):  # an earlier version's would be of less use
                self.reviews_read[version.name] = version, decisions
        return self._decisions[str(version)]

    def _known_reviews(self, version: Version) -> list[Decision]:
        """Give the reviews of a version that differs from this one by reviews alone, if read."""
        if version.name not in self.reviews_read:
            return []
        other, decisions = self.reviews_read[version.name]
        is_related = other.graphs[0] == version.graphs[0] and other in self.catalog.versions
        return decisions if is_related else []

    def last_review(self, name: str) -> int:
        """Give the highest number that a review of a name has had, in any version."""
        if (noted := self.catalog.noted_review(name)) is not None:
            return noted
        return max(self.last_stored_review(name), self.catalog.last_removed_review(name))

    def last_stored_review(self, name: str) -> int:
        """Give the highest number of a review that some version of a name still has."""
        lexicon = ox.NamedNode(Iris(name).lexicon)
        links: Any = self.store.quads_for_pattern(lexicon, named_node(AKG.review), None, None)
        return max((review_number(quad.object.value) for quad in links), default=0)

    def query(self, versions: Sequence[Version], text: str) -> Any:
        """Run a SPARQL query of our own on some versions, as one graph."""
        return self.holding(versions).query(text, default_graph=self.graphs(versions))

    def count(self, versions: Sequence[Version], pattern: str) -> int:
        """Count the solutions of a graph pattern in some versions."""
        [row] = self.query(versions, f"SELECT (COUNT(*) AS ?n) {{ {pattern} }}")
        return int(row[0].value)

    def ntriples(self, version: Version) -> bytes:
        """Serialise a version."""
        return b"".join(self.pieces(version))

    def pieces(self, version: Version, without: Container[str] = ()) -> Iterator[bytes]:
        """Serialise a version piece by piece, perhaps without some predicates."""
        return serialise(self.holding([version]), self.graphs([version]), without)

    def lines(self, version: Version) -> list[str]:
        """List a version's triples, less its number and time."""
        return list(without_stamp(version.name, self.pieces(version)))


class LoadedSnapshot(Snapshot):
    """A database that is open already, and has all versions of a catalog."""

    def __init__(self, catalog: Catalog, store: ox.Store) -> None:
        super().__init__(catalog)
        self._store = store

    def holding(self, versions: Iterable[Version]) -> ox.Store:
        """Give the database."""
        return self._store


def named(graphs: Iterable[str]) -> list[Any]:
    """Turn graphs' IRIs into the store's terms."""
    return [ox.NamedNode(graph) for graph in graphs]


def serialise(store: ox.Store, graphs: list[Any], without: Container[str] = ()) -> Iterator[bytes]:
    """Spell graphs as N-Triples, a piece for each predicate. That spares look-ups, on all cores."""

    def statements(predicate: str) -> bytes:
        found: Any = store.query(f"CONSTRUCT WHERE {{ ?s {predicate} ?o }}", default_graph=graphs)
        return bytes(found.serialize(format=ox.RdfFormat.N_TRIPLES))

    rows: Any = store.query("SELECT DISTINCT ?p { ?s ?p ?o }", default_graph=graphs)
    predicates = [str(predicate) for [predicate] in rows if str(predicate) not in without]
    return in_threads(statements, predicates)
