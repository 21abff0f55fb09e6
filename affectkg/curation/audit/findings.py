"""What an audit reports."""

import html
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from affectkg._support.fragments import render_fragment
from affectkg.core.reviews import Decision
from affectkg.core.table import Table

_TEMPLATES = Path(__file__).with_name("templates")

CHECKS = {
    "E101": "The record is well formed",
    "E102": "Every value leads back to a seed, an import or a review",
    "E103": "No value is derived from itself",
    "E104": "Shares add up",
    "E105": "The content hash matches",
    "E106": "The wordnet has the edges that are cited from it",
    "E107": "A replay of the run gives the same values",
    "W201": "Antonyms with the same sign",
    "W202": "Synonyms far apart",
    "W203": "Words that hang on one seed",
    "W204": "Words that hang on one link",
    "W205": "Seeds that disagree with their pole",
    "W206": "Seeds read in a doubtful sense",
    "W207": "Thin poles",
    "W208": "Words for groups of people that carry affect",
    "W209": "Reviews that the last expansion does not reflect",
}
"""E is for integrity, and W for advice."""
ADVICE = {
    "W201": "Opposites usually lie on opposite sides. Correct the one that is wrong.",
    "W202": "Words that share a meaning usually have like values.",
    "W203": "One seed decides these values, so they are only as good as its likeness to them.",
    "W204": "One link between two meanings decides these values.",
    "W205": "A seed on the wrong side pulls many words with it. Move or remove it, or accept it.",
    "W206": "Check that these seeds were read as you meant them, and keep or drop their senses.",
    "W207": "A pole with few seeds finds few words. Add seeds to it.",
    "W208": "A text should not score higher or lower for naming a group. Reject those that do so.",
    "W209": "These take effect when the lexicon is grown again.",
}
"""Why each kind of advice matters, and what to do."""
_MOST_FINDINGS_IN_NOTEBOOK = 10  # of each check


@dataclass(frozen=True)
class Finding:
    """One thing that a check found."""

    code: str
    """The check, such as `W201`."""
    subject: str
    """A term, a pole (W207), or for integrity a node's IRI."""
    message: str
    """What is amiss, in a sentence."""
    term: str = ""
    """For advice on a word, the entry whose review settles it."""
    dimension: str = ""
    """The dimension on which that review would be."""

    def __repr__(self) -> str:
        return f"<Finding {self.code} on {self.subject!r}: {self.message}>"

    def _repr_html_(self) -> str:
        subject = f"<strong>{html.escape(self.subject)}</strong>"
        title = html.escape(CHECKS[self.code])
        return f"<p>{subject} ({self.code}, {title}): {html.escape(self.message)}</p>"

    @property
    def is_fault(self) -> bool:
        """Whether it is about integrity, rather than advice."""
        return self.code.startswith("E")

    def is_settled(self, reviews: Mapping[str, Sequence[Decision]]) -> bool:
        """Tell whether somebody has decided on its word, or on one of that word's senses.

        Args:
            reviews: The decisions in force, by term.
        """
        return any(review.scores_on([self.dimension]) for review in reviews.get(self.term, ()))


@dataclass(frozen=True)
class Audit:
    """The findings on one version. Those of a code are listed worst first."""

    lexicon: str
    """The version that was audited, as `name@number`."""
    content_hash: str
    """That version's content hash."""
    checked: tuple[str, ...]
    """The codes of the checks that were run."""
    findings: tuple[Finding, ...]
    """What the checks found."""
    not_run: Mapping[str, str]
    """Why each other check was left out, by its code."""

    def __repr__(self) -> str:
        outcome = "passed" if self.passed else "FAILED"
        return f"<Audit of {self.lexicon}: {outcome}, {len(self.findings):,} findings>"

    def _repr_html_(self) -> str:
        return self._drawn("audit_view.html", most=_MOST_FINDINGS_IN_NOTEBOOK)

    def report(self) -> str:
        """Give an HTML page with all findings, which needs no other file."""
        return self._drawn("audit_report.html", most=len(self.findings))

    def _drawn(self, name: str, *, most: int) -> str:
        return render_fragment(_TEMPLATES / name, audit=self, advice=ADVICE, most=most)

    @property
    def passed(self) -> bool:
        """Whether integrity holds. Advice does not count."""
        return not any(finding.is_fault for finding in self.findings)

    @property
    def verdict(self) -> str:
        """Whether it passes, and which checks of integrity that does not cover."""
        if not self.passed:
            return f"{self.lexicon} FAILS the integrity checks."
        if left_out := [code for code in self.not_run if code.startswith("E")]:
            codes = " and ".join(left_out)
            return f"{self.lexicon} passes the integrity checks that were run, all but {codes}."
        return f"{self.lexicon} passes the integrity checks."

    def of(self, code: str) -> list[Finding]:
        """List one check's findings.

        Args:
            code: The check, such as `W201`.
        """
        return [finding for finding in self.findings if finding.code == code]

    def summary(self) -> Table:
        """Give each check's outcome."""
        counts = Counter(finding.code for finding in self.findings)

        def outcome(code: str) -> str:
            if code in self.not_run:
                return f"not run, since {self.not_run[code]}"
            if code.startswith("E"):
                return f"FAILED ({counts[code]:,})" if counts[code] else "passed"
            return f"{counts[code]:,} found" if counts[code] else "none"

        rows = [(code, title, outcome(code)) for code, title in CHECKS.items()]
        return Table(["code", "check", "outcome"], rows)

    def table(self) -> Table:
        """List all findings."""
        rows = [(finding.code, finding.subject, finding.message) for finding in self.findings]
        return Table(["code", "subject", "message"], rows)
