"""Auditing, reviewing and comparing lexicons: this feature's part of `Store`."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from affectkg.core.version import Version
from affectkg.curation import reviewing
from affectkg.lexicons import saving
from affectkg.lexicons.arguments import as_list
from affectkg.lexicons.service import Service

if TYPE_CHECKING:
    from affectkg.curation.audit.findings import Audit


class CurationService(Service):
    """Auditing, reviewing and comparing lexicons."""

    def audit(
        self,
        lexicon: str | Version,
        *,
        replay: bool = False,
        html: str | PathLike[str] | None = None,
    ) -> "Audit":
        """Check a lexicon's integrity and advise on it, perhaps writing a report to `html`."""
        from affectkg.curation.audit import auditing
        from affectkg.curation.audit.report import save_report

        result = auditing.audit(self._database, str(lexicon), replay=replay)
        if html:
            save_report(result, Path(html))
        return result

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
        scores = {"": values} if isinstance(values, int | float) else values or as_list(dimensions)
        asked = reviewing.request(decision, term, synset, scores, other, number)
        return reviewing.review(
            self._database, str(lexicon), [asked], author=author, reason=reason
        )[0]

    def review_file(
        self,
        lexicon: str | Version,
        path: str | PathLike[str],
        *,
        author: str = "",
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> Version:
        """Store a spreadsheet of decisions as one version, all or none."""
        asked = reviewing.read_sheet(
            self._database, str(lexicon), Path(path), encoding=encoding, sheet=sheet
        )
        return reviewing.review(self._database, str(lexicon), asked, author=author)[0]

    def reviews(self, lexicon: str | Version) -> pl.DataFrame:
        """List the decisions on a lexicon, oldest first."""
        return reviewing.log(self._database, str(lexicon)).to_frame()

    def suggest(self, lexicon: str | Version, count: int = 50) -> pl.DataFrame:
        """List the entries that are most worth a review."""
        return reviewing.suggest(self._database, str(lexicon), count).to_frame()

    def diff(
        self, old: str | Version, new: str | Version | None = None, *, least: float = 0
    ) -> pl.DataFrame:
        """List what changed and why. One lexicon alone is compared with its version before."""
        from affectkg.curation import diff

        snapshot = self._database.snapshot()
        return diff.differences(snapshot, *diff.pair(snapshot, str(old), str(new or "")), least)

    def rollback(self, lexicon: str | Version) -> Version:
        """Make `name@number` the current version again, as a new version."""
        return saving.roll_back(self._database, str(lexicon))
