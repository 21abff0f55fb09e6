"""What people decided about a lexicon: single decisions, and how a log of them is read."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from affectkg.core.model import Model, Seed
from affectkg.core.table import Table
from affectkg.core.terms import synset_key
from affectkg.errors import InputError, unknown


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
    """The number of the review that it takes back."""
    author: str = ""
    reason: str = ""
    number: int = 0
    time: str = ""
    place: str = field(default="", compare=False)
    """File and line, for messages. It is never stored."""

    @classmethod
    def requested(
        cls,
        decision: str,
        term: str,
        *,
        values: Mapping[str, float] | None = None,
        dimensions: Sequence[str] = (),
        synset: str = "",
        other: str = "",
        number: int = 0,
    ) -> "Decision":
        """Put a decision as a user does, with the arguments of `Store.review`.

        A value for the dimension "" is for a lexicon's only dimension.
        """
        if decision not in list(Verdict):
            raise unknown("decision", decision, Verdict)
        verdict = Verdict(decision)
        if (values or dimensions) and bool(values) != (verdict is Verdict.SET):
            raise InputError("Give values with the decision 'set', and with no other.")
        return cls(
            verdict,
            term,
            synset,
            scores=dict(values) if values else dict.fromkeys(dimensions, 0.0),
            other=other if verdict is Verdict.BLOCK else "",
            undoes=number if verdict is Verdict.UNDO else 0,
        )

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
                settings = (f"{name} to {score:+g}" for name, score in self.scores.items())
                return f"set {', '.join(settings)}"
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
    return [
        decision
        for decision in decisions
        if decision.number not in undone and decision.verdict is not Verdict.UNDO
    ]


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


def effective_on(decisions: Sequence[Decision], dimension: str) -> list[Decision]:
    """List one term's decisions on a dimension. Accepting a value lifts the rejection before."""
    effective: list[Decision] = []
    for decision in decisions:
        if decision.verdict is Verdict.ACCEPT and decision.scores.get(dimension):
            effective = before_rejection(effective, decision.synset, dimension)
        if decision.scores_on([dimension]):
            effective.append(decision)
    return effective


def lifted_rejections(decisions: Sequence[Decision]) -> set[tuple[int, str]]:
    """Give the number and the dimension of each rejection that an acceptance has taken back."""
    lifted = set()
    for own in by_term(decisions).values():
        acceptances = [decision for decision in own if decision.verdict is Verdict.ACCEPT]
        for dimension in {name for decision in acceptances for name in decision.scores}:
            made = {decision.number for decision in own if decision.scores_on([dimension])}
            effective = {decision.number for decision in effective_on(own, dimension)}
            lifted |= {(number, dimension) for number in made - effective}
    return lifted


def as_seeds(decisions: Sequence[Decision], dimensions: Sequence[str]) -> list[Seed]:
    """Record the decisions that count on each word and sense as seeds, to steer an expansion."""
    return [
        Seed(
            term,
            dimension,
            decision.scores_on([dimension])[dimension],
            synset=synset_key(decision.synset) or decision.synset,
            review=decision.number,
            accepted=decision.verdict is Verdict.ACCEPT,
        )
        for term, own in by_term(decisions).items()
        for dimension in dimensions
        for decision in _steering(effective_on(own, dimension))
    ]


def _steering(decisions: Sequence[Decision]) -> list[Decision]:
    """Pick, of one term's decisions on a dimension, those that no later one has replaced."""
    by_synset: dict[str, Decision] = {}
    for decision in decisions:
        if decision.verdict is Verdict.ACCEPT:
            # What it accepts may be an earlier correction, which must go on steering.
            if not by_synset or (decision.synset and decision.synset not in by_synset):
                by_synset[decision.synset] = decision
        elif decision.synset:
            by_synset[decision.synset] = decision
        else:
            by_synset = {"": decision}
    return list(by_synset.values())


def blocked_edges(decisions: Sequence[Decision]) -> dict[int, tuple[str, str]]:
    """Give the ends of each blocked edge, by the number of its review."""
    blocks = (decision for decision in in_force(decisions) if decision.other)
    return {block.number: (block.synset, block.other) for block in blocks}


def log_table(decisions: Sequence[Decision]) -> Table:
    """Lay a log of reviews out, one to a row."""
    numbers_in_force = {decision.number for decision in in_force(decisions)}
    columns = "number time decision term synset scores other_end undoes in_force author reason"
    rows = [
        (
            decision.number,
            decision.time,
            str(decision.verdict),
            decision.term,
            decision.synset,
            ", ".join(f"{name}={score:g}" for name, score in decision.scores.items()),
            decision.other,
            decision.undoes or None,
            decision.number in numbers_in_force,
            decision.author,
            decision.reason,
        )
        for decision in decisions
    ]
    return Table(columns.split(), rows)
