"""From what a reviewer asks for to exact decisions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from affectkg.core.lexicon import DECIMALS, Entry
from affectkg.core.provenance import Concept, Edge
from affectkg.core.reviews import Decision, Verdict, before_rejection, by_term, in_force
from affectkg.core.terms import normalise, synset_key
from affectkg.core.version import Version
from affectkg.errors import InputError, unknown
from affectkg.lexicons.applying_reviews import Entries
from affectkg.rdf.iris import Iris
from affectkg.storage.lookup import Headwords
from affectkg.storage.snapshot import Snapshot

MAX_TERM, MAX_REASON = 200, 2000
_LISTED = 8


class Batch:
    """Requests on one version, each decided in the light of those before it. Stores nothing."""

    def __init__(self, snapshot: Snapshot, version: Version, entries: Entries) -> None:
        log = snapshot.decisions(version)
        self._version = version
        self._entries = entries
        self._earlier = list(log)
        self._last_number = snapshot.last_review(version.name)
        self._headwords = Headwords(snapshot.root(version), Iris(version.name))
        self._time = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
        self._own = by_term(log)
        self._standing = {decision.number: decision for decision in in_force(log)}
        self.made: list[Decision] = []
        """The new decisions, numbered."""
        self.faults: list[str] = []
        """A message for each request that cannot be decided."""
        self.taken_back: set[int] = set()
        """The numbers of the reviews that the requests undo, and of the rejections they lift."""

    @property
    def log(self) -> list[Decision]:
        """All of the version's reviews, and the new ones."""
        return self._earlier + self.made

    def decide(self, requests: Sequence[Decision]) -> None:
        """Check all requests, and add those that change something."""
        for request in requests:
            try:
                for decision in self._exact(request):
                    if self._is_change(decision):
                        self._add(decision)
            except InputError as error:
                self.faults.append(f"{request.place}: {error}" if request.place else str(error))
        self._drop_round_trips()

    def changed_entries(self) -> dict[str, tuple[Entry | None, Entry | None]]:
        """Give the entries that the new decisions touch, before and after."""
        terms = {decision.term for decision in self.made}
        return {term: (self._entries.find(term), self._entry(term)) for term in terms}

    def base_word(self, term: str) -> str | None:
        """Give the other entry that a term is a form of, if it has none of its own."""
        headword = self._headwords.find(term, wildcards=False)
        return None if headword == term else headword

    def _add(self, decision: Decision) -> None:
        number = self._last_number + len(self.made) + 1
        decision = replace(decision, number=number, time=self._time)
        self.made.append(decision)
        if decision.undoes:
            undone = self._standing.pop(decision.undoes)
            self.taken_back.add(undone.number)
            if not undone.other:
                self._own[undone.term].remove(undone)
            return
        self._standing[number] = decision
        if not decision.other:
            self._own.setdefault(decision.term, []).append(decision)

    def _is_change(self, decision: Decision) -> bool:
        if decision.undoes:
            return True
        if decision.other:
            ends = {decision.synset, decision.other}
            return all({d.synset, d.other} != ends for d in self._standing.values() if d.other)
        if not (own := self._own.get(decision.term)):
            return True
        after = self._entries.decided(decision.term, [*own, replace(decision, number=-1)])
        return _effect(after) != _effect(self._entry(decision.term))

    def _drop_round_trips(self) -> None:
        """Drop a term's decisions if together they change nothing, as when a file is sent twice."""
        made = defaultdict(list)
        for decision in self.made:
            made[decision.term].append(decision)
        earlier = by_term(self._earlier)
        unchanged = {
            term
            for term in made.keys() & earlier.keys()
            if not any(decision.undoes or decision.other for decision in made[term])
            and _effect(self._entry(term)) == _effect(self._entries.decided(term, earlier[term]))
        }
        if not unchanged:
            return
        kept = [decision for decision in self.made if decision.term not in unchanged]
        numbers = {d.number: number for number, d in enumerate(kept, self._last_number + 1)}
        self.made = [
            replace(d, number=numbers[d.number], undoes=numbers.get(d.undoes, d.undoes))
            for d in kept
        ]
        self._own = by_term(self.log)
        self._standing = {decision.number: decision for decision in in_force(self.log)}

    def _entry(self, term: str) -> Entry | None:
        return self._entries.decided(term, self._own.get(term, []))

    def _exact(self, request: Decision) -> Iterator[Decision]:
        if len(request.term) > MAX_TERM or len(request.reason + request.author) > MAX_REASON:
            raise InputError(f"A term can have {MAX_TERM} characters, and a reason {MAX_REASON:,}.")
        term, reason, author = map(_printable, (request.term, request.reason, request.author))
        request = replace(request, term=self._term(term), reason=reason, author=author)
        if request.verdict is Verdict.UNDO:
            yield from self._undoing(request)
        elif not request.term:
            raise InputError("Name the term to review.")
        elif request.verdict is Verdict.BLOCK:
            for edge in self._edges(request):
                yield replace(request, synset=edge.start.id, other=edge.end.id, scores={})
        else:
            request = replace(request, synset=self._sense(request))
            yield replace(request, scores=self._scores(request))

    def _term(self, typed: str) -> str:
        """Give the term as typed, but for its case and hyphens. A form is never its base word."""
        term = normalise(typed, self._headwords.language)
        spellings = dict.fromkeys([term, term.replace("-", " "), term.replace(" ", "-")])
        for spelling in (*spellings, normalise(typed)):
            if spelling in self._own or self._entries.find(spelling):
                return spelling
        if stored := self._headwords.stored_spelling(term):
            return stored
        if len(spellings) == 1:
            return term
        return next(filter(self._entries.blanks.knows, spellings), term)

    def _sense(self, request: Decision) -> str:
        if not request.synset:
            return ""
        entry = self._entries.find(request.term)
        if not entry or not any(sense.concept.is_called(request.synset) for sense in entry.senses):
            entry = self._entries.blanks.entry(request.term)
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
            if not (lowest := -self._entries.model.dimension(name).bipolar) <= score <= 1:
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
        """Give the scores to accept: the present ones or, after a rejection, those before it."""
        own = self._own.get(request.term, [])
        scores = {}
        for name in names:
            decisions = before_rejection(own, request.synset, name)
            self.taken_back |= {d.number for d in own if d.scores_on([name]) and d not in decisions}
            if request.synset:  # it may have been rejected with its word
                decisions = before_rejection(decisions, "", name)
            entry = self._entries.decided(request.term, decisions)
            values = entry.word_values if entry else {}
            if entry and request.synset:
                senses = (s.values for s in entry.senses if s.concept.id == request.synset)
                values = next(senses, {})
            if name in values:
                scores[name] = values[name].score
        if not scores:
            base = self.base_word(request.term)
            advice = f"Set one, or accept {base!r}." if base else "Set one."
            raise InputError(
                f"{self._version} has no value for {request.term!r} to accept. {advice}"
            )
        return scores

    def _undoing(self, request: Decision) -> Iterator[Decision]:
        def fits(decision: Decision) -> bool:
            return (
                request.term in ("", decision.term)
                and request.undoes in (0, decision.number)
                and _synset(request) in ("", _synset(decision))
            )

        if last := next(filter(fits, reversed(self._standing.values())), None):
            yield replace(request, term=last.term, synset="", scores={}, undoes=last.number)
            return
        is_repeated = request.undoes and any(fits(d) and not d.undoes for d in self.log)
        if not is_repeated:
            raise InputError(f"{self._version} has no such review in force, so nothing was undone.")

    def _edges(self, request: Decision) -> list[Edge]:
        """Find, among the edges that carried a term's values, those that lead to `other`."""
        entry = self._entries.find(request.term)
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


def _effect(entry: Entry | None) -> dict[tuple[str, str], tuple[float, bool]]:
    """Give each score of a word and its senses, and whether a review has fixed it."""
    if entry is None:
        return {}
    owners = {"": entry.values} | {sense.concept.id: sense.values for sense in entry.senses}
    return {
        (owner, name): (value.score, bool(value.review))
        for owner, values in owners.items()
        for name, value in values.items()
    }


def _synset(decision: Decision) -> str:
    return synset_key(decision.synset) or decision.synset


def _printable(text: str) -> str:
    return "".join(mark if mark.isprintable() else " " for mark in text).strip()


def _words(concept: Concept) -> list[str]:
    return [normalise(word) for word in concept.label.split(", ")]
