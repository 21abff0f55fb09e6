"""Reviewing a stored lexicon: each batch of decisions that changes something makes a version."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from affectkg.core.lexicon import Lexicon
from affectkg.core.reviews import Decision, Verdict, by_term, in_force
from affectkg.core.table import Table
from affectkg.core.version import Version
from affectkg.curation.deciding import Batch
from affectkg.errors import InputError, unknown, warn
from affectkg.lexicons.applying_reviews import Entries, repeated_without, with_decisions
from affectkg.lexicons.saving import until_current
from affectkg.rdf import reader
from affectkg.rdf.vocabulary import PROV
from affectkg.sources.wordnet.morphology import regular_forms
from affectkg.storage import patches
from affectkg.storage.database import Database
from affectkg.storage.snapshot import Snapshot

_MOST_CAUTIONS = 8
_MOST_FAULTS = 200


def request(
    verdict: str,
    term: str,
    synset: str = "",
    scores: Mapping[str, float] | Iterable[str] = (),
    other: str = "",
    undoes: int = 0,
) -> Decision:
    """Put a decision as a user does. To accept or reject, `scores` need only name dimensions."""
    if verdict not in list(Verdict):
        raise unknown("decision", verdict, Verdict)
    if isinstance(scores, Mapping) != (verdict == Verdict.SET) and scores:
        raise InputError("Give values with the decision 'set', and with no other.")
    fixed = dict(scores) if isinstance(scores, Mapping) else dict.fromkeys(scores, 0.0)
    return Decision(
        Verdict(verdict),
        term,
        synset,
        fixed,
        other if verdict == Verdict.BLOCK else "",
        undoes if verdict == Verdict.UNDO else 0,
    )


def review(
    database: Database,
    lexicon: str,
    requests: Sequence[Decision],
    *,
    author: str = "",
    reason: str = "",
) -> tuple[Version, list[Decision]]:
    """Store decisions, all or none, and give those that changed something, as understood.

    If none does, the version is the current one.
    """
    if not requests:
        raise InputError("There is no decision to store.")
    author = author or os.environ.get("AFFECTKG_AUTHOR", "")
    requests = [replace(r, author=r.author or author, reason=r.reason or reason) for r in requests]

    def attempt(snapshot: Snapshot) -> tuple[Version, list[Decision]]:
        version = snapshot.catalog.find(lexicon)
        if version != snapshot.catalog.current[version.name]:
            raise InputError(f"{version} is an old version. Review {version.name}, or roll back.")
        entries = Entries.of_version(snapshot, version)
        batch, repeated = _decide(snapshot, version, entries, requests)
        _refuse(batch.faults)
        if not batch.made:
            warn(f"Nothing was stored, as {version} is already as you decided.")
            return version, []
        # Before the write, so that a missing resource cannot fail a review that is stored.
        cautions = list(islice(_cautions(entries, batch), _MOST_CAUTIONS))
        basis = snapshot.catalog.basis(version.name)
        if repeated:
            stored = database.add(version.name, with_decisions(repeated, batch.log), basis)
        else:
            change = patches.review_change(snapshot, version, batch.changed_entries(), batch.made)
            stored = database.amend(version, change, basis)
        for caution in cautions:
            warn(caution)
        return stored, batch.made

    return until_current(database, attempt)


def read_sheet(
    database: Database,
    lexicon: str,
    path: Path,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
) -> list[Decision]:
    """Read a spreadsheet of decisions, or refuse it with a message for each faulty row."""
    from affectkg.curation.edited_values import edited_values
    from affectkg.formats.reviews import read_decisions

    snapshot = database.snapshot()
    version = snapshot.catalog.find(lexicon)
    found = read_decisions(path, encoding=encoding, sheet=sheet)
    if faults := [*found.faults, *edited_values(snapshot, version, found.shown)]:
        entries = Entries.of_version(snapshot, version)
        faults += _decide(snapshot, version, entries, found.decisions)[0].faults
        _refuse(found.in_order(faults))
    return found.decisions


def log(database: Database, lexicon: str) -> Table:
    """List a version's reviews, oldest first."""
    snapshot = database.snapshot()
    decisions = snapshot.decisions(snapshot.catalog.find(lexicon))
    standing = {decision.number for decision in in_force(decisions)}
    columns = "number time decision term synset scores other_end undoes in_force author reason"
    rows = [
        (
            *(d.number, d.time, str(d.verdict), d.term, d.synset),
            ", ".join(f"{name}={score:g}" for name, score in d.scores.items()),
            *(d.other, d.undoes or None, d.number in standing, d.author, d.reason),
        )
        for d in decisions
    ]
    return Table(columns.split(), list(rows))


def suggest(database: Database, lexicon: str, count: int) -> Table:
    """List the entries that are most worth a review, laid out to be filled in and read back."""
    from affectkg.curation.suggestions import by_priority
    from affectkg.lexicons.overview import overview_of

    snapshot = database.snapshot()
    best = by_priority(overview_of(snapshot, snapshot.catalog.find(lexicon)).words).head(count)
    rows = best.select("term", "dimension", "score", "confidence", "frequency").rows()
    columns = "term dimension current confidence frequency decision value reason"
    return Table(columns.split(), [(*row, None, None, None) for row in rows])


def _decide(
    snapshot: Snapshot, version: Version, entries: Entries, requests: Sequence[Decision]
) -> tuple[Batch, Lexicon | None]:
    """Work out what requests come to.

    A review that steered the run has left nothing of the values without it. So if the requests
    take one back, this also gives the run's result without it, and decides on that.
    """
    batch = Batch(snapshot, version, entries)
    batch.decide(requests)
    if not batch.taken_back:
        return batch, None
    run = reader.read_run(snapshot.root(version).node(PROV.wasGeneratedBy))
    steering = {seed.review for seed in run.seeds} | run.blocked.keys()
    if not (withdrawn := batch.taken_back & steering):
        return batch, None
    repeated = repeated_without(entries.model, run, batch.log, withdrawn)
    batch = Batch(snapshot, version, Entries.of_lexicon(repeated))
    batch.decide(requests)
    return batch, repeated


def _refuse(faults: Sequence[str]) -> None:
    if len(faults) == 1:
        raise InputError(faults[0])
    if faults:
        lines = [
            f"{len(faults):,} faults, so nothing was stored:",
            *faults[:_MOST_FAULTS],
        ]
        if len(faults) > _MOST_FAULTS:
            lines.append(f"and {len(faults) - _MOST_FAULTS:,} more.")
        raise InputError("\n  ".join(lines))


def _cautions(entries: Entries, batch: Batch) -> Iterator[str]:
    """Point out where decisions may not do what was meant."""
    own = by_term(batch.log)
    for decision in batch.made:
        term = decision.term
        if decision.undoes and term in own:
            yield f"{term!r} is still under {own[term][-1]}"
        elif decision.undoes or decision.other:
            continue
        elif not entries.find(term) and (caution := _new_entry_caution(entries, batch, decision)):
            yield caution
        elif decision.verdict is Verdict.REJECT and not decision.synset:
            forms = dict.fromkeys(form for pos in "nva" for form in regular_forms(term, pos))
            apart = [form for form in forms if entries.find(form) and form not in own]
            if apart:
                yield f"Entries of their own, and not rejected with {term!r}: {', '.join(apart)}."


def _new_entry_caution(entries: Entries, batch: Batch, decision: Decision) -> str | None:
    term = decision.term
    if (base := batch.base_word(term) or entries.blanks.lemma(term)) != term:
        return (
            f"{term!r} is now an entry of its own, and {base!r} is unchanged. To decide on all "
            f"forms of the word, undo review {decision.number} and review {base!r}."
        )
    if entries.blanks.knows(term):
        return None
    return (
        f"{term!r} is new to the lexicon, and not in its wordnet. "
        f"If it is misspelt, undo review {decision.number}."
    )
