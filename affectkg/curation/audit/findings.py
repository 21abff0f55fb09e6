"""What an audit reports."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import astuple, dataclass, fields

from affectkg.core.table import Table

CHECKS = {
    "E101": "The shapes hold",
    "E102": "Every value leads back to a seed, an import or a review",
    "E103": "No value is derived from itself",
    "E104": "Shares add up",
    "E105": "The content hash matches",
    "E106": "The wordnet has the edges that are cited from it",
    "E107": "A replay of the run gives the same values",
    "W201": "Antonyms with the same sign",
    "W202": "Synonyms far apart",
    "W203": "Entries that hang on one seed",
    "W204": "Entries that hang on one edge",
    "W205": "Seeds that disagree with their pole",
    "W206": "Seeds read in a doubtful sense",
    "W207": "Thin poles",
    "W208": "Words for groups of people that carry affect",
    "W209": "Reviews that the last expansion does not reflect",
}
"""E is for integrity, and W for advice."""


@dataclass(frozen=True)
class Finding:
    """One thing that a check found."""

    code: str
    subject: str
    """A term, a pole (W207), or for integrity a node's IRI."""
    message: str

    @property
    def is_fault(self) -> bool:
        """Whether it is about integrity, rather than advice."""
        return self.code.startswith("E")

    @property
    def is_about_a_term(self) -> bool:
        """Whether its subject can be looked up as a word."""
        return not self.is_fault and self.code != "W207"


@dataclass(frozen=True)
class Audit:
    """The findings on one version. Those of a code are listed worst first."""

    lexicon: str
    content_hash: str
    checked: tuple[str, ...]
    """The codes of the checks that were run."""
    findings: tuple[Finding, ...]
    not_run: Mapping[str, str]
    """Why each other check was left out, by its code."""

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
        """List one check's findings."""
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
        return Table([field.name for field in fields(Finding)], list(map(astuple, self.findings)))
