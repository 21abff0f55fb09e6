"""A store on a SPARQL server. docs/store.md gives the protocol between writers.

Servers differ in how they rewrite numbers and cut results short. So each version is uploaded
twice: as a graph for the server's own users, and as an exact archive, from which readers fill
a local mirror.
"""

import base64
import gzip
import hashlib
import json
import random
import tempfile
import time
import uuid
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import pyoxigraph as ox

from affectkg import resources
from affectkg.errors import StoreError
from affectkg.graph import content
from affectkg.graph.amending import Change
from affectkg.graph.catalog import FORMAT, STORE_TERMS, Catalog, Version, check_name
from affectkg.graph.database import Database
from affectkg.graph.iris import BASE, Iris
from affectkg.graph.server import Server
from affectkg.graph.snapshot import Snapshot
from affectkg.graph.vocabulary import text
from affectkg.progress import progress

_TRIPLES_AT_ONCE = 20_000  # Virtuoso refuses a body of more than 10 MB
_ARCHIVE_PART = 500_000
_ATTEMPTS = 20


class RemoteDatabase(Database):
    """Does all that `Database` does, for any number of machines."""

    def __init__(self, address: str) -> None:
        self._server = Server(address)
        digest = hashlib.sha256(self._server.address.encode()).hexdigest()[:16]
        super().__init__(resources.cache_folder() / "mirrors" / digest)
        self.location, self._mirror = address, Database(self._folder)
        self._remote: _RemoteSnapshot | None = None

    def snapshot(self) -> Snapshot:
        """Ask the server what it holds. Versions are fetched when they are first read."""
        records = self._server.values(f"GRAPH ?g {{ ?g <{STORE_TERMS}record> ?value }}")
        try:
            described = list(map(json.loads, records))
            if any(record.pop("format") != FORMAT for record in described):
                raise StoreError(f"{self._server.address} is of another format. Upgrade affectkg.")
            versions = sorted((Version(**r) for r in described), key=lambda v: (v.number, v.name))
        except (KeyError, TypeError, ValueError) as error:
            raise StoreError(f"{self._server.address} has a damaged record ({error}).") from error
        if self._remote is None or self._remote.catalog.versions != versions:
            self._remote = _RemoteSnapshot(Catalog(None, versions), self)
        return self._remote

    def signature(self) -> None:
        """Give nothing, since only the server can tell whether it has changed."""

    def add_triples(
        self, name: str, lines: list[str], dimensions: list[str], after: int | None = None
    ) -> Version:
        """Upload a version under a number of its own, and only then make it visible."""
        check_name(name)
        parts = content.sorted_chunks(lines)
        content.require_valid(name, "".join(parts))
        number = self._claim(name)
        created, header = content.stamp(name, number)
        version = content.new_version(name, number, created, parts, dimensions)
        self.put(version, lines + header, after)
        self._mirror.put(version, lines + header)
        return version

    def amend(self, version: Version, change: Change) -> Version:
        """Upload the changed version whole, since the server's users query it by one graph."""
        lines = set(self.snapshot().lines(version)) - change.removed | change.added
        return self.add_triples(version.name, sorted(lines), version.dimensions, version.number)

    def put(self, version: Version, lines: list[str], after: int | None = None) -> None:
        """Upload a whole version that has its number."""
        server, [graph] = self._server, version.graphs
        packed = base64.b64encode(gzip.compress("".join(lines).encode(), 2)).decode()
        try:
            with progress(f"Uploading {version}", len(lines)) as advance:
                self._delete(graph, f"{graph}/archive")
                for start in range(0, len(lines), _TRIPLES_AT_ONCE):
                    server.add(graph, "".join(lines[start : start + _TRIPLES_AT_ONCE]))
                    advance(_TRIPLES_AT_ONCE)
                for index, start in enumerate(range(0, len(packed), _ARCHIVE_PART)):
                    part = f'<{STORE_TERMS}part> "{packed[start : start + _ARCHIVE_PART]}"'
                    server.add(f"{graph}/archive", f"<{graph}/archive/{index}> {part} .\n")
            if (count := server.count(graph)) != len(lines) or self._archive(graph) != packed:
                raise StoreError(
                    f"{server.address} kept {count:,} of {len(lines):,} triples, or changed them."
                )
            self.snapshot().catalog.require_current(version.name, after)
        except BaseException:
            with suppress(StoreError):
                self._delete(graph, f"{graph}/archive")
            raise
        record = json.dumps({"format": FORMAT, **vars(version)})
        server.add(f"{graph}/record", f"<{graph}/record> <{STORE_TERMS}record> {text(record)} .\n")

    def remove(self, reference: str) -> list[Version]:
        """Delete a lexicon or a version: first its record, which hides it, and then its triples."""
        catalog = self.snapshot().catalog
        name = catalog.find(reference).name
        removed = [v for v in catalog.versions if reference in (v.name, str(v))]
        for [graph] in (version.graphs for version in removed):
            self._delete(f"{graph}/record", graph, f"{graph}/archive")
        if len(removed) == sum(version.name == name for version in catalog.versions):
            self._delete(f"{Iris(name).lexicon}/claims")
        self.mirrored([], self.snapshot().catalog)
        return removed

    def restore(self, backup: Path) -> list[Version]:
        """Upload each version of a backup whole. If that is cut short, another try completes it."""
        with tempfile.TemporaryDirectory() as folder:
            (local := Database(Path(folder))).restore(backup)
            snapshot, whole = local.snapshot(), []
            for version in snapshot.catalog.versions:
                parts = content.sorted_chunks(snapshot.lines(version))
                about = version.name, version.number, version.created, parts, version.dimensions
                whole.append((version, content.new_version(*about)))
            stored, wanted = self.snapshot().catalog, Catalog(None, [v for _, v in whole])
            wanted.lacking(stored)
            new = [pair for pair in whole if pair[1] not in stored.versions]
            for version, uploaded in new:
                self.put(uploaded, content.split(snapshot.ntriples(version)))
        return [uploaded for _, uploaded in new]

    def mirrored(self, versions: Iterable[Version], catalog: Catalog) -> Snapshot:
        """Make the mirror hold some versions, and none that the server has lost."""
        for stale in [
            v for v in self._mirror.snapshot().catalog.versions if v not in catalog.versions
        ]:
            self._mirror.remove(str(stale))
        for version in versions:
            if version not in self._mirror.snapshot().catalog.versions:
                with progress(f"Fetching {version} (once)"):
                    self._mirror.put(version, self._download(version))
        return self._mirror.snapshot()

    def _download(self, version: Version) -> list[str]:
        with suppress(EOFError, OSError, ValueError, zlib.error):
            lines = content.split(
                gzip.decompress(base64.b64decode(self._archive(version.graphs[0])))
            )
            stamp = content.stamp_prefixes(version.name)
            if (
                content.content_hash(x for x in lines if not x.startswith(stamp))
                == version.content_hash
            ):
                return lines
        raise StoreError(
            f"{version} on {self._server.address} is damaged, or has just been removed."
        )

    def _archive(self, graph: str) -> str:
        parts: list[str] = []
        while part := self._server.values(
            f"GRAPH <{graph}/archive> "
            f"{{ <{graph}/archive/{len(parts)}> <{STORE_TERMS}part> ?value }}"
        ):
            parts += part[:1]
        return "".join(parts)

    def _claim(self, name: str) -> int:
        """Take a number that no other writer has: claim it, and see that the claim is alone."""
        claims, own = f"{Iris(name).lexicon}/claims", uuid.uuid4().hex

        def read() -> list[tuple[int, str]]:
            found = self._server.values(f"GRAPH <{claims}> {{ ?s <{STORE_TERMS}claim> ?value }}")
            return [(int(number), writer) for number, writer in map(str.split, found)]

        for attempt in range(_ATTEMPTS):
            stored = self.snapshot().catalog.current.get(name)
            number = max([stored.number if stored else 0, *(n for n, _ in read())]) + 1
            self._server.add(claims, f'<{claims}> <{STORE_TERMS}claim> "{number} {own}" .\n')
            if [writer for n, writer in read() if n == number] == [own]:
                return number
            time.sleep(random.uniform(0, 0.05 * (attempt + 1)))
        raise StoreError(f"Too many writers are adding {name} at once. Try again.")

    def _delete(self, *graphs: str) -> None:
        for graph in graphs:
            if graph.startswith(BASE):  # a record is never a reason to delete anything else
                self._server.delete(graph)


class _RemoteSnapshot(Snapshot):
    def __init__(self, catalog: Catalog, database: RemoteDatabase) -> None:
        self.catalog, self._database = catalog, database
        self._local: Snapshot | None = None

    @property
    def store(self) -> ox.Store:  # type: ignore[override]
        return self.holding(self.catalog.versions)

    def holding(self, versions: Iterable[Version]) -> ox.Store:
        wanted: Sequence[Any] = list(versions)
        if self._local is None or any(v not in self._local.catalog.versions for v in wanted):
            self._local = self._database.mirrored(wanted, self.catalog)
        return self._local.store
