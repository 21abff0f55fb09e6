"""A topical lexicon that texts and reviews taught: how it is stored, shown and kept private."""

import pickle
from dataclasses import replace

import pytest
import requests

from affectkg import AffectWarning, Store
from affectkg.core.examples import Example
from affectkg.core.lexicon import Entry, Sense
from affectkg.core.model import Seed
from affectkg.core.provenance import Concept
from affectkg.curation.audit import advice, integrity
from affectkg.rdf import examples, writer
from affectkg.storage.database import Database
from tests.servers import affectkg_server
from tests.toy import given, synset, topical_lexicon

LEXICON = topical_lexicon()
PRIVATE_WORD = "Zelda"


@pytest.fixture(scope="module")
def folder(real_resources, tmp_path_factory):
    Database(folder := tmp_path_factory.mktemp("topical")).add("cafe", LEXICON)
    return folder


@pytest.fixture(scope="module")
def cafe(folder):
    return Store(folder)


def test_it_is_read_back_whole(cafe):
    stored = cafe.open("cafe")
    assert (stored.model, stored.run) == (LEXICON.model, LEXICON.run)
    assert tuple(stored.entry(entry.term) for entry in LEXICON.entries) == LEXICON.entries
    assert pickle.loads(pickle.dumps(stored.run)) == LEXICON.run
    rewritten = writer.triples("cafe", replace(LEXICON, run=stored.run))
    assert set(rewritten) == set(writer.triples("cafe", LEXICON))


def test_examples_are_not_read_until_they_are_needed(cafe, monkeypatch):
    monkeypatch.delattr(examples, "read_example")
    assert len(cafe.open("cafe").run.examples) == 2


def test_relevance_is_rated_and_tabled(cafe):
    assert cafe.rate("cafe", ["curt", "waiter"]).to_dicts() == [
        {"term": "curt", "service": -0.7, "service_relevance": 0.8},
        {"term": "waiter", "service": 0.0, "service_relevance": 1.0},
    ]
    ratings = cafe.open("cafe").ratings()
    assert ratings.columns == ["score0"]
    for table in (ratings.words, ratings.senses):
        assert table["relevance0"].to_list() == [0.8, 0.4, 1.0, 1.0]


def test_the_explanation_names_each_source(cafe):
    explanation = cafe.explain("cafe", "curt")
    for phrase in (
        "service -0.70 (bad, relevance 80%, confidence 90%)",
        "-0.20 from the way that the corpus uses it",
        "was learned from example 2, labelled bad",
        '"Zelda was "curt" with us."',
        'follows review 1, which set "slow" to -0.60',
        'is like the general seed "awful" (bad)',
    ):
        assert phrase in str(explanation)
    shares = explanation.table().to_frame()
    assert shares["share"].sum() == pytest.approx(-0.9)
    assert shares["seed"][1:3].to_list() == ["the corpus", "example 2 (labelled bad)"]
    assert 'the seed "waiter" names the topic' in str(cafe.explain("cafe", "waiter"))


def test_a_seed_that_was_read_as_another_word_says_so(store, tmp_path):
    seed = Seed("delayed", "service", -1.0)
    value = {"service": given(seed)}
    verb = Entry("delay", (Sense(synset("00000009-v", "delay", "act late", "v"), 1.0, value),), {})
    participle = Entry("delayed", (Sense(Concept("term-delayed", "delayed"), 1.0),), value)
    run = replace(LEXICON.run, seeds={seed: -1.0})
    Database(tmp_path / "store").add("air", replace(LEXICON, run=run, entries=(verb, participle)))
    assert 'a seed, read as the verb "delay": act late [00000009-v]' in str(
        store.explain("air", "delayed")
    )


def test_named_queries(cafe):
    assert cafe.query("seeds").select("seed", "kind").sort("seed", "kind").rows() == [
        ("awful", "general"),
        ("rude", "about"),
        ("rude", "pole"),
        ("waiter", "about"),
    ]
    assert cafe.query("examples").select("example", "score").rows() == [(1, 0.25), (2, -1.0)]
    givers = cafe.query("chain", term="curt")["seed"].to_list()
    assert givers == ["rude", "corpus", "example 2", "slow", "awful"]
    assert cafe.query("from-source", source="corpus")["term"].to_list() == [
        "delay",
        "curt",
    ]
    assert cafe.query("unbalanced-shares").is_empty()
    for table in ("word-values", "sense-values"):
        assert cafe.query(table).sort("term")["relevance"].to_list() == [0.8, 0.4, 1.0, 1.0]


def test_the_audit_takes_examples_and_the_corpus_as_sources(cafe):
    lexicon = cafe.open("cafe")
    provenance = lexicon.provenance()
    assert not list(integrity.unfounded_values(provenance))
    assert not list(advice.single_sources(provenance, lexicon))  # the corpus is no one seed


def test_a_diff_names_other_examples(store, tmp_path):
    database = Database(tmp_path / "store")
    database.add("cafe", LEXICON)
    run = replace(LEXICON.run, examples=(*LEXICON.run.examples, Example(3, "Hm.", {"service": 0})))
    database.add("cafe", replace(LEXICON, run=run, entries=LEXICON.entries[1:]))
    assert store.compare("cafe").changes["why"].to_list() == ["other examples"]


def test_an_export_has_the_texts_only_on_request_and_imports_either_way(cafe, store, tmp_path):
    with pytest.warns(AffectWarning, match="Left out as private: examples' texts"):
        cafe.export("cafe", public := tmp_path / "public.ttl")
    cafe.export("cafe", whole := tmp_path / "whole.ttl", with_private=True)
    assert PRIVATE_WORD not in public.read_text()
    store.import_lexicon(public, name="public")
    store.import_lexicon(whole, name="whole")
    assert store.open("whole").run == LEXICON.run
    assert [example.text for example in store.open("public").run.examples] == ["", ""]
    assert "example 2, labelled bad" in str(store.explain("public", "curt"))


def test_a_csv_export_has_relevance_and_comes_back_without_high_and_low(cafe, store, tmp_path):
    cafe.export("cafe", path := tmp_path / "cafe.csv", words=True)
    assert path.read_text().startswith("term,dimension,value,confidence,origin,relevance")
    store.import_lexicon(path, name="back")
    assert store.open("back").model.pole_labels == ["positive service", "negative service"]


def test_no_published_file_has_the_texts(cafe, tmp_path):
    with pytest.warns(AffectWarning, match="examples' texts"):
        cafe.publish("cafe", tmp_path, base="https://example.org/")
    pages = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert any(b"example 2, labelled bad" in page for page in pages)
    assert not any(PRIVATE_WORD.encode() in page for page in pages)


def test_a_server_shows_the_texts_to_the_local_user_alone(folder):
    paths = [
        "/api/lexicons/cafe/explain?term=curt",
        "/lexicon/cafe/entry/curt.html",
        "/lexicon/cafe/example/2.html",
        "/lexicon/cafe/example/2.ttl",
        "/sparql?query=CONSTRUCT WHERE { ?s ?p ?o }",
    ]
    with affectkg_server(folder) as server:
        for path in paths:
            assert PRIVATE_WORD in requests.get(server + path).text, path
            outside = requests.get(server + path, headers={"X-Forwarded-For": "192.0.2.1"})
            assert outside.ok and PRIVATE_WORD not in outside.text, path
        found = requests.get(f"{server}/api/lexicons/cafe/lookup?term=curt").json()
        assert found["values"]["service"]["relevance"] == 0.8
        assert "about service" in requests.get(f"{server}/-/seeds/cafe").text
