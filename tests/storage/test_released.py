"""What a release of store format 1 wrote, with real runs, a corpus and reviews, opens whole.

The samples are never made again: they stand for what users have. The JSON file has each version's
hash and word values as that release gave them.
"""

import json

import pytest

from tests.storage.samples import SAMPLES, unpacked_store

RECORDED = json.loads((SAMPLES / "format-1-reviewed.json").read_bytes())
REVIEWS = [
    (1, "reject", "helpful", "reviewer-1", "Every hotel claims it"),
    (2, "set", "cosy", "reviewer-2", "Guests ask for it"),
    (3, "accept", "rude", "reviewer-1", ""),
    (4, "block", "stabilizing", "", "Another meaning"),
    (5, "set", "noisy", "reviewer-2", "Milder than dirt"),
]


@pytest.fixture(params=["folder", "backup"])
def released(request, store, tmp_path):
    if request.param == "backup":
        store.restore(SAMPLES / "format-1-reviewed.nq.gz")
    else:
        unpacked_store("format-1-reviewed", tmp_path)
    return store


def word_values(store, lexicon):
    return dict(store.query("word-values", lexicon=lexicon).select("term", "value").rows())


def reviews(store, lexicon):
    return store.reviews(lexicon).select("number", "decision", "term", "author", "reason").rows()


def sentences(store, lexicon):
    return store.query("attestations", lexicon=lexicon, term="friendly")["sentence"].to_list()


def test_every_version_keeps_its_values_and_hash(released):
    listed = released.list(versions=True).select("name", "version", "former_hash")
    assert [f"{name}@{number}" for name, number, *_ in listed.rows()] == list(RECORDED)
    for name, number, former_hash in listed.rows():
        version = f"{name}@{number}"
        assert former_hash == RECORDED[version]["content_hash"]
        assert word_values(released, version) == pytest.approx(RECORDED[version]["values"])
        assert released.validate(version).conforms


def test_reviews_and_corpus_sentences_are_there(released):
    assert reviews(released, "hotel") == REVIEWS
    assert len(sentences(released, "hotel")) == 3
    assert "the seed" in str(released.explain("hotel@1", "courteous"))


def test_the_lexicon_can_be_reviewed_further(released):
    released.review("hotel", "noisy", "undo")
    assert word_values(released, "hotel")["noisy"] == RECORDED["hotel@6"]["values"]["noisy"]
    released.rollback("hotel@1")
    assert word_values(released, "hotel") == pytest.approx(RECORDED["hotel@1"]["values"])


def test_an_export_imports_whole(store):
    store.import_lexicon(SAMPLES / "format-1-reviewed.ttl.gz", name="copy")
    assert word_values(store, "copy") == pytest.approx(RECORDED["hotel@9"]["values"])
    assert reviews(store, "copy") == REVIEWS
    assert len(sentences(store, "copy")) == 3
