"""Giving a name new content. Its reviews stay, also those that are made meanwhile."""

import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from affectkg._support.progress import note, progress
from affectkg.core.lexicon import Lexicon
from affectkg.core.provenance import Run
from affectkg.core.reviews import Decision, by_term, in_force, merged
from affectkg.core.version import Version
from affectkg.errors import InputError, OutdatedError, warn
from affectkg.lexicons.applying_reviews import (
    Entries,
    repeated_without,
    with_decisions,
    withdrawn_steering,
    without_effect,
)
from affectkg.rdf import own_exports, reader
from affectkg.rdf.vocabulary import PROV
from affectkg.storage import patches
from affectkg.storage.catalog import Basis
from affectkg.storage.database import Database
from affectkg.storage.snapshot import Snapshot

_LISTED = 8
T = TypeVar("T")


def until_current(database: Database, attempt: Callable[[Snapshot], T]) -> T:
    """Work a write out afresh as often as another writer comes first."""
    while True:
        with suppress(OutdatedError):
            return attempt(database.snapshot())


def decisions_on(snapshot: Snapshot, name: str) -> list[Decision]:
    """List the reviews of a name, which need not be in the store yet."""
    current = snapshot.catalog.current.get(name)
    return snapshot.decisions(current) if current else []


def store_reviewed(database: Database, name: str, lexicon: Lexicon) -> Version:
    """Store a run's result, under all the decisions that were made on its name."""

    def attempt(snapshot: Snapshot) -> Version:
        nonlocal lexicon
        decisions = decisions_on(snapshot, name)
        if withdrawn := withdrawn_steering(lexicon.run, decisions):  # undone during the run
            lexicon = repeated_without(lexicon.model, lexicon.run, decisions, withdrawn)
        reviewed = with_decisions(lexicon, decisions)
        with progress("Validating and storing"):
            stored = database.add(name, reviewed, snapshot.catalog.basis(name))
        if decisions:
            _report_kept(stored, Entries.of_lexicon(lexicon), lexicon.run, decisions)
        return stored

    return until_current(database, attempt)


def store_export(database: Database, name: str, lines: list[str], dimensions: list[str]) -> Version:
    """Store the triples of an export, with its reviews and those of the name."""

    def attempt(snapshot: Snapshot) -> Version:
        basis = snapshot.catalog.basis(name)
        if not (last_number := snapshot.last_review(name)):
            return database.add_triples(name, lines, dimensions, basis)
        own, imported = decisions_on(snapshot, name), own_exports.decisions_in(lines, name)
        log, numbers = merged(own, imported, last_number)
        joined = own_exports.with_reviews(lines, name, log, numbers)
        if [d.anonymous() for d in log] == [d.anonymous() for d in imported]:
            return database.add_triples(name, joined, dimensions, basis)
        with tempfile.TemporaryDirectory() as folder:
            draft = Database(Path(folder))
            version = draft.add_triples(name, joined, dimensions)
            stored = _store_under(database, draft.snapshot(), version, log, basis)
        _report_joined(own, log[len(own) :], log)
        return stored

    with progress("Validating and storing"):
        return until_current(database, attempt)


def roll_back(database: Database, lexicon: str) -> Version:
    """Make an earlier version the current one again, as a new version. Nothing is deleted."""
    start = database.snapshot()
    wanted = start.catalog.find(lexicon)
    if wanted == start.catalog.current[wanted.name]:
        raise InputError(f"{wanted} is the current version. Name an earlier one as NAME@NUMBER.")
    last_seen = start.last_review(wanted.name)

    def attempt(snapshot: Snapshot) -> Version:
        wanted = snapshot.catalog.find(lexicon)
        current, basis = snapshot.catalog.current[wanted.name], snapshot.catalog.basis(wanted.name)
        log = snapshot.decisions(wanted)
        late = [decision for decision in snapshot.decisions(current) if decision.number > last_seen]
        known = {0, *(decision.number for decision in log + late)}
        if late := [decision for decision in late if decision.undoes in known]:
            return _store_under(database, snapshot, wanted, log + late, basis)
        if wanted.graphs[0] == current.graphs[0]:
            change = patches.change_between(snapshot, current, wanted)
            return database.amend(current, change, basis)
        return database.add_triples(wanted.name, snapshot.lines(wanted), wanted.dimensions, basis)

    return until_current(database, attempt)


def _store_under(
    database: Database, source: Snapshot, version: Version, log: Sequence[Decision], basis: Basis
) -> Version:
    """Store a copy of a version with a longer log of reviews, all of them applied."""
    entries = Entries.of_version(source, version)
    run = reader.read_run(source.root(version).node(PROV.wasGeneratedBy))
    if withdrawn := withdrawn_steering(run, log):
        lexicon = repeated_without(entries.model, run, log, withdrawn)
        stored = database.add(version.name, with_decisions(lexicon, log), basis)
    else:
        own = by_term(log)
        changed = {
            term: (entries.find(term), entries.decided(term, own.get(term, [])))
            for term in {decision.term for decision in log}
        }
        change = patches.review_change(source, version, changed, log)
        lines = set(source.lines(version)) - change.removed | change.added
        stored = database.add_triples(version.name, list(lines), version.dimensions, basis)
    _report_kept(stored, entries, run, log)
    return stored


def _report_kept(version: Version, entries: Entries, run: Run, log: Sequence[Decision]) -> None:
    """Say how many reviews a new version has kept, and which of them cannot apply to it."""
    idle = list(without_effect(entries, run, log))
    if count := len(in_force(log)) - len(idle):
        reviews = "1 review" if count == 1 else f"{count:,} reviews"
        note(f"Kept {reviews} of {version.name}")
    _warn_of_first(
        [
            f"Review {decision.number}, of {decision.term!r}, cannot apply to {version}: {cause}. "
            "It stays on record."
            for decision, cause in idle
        ]
    )


def _report_joined(
    own: Sequence[Decision], added: Sequence[Decision], log: Sequence[Decision]
) -> None:
    """Say where a review from a file comes after one that the store had on the same word."""
    decided, numbers = by_term(own), {decision.number for decision in added}
    _warn_of_first(
        [
            f"{term!r} has reviews both in the store and in the file. The file's comes last: "
            f"{decisions[-1]}"
            for term, decisions in by_term(log).items()
            if term in decided and decisions[-1].number in numbers
        ]
    )


def _warn_of_first(messages: Sequence[str]) -> None:
    for message in messages[:_LISTED]:
        warn(message)
    if len(messages) > _LISTED:
        warn(f"The same holds for {len(messages) - _LISTED:,} more.")
