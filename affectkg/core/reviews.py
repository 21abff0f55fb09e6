"""What people decided about a lexicon, and what that makes of an entry."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from math import fsum

from affectkg.core.lexicon import DECIMALS, Entry, Origin, Value
from affectkg.core.model import Model, Seed
from affectkg.core.terms import synset_key


class Verdict(StrEnum):
    """The kinds of decision."""

    ACCEPT = "accept"
    REJECT = "reject"
    SET = "set"
    BLOCK = "block"
    UNDO = "undo"


@dataclass(frozen=True, slots=True)
class Decision:
    """One review of a word, a sense or an edge. Empty text means not given."""

    verdict: Verdict
    term: str = ""
    synset: str = ""
    """The id of the sense's concept, or of one end of the edge."""
    scores: dict[str, float] = field(default_factory=dict)
    """What it fixes. A rejection with none is on every dimension."""
    other: str = ""
    """The other end of the edge."""
    undoes: int = 0
    author: str = ""
    reason: str = ""
    number: int = 0
    time: str = ""
    place: str = field(default="", compare=False)
    """File and line, for messages. It is never stored."""

    def __str__(self) -> str:
        who = f" by {self.author}" if self.author else ""
        sense = f" in the sense {self.synset}" if self.synset and not self.other else ""
        why = f": {self.reason}" if self.reason else ""
        return f"review {self.number} ({self.time[:10]}{who}) {self._action()}{sense}{why}"

    def _action(self) -> str:
        match self.verdict:
            case Verdict.BLOCK:
                return f"blocked the edge between {self.synset} and {self.other}"
            case Verdict.UNDO:
                return f"undid review {self.undoes}"
            case Verdict.REJECT:
                return f"rejected on {', '.join(self.scores)}" if self.scores else "rejected"
            case Verdict.SET:
                return "set " + ", ".join(f"{n} to {s:+g}" for n, s in self.scores.items())
            case Verdict.ACCEPT:
                return "accepted"

    def anonymous(self) -> "Decision":
        """Leave out who decided and why, which is published only on request."""
        return replace(self, author="", reason="")

    def scores_on(self, dimensions: Sequence[str]) -> dict[str, float]:
        """Give what it fixes on those dimensions that a model has."""
        if self.verdict is Verdict.REJECT and not self.scores:
            return dict.fromkeys(dimensions, 0.0)
        return {name: score for name, score in self.scores.items() if name in dimensions}

    def unfit_scores(self, model: Model) -> dict[str, float]:
        """Give its scores on dimensions that a model lacks, or that do not reach so low."""
        bipolar = {dimension.name: dimension.bipolar for dimension in model.dimensions}
        return {
            name: score
            for name, score in self.scores.items()
            if name not in bipolar or (score < 0 and not bipolar[name])
        }

    def fitted(self, model: Model) -> "Decision | None":
        """Give as much of it as can apply under a model."""
        if not (unfit := self.unfit_scores(model)):
            return self
        scores = {name: score for name, score in self.scores.items() if name not in unfit}
        return replace(self, scores=scores) if scores else None


def in_force(decisions: Sequence[Decision]) -> list[Decision]:
    """Leave out what was undone, and the undoing."""
    undone = {decision.undoes for decision in decisions}
    return [d for d in decisions if d.number not in undone and d.verdict is not Verdict.UNDO]


def by_term(decisions: Sequence[Decision]) -> dict[str, list[Decision]]:
    """Group the decisions in force on words and senses, oldest first."""
    own = defaultdict(list)
    for decision in in_force(decisions):
        if not decision.other:
            own[decision.term].append(decision)
    return dict(own)


def before_rejection(decisions: Sequence[Decision], synset: str, dimension: str) -> list[Decision]:
    """List one term's decisions on a dimension, less the last that reject its word or a sense."""
    kept = [decision for decision in decisions if decision.scores_on([dimension])]
    while kept and kept[-1].verdict is Verdict.REJECT and kept[-1].synset == synset:
        kept.pop()
    return kept


def lifted_rejections(decisions: Sequence[Decision]) -> set[tuple[int, str]]:
    """Give the number and the dimension of each rejection that an acceptance has taken back."""
    lifted = set()
    for own in by_term(decisions).values():
        for name in {name for d in own if d.verdict is Verdict.ACCEPT for name in d.scores}:
            counting = {decision.number for decision in _counting(own, name)}
            numbers = {decision.number for decision in own if decision.scores_on([name])}
            lifted |= {(number, name) for number in numbers - counting}
    return lifted


def merged(
    own: Sequence[Decision], imported: Sequence[Decision], last_number: int
) -> tuple[list[Decision], dict[int, int]]:
    """Join an export's reviews to a name's own, and give the number that each has there.

    A review that both have stays as it is. Another gets a new number, unless its own is free.
    """

    def identity(decision: Decision) -> tuple[object, ...]:
        # An export may lack authors and reasons, and an earlier import may have changed numbers.
        what = decision.verdict, decision.term, decision.synset, decision.other, decision.undoes
        return *what, decision.time, *sorted(decision.scores.items())

    log = {decision.number: decision for decision in own}
    unmatched = defaultdict(list)
    for decision in own:
        unmatched[identity(decision)].append(decision)
    numbers = {0: 0}
    for decision in imported:
        candidate = replace(decision, undoes=numbers.get(decision.undoes, 0))
        if same := unmatched[identity(candidate)]:
            known = same.pop(0)
            author, reason = known.author or decision.author, known.reason or decision.reason
            joined = replace(known, author=author, reason=reason)
        else:
            last_number = max(last_number + 1, decision.number)
            joined = replace(candidate, number=last_number)
        log[joined.number] = joined
        numbers[decision.number] = joined.number
    return list(log.values()), numbers


def as_seeds(decisions: Sequence[Decision], dimensions: Sequence[str]) -> list[Seed]:
    """Make the last word on each word and sense a seed, to steer an expansion."""
    seeds: dict[tuple[str, str, str], Seed] = {}
    for decision in in_force(decisions):
        synset = synset_key(decision.synset) or decision.synset
        for name, score in decision.scores_on(dimensions).items():
            seeds[decision.term, synset, name] = Seed(
                decision.term, name, score, synset=synset, review=decision.number
            )
    return list(seeds.values())


def blocked_edges(decisions: Sequence[Decision]) -> dict[int, tuple[str, str]]:
    """Give the ends of each blocked edge, by the number of its review."""
    return {d.number: (d.synset, d.other) for d in in_force(decisions) if d.other}


def applied(entry: Entry, decisions: Sequence[Decision], dimensions: Sequence[str]) -> Entry:
    """Take an entry back to what its run made, and then apply its decisions in turn."""
    senses = tuple(replace(sense, values=_unreviewed(sense.values)) for sense in entry.senses)
    entry = replace(entry, senses=senses, values=_unreviewed(entry.values))
    for name in dimensions:
        for decision in _counting(decisions, name):
            decide = _with_sense if decision.synset else _with_word
            score = decision.scores_on([name])[name]
            value = Value(Origin.REVIEWED, score, 1.0, score, review=decision.number)
            entry = decide(entry, decision, name, value)
    return entry


def _counting(decisions: Sequence[Decision], dimension: str) -> list[Decision]:
    """List one term's decisions on a dimension. Accepting a value lifts the rejection before."""
    counting: list[Decision] = []
    for decision in decisions:
        if decision.verdict is Verdict.ACCEPT and decision.scores.get(dimension):
            counting = before_rejection(counting, decision.synset, dimension)
        if decision.scores_on([dimension]):
            counting.append(decision)
    return counting


def _unreviewed(values: dict[str, Value]) -> dict[str, Value]:
    return {name: old for name, v in values.items() if (old := v.before if v.review else v)}


def _revised(values: dict[str, Value], name: str, new: Value) -> dict[str, Value]:
    return values | {name: replace(new, before=_unreviewed(values).get(name))}


def _with_word(entry: Entry, decision: Decision, name: str, value: Value) -> Entry:
    """The senses follow the word, unless it was accepted with them."""
    stay = decision.verdict is Verdict.ACCEPT and any(name in s.values for s in entry.senses)
    senses = tuple(
        replace(sense, values=_revised(sense.values, name, value))
        if not stay and (value.score or name in sense.values or len(entry.senses) == 1)
        else sense
        for sense in entry.senses
    )
    return replace(entry, senses=senses, values=_revised(entry.values, name, value))


def _with_sense(entry: Entry, decision: Decision, name: str, value: Value) -> Entry:
    """The word's value moves by the sense's weight."""
    chosen = next((sense for sense in entry.senses if sense.concept.id == decision.synset), None)
    if chosen is None:
        return entry
    changed = replace(chosen, values=_revised(chosen.values, name, value))
    senses = tuple(changed if sense is chosen else sense for sense in entry.senses)
    word = entry.word_values.get(name)
    moved = changed.share(name) - (chosen.share(name) if name in chosen.values else 0)
    score = (word.score if word else 0) + moved
    lowest = min([0, value.score, *(s.values[name].score for s in senses if name in s.values)])
    score = round(min(max(score, -1.0 if lowest < 0 else 0.0), 1.0), DECIMALS)
    listed = fsum(
        s.share(name) for s in senses if name in s.values and not s.values[name].on_concept
    )
    mean = Value(
        Origin.SENSES,
        score,
        word.confidence if word else 1.0,
        score,
        remainder=round(score - listed, DECIMALS),
        review=decision.number,
    )
    return replace(entry, senses=senses, values=_revised(entry.values, name, mean))
