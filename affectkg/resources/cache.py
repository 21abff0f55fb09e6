"""Cache folders that are built once, appear whole, and are rebuilt when damaged."""

import functools
import hashlib
import json
import os
import shutil
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import platformdirs

from affectkg._support.atomic_files import locked
from affectkg.core.provenance import ResourceRecord
from affectkg.errors import InputError, ResourceError

_MANIFEST, _CHECKSUMS = "sizes.json", "checksums.json"


def cache_folder() -> Path:
    """Find the cache: `AFFECTKG_CACHE`, else the user's cache folder."""
    return Path(os.environ.get("AFFECTKG_CACHE") or platformdirs.user_cache_path("affectkg"))


def is_complete(key: str) -> bool:
    """Tell whether a cache folder's files are as they were built. Only touched ones are read."""
    folder = cache_folder() / key
    try:
        built = (folder / _MANIFEST).stat().st_mtime_ns
        sizes = json.loads((folder / _MANIFEST).read_bytes())
        found = {name: (folder / name).stat() for name in sizes}
        if any(found[name].st_size != size for name, size in sizes.items()):
            return False
        if touched := [name for name in sizes if found[name].st_mtime_ns > built]:
            checksums = json.loads((folder / _CHECKSUMS).read_bytes())
            if any(_checksum(folder / name) != checksums[name] for name in touched):
                return False
            with suppress(OSError):
                os.utime(folder / _MANIFEST)
    except (AttributeError, KeyError, OSError, TypeError, ValueError):
        return False
    return True


def _checksum(path: Path) -> int:
    with path.open("rb") as stream:
        return functools.reduce(
            lambda crc, block: zlib.crc32(block, crc), iter(lambda: stream.read(2**20), b""), 0
        )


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
        draft = folder.with_name(f"{key}.draft")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        try:
            build(draft)
            files = [path for path in draft.rglob("*") if path.is_file()]
            sizes = {path.relative_to(draft).as_posix(): path.stat().st_size for path in files}
            (draft / _CHECKSUMS).write_text(json.dumps({n: _checksum(draft / n) for n in sizes}))
            (draft / _MANIFEST).write_text(json.dumps(sizes))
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
        folders = sorted(cache_folder().glob(pattern), key=lambda path: -path.stat().st_mtime)
        for folder in folders[keep:]:
            if folder.suffix != ".draft":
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
