"""The on-disk store. docs/store.md gives its layout and guarantees.

RocksDB allows no reader beside a writer, so a database is never changed once it is published.
A write clones it by hard links, changes the clone, and then points the catalog at it.
"""

import hashlib
import os
import shutil
import uuid
import weakref
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import portalocker
import pyoxigraph as ox

from affectkg.errors import StoreError, ValidationError
from affectkg.files import locked
from affectkg.graph import validation, writer
from affectkg.graph.catalog import Catalog, Version, check_name
from affectkg.graph.iris import Iris
from affectkg.graph.nodes import Hub, Node
from affectkg.lexicon import Lexicon

_LEASE = "readers.lock"
_LOAD_CHUNK = 500_000  # triples; each loading thread holds this many in memory
_DELETE_COST = 6  # deleting a triple takes about as long as loading this many


class Snapshot:
    """The store as it was at one moment. Later writes and removals do not disturb it."""

    def __init__(self, catalog: Catalog, generations: Path) -> None:
        self.catalog = catalog
        if catalog.generation is None:
            self.store = ox.Store()
            return
        lease = (generations / catalog.generation / _LEASE).open("rb")
        weakref.finalize(self, lease.close)
        portalocker.lock(lease, portalocker.LockFlags.SHARED)
        self.store = ox.Store.read_only(str(generations / catalog.generation))

    def root(self, version: Version) -> Node:
        """Start a walk at a version's lexicon node."""
        return Hub(self.store, graphs_of([version]), Iris(version.name).lexicon)

    def ntriples(self, version: Version) -> bytes:
        """Serialise a version. Going predicate by predicate spares look-ups, and uses all cores."""
        graphs: list[Any] = graphs_of([version])

        def statements(predicate: str) -> bytes:
            found: Any = self.store.query(
                f"CONSTRUCT WHERE {{ ?s {predicate} ?o }}", default_graph=graphs
            )
            return bytes(found.serialize(format=ox.RdfFormat.N_TRIPLES))

        rows: Any = self.store.query("SELECT DISTINCT ?p { ?s ?p ?o }", default_graph=graphs)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return b"".join(pool.map(statements, [str(row[0]) for row in rows]))


def graphs_of(versions: Sequence[Version]) -> list[ox.NamedNode]:
    """List the named graphs of some versions, each once."""
    names = dict.fromkeys(graph for version in versions for graph in version.graphs)
    return [ox.NamedNode(name) for name in names]


class Database:
    """Any number of processes and threads can read and write one folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._catalog_path = folder / "affectkg-store.json"
        self._generations = folder / "generations"
        self._latest: tuple[bytes | None, Snapshot] | None = None

    def snapshot(self) -> Snapshot:
        """Open the current state. Reading never waits for a writer, and creates nothing."""
        while True:
            content = self._read_catalog()
            if (latest := self._latest) and latest[0] == content:
                return latest[1]
            catalog = Catalog() if content is None else Catalog.parse(content, self._catalog_path)
            try:
                snapshot = Snapshot(catalog, self._generations)
            except (OSError, RuntimeError) as error:
                if self._read_catalog() == content:
                    raise StoreError(f"The store in {self._folder} is damaged: {error}") from error
                continue  # a writer retired this generation just before our lease
            if self._read_catalog() == content:
                self._latest = content, snapshot
                return snapshot

    def add(self, name: str, lexicon: Lexicon) -> Version:
        """Store a lexicon as the next version of a name, whole or not at all.

        Raises:
            ValidationError: It breaks the shapes.
        """
        check_name(name)
        lines = writer.triples(name, lexicon)
        with self._write() as (catalog, draft):
            number, created = catalog.last_numbers.get(name, 0) + 1, datetime.now(UTC)
            header, graph = writer.version_triples(name, number, created), Iris(name).graph(number)
            chunks = list(_chunks(lines + header))
            with _loading(_clone(self.snapshot(), draft), chunks, ox.NamedNode(graph)):
                version = Version(
                    name=name,
                    number=number,
                    created=f"{created:%Y-%m-%dT%H:%M:%SZ}",
                    dimensions=[dimension.name for dimension in lexicon.model.dimensions],
                    entries=len(lexicon.entries),
                    triples=len(lines) + len(header),
                    content_hash=_content_hash(lines),
                    graphs=[graph],
                )
                del lines
                _require_valid(name, "".join(chunks))
            self._publish(
                draft, [*catalog.versions, version], catalog.last_numbers | {name: number}
            )
        return version

    def remove(self, reference: str) -> list[Version]:
        """Delete `NAME` with all of its versions, or the one version `NAME@NUMBER`."""
        self.snapshot().catalog.find(reference)
        with self._write() as (catalog, draft):
            target = catalog.find(reference)
            removed = [v for v in catalog.versions if reference in (v.name, str(v))]
            kept = [version for version in catalog.versions if version not in removed]
            if _DELETE_COST * sum(v.triples for v in removed) < sum(v.triples for v in kept):
                _delete(
                    _clone(self.snapshot(), draft), set(graphs_of(removed)) - set(graphs_of(kept))
                )
            else:
                _copy(self.snapshot().store, ox.Store(draft), graphs_of(kept))
            numbers = dict(catalog.last_numbers)
            if all(version.name != target.name for version in kept):
                del numbers[target.name]
            self._publish(draft, kept, numbers)
        return removed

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
                    self._sweep()
        except (OSError, RuntimeError) as error:
            raise StoreError(f"Could not write to the store in {self._folder}: {error}") from error

    def _publish(self, draft: Path, versions: list[Version], numbers: dict[str, int]) -> None:
        (draft / _LEASE).touch()
        Catalog(draft.name, versions, numbers).save(self._catalog_path)

    def _sweep(self) -> None:
        """Delete generations that are neither current nor being read, a killed writer's too."""
        current = self.snapshot().catalog.generation
        for folder in self._generations.iterdir():
            if folder.name != current:
                with suppress(portalocker.LockException), (folder / _LEASE).open("ab") as lease:
                    portalocker.lock(lease, portalocker.LOCK_EX | portalocker.LOCK_NB)
                    shutil.rmtree(folder, ignore_errors=True)


def _chunks(lines: list[str]) -> Iterator[str]:
    """Cut lines into enough chunks to share the cores evenly, but not into many small files."""
    size = min(max(len(lines) // 6 + 1, _LOAD_CHUNK // 20), _LOAD_CHUNK)
    return ("".join(lines[start : start + size]) for start in range(0, len(lines), size))


def _clone(snapshot: Snapshot, draft: Path) -> ox.Store:
    if snapshot.catalog.generation:
        snapshot.store.backup(draft)
    return ox.Store(draft)


@contextmanager
def _loading(store: ox.Store, chunks: list[str], graph: ox.NamedNode) -> Iterator[None]:
    """Load into an unpublished database on other cores while the block runs."""
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        loads = [
            pool.submit(
                store.bulk_load, chunk, ox.RdfFormat.N_TRIPLES, to_graph=graph, lenient=True
            )
            for chunk in chunks
        ]
        yield
    for load in loads:
        load.result()
    store.flush()


def _content_hash(lines: list[str]) -> str:
    digest = hashlib.sha256()
    for chunk in _chunks(sorted(lines)):
        digest.update(chunk.encode())
    return digest.hexdigest()


def _require_valid(name: str, ntriples: str) -> None:
    if violations := validation.violations(ntriples):
        faults = "".join(f"\n  {v.node}: {v.message}" for v in violations[:5])
        raise ValidationError(
            f"{name} was not stored. It breaks the shapes {len(violations)} times:{faults}"
        )


def _delete(store: ox.Store, graphs: set[ox.NamedNode]) -> None:
    for graph in graphs:
        store.remove_graph(graph)
    store.flush()


def _copy(source: ox.Store, target: ox.Store, graphs: list[ox.NamedNode]) -> None:
    for graph in graphs:
        target.bulk_extend(source.quads_for_pattern(None, None, None, graph))
    target.flush()
