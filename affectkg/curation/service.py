"""Auditing, reviewing and comparing lexicons: this feature's part of `Store`.

The modules that load polars are imported by the methods that need them.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from affectkg._support.progress import progress
from affectkg.core.reviews import Decision, log_table
from affectkg.core.table import Table
from affectkg.core.version import Version
from affectkg.curation.inspecting import InspectingService
from affectkg.errors import InputError
from affectkg.lexicons.arguments import as_list
from affectkg.lexicons.exported import ExportedLexicon
from affectkg.lexicons.next_version import write_next_version
from affectkg.storage.backend import Backend

if TYPE_CHECKING:
    import polars as pl

    from affectkg.curation.diff import Comparison
    from affectkg.curation.reviewing import ReviewSheet, StoredReviews
    from affectkg.formats.seeds.reading import SeedSource
    from affectkg.formats.tables.sources import TableSource


class CurationService(InspectingService):
    """Auditing, reviewing and comparing lexicons."""

    # Deciding

    def review(
        self,
        lexicon: str | Version,
        term: str | Sequence[str],
        decision: str,
        *,
        values: Mapping[str, float] | float | None = None,
        dimensions: str | Sequence[str] = (),
        synset: str = "",
        other: str = "",
        number: int = 0,
        author: str | None = None,
        reason: str = "",
    ) -> Version:
        """Store one decision as the next version. One that changes nothing only gives a warning.

        Args:
            lexicon: What to review.
            term: A word or phrase, or a list of them to decide alike. To undo the last review of
                any, "".
            decision: `accept`, `reject`, `set`, `block` or `undo`.
            values: What to set, by dimension; one number if there is one dimension.
            dimensions: Accept or reject only on these.
            synset: Decide only on this sense.
            other: The word or synset at the other end of the edge to block.
            number: The review to undo. By default, the term's last.
            author: Who decides. By default, `AFFECTKG_AUTHOR`.
            reason: Why.
        """
        scores = values if values is None or isinstance(values, Mapping) else {"": float(values)}
        requests = [
            Decision.requested(
                decision,
                one,
                values=scores,
                dimensions=as_list(dimensions),
                synset=synset,
                other=other,
                number=number,
            )
            for one in as_list(term)
        ]
        return self.store_reviews(lexicon, requests, author=author, reason=reason).version

    def review_file(
        self,
        lexicon: str | Version,
        path: "TableSource",
        *,
        author: str | None = None,
        reason: str = "",
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> Version:
        """Store a spreadsheet of decisions as one version, all or none.

        Args:
            lexicon: What to review.
            path: A file, or a data frame of pandas or polars, with the column `term` and either
                `decision` or `value`. What `suggest` gives can be filled in and passed here.
            author: Who decides, where a row does not say. By default, `AFFECTKG_AUTHOR`.
            reason: Why, where a row does not say.
            encoding: The file's encoding, if not UTF-8 or UTF-16.
            sheet: The sheet of a workbook that has several.
        """
        from affectkg.curation.reviewing import ReviewSheet

        file = ReviewSheet(path, encoding=encoding, sheet=sheet)
        return self.store_reviews(lexicon, file, author=author, reason=reason).version

    def store_reviews(
        self,
        lexicon: str | Version,
        requests: "Sequence[Decision] | ReviewSheet",
        *,
        author: str | None = None,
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

        opened = self.open(lexicon)  # which grows a built-in model on its first use
        if isinstance(requests, ReviewSheet):
            from affectkg.curation.sheets import read_requests

            requests = read_requests(requests, opened)
        if not requests:
            raise InputError("There is no decision to store.")
        if author is None:
            author = os.environ.get("AFFECTKG_AUTHOR", "")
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
        """List the decisions on a lexicon, oldest first.

        Args:
            lexicon: A name, or one of its versions.
        """
        return self.reviews_table(lexicon).to_frame()

    def reviews_table(self, lexicon: str | Version) -> Table:
        """Give `reviews` as plain rows, without loading polars.

        Args:
            lexicon: A name, or one of its versions.
        """
        return log_table(self.open(lexicon).decisions)

    def diff(
        self, old: str | Version, new: str | Version | None = None, *, least: float = 0
    ) -> "pl.DataFrame":
        """List what changed and why, the largest change first.

        Args:
            old: A lexicon or a version. Alone, it is compared with its version before.
            new: Another lexicon or version.
            least: Leave out smaller changes.
        """
        return self.compare(old, new, least=least).changes

    def compare(
        self, old: str | Version, new: str | Version | None = None, *, least: float = 0
    ) -> "Comparison":
        """Give `diff` together with the two versions.

        Args:
            old: A lexicon or a version. Alone, it is compared with its version before.
            new: Another lexicon or version.
            least: Leave out smaller changes.
        """
        from affectkg.curation import diff

        named = (self.state(old, new) if new else self.state(old)).open(old)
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

        Args:
            lexicon: What to expand again.
            without: Seeds and sources to leave out, as for `expand_again`.
            with_seeds: New seeds, or new values for old ones, as for `expand_again`.
            least: Leave out smaller changes.
        """
        from affectkg.curation import diff
        from affectkg.expansion.what_if import grow_again
        from affectkg.lexicons.applying_reviews import with_decisions

        stored = self.open(lexicon)
        current = stored.open(stored.name)
        grown = grow_again(stored, without=without, with_seeds=with_seeds)
        reviewed = with_decisions(grown, current.decisions)
        before = diff.Side.of_stored(current)
        return diff.changes(before, diff.Side.of_run(reviewed, before.wording), least=least)

    def rollback(self, lexicon: str | Version) -> Version:
        """Make an earlier version the current one again, as a new version. Nothing is deleted.

        Args:
            lexicon: The earlier version, as `NAME@NUMBER`.
        """
        from affectkg.curation import restoring

        earlier = self.state().open(lexicon)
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
