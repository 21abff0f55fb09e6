"""What the workbench's lists rest on, and that a review reads no other word's reviews."""

from affectkg.core.reviews import Decision, Verdict
from affectkg.curation.history import steps
from affectkg.curation.standing import requests_to_reach
from affectkg.curation.wording import Wording
from affectkg.rdf import reviews
from affectkg.store import Store


def test_a_wanted_decision_is_reached_once_and_spares_older_reviews(toy_store):
    toy_store.review("toy", "dire", "set", values={"fear": 0.2})

    def reach(verdict, score=0.0):
        wanted = [Decision(verdict, "dire", scores={"fear": score})]
        toy_store.store_reviews(
            "toy", requests_to_reach(toy_store.open("toy"), wanted, after_review=1)
        )
        assert requests_to_reach(toy_store.open("toy"), wanted, after_review=1) == []
        return toy_store.open("toy").word_scores("dire")["fear"]

    assert reach(Verdict.SET, 0.5) == 0.5
    assert reach(Verdict.REJECT) == 0
    assert reach(Verdict.UNDO) == 0.2


def test_versions_are_grouped_into_steps(toy_store):
    toy_store.review("toy", ["dire", "fine"], "accept")
    toy_store.rollback("toy@1")
    titles = [step.title for step in steps(toy_store.open("toy"))]
    assert titles == ["Back to the content of version 1", "2 reviews", "Grown from seeds"]
    toy_store.review("toy", "dire", "accept")
    assert toy_store.reviews("toy")["number"].to_list() == [3]


def test_an_empty_author_is_no_name(toy_store, monkeypatch):
    monkeypatch.setenv("AFFECTKG_AUTHOR", "A")
    toy_store.review("toy", "dire", "accept")
    toy_store.review("toy", "fine", "accept", author="")
    assert toy_store.reviews("toy")["author"].to_list() == ["A", ""]


def test_a_review_reads_only_its_own_words_reviews(toy_store, toy_folder, monkeypatch):
    toy_store.review("toy", ["dire", "fine", "good"], "accept")
    read = []
    read_decision = reviews.read_decision

    def noting(node):
        read.append(read_decision(node))
        return read[-1]

    monkeypatch.setattr(reviews, "read_decision", noting)
    Store(toy_folder).review("toy", "good", "set", values={"valence": 0.5})
    assert {decision.term for decision in read} == {"good"}


def test_a_reviews_values_are_spelt_as_other_scores_are(toy_store):
    decision = Decision(Verdict.SET, "dire", scores={"fear": 0.0, "valence": -0.5})
    deed = Wording(toy_store.open("toy")).deed(decision)
    assert deed == "Set to 0.00 on fear, \N{MINUS SIGN}0.50 on valence"
