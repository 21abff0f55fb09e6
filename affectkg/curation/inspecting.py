"""Finding what to review: the methods of `Store` that only read.

The modules that load polars are imported by the methods that need them.
"""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from affectkg._support.atomic_files import replacing
from affectkg.core.version import Version
from affectkg.lexicons.service import Service

if TYPE_CHECKING:
    import polars as pl

    from affectkg.curation.audit.findings import Audit
    from affectkg.curation.browsing import FoundWords
    from affectkg.curation.seed_readings import SeedReading


class InspectingService(Service):
    """Auditing a lexicon, and looking through its words and seeds."""

    def audit(
        self,
        lexicon: str | Version,
        *,
        replay: bool = False,
        html: str | os.PathLike[str] | None = None,
    ) -> "Audit":
        """Check a lexicon's integrity and, if that holds, advise on what to review.

        A word that has been reviewed gets no advice.

        Args:
            lexicon: What to audit.
            replay: Also repeat its recorded run, and compare the values.
            html: Also write a report to this file.
        """
        from affectkg.curation.audit.auditing import run_checks

        audit = run_checks(self.open(lexicon), replay=replay)
        if html:
            with replacing(Path(html)) as stream:
                stream.write(audit.report().encode())
        return audit

    def suggest(self, lexicon: str | Version, count: int = 50) -> "pl.DataFrame":
        """List the words that are most worth a review, laid out to be filled in for `review_file`.

        Args:
            lexicon: Where to look.
            count: The most words to list.
        """
        from affectkg.curation.browsing import BY_PRIORITY
        from affectkg.curation.suggestions import as_review_sheet

        return as_review_sheet(self.find_words(lexicon, order=BY_PRIORITY).words.head(count))

    def find_words(
        self,
        lexicon: str | Version,
        *,
        search: str = "",
        pole: str = "",
        origin: str = "",
        order: str = "strongest",
    ) -> "FoundWords":
        """Search, filter and order a lexicon's words.

        Args:
            lexicon: Where to look.
            search: Text that a term holds, or a form of a term.
            pole: Only the values on this pole.
            origin: Only the values of this origin, such as `seed` or `expanded`.
            order: `strongest`, `highest`, `lowest`, `least sure`, `commonest`, `alphabetical`
                or `worth a review`.
        """
        from affectkg.curation.browsing import WordSearch

        found = WordSearch(self.open(lexicon), search)
        found.keep("pole", pole)
        found.keep("origin", origin)
        return found.in_order(order)

    def seed_readings(self, lexicon: str | Version) -> "list[SeedReading]":
        """List the given seeds, each with the senses that it was read in.

        Args:
            lexicon: One that was grown from seeds. Any other has none.
        """
        from affectkg.curation.seed_readings import SeedReading

        stored = self.open(lexicon)
        dimensions = stored.version.dimensions
        given = sorted(
            stored.run.given_seeds,
            key=lambda seed: (dimensions.index(seed.dimension), seed.about, seed.value < 0),
        )
        return [SeedReading(stored, seed) for seed in given]
