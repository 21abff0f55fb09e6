"""`explain` answers for whatever `rate` or `score` gives a value, and says which it is."""

import json

import pytest

from affectkg import InputError
from affectkg.core.explanation import Basis


def assert_adds_up(parts, total):
    assert sum(part["amount"] for part in parts) == pytest.approx(total, abs=1e-6)
    for part in parts:
        assert part["kind"] not in ("unnamed", "baseline")
        if part["parts"]:
            assert_adds_up(part["parts"], part["amount"])


def assert_whole(explanation):
    data = json.loads(json.dumps(explanation.as_dict()))
    for value in data["values"].values():
        assert_adds_up(value["parts"], value["score"])
    for sense in data["senses"]:
        for value in sense["values"].values():
            assert_adds_up(value["givers"], value["raw_score"])
            assert_adds_up(value["sources"], value["raw_score"])
            assert_adds_up(value["relevance_givers"], value["relevance"])
            assert_adds_up(value["relevance_sources"], value["relevance"])


@pytest.mark.parametrize(
    ("asked", "term"), [("kettles", "kettle"), ("one sided reporting", "one sided reporting")]
)
def test_an_unstored_term_has_the_value_of_rate_and_a_whole_split(real_store, asked, term):
    explanation = real_store.explain("tv", asked)
    assert (explanation.basis, explanation.entry.term) == (Basis.REPLAYED, term)
    assert "is not stored in tv@1" in str(explanation)
    value = explanation.entry.values["desirability"]
    rated = real_store.rate("tv", [asked]).row(0)[1:]
    assert (value.score, value.relevance) == pytest.approx(rated, abs=2e-6)
    assert_whole(explanation)
    with pytest.raises(InputError, match="is not in tv@1"):
        real_store.explain("tv", asked, unstored=False)


def test_a_synset_is_the_mean_of_its_words(real_store):
    explanation = real_store.explain("tv", "02466111-a")
    assert explanation.sense_terms == ("untrustworthy", "untrusty")
    rated = real_store.rate("tv", synsets=["02466111-a"])["desirability"][0]
    assert explanation.entry.values["desirability"].score == pytest.approx(rated, abs=2e-6)
    assert_whole(explanation)


def test_a_stored_word_has_a_whole_split_that_unfolds(real_store):
    explanation = real_store.explain("tv", "dependable")
    assert explanation.basis is Basis.STORED
    assert_whole(explanation)
    assert "--all lists them" in str(explanation)
    unfolded = explanation.text(unfold=True)
    assert all(f"from {seed.label}\n" in unfolded for seed in real_store.open("tv").run.seeds)


def test_an_emoji_counts_as_its_plain_word(words_store):
    emoji = "\N{GRINNING FACE WITH SMILING EYES}"
    explanation = words_store.explain("words", emoji)
    assert explanation.entry.term == "cheerful" and "counts as this word" in str(explanation)
    score = explanation.entry.values["valence"].score
    assert words_store.rate("words", [emoji])["valence"][0] == score


def test_a_text_shows_what_its_context_does(words_store):
    explanation = words_store.explain("words", "cheerful", text="I am not cheerful.")
    assert 'In the text, "cheerful" adds valence -' in explanation.notes[0]
    assert "It is negated." in explanation.notes[0]
    with pytest.raises(InputError, match="does not occur"):
        words_store.explain("words", "cheerful", text="I am not.")
