"""One HTTP download, resumed from where an earlier attempt stopped."""

from http import HTTPStatus
from pathlib import Path

import requests

from affectkg._support.progress import progress
from affectkg._version import __version__

_TIMEOUT = (15, 300)  # seconds to connect, and between bytes
_CHUNK_BYTES = 2**16


def download(url: str, path: Path, title: str) -> None:
    """Fetch `url` into `path`, continuing a part that is already there. Progress shows `title`.

    A broken connection is tried again for as long as each try gets further.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    furthest = _size(path)
    while True:
        try:
            return _fetch_rest(url, path, title)
        except requests.RequestException:
            if _size(path) <= furthest:
                raise
            furthest = _size(path)


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _fetch_rest(url: str, path: Path, title: str) -> None:
    start = _size(path)
    headers = {"User-Agent": f"affectkg/{__version__}", "Accept-Encoding": "identity"}
    if start:
        headers["Range"] = f"bytes={start}-"
    with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT) as reply:
        if reply.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            return  # nothing is missing; the checksums decide whether it is right
        reply.raise_for_status()
        if reply.status_code != HTTPStatus.PARTIAL_CONTENT:
            start = 0
        length = reply.headers.get("Content-Length")
        total = start + int(length) if length else None
        with (
            path.open("ab" if start else "wb") as stream,
            progress(f"Downloading {title}", total, in_bytes=True) as advance,
        ):
            advance(start)
            for chunk in reply.iter_content(_CHUNK_BYTES):
                stream.write(chunk)
                advance(len(chunk))
