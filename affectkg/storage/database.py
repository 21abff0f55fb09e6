"""The on-disk store. docs/store.md gives its layout and guarantees.

RocksDB allows no reader beside a writer, so a database is never changed once it is published.
A write clones it by hard links, changes the clone, and then points the catalog at it.
"""

import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import portalocker
import pyoxigraph as ox

from affectkg._support.atomic_files import locked
from affectkg.core.version import Version
from affectkg.errors import StoreError
from affectkg.rdf.iris import Iris
from affectkg.storage import hashing
from affectkg.storage.backend import Backend
from affectkg.storage.backups import load_backup
from affectkg.storage.catalog import Basis, Catalog, check_name
from affectkg.storage.patches import Change, amended
from affectkg.storage.snapshot import LEASE, Snapshot, named

_LARGE_LOAD = 600_000  # triples
_DELETE_COST = 6  # deleting a triple takes about as long as loading this many


class Database(Backend):
    """Any number of processes and threads can read and write one folder."""

    def __init__(self, folder: Path) -> None:
        self._folder, self.location = folder, str(folder)
        self._catalog_path = folder / "affectkg-store.json"
        self._generations = folder / "generations"
        self._latest: tuple[object, Snapshot] | None = None

    def snapshot(self) -> Snapshot:
        """Open the current state. Reading never waits for a writer, and creates nothing."""
        while True:
            signature = self.signature()
            if (latest := self._latest) and latest[0] == signature:
                return latest[1]
            written = self._read_catalog()
            catalog = Catalog() if written is None else Catalog.parse(written, self._catalog_path)
            try:
                snapshot = Snapshot(catalog, self._generations)
            except (OSError, RuntimeError) as error:
                if self.signature() == signature:
                    raise StoreError(f"The store in {self._folder} is damaged: {error}") from error
                continue  # a writer retired this generation just before our lease
            if self.signature() == signature:
                self._latest = signature, snapshot
                return snapshot

    def add_triples(
        self, name: str, lines: list[str], dimensions: list[str], basis: Basis | None = None
    ) -> Version:
        """Store a lexicon's N-Triples, as `add` does. The list is emptied, to spare memory."""
        check_name(name)
        with self._write() as (catalog, draft):
            catalog.require_unchanged(name, basis)
            number = catalog.last_numbers.get(name, 0) + 1
            created, header = hashing.stamp(name, number)
            body = hashing.sorted_chunks(lines)
            chunks = [*body[:-1], "".join([*body[-1:], *header])]
            graph, compact = Iris(name).graph(number), _is_large(len(lines), catalog)
            with hashing.loading(self._clone(draft), chunks, graph, compact=compact):
                version = hashing.new_version(name, number, created, body, dimensions)
                lines.clear()
                hashing.require_valid(name, "".join(chunks))
            self._publish(draft, catalog.with_version(version))
        return version

    def amend(self, version: Version, change: Change, basis: Basis) -> Version:
        """Store a valid change to the current version as the next one."""
        with self._write() as (catalog, draft):
            catalog.require_unchanged(version.name, basis)
            catalog = amended(self._clone(draft), catalog, version, change)
            self._publish(draft, catalog)
        return catalog.current[version.name]

    def put(self, version: Version, lines: list[str]) -> None:
        """Store a version of one graph as it is, unless the store has it."""
        with self._write() as (catalog, draft):
            if version not in catalog.versions:
                chunks, compact = list(hashing.chunks(lines)), _is_large(len(lines), catalog)
                with hashing.loading(
                    self._clone(draft), chunks, version.graphs[0], compact=compact
                ):
                    pass
                self._publish(draft, catalog.with_version(version))

    def remove(self, reference: str) -> list[Version]:
        """Delete `NAME` with all of its versions, or the one version `NAME@NUMBER`."""
        self.snapshot().catalog.find(reference)
        with self._write() as (catalog, draft):
            name = catalog.find(reference).name
            removed = [v for v in catalog.versions if reference in (v.name, str(v))]
            last_review = self.snapshot().last_review(name)
            kept = catalog.without(removed).with_removed_review(name, last_review)
            if _DELETE_COST * _size(removed) < _size(kept.versions):
                _delete(self._clone(draft), set(catalog.graphs) - set(kept.graphs))
            else:
                _copy(self.snapshot().store, ox.Store(draft), kept.graphs)
            self._publish(draft, kept)
        return removed

    def restore(self, backup: Path) -> list[Version]:
        """Add the lexicons of a backup, and give their versions."""
        with self._write() as (catalog, draft):
            loaded = ox.Store(draft)
            new = catalog.lacking(load_backup(backup, loaded))
            if not new.versions:
                return []
            if catalog.versions:
                _copy(loaded, self._clone(draft := draft.with_name(uuid.uuid4().hex)), new.graphs)
            else:
                loaded.optimize()
            del loaded  # which closes it
            self._publish(draft, catalog.joined(new))
        return new.versions

    def _clone(self, draft: Path) -> ox.Store:
        if (snapshot := self.snapshot()).catalog.generation:
            snapshot.store.backup(draft)
        return ox.Store(draft)

    def signature(self) -> tuple[int, ...] | None:
        """Tell states apart at little cost, or give None. Each write makes a new catalog file."""
        try:
            status = self._catalog_path.stat()
        except FileNotFoundError:
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size

    def _read_catalog(self) -> bytes | None:
        try:
            return self._catalog_path.read_bytes()
        except FileNotFoundError:
            if self._generations.exists() and not self._catalog_path.exists():
                raise StoreError(
                    f"{self._folder} has a 'generations' folder but no {self._catalog_path.name}. "
                    "Restore that file, or choose another folder for the store."
                ) from None
            return None

    @contextmanager
    def _write(self) -> Iterator[tuple[Catalog, Path]]:
        """Wait for other writers; yield the catalog and a free path for the next database."""
        try:
            with locked(self._folder / "writer.lock"):
                if self._read_catalog() is None:
                    Catalog().save(self._catalog_path)
                self._generations.mkdir(exist_ok=True)
                self._sweep()
                try:
                    yield self.snapshot().catalog, self._generations / uuid.uuid4().hex
                finally:
                    self._latest = None  # or our own lease would keep the old generation
                    self._sweep()
        except (OSError, RuntimeError) as error:
            raise StoreError(f"Could not write to the store in {self._folder}: {error}") from error

    def _publish(self, draft: Path, catalog: Catalog) -> None:
        (draft / LEASE).touch()
        replace(catalog, generation=draft.name).save(self._catalog_path)

    def _sweep(self) -> None:
        """Delete generations that are neither current nor being read, a killed writer's too."""
        current = self.snapshot().catalog.generation
        for folder in self._generations.iterdir():
            if folder.name != current:
                with suppress(portalocker.LockException), (folder / LEASE).open("ab") as lease:
                    portalocker.lock(lease, portalocker.LOCK_EX | portalocker.LOCK_NB)
                    shutil.rmtree(folder, ignore_errors=True)


def _is_large(triples: int, catalog: Catalog) -> bool:
    """Tell whether a load should end by compacting, or RocksDB would make a review wait for it."""
    return triples > max(_LARGE_LOAD, _size(catalog.versions) / 10)


def _size(versions: Iterable[Version]) -> int:
    return sum(version.triples for version in versions if not version.base_hash)


def _delete(store: ox.Store, graphs: Iterable[str]) -> None:
    for graph in named(graphs):
        store.remove_graph(graph)
    store.flush()


def _copy(source: ox.Store, target: ox.Store, graphs: list[str]) -> None:
    for graph in named(graphs):
        target.bulk_extend(source.quads_for_pattern(None, None, None, graph))
    target.flush()
