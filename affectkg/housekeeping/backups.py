"""Backing a store up, and restoring it."""

import gzip
from contextlib import nullcontext
from pathlib import Path
from typing import Any, BinaryIO

from affectkg._support.progress import progress
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.formats.packed import unpacked
from affectkg.storage.backups import write_backup
from affectkg.storage.database import Database


def back_up(database: Database, stream: BinaryIO, path: Path | None) -> list[Version]:
    """Write every version of every lexicon, packed if the file's name ends in .gz."""
    if not (snapshot := database.snapshot()).catalog.versions:
        raise InputError(f"The store in {database.location} has no lexicon to back up.")
    if path and path.suffix.lower() in (".zip", ".bz2", ".xz"):
        raise InputError(f"{path}: end the name of a backup in .nq or .nq.gz.")
    is_packed = path and path.suffix.lower() == ".gz"
    packing: Any = gzip.GzipFile("", "wb", 1, stream, mtime=0) if is_packed else nullcontext(stream)
    with progress("Writing the backup"), packing as target:
        write_backup(snapshot, target)
    return snapshot.catalog.versions


def restore(database: Database, path: Path) -> list[Version]:
    """Add a backup's lexicons to a store, all or none. Gives the versions that were new to it."""
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    with progress("Restoring and checking the backup"), unpacked(path, largest=None) as plain:
        return database.restore(plain)
