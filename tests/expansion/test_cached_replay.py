"""The quick ways to rate, explain and evaluate give what a whole replay of the run gives."""

import subprocess
import sys

import numpy as np
import pytest

from affectkg import Store, resources
from affectkg.evaluation import held_out_seeds
from affectkg.expansion import replaying
from affectkg.expansion.replayed_entries import replay_entry
from affectkg.rating.estimates import replay_of
from affectkg.sources.wordnet.english import english_lemma
from affectkg.sources.wordnet.tables import load_wordnet

KEYS = [("sluggish", ""), ("chairs", ""), ("not comfy", ""), ("", "01148283-a")]
FEELINGS = {
    "joy": ["cheerful", "delighted", "glad"],
    "fear": ["afraid", "panic", "scared", "dread"],
}


@pytest.fixture(scope="module")
def feelings(real_resources, tmp_path_factory):
    """Two one-sided dimensions, steered by a correction. The shared store has a topical one."""

    store = Store(tmp_path_factory.mktemp("feelings"))
    store.expand(FEELINGS, name="feelings", size=30)
    store.review("feelings", "sluggish", "set", values={"fear": 0.6})
    return store.open(store.expand_again("feelings"))


@pytest.fixture(params=["tv", "feelings"])
def lexicon(request, real_store):
    return real_store.open("tv") if request.param == "tv" else request.getfixturevalue("feelings")


def test_rating_gives_the_very_same_scores(lexicon):
    assert replay_of(lexicon).rate(KEYS) == replaying.rate(lexicon.model, lexicon.run, KEYS)


@pytest.mark.parametrize("key", KEYS[1:3])
def test_explaining_gives_the_same_values_shares_and_routes(lexicon, key):
    whole = replay_entry(lexicon.model, lexicon.run, key).entry
    quick = replay_of(lexicon).entry(key).entry
    for ours, theirs in zip([quick, *quick.senses], [whole, *whole.senses], strict=True):
        assert ours.values.keys() == theirs.values.keys()
        for name, value in ours.values.items():
            assert numbers_of(value) == pytest.approx(numbers_of(theirs.values[name]), abs=2e-4)
            assert reasons_of(value) == reasons_of(theirs.values[name])


def numbers_of(value):
    shares = [share.amount for share in value.shares]
    return [value.score, value.confidence, value.relevance or 0, value.remainder, *shares]


def reasons_of(value):
    return [(share.seed, share.channel, share.path) for share in value.shares]


def test_a_word_of_the_wordnet_is_rated_without_any_model(real_store, tmp_path):
    real_store.rate("tv", "chairs")
    (tmp_path / "terms.txt").write_text("chairs\nsofa\n")
    script = (
        "import sys, affectkg; "
        "affectkg.Store(sys.argv[1]).rate_file('tv', sys.argv[2]); print(*sys.modules)"
    )
    line = [sys.executable, "-c", script, real_store.location, tmp_path / "terms.txt"]
    assert not {"polars", "scipy"} & set(subprocess.check_output(line, text=True).split())


def test_a_damaged_cache_is_made_again(real_store):
    before = real_store.rate("tv", "sofa")
    for file in resources.cache_folder().glob("scorer+*+ratings-*/scores.npy"):
        file.write_bytes(b"")
    assert real_store.rate("tv", "sofa").equals(before)


def test_the_light_lemmatiser_is_the_wordnets(real_resources):
    wordnet = load_wordnet()
    for term in ["geese", "ice-cream", "let us down", "#chairs", "news", "paris", "zorply"]:
        found = wordnet.lemma(term)
        assert english_lemma(term) == (found and wordnet.words["term"][found[0]])


def test_shared_leanings_leave_seeds_out_alike(feelings, monkeypatch):
    shared = held_out_seeds._support_from_other_seeds(feelings.model, feelings.run)
    monkeypatch.setattr(held_out_seeds, "is_worth_sharing", lambda *_: False)
    alone = held_out_seeds._support_from_other_seeds(feelings.model, feelings.run)
    assert np.allclose(list(shared.values()), list(alone.values()), atol=1e-4)
