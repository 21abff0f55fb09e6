"""Finding the files that matter in a folder, and unpacking zip, gzip, bzip2 and xz files."""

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
_MOST_GROWTH = 200  # real lexicons unpack to under 60 times their size
_ALWAYS_FINE = 50_000_000
_LISTED = 30
_OPENERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_UNPACKING_ERRORS = (
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    lzma.LZMAError,
    zipfile.BadZipFile,
    zlib.error,
)
_NOT_DATA = re.compile(
    r"(^|/)(\.|__MACOSX)|readme|licen[cs]e|credit|citation|(^|/)(source\.txt|thumbs\.db|desktop\.ini)$"
    r"|\.(pdf|md|html?)$|/$",
    re.I,
)


def members(path: Path, wanted: str | None = None) -> list[str]:
    """Name the data files of a folder or zip, or the one that is wanted. Other files have none."""
    if path.is_dir():
        names = [file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file()]
        return _chosen(sorted(names), wanted, path)
    if path.suffix.lower() != ".zip":
        return []
    try:
        with zipfile.ZipFile(path) as archive:
            sizes = {item.filename: item.file_size for item in archive.infolist()}
    except _UNPACKING_ERRORS as error:
        raise InputError(f"{path} cannot be unpacked ({error}).") from error
    names = _chosen(list(sizes), wanted, path)
    if len(names) > 1 and sum(sizes[name] for name in names) > _limit(path, MAX_UNPACKED):
        raise InputError(f"{_too_large(path, MAX_UNPACKED)} {choose_member(names)}")
    return names


def choose_member(names: list[str]) -> str:
    """Say how to read just one of several files."""
    return f"Choose a file with --member, from: {', '.join(names[:_LISTED])}."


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
            if suffix == ".zip":
                name, stream = _member(path, member)
            else:
                name, stream = path.stem, _OPENERS[suffix](path)
            target = Path(folder) / (name.strip(".") or "content")
            with stream:
                _copy(stream, target, path, largest)
        except _UNPACKING_ERRORS as error:
            raise InputError(f"{path} cannot be unpacked ({error}).") from error
        try:
            yield target
        except InputError as error:
            raise InputError(str(error).replace(str(target), f"{path} [{name}]")) from error


def _member(path: Path, wanted: str | None) -> tuple[str, IO[bytes]]:
    with zipfile.ZipFile(path) as archive:
        name, *others = _chosen(archive.namelist(), wanted, path)
        if others:
            raise InputError(f"{path} has several files. {choose_member([name, *others])}")
        return PurePosixPath(name.replace("\\", "/")).name, archive.open(name)


def _chosen(names: list[str], wanted: str | None, path: Path) -> list[str]:
    data_files = [name for name in names if not _NOT_DATA.search(name)]
    if not wanted:
        if not data_files:
            raise InputError(f"{path} has no data file.")
        return data_files
    found = (
        [wanted]
        if wanted in names
        else [name for name in names if PurePosixPath(name).name == wanted]
    )
    if not found:
        raise unknown("member", wanted, data_files[:_LISTED])
    if len(found) > 1:
        raise InputError(f"{path} has several files of that name. {choose_member(found)}")
    return found


def _limit(path: Path, largest: int | None) -> int:
    limit = max(path.stat().st_size * _MOST_GROWTH, _ALWAYS_FINE)
    return min(limit, largest or limit)


def _too_large(path: Path, largest: int | None) -> str:
    return f"{path} unpacks to more than its limit of {_limit(path, largest) // 10**6:,} MB."


def _copy(stream: IO[bytes], target: Path, source: Path, largest: int | None) -> None:
    limit = _limit(source, largest)
    with target.open("wb") as copy:
        while block := stream.read(2**20):
            if copy.tell() + len(block) > limit:
                raise InputError(_too_large(source, largest))
            copy.write(block)
