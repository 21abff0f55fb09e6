"""Rating terms with a lexicon grown over the real WordNet."""

import polars as pl
import pytest

from affectkg import AffectWarning


def test_rate_keeps_order_and_spelling_and_ranks_weak_terms(real_store):
    terms = ["Dependable", "table", None, "shoddy", "fake", "table", "clickbaity nonsense", ""]
    rated = real_store.rate("tv", terms)
    assert rated.schema == {
        "term": pl.String,
        "desirability": pl.Float64,
        "desirability_relevance": pl.Float64,
    }
    assert rated["term"].to_list() == terms
    good, table, none, shoddy, fake, again, outside, empty = rated["desirability"]
    assert good > table > shoddy > fake == -1
    assert (again, none, empty) == (table, None, None)
    assert 0 < abs(table) < 0.3 and outside < 0
    assert good == real_store.query("word", term="dependable")["score"].item()


def test_a_terms_value_does_not_depend_on_the_other_rows(real_store):
    terms = [f"{how} {what}" for how in ("unwatchably", "oddly", "so") for what in ("dull", "fun")]
    others = [f"phrase number {number}" for number in range(40)]
    beside = real_store.rate("tv", [*others, *terms]).rows()[len(others) :]
    assert real_store.rate("tv", terms).rows() == beside
    assert real_store.rate("tv", terms[0]).rows() == beside[:1]


def test_rate_synsets_and_senses(real_store):
    with pytest.warns(AffectWarning, match="99999999-n"):
        rated = real_store.rate("tv", synsets=["02465519-a", "02465519-s", "99999999-n"])
    first, second, missing = rated["desirability"]
    assert first == second > 0.5 and missing is None
    senses = real_store.rate("tv", ["offensive"] * 2, synsets=["01628302-a", "00980038-n"])
    insult, attack = senses["desirability"]
    assert insult == -1 and attack > -0.3
    with pytest.warns(AffectWarning, match="rude 01148283-a"):
        assert real_store.rate("tv", "rude", synsets="01148283-a")["desirability"].item() is None


def test_rate_sees_through_marks_and_negation(real_store):
    terms = ["rude", "#rude", "Rude!", "wasn't rude", "isn't reliable", float("nan")]
    rude, tagged, shouted, not_rude, unreliable, blank = real_store.rate("tv", terms)[
        "desirability"
    ]
    assert rude == tagged == shouted < 0 < not_rude
    assert unreliable < 0 and blank is None


def test_a_topic_gives_a_relevance_to_words_senses_and_synsets(real_store):
    words = real_store.rate("tv", ["reliable", "gravel"])["desirability_relevance"]
    synset = real_store.rate("tv", synsets=["00724081-a"])["desirability_relevance"]
    sense = real_store.rate("tv", ["dependable"], synsets=["00724081-a"])["desirability_relevance"]
    assert words[0] == 1 and words[1] < 0.2
    assert 0.5 < synset[0] <= 1 and 0.5 < sense[0] <= 1
