"""What the services of all features start from: an open store, and its lexicons."""

import os
from pathlib import Path

import platformdirs

from affectkg.core.version import Version
from affectkg.lexicons.stored import StoredLexicon
from affectkg.storage.database import Database


class Service:
    """The base of each feature's part of `Store`."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self._database = open_database(folder)

    @property
    def location(self) -> str:
        """The store's folder, or the address of its server."""
        return self._database.location

    def open(self, lexicon: str | Version) -> StoredLexicon:
        """Open one version of a lexicon for reading. Later writes do not disturb it."""
        return StoredLexicon.find(self._database.snapshot(), str(lexicon))

    def versions(self) -> list[Version]:
        """List every version of every lexicon, oldest first."""
        return list(self._database.snapshot().catalog.versions)


def open_database(folder: str | os.PathLike[str] | None) -> Database:
    """Open the given folder or server, else `AFFECTKG_STORE`, else the user's default store."""
    place = str(folder or os.environ.get("AFFECTKG_STORE") or "")
    if place.startswith(("http://", "https://")):
        from affectkg.storage.remote import RemoteDatabase  # defers requests

        return RemoteDatabase(place)
    default = platformdirs.user_data_path("affectkg") / "store"
    return Database(Path(place or default).expanduser().absolute())
