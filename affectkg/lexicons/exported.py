"""A lexicon that affectkg exported as RDF, on its way into a store."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from affectkg.core.reviews import Decision
from affectkg.lexicons.stored import StoredLexicon
from affectkg.rdf import own_exports
from affectkg.storage.database import Database


@dataclass(frozen=True)
class ExportedLexicon:
    """Its lines of N-Triples, already under the name that it is to have."""

    name: str
    lines: list[str]
    dimensions: list[str]

    def decisions(self) -> list[Decision]:
        """Read its reviews, oldest first."""
        return own_exports.decisions_in(self.lines, self.name)

    def with_reviews(
        self, log: Sequence[Decision], new_numbers: Mapping[int, int]
    ) -> "ExportedLexicon":
        """Put a log in the place of its own reviews, which have new numbers there."""
        lines = own_exports.with_reviews(self.lines, self.name, log, new_numbers)
        return replace(self, lines=lines)

    @contextmanager
    def opened(self) -> Iterator[StoredLexicon]:
        """Load it into a temporary store, so that its entries can be read."""
        with tempfile.TemporaryDirectory() as folder:
            database = Database(Path(folder))
            version = database.add_triples(self.name, self.lines, self.dimensions)
            yield StoredLexicon(database.snapshot(), version)
