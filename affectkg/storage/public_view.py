"""A store as the public may see it.

Oxigraph cannot hide triples from a query, so a store that has private ones is cloned into the
cache, and they are deleted from the clone. The clone is made of hard links where that is possible.
Its catalog gives each version the content hash and the size of what is left.
"""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import pyoxigraph as ox

from affectkg import resources
from affectkg._support.digests import short_digest
from affectkg.core.version import Version
from affectkg.errors import StoreError
from affectkg.rdf.batches import Batch
from affectkg.rdf.vocabulary import PRIVATE
from affectkg.storage.backend import Backend
from affectkg.storage.catalog import FORMAT, Basis, Catalog
from affectkg.storage.generations import Generations
from affectkg.storage.patches import Change
from affectkg.storage.privacy import private_quads, public_versions
from affectkg.storage.snapshot import Snapshot

_READ_ONLY = "The public view of a store cannot be changed."


class PublicView(Backend):
    """Follows a store, and never writes to it. All processes that serve it share one clone."""

    def __init__(self, source: Backend) -> None:
        self._source = source
        self.location = source.location
        key = short_digest(repr((source.location, FORMAT, sorted(PRIVATE))))
        self._clone = Generations(resources.cache_folder() / "public" / key)
        self._latest: tuple[Snapshot, Snapshot] | None = None
        """The store's last snapshot, and its public twin."""

    def snapshot(self) -> Snapshot:
        """Open the store's current state, without its private triples."""
        whole = self._source.snapshot()
        latest = self._latest
        if latest and latest[0] is whole:
            return latest[1]
        has_private = next(private_quads(whole.store), None) is not None
        public = self._cloned(whole) if has_private else whole
        self._latest = whole, public
        return public

    def signature(self) -> object | None:
        """Give the store's own signature."""
        return self._source.signature()

    def add_batches(
        self, name: str, batches: Iterable[Batch], dimensions: list[str], basis: Basis | None = None
    ) -> Version:
        """Refuse."""
        raise StoreError(_READ_ONLY)

    def amend(self, version: Version, change: Change, basis: Basis) -> Version:
        """Refuse."""
        raise StoreError(_READ_ONLY)

    def remove(self, reference: str) -> list[Version]:
        """Refuse."""
        raise StoreError(_READ_ONLY)

    def rename(self, name: str, new_name: str) -> Version:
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
        """Give the clone, once it has caught up with the store."""
        public = self._clone.snapshot()
        if _is_clone_of(public.catalog, whole.catalog):
            return public
        with self._clone.writing() as catalog:
            whole = self._source.snapshot()  # read again under the lock, so no older state wins
            if not _is_clone_of(catalog, whole.catalog):
                draft = self._clone.new_draft().with_suffix(_mark_of(whole.catalog))
                whole.copy_to(draft)
                _delete_private(ox.Store(draft))
                versions = public_versions(whole, whole.catalog.versions)
                self._clone.publish(draft, replace(whole.catalog, versions=versions))
            return self._clone.snapshot()


def _mark_of(whole: Catalog) -> str:
    """Give the ending of a clone's folder, which tells what state of the store it was made from."""
    return f".{short_digest(repr([vars(version) for version in whole.versions]))}"


def _is_clone_of(clone: Catalog, whole: Catalog) -> bool:
    return clone.generation is not None and clone.generation.endswith(_mark_of(whole))


def _delete_private(store: ox.Store) -> None:
    deletions = [f"DELETE WHERE {{ GRAPH ?g {{ ?s {predicate} ?o }} }}" for predicate in PRIVATE]
    store.update(";".join(deletions))
    store.flush()
