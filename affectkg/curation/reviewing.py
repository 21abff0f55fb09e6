"""Reviewing a stored lexicon: each batch of decisions that changes something makes a version."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from affectkg.core.lexicon import Lexicon
from affectkg.core.reviews import Decision, Verdict
from affectkg.core.version import Version
from affectkg.curation.batch import Batch
from affectkg.curation.cautions import cautions
from affectkg.curation.repeating import repeat_expansion
from affectkg.curation.wording import Wording
from affectkg.errors import InputError, warn
from affectkg.formats.tables.sources import TableSource
from affectkg.lexicons.applying_reviews import Entries, with_decisions
from affectkg.lexicons.next_version import NextVersion
from affectkg.lexicons.stored import StoredLexicon
from affectkg.lexicons.withdrawn_reviews import repeat_without, steering_reviews

_MOST_CAUTIONS = 8
_MOST_FAULTS = 200


@dataclass(frozen=True)
class ReviewSheet:
    """A spreadsheet of decisions, or a data frame with its columns."""

    path: TableSource
    encoding: str | None = None
    sheet: str | None = None


@dataclass(frozen=True)
class StoredReviews:
    """What some requests came to."""

    version: Version
    """The new version or, if nothing changed, the current one."""
    decisions: list[Decision]
    """Those that changed something, as they were understood."""

    def __repr__(self) -> str:
        return f"<StoredReviews: {len(self.decisions):,} in {self.version}>"


def repeats_expansion(lexicon: StoredLexicon, requests: Sequence[Decision]) -> bool:
    """Tell whether some requests take back a review that steered the run, which takes long."""
    if not any(request.verdict in (Verdict.UNDO, Verdict.ACCEPT) for request in requests):
        return False
    return bool(_withdrawn(Batch(lexicon, Entries.of_stored(lexicon), requests), lexicon))


def store_decisions(
    next_version: NextVersion, reference: str, requests: Sequence[Decision]
) -> StoredReviews:
    """Check some requests, and store those that change something: all of them or none."""
    lexicon = next_version.open(reference)
    if not lexicon.is_current:
        raise InputError(f"{lexicon} is an old version. Review {lexicon.name}, or roll back.")
    entries = Entries.of_stored(lexicon)
    batch, repeated = decide(lexicon, entries, requests)
    refuse_faults(batch.faults)
    if not batch.made:
        warn(f"Nothing was stored, as {lexicon} is already as you decided.")
        return StoredReviews(lexicon.version, [])
    # Before the write, so that a missing resource cannot fail a review that is stored.
    warnings = list(islice(cautions(batch, entries, Wording(lexicon)), _MOST_CAUTIONS))
    if repeated:
        stored = next_version.store(with_decisions(repeated, batch.log.whole()))
    else:
        stored = next_version.store_reviews(batch.made, batch.changed_entries())
    for warning in warnings:
        warn(warning)
    return StoredReviews(stored, batch.made)


def decide(
    lexicon: StoredLexicon, entries: Entries, requests: Sequence[Decision]
) -> tuple[Batch, Lexicon | None]:
    """Work out what requests come to.

    A review that steered the run has left nothing of the values without it. So if the requests
    take one back, this also gives the run's result without it, and decides on that.
    """
    batch = Batch(lexicon, entries, requests)
    withdrawn = _withdrawn(batch, lexicon)
    if not withdrawn:
        return batch, None
    repeated = repeat_without(
        withdrawn, lexicon.model, lexicon.run, batch.log.whole(), repeat=repeat_expansion
    )
    return Batch(lexicon, Entries.of_lexicon(repeated), requests), repeated


def _withdrawn(batch: Batch, lexicon: StoredLexicon) -> set[int]:
    if not batch.taken_back:  # which spares reading the run
        return set()
    return batch.taken_back & steering_reviews(lexicon.run)


def refuse_faults(faults: Sequence[str]) -> None:
    """Raise one error for all faults, if there is any."""
    if len(faults) == 1:
        raise InputError(faults[0])
    if faults:
        lines = [f"{len(faults):,} faults, so nothing was stored:", *faults[:_MOST_FAULTS]]
        if len(faults) > _MOST_FAULTS:
            lines.append(f"and {len(faults) - _MOST_FAULTS:,} more.")
        raise InputError("\n  ".join(lines))
