"""Putting a new static site in the place of an earlier one, and touching nothing else."""

import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from affectkg._support.atomic_files import locked, replacing
from affectkg.errors import InputError

_MANIFEST = ".affectkg-site.json"
"""Lists the files and folders at the top of a site."""
_LOCK = ".affectkg-lock"
_DRAFT = ".affectkg-draft"


@contextmanager
def replacing_site(out: Path, names: Sequence[str]) -> Iterator[Path]:
    """Give a folder to write `names` into, and move them to `out` when all are written."""
    _earlier_names(out, names)  # refuses before the lock file is left in somebody's folder
    with locked(out / _LOCK), _empty_folder(out / _DRAFT) as scratch:
        earlier = _earlier_names(out, names)
        draft = scratch / "new"
        yield draft
        # If we are killed among the moves, the next run must know both sites' files as ours.
        _write_manifest(out, sorted({*earlier, *names}))
        for name in earlier:
            if (out / name).exists():
                shutil.move(out / name, scratch / f"old {name}")
        for name in names:
            (draft / name).rename(out / name)
        _write_manifest(out, names)


@contextmanager
def _empty_folder(folder: Path) -> Iterator[Path]:
    shutil.rmtree(folder, ignore_errors=True)  # a killed run may have left one
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _earlier_names(out: Path, names: Sequence[str]) -> list[str]:
    """List what an earlier site left in the folder, and refuse if anything else is in the way."""
    manifest = out / _MANIFEST
    try:
        listed = json.loads(manifest.read_bytes()) if manifest.exists() else []
    except ValueError:
        listed = []
    earlier = [name for name in listed if Path(name).name == name and not name.startswith(".")]
    for name in names:
        if (out / name).exists() and name not in earlier:
            raise InputError(f"{out / name} is not from an earlier site. Choose another folder.")
    return earlier


def _write_manifest(out: Path, names: Sequence[str]) -> None:
    with replacing(out / _MANIFEST) as stream:
        stream.write(json.dumps(list(names)).encode())
