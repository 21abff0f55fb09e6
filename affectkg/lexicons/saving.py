"""Storing the result of a run. Its name's reviews stay, also those that are made meanwhile."""

from collections.abc import Sequence

from affectkg._support.progress import note, progress
from affectkg._support.spelling import counted
from affectkg.core.lexicon import Lexicon
from affectkg.core.provenance import Run
from affectkg.core.reviews import Decision, in_force
from affectkg.core.version import Version
from affectkg.errors import warn
from affectkg.lexicons.applying_reviews import Entries, with_decisions, without_effect
from affectkg.lexicons.next_version import NextVersion, write_next_version
from affectkg.lexicons.withdrawn_reviews import RepeatExpansion, repeat_without, withdrawn_reviews
from affectkg.rdf.attribution import NOT_SAID, Attribution
from affectkg.rdf.void import share_alike_sources
from affectkg.storage.backend import Backend

_MOST_WARNINGS = 8


def store_reviewed(
    database: Backend,
    name: str,
    lexicon: Lexicon,
    *,
    repeat: RepeatExpansion | None = None,
    attribution: Attribution = NOT_SAID,
) -> Version:
    """Store a run's result as the next version of a name, with all of that name's reviews applied.

    A run that reviews can steer must give `repeat`, since one may be undone while it runs.
    What `attribution` does not say is inherited from the name's current version.
    """

    def attempt(next_version: NextVersion) -> Version:
        nonlocal lexicon
        log = next_version.decisions
        if repeat and (withdrawn := withdrawn_reviews(lexicon.run, log)):
            lexicon = repeat_without(withdrawn, lexicon.model, lexicon.run, log, repeat=repeat)
        reviewed = with_decisions(lexicon, log)
        with progress("Validating and storing"):
            stored = next_version.store(reviewed, attribution=attribution)
        _warn_of_share_alike(lexicon.run, attribution)
        if log:
            report_kept_reviews(stored, Entries.of_lexicon(lexicon), lexicon.run, log)
        return stored

    return write_next_version(database, name, attempt)


def _warn_of_share_alike(run: Run, attribution: Attribution) -> None:
    for source in share_alike_sources(run.resources):
        if attribution.licence and attribution.licence != source.licence:
            warn(
                f"{source.title} is share-alike, so its licence ({source.licence}) is stated "
                "beside yours wherever the lexicon is published."
            )


def report_kept_reviews(
    version: Version, entries: Entries, run: Run, log: Sequence[Decision]
) -> None:
    """Say how many reviews a new version has kept, and which of them cannot apply to it."""
    inapplicable = list(without_effect(entries, run, log))
    if count := len(in_force(log)) - len(inapplicable):
        note(f"Kept {counted(count, 'review')} of {version.name}")
    warn_of_first_few(
        [
            f"Review {decision.number}, of {decision.term!r}, cannot apply to {version}: {cause}. "
            "It stays on record."
            for decision, cause in inapplicable
        ]
    )


def warn_of_first_few(messages: Sequence[str]) -> None:
    """Give the first of some warnings of one kind, and count the rest."""
    for message in messages[:_MOST_WARNINGS]:
        warn(message)
    if len(messages) > _MOST_WARNINGS:
        warn(f"The same holds for {len(messages) - _MOST_WARNINGS:,} more.")
