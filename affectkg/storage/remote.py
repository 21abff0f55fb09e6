"""A store on a SPARQL server. docs/store.md gives the protocol between writers.

Servers differ in how they rewrite numbers and cut results short. So each version is uploaded
twice: as a graph for the server's own users, and as an exact archive, from which readers fill
a local mirror.
"""

import tempfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pyoxigraph as ox

from affectkg._support.progress import progress
from affectkg.core.version import Version
from affectkg.errors import OutdatedError, StoreError
from affectkg.rdf import stamps
from affectkg.rdf.batches import Batch
from affectkg.rdf.iris import Iris
from affectkg.storage.backend import Backend
from affectkg.storage.catalog import Basis, Catalog, check_name, identity
from affectkg.storage.database import Database
from affectkg.storage.hashing import Tally
from affectkg.storage.loading import sliced, validated
from affectkg.storage.mirror import Mirror
from affectkg.storage.patches import Change
from affectkg.storage.renaming import Renaming
from affectkg.storage.server_records import ServerRecords, pack
from affectkg.storage.snapshot import Snapshot
from affectkg.storage.sparql_server import Server
from affectkg.storage.turns import Turn

_TRIPLES_AT_ONCE = 20_000  # Virtuoso refuses a body of more than 10 MB


class RemoteDatabase(Backend):
    """A store that any number of machines share. Each version is one whole graph."""

    def __init__(self, address: str) -> None:
        self.location = address
        self._server = Server(address)
        self._records = ServerRecords(self._server)
        self._mirror = Mirror(self._server.address, self._records)
        self._latest: Snapshot | None = None

    def snapshot(self) -> Snapshot:
        """Ask the server what it holds. Versions are fetched when they are first read."""
        catalog = self._mirror.server_catalog()
        if self._latest is None or self._latest.catalog != catalog:
            self._latest = _RemoteSnapshot(catalog, self._mirror, self._records)
        return self._latest

    def signature(self) -> None:
        """Give nothing, since only the server can tell whether it has changed."""

    def add_batches(
        self, name: str, batches: Iterable[Batch], dimensions: list[str], basis: Basis | None = None
    ) -> Version:
        """Upload a version under a number of its own, and only then make it visible."""
        check_name(name)
        self._records.settle_renamings()
        lines = [line for valid_lines in validated(name, batches) for line in valid_lines]
        tally = Tally(name)
        tally.add(lines)
        number = self._records.claim_next_number(name)
        version = tally.version(number=number, created=stamps.now(), dimensions=dimensions)
        self._store(version, lines, basis)
        self._mirror.put(version, lines)
        return version

    def amend(self, version: Version, change: Change, basis: Basis) -> Version:
        """Upload the changed version whole, since the server's users query it by one graph."""
        snapshot = self.snapshot()
        snapshot.catalog.require_unchanged(version.name, basis)
        lines = (set(snapshot.lines(version)) - change.removed) | change.added
        return self.add_triples(version.name, lines, version.dimensions, basis)

    def remove(self, reference: str) -> list[Version]:
        """Delete a lexicon or a version from the server, and from the mirror."""
        self._records.settle_renamings()
        snapshot = self.snapshot()
        catalog = snapshot.catalog
        removed = catalog.matching(reference)
        name = removed[0].name
        self._records.remember_review(name, snapshot.last_review(name), catalog)
        for version in removed:
            self._records.delete_version(version)
        if removed == catalog.matching(name):
            self._records.forget_name(name)
        self._mirror.forget_removed(self._mirror.server_catalog())
        return removed

    def rename(self, name: str, new_name: str) -> Version:
        """Upload each version under the new name, and then switch to all of them by one record."""
        self._records.settle_renamings()
        renaming = Renaming(name, new_name)
        snapshot = self.snapshot()
        catalog = snapshot.catalog
        renaming.check(catalog)
        renamed = list(map(renaming.version, catalog.history(name)))
        turns = self._turns_for(renaming, catalog.current[name])
        try:
            for old, new in zip(catalog.history(name), renamed, strict=True):
                lines = stamps.with_stamp(new, list(map(renaming.ntriples, snapshot.lines(old))))
                self._upload(new, lines, pack(lines))
            for either_name, turn in turns.items():
                turn.wait(catalog.basis(either_name))
            if self._mirror.server_catalog().history(name) != catalog.history(name):
                raise OutdatedError(f"A version of {name} has just been removed by somebody else.")
        except BaseException:
            with suppress(StoreError):
                for turn in turns.values():
                    turn.withdraw()
                for version in renamed:
                    self._discard(version)
            raise
        self._records.add_renaming(name, renamed, last_review=catalog.last_removed_review(name))
        with suppress(StoreError):  # it is renamed, and the next writer tidies what is left
            turns[new_name].withdraw()
            self._records.settle_renamings()
            self._mirror.forget_removed(self._mirror.server_catalog())
        return renamed[-1]

    def _turns_for(self, renaming: Renaming, current: Version) -> dict[str, Turn]:
        """Claim a number under both names, by which their other writers will see this one."""
        name = renaming.name
        new_name = renaming.new_name
        # The new name goes on from the old one's numbers.
        reached = max(map(self._records.last_number, (name, new_name)))
        self._records.claim(new_name, reached)
        claims = [
            replace(current, number=self._records.claim_next_number(name)),
            replace(current, name=new_name, number=reached),
        ]
        return {one.name: Turn(self._server, one, self._mirror.server_catalog) for one in claims}

    def restore(self, backup: Path) -> list[Version]:
        """Upload each version of a backup whole. If that is cut short, another try completes it."""
        with tempfile.TemporaryDirectory() as folder:
            unpacked = Database(Path(folder))
            unpacked.restore(backup)
            return self._upload_missing(unpacked.snapshot())

    def _upload_missing(self, backup: Snapshot) -> list[Version]:
        self._records.settle_renamings()
        wanted = [_as_one_graph(version) for version in backup.catalog.versions]
        stored = self._mirror.server_catalog()
        Catalog(versions=wanted).require_agreement(stored)
        held = set(map(identity, stored.versions))
        missing = [version for version in wanted if identity(version) not in held]
        # The newest goes first, so that a review made meanwhile builds on it.
        for version in reversed(missing):
            name = version.name
            original = backup.catalog.find(str(version))
            basis = None
            if original == backup.catalog.current[name]:
                self._records.claim(name, version.number)
                last_review = backup.catalog.last_removed_review(name)
                self._records.remember_review(name, last_review, stored)
                basis = stored.basis(name)
            self._store(version, backup.lines(original), basis)
        return missing

    def _store(self, version: Version, lines: list[str], basis: Basis | None) -> None:
        """Upload a version that has its number, and record it if its basis still holds."""
        lines = stamps.with_stamp(version, lines)
        packed = pack(lines)
        if self._records.has_number_of(version):
            raise OutdatedError(f"{version} has just been stored by somebody else.")
        turn = Turn(self._server, version, self._mirror.server_catalog)
        try:
            self._upload(version, lines, packed)
            if basis:
                turn.wait(basis)
        except BaseException:
            with suppress(StoreError):
                turn.withdraw()
                self._discard(version)
            raise
        self._records.add_version(version)
        if basis:
            turn.finish()

    def _discard(self, version: Version) -> None:
        """Delete an upload. A restore or a renaming chooses no numbers, so it may be another's."""
        if not self._records.has_number_of(version):
            self._records.delete_upload(version)

    def _upload(self, version: Version, lines: list[str], packed: str) -> None:
        """Send a version's graph and its archive, and check that both arrived whole."""
        [graph] = version.graphs
        with progress(f"Uploading {version}", len(lines)) as advance:
            self._records.delete_upload(version)  # a failed try may have left some of it
            for piece in sliced(lines, _TRIPLES_AT_ONCE):
                self._server.add(graph, "".join(piece))
                advance(len(piece))
            self._records.add_archive(version, packed)
        count = self._server.count(graph)
        if count != len(lines) or self._records.archive(version) != packed:
            raise StoreError(
                f"{self._server.address} kept {count:,} of {len(lines):,} triples, or changed them."
            )


def _as_one_graph(version: Version) -> Version:
    """Describe a version, which may be made of several graphs, as if it were written whole."""
    return replace(version, graphs=[Iris(version.name).graph(version.number)], base_hash=None)


class _RemoteSnapshot(Snapshot):
    def __init__(self, catalog: Catalog, mirror: Mirror, records: ServerRecords) -> None:
        super().__init__(catalog)
        self._mirror = mirror
        self._records = records
        self._local: Snapshot | None = None

    def holding(self, versions: Iterable[Version]) -> ox.Store:
        wanted = list(versions)
        if self._local is None or any(one not in self._local.catalog.versions for one in wanted):
            self._mirror.forget_removed(self.catalog)
            self._local = self._mirror.fetch(wanted)
        return self._local.store

    def last_stored_review(self, name: str) -> int:
        return self._records.last_stored_review(self.catalog.history(name))
