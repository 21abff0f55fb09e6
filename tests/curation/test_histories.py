"""Random histories of one lexicon, some with overlapping writes, beside a plain model of them."""

import shutil
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

import affectkg
from affectkg.lexicons import saving
from affectkg.storage.database import Database
from tests.curation.interleaving import before_the_next_write
from tests.toy import toy_lexicon

pytestmark = pytest.mark.filterwarnings("ignore::affectkg.AffectWarning")

PICKS = st.integers(0, 20)
DECISIONS = st.tuples(
    st.integers(0, 1), st.sampled_from(["reject", "accept", "undo", 0.25, -0.5]), PICKS
)
MEANWHILE = st.none() | DECISIONS


@dataclass(frozen=True)
class Review:
    number: int
    term: str
    verdict: str
    score: float = 0
    undoes: int = 0


@dataclass(frozen=True)
class State:
    """A version: the values that its run gives without reviews, and its reviews."""

    unreviewed: dict
    log: tuple = ()

    def in_force(self, term=None):
        undone = {review.undoes for review in self.log}
        standing = [r for r in self.log if not r.undoes and r.number not in undone]
        return [review for review in standing if term in (None, review.term)]

    def value(self, term):
        own = self.in_force(term)
        return own[-1].score if own else self.unreviewed[term]


class History(RuleBasedStateMachine):
    """Subclasses give the lexicon, some of its words, and a way to run its method again."""

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.start(self.folder / "store")
        self.store = affectkg.Store(self.folder / "store")
        self.versions = {1: State({term: self.stored_value(term) for term in self.terms})}
        self.last_review = 0
        self.exports = []
        self.export()

    def teardown(self):
        shutil.rmtree(self.folder)

    @property
    def current(self):
        return self.versions[max(self.versions)]

    def stored_value(self, term):
        return self.store.explain(self.name, term).entry.word_values[self.dimension].score

    def overlapping(self, write, decision):
        """Run a write, and give its version's number. A decision is stored just before it is."""
        with before_the_next_write(lambda: decision and self.review(decision)):
            return write().number

    @rule(decision=DECISIONS)
    def review(self, decision):
        word, what, pick = decision
        term, state = self.terms[word], self.current
        own = state.in_force(term)
        new = Review(self.last_review + 1, term, what)
        options = {"dimensions": self.dimension}
        if what == "undo":
            if not own:
                return
            new = replace(new, undoes=own[pick % len(own)].number)
            options = {"number": new.undoes}
        elif what == "accept":
            kept = [review.score for review in own if review.verdict != "reject"]
            new = replace(new, score=kept[-1] if kept else state.unreviewed[term])
        elif what != "reject":
            new = replace(new, verdict="set", score=what)
            options = {"values": {self.dimension: what}}
        version = self.store.review(self.name, term, new.verdict, **options)
        if own and not new.undoes and new.score == state.value(term):
            assert version.number == max(self.versions)
            return
        self.last_review = new.number
        self.versions[version.number] = replace(state, log=(*state.log, new))

    @rule()
    def export(self):
        path = self.folder / f"{len(self.exports)}.nt"
        self.store.export(self.name, path)
        self.exports.append((path, self.current))

    @rule(pick=PICKS, meanwhile=MEANWHILE)
    def import_export(self, pick, meanwhile):
        # Joining reviews that the name lacks has tests of its own.
        usable = [pair for pair in self.exports if set(pair[1].log) <= set(self.current.log)]
        path, exported = usable[pick % len(usable)]
        number = self.overlapping(
            lambda: self.store.import_lexicon(path, name=self.name), meanwhile
        )
        self.versions[number] = replace(self.current, unreviewed=exported.unreviewed)

    @rule(pick=PICKS, meanwhile=MEANWHILE)
    def expand(self, pick, meanwhile):
        write, changed = self.run(pick)
        number = self.overlapping(write, meanwhile)
        self.versions[number] = replace(self.current, unreviewed=self.current.unreviewed | changed)

    @rule(pick=PICKS, meanwhile=MEANWHILE)
    def roll_back(self, pick, meanwhile):
        if not (earlier := sorted(self.versions)[:-1]):
            return
        target, seen = earlier[pick % len(earlier)], self.last_review
        number = self.overlapping(lambda: self.store.rollback(f"{self.name}@{target}"), meanwhile)
        state = self.versions[target]
        known = {0, *(review.number for review in state.log)}
        late = [r for r in self.current.log if r.number > seen and r.undoes in known]
        self.versions[number] = replace(state, log=(*state.log, *late))

    @rule(pick=PICKS)
    def remove(self, pick):
        if len(self.versions) > 1:
            number = sorted(self.versions, reverse=True)[pick % len(self.versions)]
            self.store.remove(f"{self.name}@{number}")
            del self.versions[number]

    @invariant()
    def the_store_agrees(self):
        state, standing = self.current, self.current.in_force()
        assert self.store.list(versions=True)["version"].to_list() == sorted(self.versions)
        found = self.store.reviews(self.name).select("number", "term", "decision", "in_force")
        assert found.rows() == [(r.number, r.term, r.verdict, r in standing) for r in state.log]
        for term in self.terms:
            assert abs(self.stored_value(term) - state.value(term)) < 1e-4


class ToyHistory(History):
    name, dimension, terms = "toy", "valence", ("dire", "good")

    def start(self, folder):
        self.database = Database(folder)
        self.database.add("toy", toy_lexicon())

    def run(self, pick):
        score = (-0.8, -0.7, -0.6)[pick % 3]
        lexicon = toy_lexicon(dire=score)
        return lambda: saving.store_reviewed(self.database, "toy", lexicon), {"dire": score}


def test_histories_of_a_toy_lexicon():
    budget = settings(
        max_examples=10, stateful_step_count=15, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(ToyHistory, settings=budget)


def test_a_history_with_real_expansions(real_folder, real_store):
    """An expansion takes too long for a random search, so these are the steps that are hardest."""

    class RealHistory(History):
        name, dimension = "tv", "desirability"
        terms = (real_store.suggest("tv", 1)["term"][0],)

        def start(self, folder):
            shutil.copytree(real_folder, folder)

        def run(self, _pick):
            return lambda: self.store.expand_again("tv"), {}

    history = RealHistory()
    steps = [
        lambda: history.review((0, 0.25, 0)),
        lambda: history.review((0, "reject", 0)),
        lambda: history.expand(0, None),
        history.export,
        lambda: history.expand(0, (0, "undo", 1)),
        lambda: history.review((0, "undo", 0)),
        lambda: history.import_export(1, None),
    ]
    for step in steps:
        step()
        history.the_store_agrees()
    history.teardown()
