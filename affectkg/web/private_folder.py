"""Where the workbench keeps a store's jobs and uploads, for its user alone and not for ever."""

import functools
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from affectkg._support.atomic_files import locked
from affectkg._support.cache_location import cache_folder
from affectkg._support.digests import short_digest

DAYS_KEPT = 30
BYTES_KEPT = 5_000_000_000
_KEY = re.compile("[0-9a-f]{16}")
_SECONDS_KEPT = DAYS_KEPT * 24 * 60 * 60


class PrivateFolder:
    """A folder in the cache that only its owner can enter. It is made when first written to.

    Its sections, such as `jobs`, hold a folder for each item, which is named by a key.
    """

    def __init__(self, store_location: str) -> None:
        self._path = cache_folder() / "workbench" / short_digest(store_location)

    @property
    def path(self) -> Path:
        """The folder, which then exists. A file directly in it is never deleted."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.mkdir(mode=0o700, exist_ok=True)
        return self._path

    @functools.cached_property
    def form_token(self) -> str:
        """A secret that outlasts the server, so that an open form works after a restart."""
        try:
            file = self.path / "form-token"
            with locked(self.path / "form-token.lock"):
                if not file.exists() or not file.stat().st_size:
                    file.write_text(secrets.token_urlsafe())
                return file.read_text()
        except OSError:  # with a cache that is read-only, reviewing still works
            return secrets.token_urlsafe()

    def new_item(self, section: str, key: str | None = None) -> Path:
        """Make the folder for an item."""
        item = self.path / section / (key or secrets.token_hex(8))
        item.mkdir(parents=True, exist_ok=True)
        return item

    def item(self, section: str, key: str) -> Path | None:
        """Find an item by a key that came with a request."""
        item = self._path / section / key
        return item if _KEY.fullmatch(key) and item.is_dir() else None

    def items(self, section: str) -> list[Path]:
        """List a section's items."""
        return [item for item in (self._path / section).glob("*") if _KEY.fullmatch(item.name)]

    def size(self) -> int:
        """Count the bytes of all items."""
        return sum(_size(item) for _, item in _dated_items(self._path))

    def prune(self) -> None:
        """Delete what is past the limit of age, and then the oldest of what is past that of size.

        The limit of age holds for other stores too, since nobody may ever serve them again.
        """
        for folder in self._path.parent.glob("*"):
            for changed, item in _dated_items(folder):
                if time.time() - changed > _SECONDS_KEPT:
                    delete_item(item)
        total = 0
        for number, (_, item) in enumerate(sorted(_dated_items(self._path), reverse=True)):
            total += _size(item)
            if total > BYTES_KEPT and number > 0:  # the newest has not even been seen yet
                delete_item(item)


def delete_item(item: Path) -> None:
    """Delete an item, if it is still there."""
    shutil.rmtree(item, ignore_errors=True)


def _dated_items(folder: Path) -> Iterator[tuple[float, Path]]:
    """Give each item of all sections after the time of its last change."""
    for item in folder.glob("*/*"):
        if _KEY.fullmatch(item.name):
            with suppress(OSError):  # it is being deleted
                yield item.stat().st_mtime, item


def _size(item: Path) -> int:
    with suppress(OSError):  # it is being deleted
        return sum(file.stat().st_size for file in item.rglob("*") if file.is_file())
    return 0
