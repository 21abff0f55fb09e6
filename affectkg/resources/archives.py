"""Taking a resource's files, and nothing else, out of a folder, zip file or conda package."""

import asyncio
import shutil
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from affectkg._support.progress import progress
from affectkg.errors import ResourceError
from affectkg.resources.index import Resource


def unpack(resource: Resource, source: Path, target: Path) -> None:
    """Copy the files that the index lists from `source` into `target`."""
    if source.is_dir():
        _copy_folder(resource, source, target)
        return
    with progress(f"Unpacking {resource.title}"):
        try:
            if source.name.endswith((".conda", ".tar.bz2")):
                asyncio.run(_unpack_conda(resource, source, target))
            else:
                _unpack_zip(resource, source, target)
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError) as error:
            raise ResourceError(f"{source.name} could not be unpacked ({error})") from error


def _destination(resource: Resource, member: str, target: Path) -> Path | None:
    """Place a member by the index's name for it, so that an archive cannot choose paths."""
    for name in resource.files:
        if PurePosixPath(member).match(str(PurePosixPath(resource.folder, name))):
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            return target / name
    return None


def _copy_folder(resource: Resource, source: Path, target: Path) -> None:
    for name in resource.files:
        nested = source.rglob(str(PurePosixPath(resource.folder, name)))
        found = source / name if (source / name).is_file() else next(nested, None)
        if found:
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(found, target / name)


def _unpack_zip(resource: Resource, source: Path, target: Path) -> None:
    with zipfile.ZipFile(source) as archive:
        for member in archive.namelist():
            if destination := _destination(resource, member, target):
                with archive.open(member) as packed, destination.open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)


async def _unpack_conda(resource: Resource, source: Path, target: Path) -> None:
    from rattler.package_streaming import PackageArchive  # heavy, and seldom needed

    missing = len(resource.files)
    archive = await PackageArchive.from_path(source)
    async for entry in archive.stream():
        if entry.is_file and (destination := _destination(resource, entry.name, target)):
            destination.write_bytes(await entry.read())
            missing -= 1
            if not missing:  # the rest of a bzip2 stream is slow to read
                return
