"""Reviews on a lexicon that was grown over the real WordNet."""

import shutil

import polars as pl
import pytest

import affectkg
from affectkg.curation.suggestions import by_priority


@pytest.fixture
def tv(real_folder, tmp_path):
    return affectkg.Store(shutil.copytree(real_folder, tmp_path / "copy"))


def test_a_rejected_word_scores_nothing_in_any_mode(tv):
    texts = ["Dishonest.", "They bore us. It bored us.", "The show was a shambles."]
    for term in ("dishonest", "bored", "bore", "shambles"):
        tv.review("tv", term, "reject")
    for mode in ("lexical", "syntactic", "contextual"):
        scores = tv.scorer("tv", mode=mode, reasoning=True).explain(texts)
        assert scores[0].values == {"desirability": 0}
        phrases = {match.phrase.lower() for score in scores for match in score.matches}
        assert not phrases & {"dishonest", "bore", "bored", "shambles"}
    assert tv.rate("tv", ["dishonest", "bores"])["desirability"].to_list() == [0, 0]
    assert tv.rate("tv", ["dishonest"], synsets=["01222884-a"])["desirability"][0] == 0


def test_decisions_survive_and_steer_an_expansion(tv):
    before = tv.rate("tv", ["inexpensive"])["desirability"][0]
    tv.review("tv", "cheap", "set", values=-1, reason="not our style")
    tv.review("tv", "fake", "reject")
    tv.review("tv", "censored", "reject")
    tv.review("tv", "imbalanced", "block", other="balanced")
    assert [finding.subject for finding in tv.audit("tv").of("W209")] == ["imbalanced"]
    again = tv.expand_again("tv")

    assert tv.rate("tv", ["cheap", "fake"])["desirability"].to_list() == [-1, 0]
    assert tv.rate("tv", ["inexpensive"])["desirability"][0] < before - 0.1
    assert tv.query("from-seed", seed="fake", lexicon="tv@1").height > 0
    assert not tv.query(
        "SELECT * { ?s rdfs:label 'censored'@en ; akg:score -1e0 . ?v prov:entity ?s }"
    ).height
    assert not tv.query("chain", term="imbalanced").filter(relation="antonym").height
    assert "steered by censored, cheap" in " ".join(tv.diff("tv")["why"])
    audit = tv.audit("tv", replay=True)
    assert audit.passed and not audit.of("W209")
    assert tv.expand("broadcaster", name="tv", size=300).content_hash == again.content_hash

    tv.rollback("tv@1")
    assert tv.diff("tv@1", "tv").is_empty() and tv.reviews("tv").is_empty()


def test_suggestions_can_be_filled_in_and_read_back(tv, tmp_path):
    suggested = tv.suggest("tv", 3)
    suggested.with_columns(
        decision=suggested["term"].replace_strict(suggested["term"], ["accept", "reject", "0.5"])
    ).write_csv(tmp_path / "r.csv")
    tv.review_file("tv", tmp_path / "r.csv")
    assert tv.rate("tv", suggested["term"])["desirability"].to_list() == [
        suggested["current"][0],
        0,
        0.5,
    ]
    assert not set(tv.suggest("tv", 3)["term"]) & set(suggested["term"])


def test_names_of_groups_get_no_value_unless_asked(real_store, store):
    names = ["disabled", "muslims", "black", "gay"]
    assert not real_store.rate("tv", names)["desirability"].ne(0).any()
    store.expand("sentiment", name="all", size=4000, settings={"rate_groups": 1})
    assert store.rate("all", ["disabled"])["valence"][0] < 0
    store.review("all", "deaf", "set", values=-0.5)
    subjects = [finding.subject for finding in store.audit("all").of("W208")]
    assert "disabled" in subjects and "deaf" not in subjects


def an_expanded_word(tv):
    return tv.suggest("tv", 1)["term"][0]


def test_undoing_what_steered_an_expansion_gives_the_lexicon_without_it(tv):
    word = an_expanded_word(tv)
    for term in (word, "fake"):
        tv.review("tv", term, "reject")
    tv.expand_again("tv")
    tv.review("tv", "fake", "undo")
    assert tv.explain("tv", "fake").entry.values == tv.explain("tv@1", "fake").entry.values
    assert tv.rate("tv", [word])["desirability"][0] == 0
    tv.review("tv", word, "undo")
    assert tv.diff("tv@1", "tv", least=1e-4).is_empty()


def test_accepting_a_rejection_that_steered_gives_the_value_from_before(tv):
    word = an_expanded_word(tv)
    tv.review("tv", word, "reject")
    tv.expand_again("tv")
    tv.review("tv", word, "accept")
    assert tv.diff("tv@1", "tv", least=1e-4).is_empty()
    assert tv.audit("tv", replay=True).passed


def test_an_export_keeps_what_steered_it_when_its_reviews_get_other_numbers(tv, tmp_path):
    tv.review("tv", "cheap", "set", values=-1)
    tv.expand_again("tv")
    tv.export("tv", tmp_path / "tv.nt")
    tv.rollback("tv@1")
    tv.review("tv", "dishonest", "set", values=-0.1)
    tv.import_lexicon(tmp_path / "tv.nt", name="tv")
    assert tv.reviews("tv").select("number", "term").rows() == [(2, "dishonest"), (3, "cheap")]
    assert tv.audit("tv", replay=True).passed


def test_a_decision_on_a_form_never_changes_its_base_word(tv):
    with pytest.raises(affectkg.InputError, match="or accept 'fake'"):
        tv.review("tv", "fakes", "accept")
    with pytest.warns(affectkg.AffectWarning, match="'fake' is unchanged"):
        tv.review("tv", "fakes", "set", values=0.3)
    assert tv.rate("tv", ["fakes", "fake"])["desirability"].to_list() == [0.3, -1]
    tv.expand_again("tv")
    assert tv.diff("tv@1", "tv", least=1e-4)["term"].to_list() == ["fakes"]


def test_suggestions_take_turns_over_families_and_scores():
    words = pl.DataFrame(
        [
            ("deceive", -0.41, 0.5),
            ("deceiver", -0.52, 0.55),
            ("murky", -0.42, 0.6),
            ("vile", -0.9, 0.7),
        ],
        ["term", "score", "confidence"],
        orient="row",
    ).with_columns(
        dimension=pl.lit("valence"), origin=pl.lit("expanded"), frequency=3, reviewed=False
    )
    assert by_priority(words)["term"].to_list() == ["deceive", "vile", "murky", "deceiver"]
