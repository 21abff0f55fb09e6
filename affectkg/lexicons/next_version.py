"""Writing the next version of a name, without losing what another writer stores meanwhile."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from affectkg.core.lexicon import Entry, Lexicon
from affectkg.core.reviews import Decision
from affectkg.core.version import Version
from affectkg.errors import OutdatedError
from affectkg.lexicons.stored import StoredLexicon
from affectkg.rdf.attribution import NOT_SAID, Attribution
from affectkg.storage import patches
from affectkg.storage.backend import Backend

ChangedEntries = Mapping[str, tuple[Entry | None, Entry | None]]
"""Some terms' entries, before and after reviews."""
Result = TypeVar("Result")


class NextVersion:
    """One attempt at a write: the state of a name, and the ways to store what follows it.

    Each of those raises `OutdatedError` if the name is no longer in that state.
    """

    def __init__(self, database: Backend, name: str) -> None:
        self.name = name
        self._database = database
        self._snapshot = database.snapshot()
        self._basis = self._snapshot.catalog.basis(name)

    def open(self, reference: str) -> StoredLexicon:
        """Open a version, as it was at the start of this attempt."""
        return StoredLexicon.find(self._snapshot, reference)

    @property
    def decisions(self) -> list[Decision]:
        """The reviews of the name, which need not be in the store yet."""
        return self.open(self.name).decisions if self._basis.current else []

    @property
    def attribution(self) -> Attribution:
        """The creator and the licence that the next version inherits."""
        return self.open(self.name).graph.attribution if self._basis.current else NOT_SAID

    @property
    def last_review_number(self) -> int:
        """The highest number that a review of the name has had, in a removed version too."""
        return self._snapshot.last_review(self.name)

    def store(self, lexicon: Lexicon, *, attribution: Attribution = NOT_SAID) -> Version:
        """Store a whole lexicon. What `attribution` does not say is inherited."""
        settled = attribution.with_defaults(self.attribution)
        return self._database.add(self.name, lexicon, self._basis, attribution=settled)

    def store_triples(self, lines: list[str], dimensions: list[str]) -> Version:
        """Store a whole lexicon that is given as N-Triples."""
        return self._database.add_triples(self.name, lines, dimensions, self._basis)

    def store_reviews(self, decisions: Sequence[Decision], changed: ChangedEntries) -> Version:
        """Store the current version with more reviews, at the cost of what they change."""
        current = self.open(self.name).version
        change = patches.review_change(self._snapshot, current, changed, decisions)
        return self._database.amend(current, change, self._basis)

    def store_copy(self, earlier: StoredLexicon) -> Version:
        """Store an earlier version of the name again."""
        current = self.open(self.name).version
        if earlier.version.graphs[0] == current.graphs[0]:  # they differ by reviews alone
            change = patches.change_between(self._snapshot, current, earlier.version)
            return self._database.amend(current, change, self._basis)
        return self.store_triples(self._snapshot.lines(earlier.version), earlier.version.dimensions)

    def store_reviewed_copy(
        self, source: StoredLexicon, log: Sequence[Decision], changed: ChangedEntries
    ) -> Version:
        """Store a version, perhaps of another store, with a longer log of reviews."""
        change = patches.review_change(source.snapshot, source.version, changed, log)
        lines = set(source.snapshot.lines(source.version)) - change.removed | change.added
        return self.store_triples(list(lines), source.version.dimensions)


def write_next_version(
    database: Backend, lexicon: str, attempt: Callable[[NextVersion], Result]
) -> Result:
    """Work out a write to `NAME` or `NAME@NUMBER`, afresh whenever another writer comes first."""
    name = lexicon.partition("@")[0]
    while True:
        with suppress(OutdatedError):
            return attempt(NextVersion(database, name))
