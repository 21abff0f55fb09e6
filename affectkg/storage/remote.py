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
from affectkg._support.progress import progress
from affectkg.core.version import Version
from affectkg.errors import InputError, OutdatedError, StoreError
from affectkg.rdf.iris import BASE, Iris
from affectkg.rdf.vocabulary import AKG, text
from affectkg.storage import hashing
from affectkg.storage.catalog import FORMAT, STORE_TERMS, Basis, Catalog, check_name
from affectkg.storage.database import Database
from affectkg.storage.patches import Change
from affectkg.storage.snapshot import Snapshot
from affectkg.storage.sparql_server import Server
from affectkg.storage.turns import Turn, ready_writers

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
        records = self._server.values(
            f"{{ GRAPH ?g {{ ?g <{STORE_TERMS}record> ?value }} }} UNION "
            f"{{ GRAPH ?g {{ ?g <{STORE_TERMS}lastReview> ?value }} }}"
        )
        try:
            described = list(map(json.loads, records))
            if any(record.pop("format") != FORMAT for record in described):
                raise StoreError(f"{self._server.address} is of another format. Upgrade affectkg.")
            versions = [Version(**record) for record in described if "review" not in record]
            catalog = Catalog(None, sorted(versions, key=lambda v: (v.number, v.name)))
            for record in described:
                if "review" in record:
                    catalog = catalog.with_removed_review(record["name"], record["review"])
        except (KeyError, TypeError, ValueError) as error:
            raise StoreError(f"{self._server.address} has a damaged record ({error}).") from error
        if self._remote is None or self._remote.catalog != catalog:
            self._remote = _RemoteSnapshot(catalog, self)
        return self._remote

    def signature(self) -> None:
        """Give nothing, since only the server can tell whether it has changed."""

    def add_triples(
        self, name: str, lines: list[str], dimensions: list[str], basis: Basis | None = None
    ) -> Version:
        """Upload a version under a number of its own, and only then make it visible."""
        check_name(name)
        parts = hashing.sorted_chunks(lines)
        hashing.require_valid(name, "".join(parts))
        number = self._claim(name)
        created, header = hashing.stamp(name, number)
        version = hashing.new_version(name, number, created, parts, dimensions)
        self.put(version, lines + header, basis)
        self._mirror.put(version, lines + header)
        return version

    def amend(self, version: Version, change: Change, basis: Basis) -> Version:
        """Upload the changed version whole, since the server's users query it by one graph."""
        snapshot = self.snapshot()
        snapshot.catalog.require_unchanged(version.name, basis)
        lines = set(snapshot.lines(version)) - change.removed | change.added
        return self.add_triples(version.name, sorted(lines), version.dimensions, basis)

    def put(self, version: Version, lines: list[str], basis: Basis | None = None) -> None:
        """Upload a whole version that has its number."""
        server, [graph] = self._server, version.graphs
        packed = base64.b64encode(gzip.compress("".join(lines).encode(), 2)).decode()
        if self._is_recorded(version):
            raise OutdatedError(f"{version} has just been stored by somebody else.")
        turn = Turn(server, version, lambda: self.snapshot().catalog)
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
            if basis:
                turn.wait(basis)
        except BaseException:
            with suppress(StoreError):
                turn.withdraw()
                if not self._is_recorded(version):  # a restore does not choose its numbers
                    self._delete(graph, f"{graph}/archive")
            raise
        self._add_record(f"{graph}/record", "record", vars(version))
        if basis:
            turn.finish()

    def remove(self, reference: str) -> list[Version]:
        """Delete a lexicon or a version: first its record, which hides it, and then its triples."""
        snapshot = self.snapshot()
        catalog = snapshot.catalog
        name = catalog.find(reference).name
        removed = [v for v in catalog.versions if reference in (v.name, str(v))]
        self._remember_review(name, snapshot.last_review(name), catalog)
        for [graph] in (version.graphs for version in removed):
            self._delete(f"{graph}/record", graph, f"{graph}/archive")
        if len(removed) == sum(version.name == name for version in catalog.versions):
            self._delete(
                f"{Iris(name).lexicon}/claims", *ready_writers(self._server, name).values()
            )
        self.mirrored([], self.snapshot().catalog)
        return removed

    def restore(self, backup: Path) -> list[Version]:
        """Upload each version of a backup whole. If that is cut short, another try completes it."""
        with tempfile.TemporaryDirectory() as folder:
            (local := Database(Path(folder))).restore(backup)
            snapshot, whole = local.snapshot(), []
            for version in snapshot.catalog.versions:
                parts = hashing.sorted_chunks(snapshot.lines(version))
                about = version.name, version.number, version.created, parts, version.dimensions
                whole.append((version, hashing.new_version(*about)))
            stored, wanted = self.snapshot().catalog, Catalog(None, [v for _, v in whole])
            wanted.lacking(stored)
            new = [pair for pair in whole if pair[1] not in stored.versions]
            # The newest goes first, so that a review made meanwhile builds on it.
            for version, uploaded in reversed(new):
                name = version.name
                is_newest = version == snapshot.catalog.current[name]
                if is_newest:
                    self._add_claim(name, version.number, uuid.uuid4().hex)
                    self._remember_review(name, snapshot.catalog.last_removed_review(name), stored)
                lines = hashing.split(snapshot.ntriples(version))
                self.put(uploaded, lines, stored.basis(name) if is_newest else None)
        return [uploaded for _, uploaded in new]

    def mirrored(self, versions: Iterable[Version], catalog: Catalog) -> Snapshot:
        """Make the mirror hold some versions, and none that the server has lost."""
        held = self._mirror.snapshot().catalog.versions
        if unlisted := [version for version in held if version not in catalog.versions]:
            listed = self.snapshot().catalog.versions  # they may be newer than the catalog
            for version in unlisted:
                if version not in listed:
                    with suppress(InputError):  # another process was quicker
                        self._mirror.remove(str(version))
        for version in versions:
            if version not in self._mirror.snapshot().catalog.versions:
                with progress(f"Fetching {version} (once)"):
                    self._mirror.put(version, self._download(version))
        return self._mirror.snapshot()

    def last_stored_review(self, versions: Sequence[Version]) -> int:
        """Ask for the highest number of a review in some versions of a name, and fetch none."""
        if not versions:
            return 0
        graphs = ", ".join(f"<{version.graphs[0]}>" for version in versions)
        lexicon = Iris(versions[0].name).lexicon
        numbers = self._server.values(
            f"{{ SELECT ?value WHERE {{ GRAPH ?g {{ <{lexicon}> {AKG.review} ?review . "
            f"?review {AKG.position} ?value }} FILTER (?g IN ({graphs})) }} "
            "ORDER BY DESC(?value) LIMIT 1 }"
        )
        return int(numbers[0]) if numbers else 0

    def _is_recorded(self, version: Version) -> bool:
        return any(str(stored) == str(version) for stored in self.snapshot().catalog.versions)

    def _remember_review(self, name: str, number: int, catalog: Catalog) -> None:
        if number > catalog.last_removed_review(name):
            fields = {"name": name, "review": number}
            self._add_record(f"{Iris(name).lexicon}/claims", "lastReview", fields)

    def _add_record(self, graph: str, kind: str, fields: dict[str, Any]) -> None:
        record = json.dumps({"format": FORMAT, **fields})
        self._server.add(graph, f"<{graph}> <{STORE_TERMS}{kind}> {text(record)} .\n")

    def _add_claim(self, name: str, number: int, writer: str) -> None:
        claims = f"{Iris(name).lexicon}/claims"
        self._server.add(claims, f'<{claims}> <{STORE_TERMS}claim> "{number} {writer}" .\n')

    def _download(self, version: Version) -> list[str]:
        with suppress(EOFError, OSError, ValueError, zlib.error):
            lines = hashing.split(
                gzip.decompress(base64.b64decode(self._archive(version.graphs[0])))
            )
            stamp = hashing.stamp_prefixes(version.name)
            if (
                hashing.content_hash(x for x in lines if not x.startswith(stamp))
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
            self._add_claim(name, number, own)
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

    def _last_stored_review(self, name: str) -> int:
        versions = [version for version in self.catalog.versions if version.name == name]
        return self._database.last_stored_review(versions)
