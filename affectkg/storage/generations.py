"""A store's folder: a catalog file, and the generations of the database that it points at.

RocksDB allows no reader beside a writer, so a database is never changed once it is published.
A write clones it by hard links, changes the clone, and then points the catalog at it.
"""

import shutil
import uuid
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import portalocker
import pyoxigraph as ox

from affectkg._support.atomic_files import locked
from affectkg.errors import StoreError
from affectkg.storage.catalog import Catalog
from affectkg.storage.snapshot import LoadedSnapshot, ReviewsRead, Snapshot

_LEASE = "readers.lock"
"""A file in each generation. Readers hold a shared lock on it, which keeps it from deletion."""


class UnwritableStoreError(StoreError):
    """The disk is full or read-only, or the user may not write there."""


class FolderSnapshot(LoadedSnapshot):
    """One generation, which is kept for as long as this object lives."""

    def __init__(self, catalog: Catalog, generations: Path) -> None:
        self._folder = generations / catalog.generation if catalog.generation else None
        if self._folder is None:
            super().__init__(catalog, ox.Store())
            return
        lease = (self._folder / _LEASE).open("rb")
        weakref.finalize(self, lease.close)
        portalocker.lock(lease, portalocker.LockFlags.SHARED)
        super().__init__(catalog, ox.Store.read_only(str(self._folder)))

    def copy_to(self, target: Path) -> None:
        """Copy the database, by hard links where that is possible."""
        try:
            super().copy_to(target)
        except OSError:  # Linux refuses a hard link to a file that the user may only read
            if self._folder is None:
                raise
            target.mkdir(exist_ok=True)
            for file in self._folder.iterdir():
                shutil.copyfile(file, target / file.name)


class Generations:
    """Readers never wait. Writers take turns, and each publishes a draft in one step."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._catalog_path = folder / "affectkg-store.json"
        self._generations = folder / "generations"
        self._latest: tuple[object, Snapshot] | None = None
        """The last snapshot, after its signature. One attribute, since threads share it."""
        self._reviews_read: ReviewsRead = {}

    def signature(self) -> tuple[int, ...] | None:
        """Identify the catalog file, if there is one. Each write makes a new one."""
        try:
            status = self._catalog_path.stat()
        except FileNotFoundError:
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size

    def snapshot(self) -> Snapshot:
        """Open the current generation. This creates nothing."""
        while True:
            signature = self.signature()
            latest = self._latest
            if latest and latest[0] == signature:
                return latest[1]
            written = self._read_catalog()
            catalog = Catalog() if written is None else Catalog.parse(written, self._catalog_path)
            try:
                snapshot = FolderSnapshot(catalog, self._generations)
            except (OSError, RuntimeError) as error:
                if self.signature() == signature:
                    raise StoreError(f"The store in {self.folder} is damaged: {error}") from error
                continue  # a writer deleted this generation just before our lease
            if self.signature() == signature:
                snapshot.reviews_read = self._reviews_read
                self._latest = signature, snapshot
                return snapshot

    @contextmanager
    def writing(self) -> Iterator[Catalog]:
        """Wait for other writers, and give the catalog. A draft is deleted unless published."""
        try:
            with locked(self.folder / "writer.lock"):
                if self._read_catalog() is None:
                    Catalog().save(self._catalog_path)
                self._generations.mkdir(exist_ok=True)
                self._delete_unused()
                try:
                    yield self.snapshot().catalog
                finally:
                    self._latest = None  # or our own lease would keep the old generation
                    self._delete_unused()
        except (OSError, RuntimeError) as error:
            message = f"Could not write to the store in {self.folder}: {error}"
            raise UnwritableStoreError(message) from error

    def new_draft(self) -> Path:
        """Give a free path for the next database."""
        return self._generations / uuid.uuid4().hex

    def clone(self, draft: Path) -> ox.Store:
        """Start a draft as a copy of the current database, and open it."""
        snapshot = self.snapshot()
        if snapshot.catalog.generation:
            snapshot.store.backup(draft)
        return ox.Store(draft)

    def publish(self, draft: Path, catalog: Catalog) -> None:
        """Commit a write: make a draft, which must be closed, the current generation."""
        (draft / _LEASE).touch()
        replace(catalog, generation=draft.name).save(self._catalog_path)

    def clear(self) -> None:
        """Give up all versions. A generation that is being read stays until a later write."""
        if self.folder.exists():
            with self.writing():
                Catalog().save(self._catalog_path)

    def _read_catalog(self) -> bytes | None:
        try:
            return self._catalog_path.read_bytes()
        except FileNotFoundError:
            # The first writer may have made both since the read, so the file is looked for again.
            if self._generations.exists() and not self._catalog_path.exists():
                raise StoreError(
                    f"{self.folder} has a 'generations' folder but no {self._catalog_path.name}. "
                    "Restore that file, or choose another folder for the store."
                ) from None
            return None

    def _delete_unused(self) -> None:
        """Delete generations that are neither current nor being read, a killed writer's too."""
        current = self.snapshot().catalog.generation
        for folder in self._generations.iterdir():
            if folder.name != current:
                with suppress(portalocker.LockException), (folder / _LEASE).open("ab") as lease:
                    portalocker.lock(lease, portalocker.LOCK_EX | portalocker.LOCK_NB)
                    shutil.rmtree(folder, ignore_errors=True)
