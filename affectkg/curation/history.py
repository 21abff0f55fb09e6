"""A lexicon's versions as a few steps, and what going back to one of them would do."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from affectkg._support.spelling import counted
from affectkg.core.provenance import IMPORT, PROPAGATIONS
from affectkg.core.reviews import Decision, in_force
from affectkg.core.version import Version
from affectkg.lexicons.stored import StoredLexicon


@dataclass(frozen=True)
class Step:
    """One version or, for the reviews of one day, several in a row. It is read when it is shown."""

    lexicon: StoredLexicon
    """Any version of its name."""
    before: Version | None
    first: Version
    last: Version
    same_as: Version | None
    """An earlier version with the very same content."""

    @property
    def is_reviews(self) -> bool:
        """Whether it only adds reviews."""
        return bool(self.before and self.first.base_hash and not self.same_as)

    @property
    def title(self) -> str:
        """What happened."""
        if self.is_reviews:
            return counted(len(self.reviews), "review")
        if self.same_as and self.same_as != self.before:
            return f"Back to the content of version {self.same_as.number}"
        method = self.lexicon.open(self.last).method
        again = " again" if self.before else ""
        unchanged = ", with the same result" if self.same_as else ""
        if method == IMPORT:
            return f"Imported{again}{unchanged}"
        if method in PROPAGATIONS:
            return f"Learned{again} from ratings{unchanged}"
        return f"Grown{again} from seeds{unchanged}"

    @functools.cached_property
    def reviews(self) -> list[Decision]:
        """The reviews that it added, newest first."""
        earlier = self.lexicon.open(self.before).decisions if self.before else []
        return _only_in(self.lexicon.open(self.last).decisions, earlier)[::-1]


def steps(lexicon: StoredLexicon) -> list[Step]:
    """Group the versions of a name, newest first. This reads only the store's catalog."""
    found: list[Step] = []
    by_hash: dict[str, Version] = {}
    for version in lexicon.history:
        before = found[-1].last if found else None
        step = Step(lexicon, before, version, version, by_hash.get(version.content_hash))
        by_hash[version.content_hash] = version
        if before and step.is_reviews and found[-1].is_reviews and _day(before) == _day(version):
            found[-1] = replace(found[-1], last=version)
        else:
            found.append(step)
    return found[::-1]


def reviews_since_run(lexicon: StoredLexicon) -> list[Decision]:
    """List the reviews in force that came after the lexicon was last grown."""
    first_hash = lexicon.version.first_hash
    grown = next(version for version in lexicon.history if version.first_hash == first_hash)
    earlier = [] if grown.base_hash else lexicon.open(grown).decisions
    return _only_in(in_force(lexicon.decisions), earlier)


@dataclass(frozen=True)
class Rollback:
    """What making an earlier version current would do to the reviews and the seeds."""

    reviews_lost: list[Decision]
    reviews_back: list[Decision]
    seeds_lost: list[str]
    seeds_back: list[str]

    @classmethod
    def to(cls, earlier: StoredLexicon) -> "Rollback":
        """Compare a version with the current one."""
        current = earlier.open(earlier.name)
        now, then = in_force(current.decisions), in_force(earlier.decisions)
        seeds_now, seeds_then = _given_terms(current), _given_terms(earlier)
        return cls(
            reviews_lost=_only_in(now, then)[::-1],
            reviews_back=_only_in(then, now)[::-1],
            seeds_lost=sorted(seeds_now - seeds_then),
            seeds_back=sorted(seeds_then - seeds_now),
        )


def local_time(written: str) -> datetime:
    """Read the time of a version or a review, in this machine's time zone."""
    return datetime.fromisoformat(written).astimezone()


def _day(version: Version) -> date:
    return local_time(version.created).date()


def _only_in(decisions: Sequence[Decision], others: Sequence[Decision]) -> list[Decision]:
    numbers = {decision.number for decision in others}
    return [decision for decision in decisions if decision.number not in numbers]


def _given_terms(lexicon: StoredLexicon) -> set[str]:
    return {seed.term for seed in lexicon.run.given_seeds if seed.term}
