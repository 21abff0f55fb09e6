"""Auditing, reviewing and comparing lexicons: this feature's part of `Store`.

The modules that load polars are imported by the methods that need them.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from affectkg._support.progress import progress
from affectkg.core.reviews import Decision, log_table
from affectkg.core.table import Table
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.lexicons.arguments import as_list
from affectkg.lexicons.exported import ExportedLexicon
from affectkg.lexicons.next_version import write_next_version
from affectkg.lexicons.service import Service
from affectkg.storage.backend import Backend

if TYPE_CHECKING:
    import polars as pl

    from affectkg.curation.audit.findings import Audit
    from affectkg.curation.browsing import FoundWords, SeedReading
    from affectkg.curation.diff import Comparison
    from affectkg.curation.reviewing import ReviewSheet, StoredReviews
    from affectkg.formats.seeds.reading import SeedSource


class CurationService(Service):
    """Auditing, reviewing and comparing lexicons."""

    # Finding what to review

    def audit(
        self,
        lexicon: str | Version,
        *,
        replay: bool = False,
        html: str | os.PathLike[str] | None = None,
    ) -> "Audit":
        """Check a lexicon's integrity and, if that holds, advise on what to review.

        Args:
            lexicon: What to audit.
            replay: Also repeat its recorded run, and compare the values.
            html: Also write a report to this file.
        """
        from affectkg.curation.audit.auditing import run_checks

        audit = run_checks(self.open(lexicon), replay=replay)
        if html:
            from affectkg.curation.audit.report import save_report

            save_report(audit, Path(html))
        return audit

    def suggest(self, lexicon: str | Version, count: int = 50) -> "pl.DataFrame":
        """List the entries that are most worth a review, laid out to be filled in and read back."""
        from affectkg.curation.suggestions import as_review_sheet, by_priority
        from affectkg.lexicons.word_table import words_of

        words = words_of(self.open(lexicon))
        return as_review_sheet(by_priority(words).head(count))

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
        """List the given seeds, each with the senses that it was read in."""
        from affectkg.curation.browsing import SeedReading

        stored = self.open(lexicon)
        given = [seed for seed in stored.run.seeds if not seed.review and not seed.sign_only]
        given.sort(key=lambda seed: (seed.dimension, -seed.value))
        return [SeedReading(stored, seed) for seed in given]

    # Deciding

    def review(
        self,
        lexicon: str | Version,
        term: str,
        decision: str,
        *,
        values: Mapping[str, float] | float | None = None,
        dimensions: str | Sequence[str] = (),
        synset: str = "",
        other: str = "",
        number: int = 0,
        author: str = "",
        reason: str = "",
    ) -> Version:
        """Store one decision as the next version. One that changes nothing only gives a warning.

        Args:
            lexicon: What to review.
            term: A word or phrase. To undo the last review of any, "".
            decision: `accept`, `reject`, `set`, `block` or `undo`.
            values: What to set, by dimension; one number if there is one dimension.
            dimensions: Accept or reject only on these.
            synset: Decide only on this sense.
            other: The word or synset at the other end of the edge to block.
            number: The review to undo. By default, the term's last.
            author: Who decides. By default, `AFFECTKG_AUTHOR`.
            reason: Why.
        """
        request = Decision.requested(
            decision,
            term,
            values={"": values} if isinstance(values, int | float) else values,
            dimensions=as_list(dimensions),
            synset=synset,
            other=other,
            number=number,
        )
        return self.store_reviews(lexicon, [request], author=author, reason=reason).version

    def review_file(
        self,
        lexicon: str | Version,
        path: str | os.PathLike[str],
        *,
        author: str = "",
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> Version:
        """Store a spreadsheet of decisions as one version, all or none."""
        from affectkg.curation.reviewing import ReviewSheet

        file = ReviewSheet(Path(path), encoding=encoding, sheet=sheet)
        return self.store_reviews(lexicon, file, author=author).version

    def store_reviews(
        self,
        lexicon: str | Version,
        requests: "Sequence[Decision] | ReviewSheet",
        *,
        author: str = "",
        reason: str = "",
    ) -> "StoredReviews":
        """Store decisions as one version, all or none, and also give them as they were understood.

        Args:
            lexicon: What to review.
            requests: Results of `Decision.requested`, or a spreadsheet.
            author: Who decides, where a request does not say. By default, `AFFECTKG_AUTHOR`.
            reason: Why, where a request does not say.
        """
        from affectkg.curation.reviewing import ReviewSheet, store_decisions

        if isinstance(requests, ReviewSheet):
            from affectkg.curation.sheets import read_requests

            requests = read_requests(requests, self.open(lexicon))
        if not requests:
            raise InputError("There is no decision to store.")
        author = author or os.environ.get("AFFECTKG_AUTHOR", "")
        signed = [
            replace(request, author=request.author or author, reason=request.reason or reason)
            for request in requests
        ]
        reference = str(lexicon)
        return write_next_version(
            self._database,
            reference,
            lambda next_version: store_decisions(next_version, reference, signed),
        )

    # History

    def reviews(self, lexicon: str | Version) -> "pl.DataFrame":
        """List the decisions on a lexicon, oldest first."""
        return self.reviews_table(lexicon).to_frame()

    def reviews_table(self, lexicon: str | Version) -> Table:
        """Give `reviews` as plain rows, without loading polars."""
        return log_table(self.open(lexicon).decisions)

    def diff(
        self, old: str | Version, new: str | Version | None = None, *, least: float = 0
    ) -> "pl.DataFrame":
        """List what changed and why. One lexicon alone is compared with its version before."""
        return self.compare(old, new, least=least).changes

    def compare(
        self, old: str | Version, new: str | Version | None = None, *, least: float = 0
    ) -> "Comparison":
        """Give `diff` together with the two versions. Changes below `least` are left out."""
        from affectkg.curation import diff

        named = self.open(old)
        before = named if new else diff.version_before(named)
        after = named.open(new) if new else named
        changes = diff.changes(diff.Side.of_stored(before), diff.Side.of_stored(after), least=least)
        return diff.Comparison(before.version, after.version, changes)

    def diff_again(
        self,
        lexicon: str | Version,
        *,
        without: str | Sequence[str] = (),
        with_seeds: "SeedSource | Sequence[SeedSource]" = (),
        least: float = 0,
    ) -> "pl.DataFrame":
        """Give the `diff` from the current version to what `expand_again` would store.

        It takes the same changes, and stores nothing.
        """
        from affectkg.curation import diff
        from affectkg.expansion.what_if import grow_again
        from affectkg.lexicons.applying_reviews import with_decisions

        stored = self.open(lexicon)
        current = stored.open(stored.name)
        grown = grow_again(stored, without=without, with_seeds=with_seeds)
        reviewed = with_decisions(grown, current.decisions)
        return diff.changes(diff.Side.of_stored(current), diff.Side.of_run(reviewed), least=least)

    def rollback(self, lexicon: str | Version) -> Version:
        """Make `name@number` the current version again, as a new version. Nothing is deleted."""
        from affectkg.curation import restoring

        earlier = self.open(lexicon)
        if earlier.is_current:
            raise InputError(
                f"{earlier} is the current version. Name an earlier one as NAME@NUMBER."
            )
        last_seen = earlier.last_review_number
        return write_next_version(
            self._database,
            earlier.name,
            lambda next_version: restoring.roll_back(
                next_version, str(earlier), last_seen_review=last_seen
            ),
        )


def store_export(database: Backend, name: str, lines: list[str], dimensions: list[str]) -> Version:
    """Store the N-Triples of an export, with its reviews and those of the name."""
    from affectkg.curation import restoring

    export = ExportedLexicon(name, lines, dimensions)
    with progress("Validating and storing"):
        return write_next_version(
            database, name, lambda next_version: restoring.restore_export(next_version, export)
        )
