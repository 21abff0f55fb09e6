"""Opening the place that a backup is written to."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import BinaryIO, cast

from affectkg._support.atomic_files import replacing
from affectkg.errors import InputError

_OTHER_ARCHIVES = (".zip", ".bz2", ".xz")


@contextmanager
def backup_stream(target: str | PathLike[str] | BinaryIO) -> Iterator[BinaryIO]:
    """Open a file, which is packed if its name ends in .gz. A stream is taken as it is."""
    if not isinstance(target, str | PathLike):
        yield target
        return
    path = Path(target)
    ending = path.suffix.lower()
    if ending in _OTHER_ARCHIVES:
        raise InputError(f"{path}: end the name of a backup in .nq or .nq.gz.")
    with replacing(path) as file:
        if ending != ".gz":
            yield file
            return
        # With no name and no time in the header, equal stores give equal files.
        with gzip.GzipFile("", "wb", compresslevel=1, fileobj=file, mtime=0) as packed:
            yield cast(BinaryIO, packed)
