"""A store as the public may see it.

Oxigraph cannot hide triples from a query, so a store that has private ones is cloned into the
cache, and they are deleted from the clone. The clone is made of hard links where that is possible.
"""

import shutil
from pathlib import Path

import pyoxigraph as ox

from affectkg import resources
from affectkg._support.digests import short_digest
from affectkg.core.version import Version
from affectkg.errors import StoreError
from affectkg.storage.backend import Backend
from affectkg.storage.catalog import Basis, Catalog
from affectkg.storage.database import Database
from affectkg.storage.patches import Change
from affectkg.storage.privacy import PRIVATE, private_quads
from affectkg.storage.snapshot import Snapshot

_READ_ONLY = "The public view of a store cannot be changed."


class PublicView(Backend):
    """Follows a store, and never writes to it. All processes that serve it share one clone."""

    def __init__(self, source: Backend) -> None:
        self._source = source
        self.location = source.location
        key = short_digest(repr((source.location, sorted(PRIVATE))))
        self._clone = _PublicClone(resources.cache_folder() / "public" / key)
        self._latest: tuple[Snapshot, Snapshot] | None = None

    def snapshot(self) -> Snapshot:
        """Open the store's current state, without its private triples."""
        whole = self._source.snapshot()
        latest = self._latest
        if latest is None or latest[0] is not whole:
            has_private = any(True for _ in private_quads(whole.store))
            latest = self._latest = whole, self._cloned(whole) if has_private else whole
        return latest[1]

    def signature(self) -> object | None:
        """Give the store's own signature."""
        return self._source.signature()

    def add_triples(
        self, name: str, lines: list[str], dimensions: list[str], basis: Basis | None = None
    ) -> Version:
        """Refuse."""
        raise StoreError(_READ_ONLY)

    def amend(self, version: Version, change: Change, basis: Basis) -> Version:
        """Refuse."""
        raise StoreError(_READ_ONLY)

    def remove(self, reference: str) -> list[Version]:
        """Refuse."""
        raise StoreError(_READ_ONLY)

    def restore(self, backup: Path) -> list[Version]:
        """Refuse."""
        raise StoreError(_READ_ONLY)

    def close(self) -> None:
        """Delete the clone, unless another server is reading it."""
        self._latest = None
        self._clone.clear()

    def _cloned(self, whole: Snapshot) -> Snapshot:
        public = self._clone.snapshot()
        if public.catalog.versions == whole.catalog.versions:
            return public
        return self._clone.follow(self._source)


class _PublicClone(Database):
    def follow(self, source: Backend) -> Snapshot:
        """Catch up with the source, which is read under the lock so that no older state wins."""
        with self._write() as (catalog, draft):
            whole = source.snapshot()
            if whole.catalog.versions != catalog.versions:
                _copy_files(source, whole, draft)
                _delete_private(ox.Store(draft))
                self._publish(draft, whole.catalog)
            return self.snapshot()

    def clear(self) -> None:
        """Give up all versions."""
        if self._folder.exists():
            with self._write():
                Catalog().save(self._catalog_path)


def _copy_files(source: Backend, snapshot: Snapshot, target: Path) -> None:
    try:
        snapshot.store.backup(target)
    except OSError:  # Linux refuses a hard link to a file that the user may only read
        if snapshot.catalog.generation is None:
            raise
        target.mkdir(exist_ok=True)
        for file in Path(source.location, "generations", snapshot.catalog.generation).iterdir():
            shutil.copyfile(file, target / file.name)


def _delete_private(store: ox.Store) -> None:
    store.update(";".join(f"DELETE WHERE {{ GRAPH ?g {{ ?s {p} ?o }} }}" for p in PRIVATE))
    store.flush()
