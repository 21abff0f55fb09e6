"""What the services of all features start from: an open store, and its lexicons."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import platformdirs

from affectkg.core.lexicon import Lexicon
from affectkg.core.reviews import Decision
from affectkg.core.version import Version
from affectkg.lexicons.state import StoreState
from affectkg.lexicons.stored import StoredLexicon
from affectkg.storage.backend import Backend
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

    def state(self) -> StoreState:
        """Take the store as it is now, to read several lexicons that belong together."""
        return StoreState(self._database.snapshot())

    def signature(self) -> object | None:
        """Give a value that changes with every write, cheaply. A store on a server gives None."""
        return self._database.signature()

    def public(self) -> Self:
        """Give a read-only view that follows the store, without its private data.

        Private are the sentences of a corpus, and who reviewed and why. Where the store has any,
        the view keeps a copy without them in the cache, until it is closed.
        """
        from affectkg.storage.public_view import PublicView

        view = type(self)(self.location)
        view._database = PublicView(self._database)
        return view

    def close(self) -> None:
        """Delete the copy that a `public` view keeps. Any other store needs no closing."""
        self._database.close()

    def _with_scoring_lessons(self, lexicon: Lexicon, decisions: Sequence[Decision]) -> Lexicon:
        """Let a new lexicon's examples teach its scoring. The scoring service overrides this."""
        return lexicon


def open_database(folder: str | os.PathLike[str] | None) -> Backend:
    """Open the given folder or server, else `AFFECTKG_STORE`, else the user's default store."""
    place = str(folder or os.environ.get("AFFECTKG_STORE") or "")
    if place.startswith(("http://", "https://")):
        from affectkg.storage.remote import RemoteDatabase  # defers requests

        return RemoteDatabase(place)
    default = platformdirs.user_data_path("affectkg") / "store"
    return Database(Path(place or default).expanduser().absolute())
