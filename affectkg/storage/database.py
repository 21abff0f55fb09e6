"""A store in a folder. docs/store.md gives its layout and guarantees."""

from collections.abc import Iterable
from pathlib import Path

import pyoxigraph as ox

from affectkg.core.version import Version
from affectkg.rdf import stamps
from affectkg.rdf.iris import Iris
from affectkg.rdf.validation import require_valid
from affectkg.storage import hashing
from affectkg.storage.amending import apply_change
from affectkg.storage.backend import Backend
from affectkg.storage.backups import load_backup
from affectkg.storage.catalog import Basis, Catalog, check_name
from affectkg.storage.generations import Generations
from affectkg.storage.loading import chunks, loading
from affectkg.storage.patches import Change
from affectkg.storage.snapshot import Snapshot, named

_LARGE_LOAD = 600_000  # triples
_LARGE_SHARE = 0.1  # of the triples that the store has
_DELETE_COST = 6  # deleting a triple takes about as long as loading this many


class Database(Backend):
    """Each write fills a draft, closes it, and publishes it as the next generation."""

    def __init__(self, folder: Path) -> None:
        self.location = str(folder)
        self._generations = Generations(folder)

    def snapshot(self) -> Snapshot:
        """Open the current state. Reading never waits for a writer, and creates nothing."""
        return self._generations.snapshot()

    def signature(self) -> object | None:
        """Give a value that changes with each write."""
        return self._generations.signature()

    def add_triples(
        self, name: str, lines: list[str], dimensions: list[str], basis: Basis | None = None
    ) -> Version:
        """Load the triples on other cores while they are hashed and validated."""
        check_name(name)
        with self._generations.writing() as catalog:
            catalog.require_unchanged(name, basis)
            number = catalog.next_number(name)
            created = stamps.now()
            content = hashing.sorted_chunks(lines)
            stamped = _with_lines(content, stamps.stamp_lines(name, number, created))
            graph = Iris(name).graph(number)
            compact = _needs_compacting(len(lines), catalog)
            draft = self._generations.new_draft()
            with loading(self._generations.clone(draft), stamped, graph, compact=compact):
                version = hashing.whole_version(
                    name, content, number=number, created=created, dimensions=dimensions
                )
                lines.clear()
                require_valid(name, "".join(stamped))
            self._generations.publish(draft, catalog.with_version(version))
        return version

    def amend(self, version: Version, change: Change, basis: Basis) -> Version:
        """Store only what changes, in a small graph."""
        with self._generations.writing() as catalog:
            catalog.require_unchanged(version.name, basis)
            draft = self._generations.new_draft()
            amended = apply_change(self._generations.clone(draft), catalog, version, change)
            self._generations.publish(draft, amended)
        return amended.current[version.name]

    def put(self, version: Version, lines: list[str]) -> None:
        """Store a version of one graph as it is, unless the store has it. Mirrors use this."""
        with self._generations.writing() as catalog:
            if version in catalog.versions:
                return
            [graph] = version.graphs
            compact = _needs_compacting(len(lines), catalog)
            draft = self._generations.new_draft()
            with loading(self._generations.clone(draft), chunks(lines), graph, compact=compact):
                pass  # there is nothing to check meanwhile
            self._generations.publish(draft, catalog.with_version(version))

    def remove(self, reference: str) -> list[Version]:
        """Delete the versions' graphs, or copy all others, whichever is quicker."""
        self.snapshot().catalog.find(reference)  # a wrong name must not create the folder
        with self._generations.writing() as catalog:
            removed = catalog.matching(reference)
            name = removed[0].name
            last_review = self.snapshot().last_review(name)
            kept = catalog.without(removed).with_removed_review(name, last_review)
            draft = self._generations.new_draft()
            if _DELETE_COST * _size(removed) < _size(kept.versions):
                _delete(self._generations.clone(draft), set(catalog.graphs) - set(kept.graphs))
            else:
                _copy(self.snapshot().store, ox.Store(draft), kept.graphs)
            self._generations.publish(draft, kept)
        return removed

    def restore(self, backup: Path) -> list[Version]:
        """Load the backup into a draft of its own, which an empty store takes over as it is."""
        with self._generations.writing() as catalog:
            draft = self._generations.new_draft()
            loaded = ox.Store(draft)
            new = catalog.lacking(load_backup(backup, loaded))
            if not new.versions:
                return []
            if catalog.versions:
                draft = self._generations.new_draft()
                _copy(loaded, self._generations.clone(draft), new.graphs)
            else:
                loaded.optimize()
            del loaded  # which closes it
            self._generations.publish(draft, catalog.joined(new))
        return new.versions


def _with_lines(content: list[str], lines: list[str]) -> list[str]:
    """Add a few lines to the last chunk, since a chunk of their own would make more files."""
    return [*content[:-1], "".join([*content[-1:], *lines])]


def _needs_compacting(triples: int, catalog: Catalog) -> bool:
    """Tell whether a load should end by compacting, or RocksDB would make a review wait for it."""
    return triples > max(_LARGE_LOAD, _LARGE_SHARE * _size(catalog.versions))


def _size(versions: Iterable[Version]) -> int:
    """Count the triples of the versions that were written whole. The others add few."""
    return sum(version.triples for version in versions if not version.base_hash)


def _delete(store: ox.Store, graphs: Iterable[str]) -> None:
    for graph in named(graphs):
        store.remove_graph(graph)
    store.flush()


def _copy(source: ox.Store, target: ox.Store, graphs: list[str]) -> None:
    for graph in named(graphs):
        target.bulk_extend(source.quads_for_pattern(None, None, None, graph))
    target.flush()
