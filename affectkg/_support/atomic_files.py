"""Writes that appear whole or not at all, and locks between processes."""

import glob
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import portalocker

_EXCLUSIVE_WITHOUT_WAITING = portalocker.LOCK_EX | portalocker.LOCK_NB
_ANY_UUID = "[0-9a-f]" * 32


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file that takes the place of `path` only if the block succeeds."""
    if path.exists() and not path.is_file():  # a pipe or a device cannot be swapped
        with path.open("wb") as stream:
            yield stream
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}.tmp")
    _remove_orphans(path)
    try:
        with draft.open("wb") as stream:
            with suppress(portalocker.LockException):  # not every file system has locks
                portalocker.lock(stream, _EXCLUSIVE_WITHOUT_WAITING)
            if path.exists():
                draft.chmod(path.stat().st_mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
        _sync_folder(path.parent)
    except OSError as error:
        error.filename = str(path)  # the draft's name would mean nothing to the user
        raise
    finally:
        draft.unlink(missing_ok=True)


def _remove_orphans(path: Path) -> None:
    """Delete the drafts that killed writers of a file left. A live writer has its own locked."""
    for draft in path.parent.glob(f".{glob.escape(path.name)}.{_ANY_UUID}.tmp"):
        with suppress(OSError, portalocker.LockException):
            with draft.open("rb+") as stream:
                portalocker.lock(stream, _EXCLUSIVE_WITHOUT_WAITING)
            draft.unlink()


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut, before anything that it replaced is deleted."""
    with suppress(OSError):  # Windows, and some file systems, cannot
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for an exclusive lock. The system frees it if the process dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as stream:
        portalocker.lock(stream, portalocker.LockFlags.EXCLUSIVE)
        yield
