"""The store as it was at one moment."""

import functools
import os
import weakref
from collections.abc import Container, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import portalocker
import pyoxigraph as ox

from affectkg.core.model import Model
from affectkg.core.reviews import Decision
from affectkg.core.version import Version
from affectkg.rdf.iris import Iris
from affectkg.rdf.nodes import Hub, Node
from affectkg.rdf.reader import read_model
from affectkg.rdf.reviews import read_decision, review_number
from affectkg.rdf.vocabulary import AKG
from affectkg.storage import hashing
from affectkg.storage.catalog import Catalog

LEASE = "readers.lock"


class Snapshot:
    """Later writes and removals do not disturb it."""

    def __init__(self, catalog: Catalog, generations: Path) -> None:
        self.catalog = catalog
        if catalog.generation is None:
            self.store = ox.Store()
            return
        lease = (generations / catalog.generation / LEASE).open("rb")
        weakref.finalize(self, lease.close)
        portalocker.lock(lease, portalocker.LockFlags.SHARED)
        self.store = ox.Store.read_only(str(generations / catalog.generation))

    def holding(self, versions: Iterable[Version]) -> ox.Store:
        """Give a database that has some versions."""
        return self.store

    def graphs(self, versions: Sequence[Version]) -> list[Any]:
        """List the named graphs of some versions."""
        return named(self.catalog.graphs_of(versions))

    @functools.cached_property
    def usual_dataset(self) -> dict[str, Any]:
        """The arguments that make a query see the current versions, and by GRAPH all of them."""
        current = self.graphs(list(self.catalog.current.values()))
        if len(current) == len(self.catalog.graphs) > 1:
            return {"use_default_graph_as_union": True}  # one look-up instead of one for each graph
        return {"default_graph": current}

    def root(self, version: Version) -> Node:
        """Start a walk at a version's lexicon node."""
        return Hub(self.holding([version]), self.graphs([version]), Iris(version.name).lexicon)

    def model(self, version: Version) -> Model:
        """Read a version's model."""
        if str(version) not in self._models:
            self._models[str(version)] = read_model(self.root(version).node(AKG.model))
        return self._models[str(version)]

    @functools.cached_property
    def _models(self) -> dict[str, Model]:
        return {}

    def decisions(self, version: Version) -> list[Decision]:
        """Read all of a version's reviews, oldest first."""
        if str(version) not in self._decisions:
            found = map(read_decision, self.root(version).nodes(AKG.review))
            self._decisions[str(version)] = sorted(found, key=lambda decision: decision.number)
        return self._decisions[str(version)]

    @functools.cached_property
    def _decisions(self) -> dict[str, list[Decision]]:
        return {}

    def last_review(self, name: str) -> int:
        """Give the highest number that a review of a name has had, in any version."""
        return max(self._last_stored_review(name), self.catalog.last_removed_review(name))

    def _last_stored_review(self, name: str) -> int:
        lexicon, link = ox.NamedNode(Iris(name).lexicon), ox.NamedNode(AKG.review[1:-1])
        links: Any = self.store.quads_for_pattern(lexicon, link, None, None)
        return max((review_number(quad.object.value) for quad in links), default=0)

    def query(self, versions: Sequence[Version], text: str) -> Any:
        """Run a SPARQL query of our own on some versions, as one graph."""
        return self.holding(versions).query(text, default_graph=self.graphs(versions))

    def count(self, versions: Sequence[Version], pattern: str) -> int:
        """Count the solutions of a graph pattern in some versions."""
        [row] = self.query(versions, f"SELECT (COUNT(*) AS ?n) {{ {pattern} }}")
        return int(row[0].value)

    def ntriples(self, version: Version, without: Container[str] = ()) -> bytes:
        """Serialise a version, perhaps without some predicates."""
        return serialise(self.holding([version]), self.graphs([version]), without)

    def lines(self, version: Version) -> list[str]:
        """List a version's triples, less its number and time."""
        return hashing.without_stamp(version.name, self.ntriples(version))


def named(graphs: Iterable[str]) -> list[Any]:
    """Turn graphs' IRIs into the store's terms."""
    return [ox.NamedNode(graph) for graph in graphs]


def serialise(store: ox.Store, graphs: list[Any], without: Container[str] = ()) -> bytes:
    """Spell graphs as N-Triples. Going by predicate spares look-ups, and uses all cores."""

    def statements(predicate: str) -> bytes:
        found: Any = store.query(f"CONSTRUCT WHERE {{ ?s {predicate} ?o }}", default_graph=graphs)
        return bytes(found.serialize(format=ox.RdfFormat.N_TRIPLES))

    rows: Any = store.query("SELECT DISTINCT ?p { ?s ?p ?o }", default_graph=graphs)
    predicates = [predicate for row in rows if (predicate := str(row[0])) not in without]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return b"".join(pool.map(statements, predicates))
