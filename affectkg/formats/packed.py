"""Taking the one file that matters out of a zip, gzip, bzip2 or xz file."""

import bz2
import gzip
import lzma
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from affectkg.errors import InputError, unknown

MAX_UNPACKED = 2_000_000_000
_MOST_GROWTH, _ALWAYS_FINE = 200, 50_000_000  # real lexicons unpack to under 60 times their size
_OPENERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_ASIDE = re.compile(
    r"(^|/)(\.|__MACOSX)|readme|licen[cs]e|credit|citation|\.(pdf|md|html?)$|/$", re.I
)


@contextmanager
def unpacked(
    path: Path, member: str | None = None, largest: int | None = MAX_UNPACKED
) -> Iterator[Path]:
    """Give a path to a file's content, which is the path itself unless the file is packed."""
    suffix = path.suffix.lower()
    if suffix != ".zip" and suffix not in _OPENERS:
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        try:
            name, stream = (
                _member(path, member) if suffix == ".zip" else (path.stem, _OPENERS[suffix](path))
            )
            with stream:
                _copy(
                    stream, target := Path(folder) / (name.strip(".") or "content"), path, largest
                )
        except (
            EOFError,
            OSError,
            RuntimeError,
            lzma.LZMAError,
            zipfile.BadZipFile,
            zlib.error,
        ) as error:
            raise InputError(f"{path} cannot be unpacked ({error}).") from error
        try:
            yield target
        except InputError as error:
            raise InputError(str(error).replace(str(target), f"{path} [{name}]")) from error


def _member(path: Path, wanted: str | None) -> tuple[str, IO[bytes]]:
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if not _ASIDE.search(name)]
        found = (
            [n for n in archive.namelist() if wanted in (n, PurePosixPath(n).name)]
            if wanted
            else names
        )
        if wanted and not found:
            raise unknown("member", wanted, names[:30])
        if len(found) != 1:
            raise InputError(
                f"{path}: choose a file with --member, from: {', '.join(found[:30]) or '(none)'}."
            )
        return PurePosixPath(found[0].replace("\\", "/")).name, archive.open(found[0])


def _copy(stream: IO[bytes], target: Path, source: Path, largest: int | None) -> None:
    limit = max(source.stat().st_size * _MOST_GROWTH, _ALWAYS_FINE)
    limit = min(limit, largest or limit)
    with target.open("wb") as copy:
        while block := stream.read(2**20):
            if copy.tell() + len(block) > limit:
                raise InputError(
                    f"{source} unpacks to more than its limit of {limit // 10**6:,} MB."
                )
            copy.write(block)
