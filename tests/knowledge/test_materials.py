"""Runs with other graphs, a corpus and other embeddings, from the seeds to the stored evidence."""

import itertools
import json
import shutil

import numpy as np
import polars as pl
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model

from affectkg import InputError, ResourceError, resources
from affectkg.embeddings.transformer import Transformer
from affectkg.embeddings.vectors import default_vectors, file_vectors
from affectkg.knowledge.knowledge import load_knowledge
from tests.graphs import api_edge, assertion

MOODS = {"positive": ["joy", "delight", "cheerful"], "negative": ["sadness", "gloomy", "misery"]}
DUMP = [
    ("Synonym", "/c/en/cheerful/a", "/c/en/feeling_great"),
    ("Antonym", "/c/en/cheerful", "/c/en/bummed_out"),
    ("RelatedTo", "/c/en/joy", "/c/en/xqzzy"),
]


@pytest.fixture
def dump(tmp_path):
    (tmp_path / "dump.csv").write_text("".join(assertion(*edge) for edge in DUMP))
    return tmp_path / "dump.csv"


def test_a_run_with_all_three_graphs(store, dump, wikidata_endpoint):
    sources = [f"conceptnet={dump}", f"wikidata={wikidata_endpoint}"]
    first, second = (
        store.expand(MOODS, name="m", size=400, sources=order) for order in (sources, sources[::-1])
    )
    assert first.content_hash == second.content_hash

    assert "(ConceptNet /a/[/r/Antonym/,/c/en/cheerful/,/c/en/bummed_out/])" in str(
        store.explain("m", "bummed out")
    )
    assert "(Wikidata L1-S1 P5973 L2-S1)" in str(store.explain("m", "good vibes"))
    assert "(WordNet)" in str(store.explain("m", "cheerfully"))
    assert "Wikidata Q101" in str(store.explain("m", "joy"))
    links = store.query("links", term="joy").drop_nulls()
    assert links.select("wikidata", "conceptnet").rows() == [
        ("http://www.wikidata.org/entity/Q101", "http://api.conceptnet.io/c/en/joy")
    ]
    quoted = store.query("SELECT ?id ?licence { ?edge dct:identifier ?id ; dct:license ?licence }")
    stated = {assertion(*edge).split("\t")[0] for edge in DUMP}
    assert {id_ for id_, licence in quoted.rows() if "by-sa" in licence} <= stated
    assert set(store.query("from-source", source="conceptnet")["term"]) >= {
        "feeling great",
        "bummed out",
    }
    assert store.query("unbalanced-shares").is_empty()
    assert store.query("search", text="xqzzy").is_empty()


def test_the_api_as_a_source_and_a_rerun_without_it(store, web):
    reply = json.dumps({"edges": [api_edge(*DUMP[0])]}).encode()
    web.answer = lambda request: request.reply(200, reply)
    first = store.expand(MOODS, name="m", size=12, sources=f"conceptnet={web.address}")
    assert len(web.requests) == 12
    web.answer = lambda request: request.reply(500)
    again = store.expand(MOODS, name="m", size=12, sources=f"conceptnet={web.address}")
    assert again.content_hash == first.content_hash
    assert store.rate("m", "table")["valence"].is_not_null().all()

    with pytest.raises(ResourceError, match="conceptnet failed"):
        store.expand(MOODS, name="m", size=30, sources=f"conceptnet={web.address}")
    assert store.list()["version"].item() == 2


def test_added_graphs_are_used_by_every_run(store, command, dump, tmp_path):
    (tmp_path / "links.tsv").write_text("ili\twikidata\ni76310\tQ101\n")
    try:
        assert command("resources", "add", "conceptnet", dump).returncode == 0
        assert command("resources", "add", "wikidata", tmp_path / "links.tsv").returncode == 0
        dump.unlink()
        store.expand(MOODS, name="with", size=50)
        store.expand(MOODS, name="without", size=50, sources="wordnet")
    finally:
        for name in ("conceptnet", "wikidata"):
            resources.remove(resources.resource(name))
    used = [set(store.query("resources", lexicon=name)["resource"]) for name in ("with", "without")]
    assert used[0] - used[1] == {"conceptnet", "wikidata-links"}
    with pytest.raises(ResourceError, match="not in the cache"):
        store.rate("with", "table")
    assert "Wikidata Q101" in str(store.explain("with", "joy"))


@pytest.mark.parametrize(
    ("sources", "error", "message"),
    [
        (["concpetnet"], InputError, "Did you mean 'conceptnet'"),
        (["conceptnet=missing.csv"], InputError, "Cannot read missing.csv"),
        (["conceptnet=a", "conceptnet=b"], InputError, "once"),
        (["conceptnet"], ResourceError, "resources add conceptnet PATH"),
    ],
)
def test_a_source_that_cannot_be_used_stops_the_run(store, sources, error, message):
    with pytest.raises(error, match=message):
        store.expand(MOODS, name="m", sources=sources)
    assert store.list().is_empty()


@pytest.fixture
def corpus(tmp_path):
    """Texts in which "zorbing" and "teapot" keep sad company, and "glimp" has two uses."""
    sad = ["misery", "grief", "despair", "sorrow", "gloom", "anguish"]
    glad = ["delight", "happiness", "laughter", "cheer", "bliss", "pleasure"]
    lines = []
    for first, second in itertools.permutations(range(6), 2):
        lines.append(f"The zorbing and the teapot brought {sad[first]} and {sad[second]}.")
        lines.append(f"There was {glad[first]} and {glad[second]} at the sunrise picnic in Zanzor.")
    for number in range(8):
        lines.append(
            f"Dancing children sang at the wedding with glimp and merry music {number} times."
        )
        lines.append(f"Mechanics bolted a steel glimp onto the diesel engine of truck {number}.")
    (tmp_path / "corpus.txt").write_text("\n".join(lines))
    return tmp_path / "corpus.txt"


def test_a_corpus_adds_terms_moves_values_and_gives_evidence(store, corpus):
    store.expand(MOODS, name="plain", size=10)
    store.expand(MOODS | {"odd": ["glimp"]}, name="domain", size=300, corpus=corpus)
    plain, domain = (
        store.rate(name, ["teapot", "zorbing", "sunrise picnic"])["valence"]
        for name in ("plain", "domain")
    )
    assert domain[0] < plain[0] - 0.1 and domain[1] < plain[1] - 0.1 and domain[2] > plain[2]

    glimp = store.explain("domain", "glimp").entry
    uses = [{sentence.split()[0] for sentence in sense.attestations} for sense in glimp.senses]
    assert sorted(uses, key=str) == [{"Dancing"}, {"Mechanics"}]
    assert set(store.query("attestations", term="misery")["sentence"]) < set(
        corpus.read_text().splitlines()
    )
    assert "misery" not in set(store.query("from-source", source="corpus")["term"]) != set()
    assert store.query("unbalanced-shares").is_empty()
    assert store.query("search", text="zanzor").is_empty()


def test_shares_stay_exact_with_a_corpus_and_other_graphs(store, corpus, dump):
    store.expand(
        MOODS,
        name="m",
        size=60,
        corpus=corpus,
        sources=f"conceptnet={dump}",
        settings={"shares": 100},
    )
    largest = "SELECT (MAX(ABS(?r)) AS ?m) { ?value a akg:ExpandedValue ; akg:remainder ?r }"
    assert store.query(largest).item() < 1e-4
    assert store.query("ASK { ?share akg:channel akg:CorpusCompany }").item()


@pytest.mark.parametrize("text", ["Joy.", "xq 34", "the of and"])
def test_a_tiny_corpus_does_no_harm(store, tmp_path, text):
    (tmp_path / "tiny.txt").write_text(text)
    assert store.expand(MOODS, name="m", size=20, corpus=tmp_path / "tiny.txt").entries == 20


@pytest.mark.parametrize("kind", ["text", "text.gz", "binary", "glove", "numberbatch", "fasttext"])
def test_vector_files(real_resources, tmp_path, kind):
    path, words = tmp_path / f"vectors.{kind}", ["Good", "good", "ice_cream", "Paris"]
    if kind == "fasttext":
        model = FastText([words], vector_size=4, min_count=1, bucket=10, workers=1)
        save_facebook_model(model, str(path))
        table = model.wv[words]
    else:
        table, vectors = np.random.default_rng(0).normal(size=(4, 4)), KeyedVectors(4)
        vectors.add_vectors([("/c/en/" if kind == "numberbatch" else "") + w for w in words], table)
        vectors.save_word2vec_format(
            str(path), binary=kind == "binary", write_header=kind != "glove"
        )
    found = file_vectors(path).look_up(["good", "ice cream", "paris", "bad"])
    assert found[:3] == pytest.approx(
        table[1:] / np.linalg.norm(table[1:], axis=1, keepdims=True), abs=1e-5
    )
    assert not found[3].any()


def test_a_run_with_other_vectors(store, tmp_path):
    knowledge = load_knowledge()
    words = [knowledge.inventory.terms[word] for word in knowledge.space.common_words]
    vectors = KeyedVectors(40)
    vectors.add_vectors(words, default_vectors().look_up(words)[:, :40])
    vectors.save_word2vec_format(str(tmp_path / "small.bin"), binary=True)
    store.expand(MOODS, name="m", size=50, vectors=tmp_path / "small.bin")
    (tmp_path / "small.bin").unlink()
    good, bad = store.rate("m", ["wonderful", "dreadful"])["valence"]
    assert good > 0 > bad
    assert "Word vectors from small.bin" in store.query("resources")["title"]


@pytest.mark.parametrize(
    ("content", "message"), [("3 2\ngood 1 2\n", "cut off"), ("good 1 2\n", "only 1 common")]
)
def test_unusable_vector_files(store, tmp_path, content, message):
    (tmp_path / "vectors.txt").write_text(content)
    with pytest.raises(InputError, match=message):
        store.expand(MOODS, name="m", vectors=tmp_path / "vectors.txt")


def test_a_missing_extra_names_the_install_command(monkeypatch):
    monkeypatch.setattr("affectkg.embeddings.transformer.find_spec", lambda _name: None)
    with pytest.raises(ResourceError, match=r"pip install .*\[transformers\]"):
        Transformer.named("distilbert/distilbert-base-uncased")


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["distilbert/distilbert-base-uncased", "google-bert/bert-base-uncased"]
)
def test_transformers_encode(real_resources, name):
    encoder = Transformer.named(name)
    glad, happy, engine = encoder.encode(["a glad child", "a happy child", "a rusty diesel engine"])
    assert glad @ happy > glad @ engine
    assert encoder.encode(["a glad child"])[0] == pytest.approx(glad, abs=1e-5)


@pytest.mark.slow
def test_a_run_with_a_transformers_folder(store, tmp_path):
    """One layer of a real model, so that all of WordNet is encoded in a minute."""
    from transformers import AutoModel, AutoTokenizer

    name, folder = "sentence-transformers/all-MiniLM-L6-v2", tmp_path / "one-layer"
    AutoModel.from_pretrained(name, num_hidden_layers=1).save_pretrained(folder)
    AutoTokenizer.from_pretrained(name).save_pretrained(folder)
    store.expand(MOODS, name="m", size=50, encoder=str(folder))
    good, bad = store.rate("m", ["truly wonderful", "truly dreadful"])["valence"]
    assert good > 0 > bad
    assert (
        store.query("resources").filter(pl.col("resource") == "encoder")["title"].item()
        == "one-layer"
    )
    shutil.rmtree(folder)
    with pytest.raises(ResourceError, match="Could not load one-layer"):
        store.rate("m", "truly odd")
