"""What reviews do to the rest of a lexicon, on the real WordNet and embeddings."""

from dataclasses import replace

import numpy as np
import pytest

from affectkg.core.provenance import Channel
from affectkg.core.reviews import Decision, Verdict, as_seeds
from affectkg.errors import InputError
from affectkg.expansion.expanding import repeat_steered
from affectkg.expansion.replaying import replayed
from affectkg.expansion.steering import review_teachers, standing_seeds, steered
from tests.expansion.helpers import grow


def numbered(decisions):
    return [replace(decision, number=number) for number, decision in enumerate(decisions, 1)]


def reject(term, synset=""):
    return Decision(Verdict.REJECT, term, synset)


def correct(term, score, dimension="valence"):
    return Decision(Verdict.SET, term, scores={dimension: score})


def accept(term, score, dimension="valence"):
    return Decision(Verdict.ACCEPT, term, scores={dimension: score})


class Reviewed:
    """One rating, and what any decisions make of it. This spares an expansion for each test."""

    def __init__(self, lexicon):
        self.lexicon = lexicon
        self.rater = replayed(lexicon.model, lexicon.run)
        self.rating, _ = self.rater.rate(lexicon.model.dimensions[0])
        self.before = self.scores()

    def shifted(self, *decisions):
        run = steered(self.lexicon.model, self.lexicon.run, numbered(decisions))
        rating = self.rating
        for teacher in review_teachers(run.seeds, self.rater.knowledge):
            if shift := teacher(self.rater, rating):
                rating = rating.shifted(shift)
        return rating

    def scores(self, *decisions):
        _, words = self.rater.scores(self.shifted(*decisions))
        return dict(zip(self.rater.inventory.terms, words.tolist(), strict=True))

    def senses(self, term):
        return self.rater.inventory.senses_of_word(self.rater.knowledge.word(term)[0])

    def moved(self, *decisions):
        after = self.scores(*decisions)
        return {term for term, score in after.items() if score != self.before[term]}

    def standing(self, *decisions):
        run = steered(self.lexicon.model, self.lexicon.run, numbered(decisions))
        return {seed.term for seed in standing_seeds(run.seeds, self.rater.knowledge)}


@pytest.fixture(scope="module")
def general(real_resources):
    return Reviewed(grow("sentiment", size=400))


@pytest.fixture(scope="module")
def topical(broadcaster):
    return Reviewed(broadcaster)


@pytest.fixture(scope="module")
def halved(general):
    """Corrections that agree: each of 60 words is half as strong as it was rated."""
    expanded = [entry for entry in general.lexicon.entries if entry.values["valence"].remainder]
    return [correct(entry.term, entry.values["valence"].score / 2) for entry in expanded[:60]]


def test_accepting_changes_no_entry(general):
    lexicon = general.lexicon
    decisions = [
        accept(entry.term, entry.values["valence"].score) for entry in lexicon.entries[::9]
    ]
    assert (
        repeat_steered(lexicon.model, lexicon.run, numbered(decisions)).entries == lexicon.entries
    )


def test_accepting_what_corrections_made_changes_nothing(general, halved):
    corrections = [*halved, correct("cheap", -1)]
    seen = general.scores(*corrections)
    acceptances = [accept(term, round(seen[term], 6)) for term in ("cheap", "inexpensive", "cosy")]
    assert general.scores(*corrections, *acceptances) == seen


def test_a_correction_moves_its_neighbours_and_little_besides(general):
    before, after = general.before, general.scores(correct("honest", -0.2))
    for term in ("truthful", "honesty", "honestly"):
        assert after[term] < before[term] - 0.05
    assert after["dishonestly"] > before["dishonestly"] + 0.05
    moved = general.moved(correct("honest", -0.2))
    assert len(moved) < 400 and not moved & {"delicious", "table", "murder"}


def test_a_rejection_quietens_its_neighbours_and_turns_none_round(general):
    before, after = general.rating.raw, general.shifted(reject("shipwreck")).raw
    assert (np.abs(after) <= np.abs(before) + 1e-6).all() and (after * before >= 0).all()
    assert "wreck" in general.moved(reject("shipwreck"))


def test_a_rejection_from_a_topic_quietens_the_word_s_like(topical):
    after = topical.scores(reject("satire"))
    assert topical.before["sarcastic"] + 0.05 < after["sarcastic"] < 0
    assert after["informative"] == topical.before["informative"]


@pytest.mark.parametrize("term", ["offensive", "honest"], ids=["seed", "expanded"])
def test_dropping_a_sense_leaves_the_word_s_others(broadcaster, term):
    (before,) = (entry for entry in broadcaster.entries if entry.term == term)
    dropped = next(sense for sense in before.senses if sense.values)
    decisions = numbered([reject(term, dropped.concept.id), reject("truthful"), reject("rude")])
    again = repeat_steered(broadcaster.model, broadcaster.run, decisions)
    assert before in again.entries
    assert broadcaster.run.seeds.items() <= again.run.seeds.items()


def test_an_accepted_word_keeps_its_senses_and_its_place(general):
    lexicon = general.lexicon
    weakest = min(lexicon.entries, key=lambda entry: abs(entry.values["valence"].score))
    rivals = [correct(term, 1) for term in ("table", "walk", "blue")]
    rivals += [correct(term, -1) for term in ("cheap", "wet", "loud")]
    decisions = [*rivals, accept(weakest.term, weakest.values["valence"].score)]
    assert weakest in repeat_steered(lexicon.model, lexicon.run, numbered(decisions)).entries


def test_only_many_corrections_that_agree_move_the_whole_lexicon(general, halved):
    assert len(general.moved(*halved[:15])) < len(general.before) / 10
    assert general.scores(*halved)["yummy"] < general.before["yummy"] - 0.1
    wrong_words = [correct(decision.term, -decision.scores["valence"] * 2) for decision in halved]
    assert len(general.moved(*wrong_words)) < len(general.before) / 10


def test_the_shares_of_a_shift_cite_reviews_and_true_edges(general):
    (shift,) = general.shifted(correct("truthful", -0.2)).shifts
    senses = np.flatnonzero(np.abs(shift.amounts) > 1e-3)
    shares = shift.shares(senses)
    assert [share.amount for (share,) in shares] == pytest.approx(shift.amounts[senses], abs=1e-5)
    assert {(share.channel, share.seed.review) for (share,) in shares} == {(Channel.CORRECTION, 1)}
    (share,), *_ = shift.shares(general.senses("untruthful"))
    assert [edge.relation for edge in share.path] == ["antonym"] and share.amount > 0


def test_a_review_overrules_a_seed_only_by_taking_it_off_its_pole(topical):
    assert "fake" not in topical.standing(reject("fake"))
    assert "fake" not in topical.standing(correct("fake", 0.5, "desirability"))
    assert "fake" in topical.standing(correct("fake", -0.5, "desirability"))
    assert "fake" in topical.standing(reject("fake"), accept("fake", -1, "desirability"))


def test_corrected_words_stand_in_for_a_pole_that_reviews_have_emptied(topical):
    lexicon = topical.lexicon
    rejections = [reject(seed.term) for seed in lexicon.run.seeds if seed.value < 0]
    assert "dull" in topical.standing(*rejections, correct("dull", -1, "desirability"))
    with pytest.raises(InputError, match="'undesired' of desirability has no usable seed"):
        replayed(lexicon.model, steered(lexicon.model, lexicon.run, numbered(rejections)))


def test_a_decision_on_a_word_replaces_those_on_its_senses():
    decisions = numbered(
        [reject("cold", "01251128-a"), correct("cold", -0.5), accept("cold", -0.5)]
    )
    assert [(seed.review, seed.accepted) for seed in as_seeds(decisions, ["valence"])] == [
        (2, False)
    ]


def test_corrections_that_disagree_make_no_trend(general, halved):
    noise = np.random.default_rng(0).choice([-0.2, 0.2], len(halved))
    scattered = [
        correct(decision.term, general.before[decision.term] + change)
        for decision, change in zip(halved, noise.tolist(), strict=True)
    ]
    changes = np.abs(general.shifted(*scattered).raw - general.rating.raw)
    assert np.median(changes) < 0.01
