"""All lexicons of a store at one moment."""

from collections.abc import Collection

from affectkg.core.version import Version
from affectkg.errors import InputError, unknown
from affectkg.lexicons.models import built_in_names
from affectkg.lexicons.stored import StoredLexicon
from affectkg.storage import privacy
from affectkg.storage.snapshot import Snapshot

FIRST_STEPS = (
    "Grow a lexicon from your own seed words, import one, or start with a built-in model such as "
    "'sentiment'."
)
"""What to do with an empty store. It is shown on the command line and in the workbench alike."""


class StoreState:
    """Later writes and removals do not disturb it, or the lexicons that it opens."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        """Only services use this."""

    @property
    def versions(self) -> list[Version]:
        """Every version of every lexicon, oldest first."""
        return list(self.snapshot.catalog.versions)

    @property
    def current(self) -> dict[str, Version]:
        """The newest version of each lexicon, by name."""
        return dict(self.snapshot.catalog.current)

    @property
    def newest_name(self) -> str | None:
        """The lexicon that was changed last, unless the store is empty."""
        current = self.snapshot.catalog.current
        return max(current, key=lambda name: current[name].created, default=None)

    def open(self, lexicon: str | Version) -> StoredLexicon:
        """Open `NAME`, which is its current version, or `NAME@NUMBER`. This grows nothing."""
        name = str(lexicon).partition("@")[0]
        if name not in self.snapshot.catalog.current:
            raise self._not_stored(name)
        return StoredLexicon.find(self.snapshot, str(lexicon))

    def omission_notice(self, versions: Collection[Version]) -> str | None:
        """Say which kinds of private data some versions have, that are left out by default."""
        return privacy.omission_notice(self.snapshot, versions)

    def _not_stored(self, name: str) -> InputError:
        if name in built_in_names():
            return InputError(
                f"There is no lexicon {name!r} yet. It is a built-in model, which is grown when "
                "the store's owner first uses it."
            )
        if self.current:
            return unknown("lexicon", name, {*self.current, *built_in_names()})
        missing = f"There is no lexicon {name!r}, as the" if name else "The"
        return InputError(
            f"{missing} store is empty. {FIRST_STEPS} "
            f"The built-in models are: {', '.join(built_in_names())}."
        )
