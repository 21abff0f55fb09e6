"""The examples of the query page."""

import pytest

from affectkg import Store
from affectkg.querying.templates import named_queries
from affectkg.storage.database import Database
from tests import toy


def examples_with_rows(store, lexicon):
    examples = store.query_examples(lexicon)
    for example in examples:
        assert store.query(example.sparql, lexicon=lexicon).height, example.name
    return {example.name for example in examples}


def test_every_example_finds_rows_in_a_grown_lexicon(real_store):
    names = examples_with_rows(real_store, "tv")
    assert named_queries().keys() - names - {"disagreeing-senses"} == {
        "attestations",
        "examples",
        "labels",
        "report",
        "reviews",
        "unbalanced-shares",
    }


@pytest.mark.parametrize(
    ("lexicon", "expected"),
    [
        (toy.topical_lexicon, "examples"),
        (toy.imported_lexicon, "senses"),
        (toy.reviewed_lexicon, "sense-values"),
        (toy.propagated_lexicon, "labels"),
    ],
)
def test_each_kind_of_lexicon_gets_the_examples_that_fit_it(tmp_path, lexicon, expected):
    Database(tmp_path).add("x", lexicon())
    assert {"word", expected} <= examples_with_rows(Store(tmp_path), "x")


def test_examples_follow_reviews_and_private_data(toy_store, tmp_path, monkeypatch):
    monkeypatch.setenv("AFFECTKG_CACHE", str(tmp_path / "cache"))
    toy_store.review("toy", "good", "accept")
    assert {"reviews", "attestations"} <= examples_with_rows(toy_store, "toy")
    assert "reviews" not in examples_with_rows(toy_store, "toy@1")
    assert "attestations" not in examples_with_rows(toy_store.public(), "toy")


def test_examples_are_in_the_language_of_an_imported_list(store, tmp_path):
    (tmp_path / "de.csv").write_text("term,valence\nsüß,0.8\nübel,-0.9\n", encoding="utf-8")
    store.import_lexicon(tmp_path / "de.csv", name="de", language="de")
    assert {"strongest", "word", "search", "word-values"} <= examples_with_rows(store, "de")
    assert any('"süß"@de' in example.sparql for example in store.query_examples("de"))
