"""Making earlier content current again, by a rollback or from an export, with no review lost."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from affectkg.core.reviews import Decision, by_term
from affectkg.core.version import Version
from affectkg.curation.repeating import repeat_expansion
from affectkg.lexicons.applying_reviews import Entries, with_decisions
from affectkg.lexicons.exported import ExportedLexicon
from affectkg.lexicons.next_version import NextVersion
from affectkg.lexicons.saving import report_kept_reviews, warn_of_first_few
from affectkg.lexicons.stored import StoredLexicon
from affectkg.lexicons.withdrawn_reviews import repeat_without, withdrawn_reviews


def roll_back(next_version: NextVersion, reference: str, *, last_seen_review: int) -> Version:
    """Store an earlier version again, with the reviews that came in since that was asked for."""
    earlier = next_version.open(reference)
    late = [decision for decision in next_version.decisions if decision.number > last_seen_review]
    known = {decision.number for decision in earlier.decisions + late}
    late = [decision for decision in late if not decision.undoes or decision.undoes in known]
    if late:
        return _store_with_log(next_version, earlier, earlier.decisions + late)
    return next_version.store_copy(earlier)


def restore_export(next_version: NextVersion, export: ExportedLexicon) -> Version:
    """Store an export, with both its own reviews and those of the name."""
    last_number = next_version.last_review_number
    if not last_number:
        return next_version.store_triples(export.lines, export.dimensions)
    own = next_version.decisions
    imported = export.decisions()
    log, new_numbers = _merge_logs(own, imported, last_number)
    export = export.with_reviews(log, new_numbers)
    if list(map(Decision.anonymous, log)) == list(map(Decision.anonymous, imported)):
        return next_version.store_triples(export.lines, export.dimensions)  # its values hold
    with export.opened() as source:
        stored = _store_with_log(next_version, source, log)
    _warn_of_words_reviewed_twice(own, log)
    return stored


def _store_with_log(
    next_version: NextVersion, source: StoredLexicon, log: Sequence[Decision]
) -> Version:
    """Store a copy of a version with a longer log of reviews, all of them applied."""
    entries = Entries.of_stored(source)
    if withdrawn := withdrawn_reviews(source.run, log):
        repeated = repeat_without(withdrawn, source.model, source.run, log, repeat=repeat_expansion)
        stored = next_version.store(
            with_decisions(repeated, log), attribution=source.graph.attribution
        )
    else:
        in_force_on = by_term(log)
        changed = {
            term: (entries.find(term), entries.decided(term, in_force_on.get(term, [])))
            for term in {decision.term for decision in log}
        }
        stored = next_version.store_reviewed_copy(source, log, changed)
    report_kept_reviews(stored, entries, source.run, log)
    return stored


def _merge_logs(
    own: Sequence[Decision], imported: Sequence[Decision], last_number: int
) -> tuple[list[Decision], dict[int, int]]:
    """Add an export's reviews to a name's own, and give the number that each has there.

    A review that both have stays as it is. Another gets a new number, unless its own is free.
    """
    log = {decision.number: decision for decision in own}
    unmatched = defaultdict(list)
    for decision in own:
        unmatched[_identity(decision)].append(decision)
    new_numbers: dict[int, int] = {}
    for decision in imported:
        candidate = replace(decision, undoes=new_numbers.get(decision.undoes, 0))
        if same := unmatched[_identity(candidate)]:
            known = same.pop(0)
            merged = replace(
                known,
                author=known.author or decision.author,
                reason=known.reason or decision.reason,
            )
        else:
            last_number = max(last_number + 1, decision.number)
            merged = replace(candidate, number=last_number)
        log[merged.number] = merged
        new_numbers[decision.number] = merged.number
    return list(log.values()), new_numbers


def _identity(decision: Decision) -> tuple[object, ...]:
    """Give what tells a review from others, even where its author, reason or number was lost."""
    subject = decision.term, decision.synset, decision.other, decision.undoes
    return decision.verdict, subject, decision.time, *sorted(decision.scores.items())


def _warn_of_words_reviewed_twice(own: Sequence[Decision], log: Sequence[Decision]) -> None:
    """Say where a review from a file comes after one that the store had on the same word."""
    reviewed_in_store = by_term(own)
    own_numbers = {decision.number for decision in own}
    warn_of_first_few(
        [
            f"{term!r} has reviews both in the store and in the file. The file's comes last: "
            f"{decisions[-1]}"
            for term, decisions in by_term(log).items()
            if term in reviewed_in_store and decisions[-1].number not in own_numbers
        ]
    )
