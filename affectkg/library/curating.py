"""Reviewing a stored lexicon: each batch of decisions, and each rollback, makes a version."""

import functools
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from affectkg.decisions import Decision, Verdict, applied, in_force
from affectkg.errors import InputError, OutdatedError, unknown, warn
from affectkg.evidence import Concept, Edge, ResourceRecord
from affectkg.graph import amending, reader
from affectkg.graph.catalog import Version
from affectkg.graph.database import Database
from affectkg.graph.iris import Iris
from affectkg.graph.snapshot import Snapshot
from affectkg.graph.vocabulary import PROV
from affectkg.lexicon import DECIMALS, Entry, Lexicon
from affectkg.progress import note, progress
from affectkg.table import Table
from affectkg.terms import normalise, spellings, synset_key

if TYPE_CHECKING:
    from affectkg.library.stated import Blanks

MAX_TERM, MAX_REASON = 200, 2000
_LISTED = 8
_AS_SHOWN = 0.005  # a spreadsheet may have saved only two decimals
T = TypeVar("T")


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
        other * (verdict == Verdict.BLOCK),
        undoes * (verdict == Verdict.UNDO),
    )


def review(
    database: Database,
    lexicon: str,
    requests: Sequence[Decision],
    *,
    author: str = "",
    reason: str = "",
) -> tuple[Version, list[Decision]]:
    """Store decisions, all or none, and give them as they were understood."""
    if not requests:
        raise InputError("There is no decision to store.")
    author = author or os.environ.get("AFFECTKG_AUTHOR", "")
    requests = [replace(r, author=r.author or author, reason=r.reason or reason) for r in requests]

    def attempt(snapshot: Snapshot) -> tuple[Version, list[Decision]]:
        version = snapshot.catalog.find(lexicon)
        if version != snapshot.catalog.current[version.name]:
            raise InputError(f"{version} is an old version. Review {version.name}, or roll back.")
        session = _Session(snapshot, version)
        made = [decision for request in requests for decision in session.decide(request)]
        change = amending.review_change(snapshot, version, session.entries(made), made)
        stored = database.amend(version, change)
        for caution in islice(session.cautions(made), _LISTED):
            warn(caution)
        return stored, made

    return _until_current(database, attempt)


def read_sheet(
    database: Database,
    lexicon: str,
    path: Path,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
) -> list[Decision]:
    """Read decisions. A value in an export that is not the lexicon's may be edited, or just old."""
    from affectkg.formats.reviews import read_decisions

    decisions, listed = read_decisions(path, encoding=encoding, sheet=sheet)
    if listed:
        from affectkg.graph.tables import read_ratings

        snapshot = database.snapshot()
        ratings = read_ratings(snapshot, version := snapshot.catalog.find(lexicon))
        stored = {
            (term, ""): rest
            for term, *rest in ratings.words.select("term", *ratings.columns).rows()
        }
        stored |= {
            (t, c): rest
            for t, c, *rest in ratings.senses.select("term", "concept", *ratings.columns).rows()
        }
        for row in listed:
            present = dict(
                zip(version.dimensions, stored.get((row.term, row.synset), ()), strict=False)
            )
            for name, score in row.scores.items():
                if present.get(name) is not None and abs(present[name] - score) > _AS_SHOWN:
                    raise InputError(
                        f"{row.place}: {row.term!r} has {score:g} here and {present[name]:g} in "
                        f"{version}, but no decision. Write 'set' as its decision, or delete the "
                        "row."
                    )
    return decisions


def roll_back(database: Database, lexicon: str) -> Version:
    """Make an earlier version the current one again, as a new version. Nothing is deleted."""

    def attempt(snapshot: Snapshot) -> Version:
        wanted = snapshot.catalog.find(lexicon)
        if wanted == (current := snapshot.catalog.current[wanted.name]):
            raise InputError(
                f"{wanted} is the current version. Name an earlier one as NAME@NUMBER."
            )
        if wanted.graphs[0] == current.graphs[0]:
            return database.amend(current, amending.change_between(snapshot, current, wanted))
        return database.add_triples(wanted.name, snapshot.lines(wanted), wanted.dimensions)

    return _until_current(database, attempt)


def store_reviewed(database: Database, name: str, lexicon: Lexicon) -> Version:
    """Store a run's result, under all the decisions that were made on its name."""

    def attempt(snapshot: Snapshot) -> Version:
        current, decisions = snapshot.catalog.current.get(name), decisions_on(snapshot, name)
        if count := len(in_force(decisions)):
            note(f"Keeping the {count:,} review{'s' * (count > 1)} of {name}")
        reviewed = with_decisions(lexicon, decisions)
        with progress("Validating and storing"):
            return database.add(name, reviewed, current.number if decisions and current else None)

    return _until_current(database, attempt)


def decisions_on(snapshot: Snapshot, name: str) -> list[Decision]:
    """List the reviews of a name, which need not be in the store yet."""
    current = snapshot.catalog.current.get(name)
    return snapshot.decisions(current) if current else []


def with_decisions(lexicon: Lexicon, decisions: Sequence[Decision]) -> Lexicon:
    """Apply decisions to the result of a run."""
    entries = {entry.term: entry for entry in lexicon.entries}
    names = [dimension.name for dimension in lexicon.model.dimensions]
    blanks = functools.cache(lambda: blanks_for(lexicon.run.resources))
    for term, own in _by_term(decisions).items():
        if entry := _decided(entries.get(term), own, names, blanks):
            entries[term] = entry
    return replace(lexicon, entries=tuple(entries.values()), decisions=tuple(decisions))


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
    from affectkg.audit.priority import by_priority
    from affectkg.library.overview import overview_of

    snapshot = database.snapshot()
    best = by_priority(overview_of(snapshot, snapshot.catalog.find(lexicon)).words).head(count)
    rows = best.select("term", "dimension", "score", "confidence", "frequency").rows()
    columns = "term dimension current confidence frequency decision value reason"
    return Table(columns.split(), [(*row, None, None, None) for row in rows])


class _Session:
    """Turns requests into exact decisions, each in the light of those before it."""

    def __init__(self, snapshot: Snapshot, version: Version) -> None:
        self._version, self._model = version, snapshot.model(version)
        self._log = list(snapshot.decisions(version))
        self._own = _by_term(self._log)
        root = snapshot.root(version)
        self._stored = functools.cache(
            functools.partial(reader.exact_entry, root, Iris(version.name))
        )
        self._blanks = functools.cache(
            lambda: blanks_for(reader.read_resources(root.node(PROV.wasGeneratedBy)))
        )
        self._time = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"

    def decide(self, request: Decision) -> list[Decision]:
        """Check a request, and add what it comes to."""
        try:
            exact = list(self._exact(request))
        except InputError as error:
            raise InputError(f"{request.place}: {error}" if request.place else str(error)) from None
        first = len(self._log)
        for number, decision in enumerate(exact, first + 1):
            self._log.append(replace(decision, number=number, time=self._time))
            if decision.undoes:
                self._own = _by_term(self._log)
            elif not decision.other:
                self._own[decision.term].append(self._log[-1])
        return self._log[first:]

    def entries(self, made: Sequence[Decision]) -> dict[str, tuple[Entry | None, Entry | None]]:
        """Give the entries that some decisions touch, before and after."""
        return {term: (self._stored(term), self._entry(term)) for term in {d.term for d in made}}

    def cautions(self, made: Sequence[Decision]) -> Iterator[str]:
        """Point out where decisions may not do what was meant."""
        for decision in made:
            term, entry = decision.term, self._stored(decision.term)
            if decision.undoes and (left := self._own.get(term)):
                yield f"{term!r} is still under {left[-1]}"
            elif decision.undoes or decision.other:
                continue
            elif not entry and not self._blanks().knows(term):
                yield (
                    f"{term!r} is new to the lexicon, and not in its wordnet. "
                    f"If it is misspelt, undo review {decision.number}."
                )
            elif decision.verdict is Verdict.REJECT and not decision.synset:
                forms = (term.removesuffix("e") + ending for ending in ("es", "ed", "ing"))
                if apart := [
                    f for f in (f"{term}s", *forms) if self._stored(f) and f not in self._own
                ]:
                    listed = ", ".join(dict.fromkeys(apart))
                    yield f"Entries of their own, and not rejected with {term!r}: {listed}."

    def _entry(self, term: str) -> Entry | None:
        own = self._own.get(term, [])
        return _decided(self._stored(term), own, self._version.dimensions, self._blanks)

    def _exact(self, request: Decision) -> Iterator[Decision]:
        if len(request.term) > MAX_TERM or len(request.reason + request.author) > MAX_REASON:
            raise InputError(f"A term can have {MAX_TERM} characters, and a reason {MAX_REASON:,}.")
        term, reason, author = map(_printable, (request.term, request.reason, request.author))
        request = replace(request, term=self._term(term), reason=reason, author=author)
        if request.verdict is Verdict.UNDO:
            yield self._undoing(request)
        elif not request.term:
            raise InputError("Name the term to review.")
        elif request.verdict is Verdict.BLOCK:
            for edge in self._edges(request):
                yield replace(request, synset=edge.start.id, other=edge.end.id, scores={})
        else:
            request = replace(request, synset=self._sense(request))
            yield replace(request, scores=self._scores(request))

    def _term(self, typed: str) -> str:
        """Find the entry that is meant. A mere likeness in form is not enough to change one."""
        if not (term := normalise(typed)):
            return ""
        if term.endswith("*"):  # a wildcard is never the word before it
            return term
        known = (s for s in spellings(term) if self._stored(s) or s in self._own)
        return next(known, None) or self._blanks().lemma(term)

    def _sense(self, request: Decision) -> str:
        if not request.synset:
            return ""
        entry = self._stored(request.term)
        if not entry or not any(sense.concept.is_called(request.synset) for sense in entry.senses):
            entry = self._blanks().entry(request.term)
        concepts = [sense.concept for sense in entry.senses]
        if named := [concept for concept in concepts if concept.is_called(request.synset)]:
            return named[0].id
        raise unknown(f"sense of {request.term!r} called", request.synset, (c.id for c in concepts))

    def _scores(self, request: Decision) -> dict[str, float]:
        names, scores = self._version.dimensions, {}
        for typed, score in request.scores.items():
            if not typed and len(names) > 1:
                raise InputError(f"Name the dimension. Choose from: {', '.join(names)}.")
            if (name := normalise(typed) or names[0]) not in names:
                name = next((n for n in names if normalise(n) == name), None) or ""
            if not name:
                raise unknown("dimension", typed, names)
            if not (lowest := -self._model.dimension(name).bipolar) <= score <= 1:
                raise InputError(f"{score:g} is outside {lowest}..1, the range of {name}.")
            scores[name] = round(score, DECIMALS) + 0.0
        if request.verdict is Verdict.REJECT:
            return {} if len(scores) == len(names) else dict.fromkeys(scores, 0.0)
        if request.verdict is Verdict.ACCEPT:
            return self._present_scores(request, list(scores) or names)
        if not scores:
            raise InputError(f"Give the value to set for {request.term!r}.")
        return scores

    def _present_scores(self, request: Decision, names: Sequence[str]) -> dict[str, float]:
        entry = self._entry(request.term)
        values = entry.word_values if entry else {}
        if entry and request.synset:
            values = next((s.values for s in entry.senses if s.concept.id == request.synset), {})
        if not (scores := {name: values[name].score for name in names if name in values}):
            raise InputError(
                f"{self._version} has no value for {request.term!r} to accept. Set one."
            )
        return scores

    def _undoing(self, request: Decision) -> Decision:
        open_ = [
            d
            for d in in_force(self._log)
            if request.term in ("", d.term)
            and request.undoes in (0, d.number)
            and (
                not request.synset
                or (synset_key(request.synset) or request.synset)
                == (synset_key(d.synset) or d.synset)
            )
        ]
        if not open_:
            raise InputError(f"{self._version} has no such review in force, so nothing was undone.")
        return replace(request, term=open_[-1].term, synset="", scores={}, undoes=open_[-1].number)

    def _edges(self, request: Decision) -> list[Edge]:
        """Find, among the edges that carried a term's values, those that lead to `other`."""
        entry = self._stored(request.term)
        values = [v.before or v for s in (entry.senses if entry else ()) for v in s.values.values()]
        edges = list({edge: 0 for v in values for share in v.shares for edge in share.path})
        ends = [(e, a, b) for e in edges for a, b in ((e.start, e.end), (e.end, e.start))]
        fitting = [
            (edge, near)
            for edge, near, far in ends
            if (far.is_called(request.other) or normalise(request.other) in _words(far))
            and (not request.synset or near.is_called(request.synset))
        ]
        if not fitting:
            reached = sorted({_words(far)[0] for _, _, far in ends} - {request.term})
            raise InputError(
                f"No edge behind {request.term!r} leads to {request.other!r}. "
                f"Its edges lead to: {', '.join(reached[:_LISTED]) or 'nothing'}."
            )
        direct = [edge for edge, near in fitting if request.term in _words(near)]
        return list(dict.fromkeys(direct or [fitting[0][0]]))


def _until_current(database: Database, attempt: Callable[[Snapshot], T]) -> T:
    while True:
        with suppress(OutdatedError):
            return attempt(database.snapshot())


def _by_term(decisions: Sequence[Decision]) -> dict[str, list[Decision]]:
    own = defaultdict(list)
    for decision in in_force(decisions):
        if not decision.other:
            own[decision.term].append(decision)
    return own


def _decided(
    entry: Entry | None,
    decisions: Sequence[Decision],
    names: Sequence[str],
    blanks: Callable[[], "Blanks"],
) -> Entry | None:
    """Apply one term's decisions, adding the entry or senses that they need."""
    listed = {"", *(sense.concept.id for sense in entry.senses)} if entry else set()
    if lacking := {decision.synset for decision in decisions} - listed:
        blank = blanks().entry(decisions[0].term)
        more = tuple(sense for sense in blank.senses if sense.concept.id in lacking)
        entry = replace(entry, senses=entry.senses + more) if entry else blank
    entry = entry and applied(entry, decisions, names)
    return entry if entry and entry.word_values else None


def blanks_for(used: Sequence[ResourceRecord]) -> "Blanks":
    """Load the wordnet that a run used, if it used any."""
    from affectkg.library.stated import Blanks
    from affectkg.sources.wordnets import recorded_wordnet

    return Blanks(next((recorded_wordnet(r) for r in used if r.name == "wordnet"), None))


def _printable(text: str) -> str:
    return "".join(mark if mark.isprintable() else " " for mark in text).strip()


def _words(concept: Concept) -> list[str]:
    return [normalise(word) for word in concept.label.split(", ")]
