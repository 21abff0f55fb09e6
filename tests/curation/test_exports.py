"""Importing an export under a name that has reviews."""

import pytest

import affectkg
from affectkg.storage.database import Database
from tests.toy import toy_lexicon


def log(store):
    return store.reviews("toy").select("number", "term", "in_force", "author").rows()


def valence(store, *terms):
    return [store.explain("toy", term).entry.values["valence"].score for term in terms]


@pytest.fixture
def colleague(tmp_path):
    Database(tmp_path / "theirs").add("toy", toy_lexicon())
    return affectkg.Store(tmp_path / "theirs")


def test_an_older_export_takes_no_review_and_no_author_away(toy_store, tmp_path):
    toy_store.review("toy", "dire", "reject", author="A", reason="why")
    toy_store.review("toy", "good", "reject")
    toy_store.export("toy", tmp_path / "toy.ttl")
    toy_store.review("toy", "fine", "set", values={"valence": 0.9}, author="B")
    toy_store.review("toy", "good", "undo")
    before = toy_store.reviews("toy")
    toy_store.import_lexicon(tmp_path / "toy.ttl", name="toy")
    assert toy_store.reviews("toy").equals(before)
    assert valence(toy_store, "dire", "fine", "good") == [0, 0.9, 1]


def test_the_reviews_of_both_sides_are_kept_once(toy_store, colleague, tmp_path):
    toy_store.review("toy", "dire", "reject", author="A")
    colleague.review("toy", "fine", "reject", author="B")
    colleague.review("toy", "good", "reject")
    colleague.review("toy", "good", "undo")
    for with_private in (False, True, False):
        colleague.export("toy", tmp_path / "toy.ttl", with_private=with_private)
        toy_store.import_lexicon(tmp_path / "toy.ttl", name="toy")
    assert log(toy_store) == [
        (1, "dire", True, "A"),
        (2, "fine", True, "B"),
        (3, "good", False, ""),
        (4, "good", False, ""),
    ]
    assert valence(toy_store, "dire", "fine", "good") == [0, 0, 1]
    toy_store.review("toy", "", "undo", number=2)
    assert valence(toy_store, "dire", "fine") == [0, 0.16]


def test_two_reviews_of_one_word_are_pointed_out(toy_store, colleague, tmp_path):
    toy_store.review("toy", "dire", "reject")
    colleague.review("toy", "dire", "set", values={"valence": -0.1})
    colleague.export("toy", tmp_path / "toy.ttl")
    with pytest.warns(affectkg.AffectWarning, match="'dire' has reviews both in the store and"):
        toy_store.import_lexicon(tmp_path / "toy.ttl", name="toy")
    assert valence(toy_store, "dire") == [-0.1]
    assert toy_store.reviews("toy")["in_force"].to_list() == [True, True]
