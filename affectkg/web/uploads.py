"""Files that came with a form. They are kept, so that nobody has to choose one twice."""

import functools
import hashlib
import os
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from starlette.datastructures import UploadFile

from affectkg._support.digests import short_digest
from affectkg.store import Store
from affectkg.web.private_folder import PrivateFolder, delete_item

MAX_UPLOAD_BYTES = 2_000_000_000
"""For the files of one field."""
_SECTION = "uploads"
_MAX_NAME_BYTES = 200
_PREVIEWS_KEPT = 32
_UNFIT_IN_A_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]+')


@dataclass(frozen=True)
class KeptFiles:
    """The files that were chosen together in one field."""

    key: str
    paths: list[Path]
    size: int
    last_used: datetime

    @property
    def name(self) -> str:
        """What their sender calls them."""
        return ", ".join(path.name for path in self.paths)


class KeptUploads:
    """All the files that the local user has sent."""

    def __init__(self, folder: PrivateFolder, store: Store) -> None:
        self._folder = folder
        self.preview = functools.lru_cache(_PREVIEWS_KEPT)(store.preview_file)
        """`Store.preview_file`, remembered, since a kept file never changes."""

    def save(self, uploads: Sequence[UploadFile]) -> str:
        """Keep the files of one field under their own names, and give their key.

        The key comes from the names and the content, so that what is sent twice is kept once.
        """
        draft = self._folder.new_item("scratch")
        try:
            key = _write_files(uploads, draft)
            if self.use(key) is None:
                item = self._folder.new_item(_SECTION, key)
                for path in list(draft.iterdir()):
                    path.replace(item / path.name)
        finally:
            delete_item(draft)
        return key

    def save_text(self, name: str, text: str) -> Path:
        """Keep pasted text as a file, in UTF-8."""
        item = self._folder.new_item(_SECTION, short_digest(f"{name}\n{text}"))
        path = item / _harmless_name(name)
        if not path.exists():
            path.write_text(text, "utf-8", errors="replace")
        os.utime(item)
        return path

    def use(self, key: str) -> KeptFiles | None:
        """Find kept files, and keep them for as long again."""
        item = self._folder.item(_SECTION, key)
        if item is None:
            return None
        os.utime(item)
        return _kept_files(item)

    def all(self) -> list[KeptFiles]:
        """List what is kept, the last used first."""
        found = filter(None, map(_kept_files, self._folder.items(_SECTION)))
        return sorted(found, key=lambda kept: kept.last_used, reverse=True)

    def delete(self, key: str) -> None:
        """Delete the files of a key, and what is remembered of them."""
        if item := self._folder.item(_SECTION, key):
            delete_item(item)
            self.preview.cache_clear()


def _write_files(uploads: Sequence[UploadFile], folder: Path) -> str:
    """Write files into a folder, and give a digest of them."""
    digests = []
    for number, upload in enumerate(uploads, 1):
        path = folder / _harmless_name(upload.filename or "")
        if path.exists():
            path = path.with_name(f"{number} {path.name}")
        with path.open("w+b") as stream:
            shutil.copyfileobj(upload.file, stream)
            stream.seek(0)
            digests.append(f"{path.name} {hashlib.file_digest(stream, 'sha256').hexdigest()}")
    return short_digest("\n".join(digests))


def _kept_files(item: Path) -> KeptFiles | None:
    with suppress(OSError):  # it is being deleted
        if paths := sorted(item.iterdir()):
            size = sum(path.stat().st_size for path in paths)
            return KeptFiles(item.name, paths, size, datetime.fromtimestamp(item.stat().st_mtime))
    return None


def _harmless_name(name: str) -> str:
    """Change a name as little as can be, since messages show it and a dimension may take it."""
    ending = name.encode(errors="replace")[-_MAX_NAME_BYTES:].decode(errors="ignore")
    return _UNFIT_IN_A_NAME.sub("-", ending).strip(". ") or "file"
