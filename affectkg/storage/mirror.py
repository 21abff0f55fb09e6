"""A store in the cache, with the versions that have been read from one server.

A version of format 1 stays on the server as it was written, and is upgraded on its way here.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from affectkg import resources
from affectkg._support.digests import short_digest
from affectkg._support.progress import progress
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.rdf import stamps
from affectkg.storage.catalog import FORMAT, Catalog
from affectkg.storage.database import Database
from affectkg.storage.hashing import Tally
from affectkg.storage.loading import validated
from affectkg.storage.migration import upgraded_batches, upgrading
from affectkg.storage.server_records import ServerRecords, awaits_upgrade
from affectkg.storage.snapshot import Snapshot


class Mirror:
    """All processes of one user share it."""

    def __init__(self, address: str, records: ServerRecords) -> None:
        folder = resources.cache_folder() / "mirrors" / f"{short_digest(address)}-{FORMAT}"
        self._database = Database(folder)
        self._records = records

    def server_catalog(self) -> Catalog:
        """Ask the server what it holds, and describe each version in today's format."""
        catalog = self._records.catalog()
        versions = [self._upgraded(one) if awaits_upgrade(one) else one for one in catalog.versions]
        return replace(catalog, versions=versions)

    def fetch(self, versions: Iterable[Version]) -> Snapshot:
        """Download those of some versions that it lacks."""
        for version in versions:
            if version not in self._held():
                with progress(f"Fetching {version} (once)"):
                    self.put(version, self._records.download(version))
        return self._database.snapshot()

    def put(self, version: Version, lines: list[str]) -> None:
        """Keep a version, given its lines less the stamp."""
        self._database.put(version, stamps.with_stamp(version, lines))

    def forget_removed(self, catalog: Catalog) -> None:
        """Delete the versions that the server no longer has."""
        unlisted = [version for version in self._held() if version not in catalog.versions]
        if not unlisted:
            return
        listed_now = self.server_catalog().versions  # they may just be newer than the catalog
        for version in unlisted:
            if version not in listed_now:
                self._forget(version)

    def _upgraded(self, former: Version) -> Version:
        """Find the upgrade of a format 1 version, or make it. Its figures are not known before."""
        for held in self._held():
            if str(held) == str(former):
                if (held.created, held.former_hash) == (former.created, former.former_hash):
                    return held
                self._forget(held)  # the name has been removed, and used again
        name = former.name
        with progress(f"Fetching {former}, and upgrading this machine's copy (once)"):
            former_lines = self._records.download(former)
            with upgrading(former):
                batches = upgraded_batches(name, former_lines)
                lines = [line for valid_lines in validated(name, batches) for line in valid_lines]
            tally = Tally(name)
            tally.add(lines)
            version = tally.version(
                number=former.number, created=former.created, dimensions=former.dimensions
            )
            version = replace(version, former_hash=former.former_hash)
            self.put(version, lines)
        return version

    def _held(self) -> list[Version]:
        return self._database.snapshot().catalog.versions

    def _forget(self, version: Version) -> None:
        with suppress(InputError):  # another process was quicker
            self._database.remove(str(version))
