"""Turning a list of requests into the numbered decisions that change something."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from affectkg.core.lexicon import Entry, Value
from affectkg.core.reviews import Decision, Verdict, before_rejection, by_term, in_force
from affectkg.core.terms import synset_key
from affectkg.curation.requests import edges_to_block, exact_scores, exact_synset, exact_term
from affectkg.curation.review_log import ReviewLog
from affectkg.errors import InputError
from affectkg.lexicons.applying_reviews import Entries
from affectkg.lexicons.next_version import ChangedEntries
from affectkg.lexicons.stored import StoredLexicon

MAX_TERM = 200
MAX_REASON = 2000
_TRIAL_NUMBER = -1  # marks the values of a decision that is only being tried out as reviewed


class Batch:
    """Requests on one version, each decided in the light of those before it. Stores nothing."""

    def __init__(
        self, lexicon: StoredLexicon, entries: Entries, requests: Sequence[Decision]
    ) -> None:
        self.log = ReviewLog(lexicon)
        self.faults: list[str] = []
        """A message for each request that cannot be decided."""
        self.taken_back: set[int] = set()
        """The numbers of the reviews that the requests undo, and of the rejections they lift."""
        self._lexicon = lexicon
        self._entries = entries
        self._first_number = lexicon.last_review_number + 1
        self._time = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
        for request in requests:
            self._decide(request)
        self._drop_round_trips()

    @property
    def made(self) -> list[Decision]:
        """The new decisions, numbered."""
        return self.log.made

    def changed_entries(self) -> ChangedEntries:
        """Give the entries that the new decisions touch, before and after."""
        terms = {decision.term for decision in self.made}
        return {term: (self._entries.find(term), self._decided_entry(term)) for term in terms}

    def base_word(self, term: str) -> str | None:
        """Give the other entry that a term is a form of, if it has none of its own."""
        headword = self._lexicon.headwords.find(term, wildcards=False)
        return None if headword == term else headword

    # Keeping the log

    def _decide(self, request: Decision) -> None:
        try:
            for decision in self._exact(request):
                if self._is_change(decision):
                    self._add(decision)
        except InputError as error:
            self.faults.append(f"{request.place}: {error}" if request.place else str(error))

    def _add(self, decision: Decision) -> None:
        decision = replace(decision, number=self._first_number + len(self.made), time=self._time)
        self.log.add(decision)
        if decision.undoes:
            self.taken_back.add(decision.undoes)

    def _decided_entry(self, term: str) -> Entry | None:
        return self._entries.decided(term, self.log.in_force_on(term))

    def _is_change(self, decision: Decision) -> bool:
        if decision.undoes:
            return True
        if decision.other:
            blocks = (block for block in in_force(self.log.whole()) if block.other)
            ends = {decision.synset, decision.other}
            return all({block.synset, block.other} != ends for block in blocks)
        earlier = self.log.in_force_on(decision.term)
        if not earlier:
            return True
        trial = replace(decision, number=_TRIAL_NUMBER)
        after = self._entries.decided(decision.term, [*earlier, trial])
        return _effect(after) != _effect(self._decided_entry(decision.term))

    def _drop_round_trips(self) -> None:
        """Drop a term's decisions if together they change nothing, as when a file is sent twice."""
        unchanged = set()
        for term in {decision.term for decision in self.made}:
            stored = by_term(self.log.stored_on(term)).get(term)
            if not stored or any(one.undoes or one.other for one in self.log.made_on(term)):
                continue
            if _effect(self._decided_entry(term)) == _effect(self._entries.decided(term, stored)):
                unchanged.add(term)
        if unchanged:
            kept = [decision for decision in self.made if decision.term not in unchanged]
            self.log.replace_made(_renumbered(kept, self._first_number))

    # Understanding one request

    def _exact(self, request: Decision) -> Iterator[Decision]:
        """Give the decisions that a request stands for. Only a block can stand for several."""
        if len(request.term) > MAX_TERM or len(request.reason + request.author) > MAX_REASON:
            raise InputError(f"A term can have {MAX_TERM} characters, and a reason {MAX_REASON:,}.")
        typed = _printable(request.term)
        request = replace(
            request,
            term=exact_term(typed, self._lexicon, self._entries, reviewed=self.log),
            reason=_printable(request.reason),
            author=_printable(request.author),
        )
        if request.verdict is Verdict.UNDO:
            if undone := self._to_undo(request):
                yield replace(request, term=undone.term, synset="", scores={}, undoes=undone.number)
        elif not request.term:
            raise InputError("Name the term to review.")
        elif request.verdict is Verdict.BLOCK:
            for edge in edges_to_block(request, self._entries.find(request.term)):
                yield replace(request, synset=edge.start.id, other=edge.end.id, scores={})
        else:
            request = replace(request, synset=exact_synset(request, self._entries))
            yield replace(request, scores=self._scores(request))

    def _scores(self, request: Decision) -> dict[str, float]:
        dimensions = self._lexicon.version.dimensions
        scores = exact_scores(request.scores, self._entries.model)
        if request.verdict is Verdict.REJECT:
            return {} if len(scores) == len(dimensions) else dict.fromkeys(scores, 0.0)
        if request.verdict is Verdict.ACCEPT:
            return self._scores_to_accept(request, list(scores) or dimensions)
        if not scores:
            raise InputError(f"Give the value to set for {request.term!r}.")
        return scores

    def _scores_to_accept(self, request: Decision, dimensions: Sequence[str]) -> dict[str, float]:
        """Give the present scores or, after a rejection, those before it."""
        earlier = self.log.in_force_on(request.term)
        scores = {}
        for dimension in dimensions:
            kept = before_rejection(earlier, request.synset, dimension)
            self.taken_back |= {
                decision.number
                for decision in earlier
                if decision.scores_on([dimension]) and decision not in kept
            }
            if request.synset:  # it may have been rejected with its word
                kept = before_rejection(kept, "", dimension)
            values = _values_of(self._entries.decided(request.term, kept), request.synset)
            if dimension in values:
                scores[dimension] = values[dimension].score
        if not scores:
            base = self.base_word(request.term)
            advice = f"Set one, or accept {base!r}." if base else "Set one."
            raise InputError(
                f"{self._lexicon} has no value for {request.term!r} to accept. {advice}"
            )
        return scores

    def _to_undo(self, request: Decision) -> Decision | None:
        """Find the last review in force that fits. Undoing a number twice is no mistake."""

        def fits(decision: Decision) -> bool:
            return (
                request.term in ("", decision.term)
                and request.undoes in (0, decision.number)
                and _synset(request) in ("", _synset(decision))
            )

        if request.term:
            reviews = self.log.on(request.term)
        elif request.undoes:
            reviews = self.log.around(request.undoes)
        else:
            reviews = self.log.whole()
        if last := next(filter(fits, reversed(in_force(reviews))), None):
            return last
        if request.undoes and any(fits(decision) and not decision.undoes for decision in reviews):
            return None
        raise InputError(f"{self._lexicon} has no such review in force, so nothing was undone.")


def _renumbered(decisions: Sequence[Decision], first_number: int) -> list[Decision]:
    numbers = {decision.number: new for new, decision in enumerate(decisions, first_number)}
    return [
        replace(
            decision,
            number=numbers[decision.number],
            undoes=numbers.get(decision.undoes, decision.undoes),
        )
        for decision in decisions
    ]


def _values_of(entry: Entry | None, synset: str) -> dict[str, Value]:
    """Give the values of one of an entry's senses or, with no synset, of the word."""
    if entry is None:
        return {}
    if not synset:
        return entry.word_values
    return next((sense.values for sense in entry.senses if sense.concept.id == synset), {})


def _effect(entry: Entry | None) -> dict[tuple[str, str], tuple[float, bool]]:
    """Give each score of a word and its senses, and whether a review has fixed it."""
    if entry is None:
        return {}
    by_synset = {"": entry.values} | {sense.concept.id: sense.values for sense in entry.senses}
    return {
        (synset, dimension): (value.score, bool(value.review))
        for synset, values in by_synset.items()
        for dimension, value in values.items()
    }


def _synset(decision: Decision) -> str:
    return synset_key(decision.synset) or decision.synset


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text).strip()
