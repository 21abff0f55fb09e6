"""Getting resources into the cache, checking them and taking them out."""

import hashlib
import os
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from affectkg.errors import InputError, ResourceError, unknown
from affectkg.resources.cache import cache_folder, cached, is_complete
from affectkg.resources.index import Resource


def folder(resource: Resource) -> Path:
    """Return the folder with a resource's files. Only the first call needs the network."""
    return cached(resource.key, partial(_download_and_install, resource))


def add(resource: Resource, source: Path | None = None) -> Path:
    """Download a resource, or take it from a folder or archive on this machine."""
    if source is None:
        is_damaged = bool(verify(resource))
        return cached(resource.key, partial(_download_and_install, resource), rebuild=is_damaged)
    if not source.exists():
        raise InputError(f"{source} does not exist. Give a folder or an archive.")
    return cached(resource.key, partial(_install, resource, source), rebuild=True)


def is_present(resource: Resource) -> bool:
    """Tell whether a resource can be used without a download."""
    return is_complete(resource.key)


def verify(resource: Resource) -> list[str]:
    """List the cached files of a resource that are missing or have the wrong checksum."""
    return _faulty_files(resource, cache_folder() / resource.key)


def remove(resource: Resource) -> None:
    """Delete a resource from the cache, with all that was computed from it."""
    # An indexed resource goes in all of its versions, with any cached replies of its service.
    stem = f"{resource.name}-" if resource.is_indexed else resource.key
    for path in [*cache_folder().glob(f"*{stem}*"), _downloads(resource)]:
        shutil.rmtree(path, ignore_errors=True)


def _downloads(resource: Resource) -> Path:
    return cache_folder() / "downloads" / resource.key


def _faulty_files(resource: Resource, root: Path) -> list[str]:
    return [name for name, sha256 in resource.files.items() if _sha256(root / name) != sha256]


def _sha256(path: Path) -> str | None:
    if not path.is_file():
        return None
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _install(resource: Resource, source: Path, target: Path) -> None:
    from affectkg.resources.archives import unpack  # defers asyncio

    unpack(resource, source, target)
    if faulty := _faulty_files(resource, target):
        raise ResourceError(
            f"{source.name} does not hold {resource.title} {resource.version}: "
            f"missing or with another checksum are {', '.join(faulty)}"
        )


def _download_and_install(resource: Resource, target: Path) -> None:
    fetch(resource, partial(_install, resource, target=target))


def fetch(resource: Resource, use: Callable[[Path], None]) -> None:
    """Download from one source after another, until `use` raises no `ResourceError`."""
    import requests  # slow to import, and needed only now

    failures = []
    for kind, address in _sources(resource):
        try:
            source = _download(resource, kind, address)
        except requests.RequestException as error:
            status = error.response.status_code if error.response is not None else None
            cause = f"error {status}" if status else f"no connection ({type(error).__name__})"
            failures.append(f"{kind} {address}: {cause}")
            continue  # the part that did arrive stays, for the next run to resume
        try:
            use(source)
        except ResourceError as error:
            failures.append(f"{kind} {address}: {error}")
        else:
            return
        finally:
            shutil.rmtree(_downloads(resource))
    raise ResourceError(_advice(resource, failures))


def _advice(resource: Resource, failures: list[str]) -> str:
    tried = failures or ["nothing that AFFECTKG_DOWNLOAD_FROM allows"]
    message = f"Could not download {resource.title}. Tried:\n"
    message += "".join(f"  {failure}\n" for failure in tried)
    message += (
        "Run again when there is a connection, or copy the download from another machine and "
        f"run `affectkg resources add {resource.name} PATH`."
    )
    if not resource.is_indexed:
        message += f" PATH may also be a folder with {', '.join(resource.files)}."
    return message


def _sources(resource: Resource) -> list[tuple[str, str]]:
    """List the kind and the address of each source that may be tried."""
    sources = [pair for source in resource.sources for pair in source.items()]
    choice = os.environ.get("AFFECTKG_DOWNLOAD_FROM")
    if not choice:
        return sources
    if choice != "conda-forge":
        raise unknown("AFFECTKG_DOWNLOAD_FROM setting", choice, ["conda-forge"])
    return [(kind, address) for kind, address in sources if kind != "url"]


def _download(resource: Resource, kind: str, address: str) -> Path:
    """Download from one source, and return the archive or folder to install from."""
    from affectkg.resources.download import download  # defers requests

    if kind == "hub":
        from huggingface_hub import hf_hub_url

        for name in resource.files:
            url = hf_hub_url(address, name, revision=resource.version)
            download(url, _downloads(resource) / name, f"{resource.title} ({Path(name).name})")
        return _downloads(resource)
    if kind == "conda-forge":
        from rattler import Channel

        address = f"{Channel(kind).base_url}{address}"
    archive = _downloads(resource) / address.rsplit("/", 1)[-1]
    download(address, archive, resource.title)
    return archive
