"""Cache folders that are built once, appear whole, and are rebuilt when damaged."""

import hashlib
import json
import os
import shutil
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from affectkg._support.atomic_files import locked
from affectkg._support.cache_location import cache_folder as cache_folder
from affectkg.core.provenance import ResourceRecord
from affectkg.errors import InputError, ResourceError

_SIZES = "sizes.json"
"""It is written last, so its time is when the folder was last known to be sound."""
_CHECKSUMS = "checksums.json"
_DRAFT = ".draft"
_BLOCK_BYTES = 2**20


def is_complete(key: str) -> bool:
    """Tell whether a cache folder's files are as they were built."""
    try:
        return _matches_manifest(cache_folder() / key)
    except (AttributeError, KeyError, OSError, TypeError, ValueError):
        return False  # a file is missing, or the manifest itself is damaged


def cached(key: str, build: Callable[[Path], None], *, rebuild: bool = False) -> Path:
    """Return a cache folder, first calling `build` on an empty one if it is not complete.

    Processes that ask at the same time wait for one build.
    """
    folder = cache_folder() / key
    if is_complete(key) and not rebuild:
        return folder
    with locked(cache_folder() / "locks" / key):
        if is_complete(key) and not rebuild:
            return folder
        draft = folder.with_name(key + _DRAFT)
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        try:
            build(draft)
            _write_manifest(draft)
            if folder.is_symlink():  # what it points at may be another cache's
                folder.unlink()
            shutil.rmtree(folder, ignore_errors=True)
            draft.rename(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return folder


def prune(pattern: str, keep: int) -> None:
    """Delete all but the newest of the cache folders whose names fit a pattern."""
    with suppress(FileNotFoundError):  # another process is pruning too
        folders = sorted(
            cache_folder().glob(pattern), key=lambda path: path.stat().st_mtime, reverse=True
        )
        for folder in folders[keep:]:
            if folder.suffix != _DRAFT:
                shutil.rmtree(folder, ignore_errors=True)


def recorded(record: ResourceRecord) -> Path:
    """Find what the cache kept of a user's own source for a stored run."""
    if not is_complete(record.key):
        raise ResourceError(
            f"This lexicon was made with {record.title} ({record.version}), which is not in the "
            "cache. Run the command that made it again to put it there."
        )
    return cache_folder() / record.key


def fingerprint(paths: Iterable[Path], salt: str = "") -> str:
    """Make a version for a user's files from their content alone."""
    digest = hashlib.sha256(salt.encode())
    for path in paths:
        try:
            with path.open("rb") as stream:
                hashlib.file_digest(stream, lambda: digest)
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    return f"sha256:{digest.hexdigest()}"


def _write_manifest(folder: Path) -> None:
    files = [path for path in folder.rglob("*") if path.is_file()]
    sizes = {path.relative_to(folder).as_posix(): path.stat().st_size for path in files}
    checksums = {name: _checksum(folder / name) for name in sizes}
    (folder / _CHECKSUMS).write_text(json.dumps(checksums))
    (folder / _SIZES).write_text(json.dumps(sizes))


def _matches_manifest(folder: Path) -> bool:
    """Compare the sizes of all files, but read only those that were touched since."""
    last_sound = (folder / _SIZES).stat().st_mtime_ns
    sizes = json.loads((folder / _SIZES).read_bytes())
    found = {name: (folder / name).stat() for name in sizes}
    if any(found[name].st_size != size for name, size in sizes.items()):
        return False
    touched = [name for name in sizes if found[name].st_mtime_ns > last_sound]
    if touched:
        checksums = json.loads((folder / _CHECKSUMS).read_bytes())
        if any(_checksum(folder / name) != checksums[name] for name in touched):
            return False
        with suppress(OSError):  # the cache may be read-only
            os.utime(folder / _SIZES)
    return True


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as stream:
        while block := stream.read(_BLOCK_BYTES):
            checksum = zlib.crc32(block, checksum)
    return checksum
