"""All lexicons of a store at one moment."""

from collections.abc import Collection

from affectkg.core.version import Version
from affectkg.lexicons.stored import StoredLexicon
from affectkg.storage import privacy
from affectkg.storage.snapshot import Snapshot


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

    def open(self, lexicon: str | Version) -> StoredLexicon:
        """Open `NAME`, which is its current version, or `NAME@NUMBER`."""
        return StoredLexicon.find(self.snapshot, str(lexicon))

    def omission_notice(self, versions: Collection[Version]) -> str | None:
        """Say which kinds of private data some versions have, that are left out by default."""
        return privacy.omission_notice(self.snapshot, versions)
