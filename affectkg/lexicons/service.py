"""What the services of all features start from: an open store, and its lexicons."""

import os
from pathlib import Path
from typing import Self

import platformdirs

from affectkg.core.version import Version
from affectkg.lexicons.models import built_in_names
from affectkg.lexicons.state import StoreState
from affectkg.lexicons.stored import StoredLexicon
from affectkg.storage.backend import Backend
from affectkg.storage.database import Database


class Service:
    """The base of each feature's part of `Store`."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self._database = open_database(folder)
        self._grows_on_first_use = True
        self._is_public = False

    def __repr__(self) -> str:
        view = ".public()" if self._is_public else ""
        return f"{type(self).__name__}({self.location!r}){view}"

    def __getstate__(self) -> tuple[str, bool, bool]:
        """Pickle where the store is, and which view this is. Open files cannot be pickled."""
        return self.location, self._grows_on_first_use, self._is_public

    def __setstate__(self, state: tuple[str, bool, bool]) -> None:
        location, grows_on_first_use, is_public = state
        store = type(self)(location)
        vars(self).update(vars(store.public() if is_public else store))
        self._grows_on_first_use = grows_on_first_use

    @property
    def location(self) -> str:
        """The store's folder, or the address of its server."""
        return self._database.location

    def open(self, lexicon: str | Version) -> StoredLexicon:
        """Open one version of a lexicon for reading. Later writes do not disturb it.

        Args:
            lexicon: A name, `name@number` or a `Version`. A built-in model that the store lacks
                is grown first.
        """
        return self.state(lexicon).open(lexicon)

    def versions(self) -> list[Version]:
        """List every version of every lexicon, oldest first."""
        return self.state().versions

    def state(self, *lexicons: str | Version) -> StoreState:
        """Take the store as it is now, to read several lexicons that belong together.

        Args:
            lexicons: Those that will be read. A built-in model among them that the store lacks is
                grown first.
        """
        if self._grows_on_first_use:
            for name in filter(self.needs_growing, map(str, lexicons)):
                self._grow_built_in(name)
        return StoreState(self._database.snapshot())

    def needs_growing(self, name: str) -> bool:
        """Tell whether a name is a built-in model's, and the store has no such lexicon yet.

        Args:
            name: Any name.
        """
        return name in built_in_names() and name not in self._database.snapshot().catalog.current

    def signature(self) -> object | None:
        """Give a value that changes with every write, cheaply. A store on a server gives None."""
        return self._database.signature()

    def without_growing(self) -> Self:
        """Give a view that refuses a built-in model which has not been grown, and does not wait."""
        view = type(self)(self.location)
        vars(view).update(vars(self))
        view._grows_on_first_use = False
        return view

    def public(self) -> Self:
        """Give a read-only view that follows the store, without its private data.

        Private are the sentences of a corpus, and who reviewed and why. Where the store has any,
        the view keeps a copy without them in the cache, until it is closed.
        """
        from affectkg.storage.public_view import PublicView

        view = type(self)(self.location)
        view._database = PublicView(self._database)
        view._grows_on_first_use = False
        view._is_public = True
        return view

    def close(self) -> None:
        """Delete the copy that a `public` view keeps. Any other store needs no closing."""
        self._database.close()

    def _grow_built_in(self, name: str) -> None:
        """Store a built-in model's lexicon. The expansion service overrides this."""


def open_database(folder: str | os.PathLike[str] | None) -> Backend:
    """Open the given folder or server, else `AFFECTKG_STORE`, else the user's default store."""
    place = str(folder or os.environ.get("AFFECTKG_STORE") or "")
    if place.startswith(("http://", "https://")):
        from affectkg.storage.remote import RemoteDatabase  # defers requests

        return RemoteDatabase(place)
    default = platformdirs.user_data_path("affectkg") / "store"
    return Database(Path(place or default).expanduser().absolute())
