import json

import pytest

from affectkg.sources.conceptnet.assertions import concept_name
from affectkg.sources.wordnet.tables import load_wordnet


@pytest.fixture(scope="module")
def wordnet():
    return load_wordnet()


def test_the_release_is_princetons(wordnet):
    assert (len(wordnet.synsets), len(wordnet.senses)) == (117_659, 206_941)
    happy = wordnet.synsets.row(wordnet.synset_rows["01148283-a"], named=True)
    assert (happy["label"], happy["ili"]) == ("happy", "i6282")
    assert happy["definition"] == "enjoying or showing or marked by joy or pleasure"
    assert "a happy smile" in happy["examples"]


def test_every_ili_number_matches_the_published_map(wordnet, reference):
    lines = (reference / "data/cili/ili-map-pwn30.tab").read_text().splitlines()
    assert {tuple(line.split()) for line in lines} == set(
        wordnet.synsets.select("ili", "id").rows()
    )


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [
        ("delays", "delay"),
        ("happiest", "happy"),
        ("children", "child"),
        ("lets down", "let down"),
        ("well known", "well-known"),
        ("boring", "boring"),
    ],
)
def test_lemma(wordnet, typed, lemma):
    assert wordnet.lemma(typed)[0] == wordnet.word_rows[lemma]


def test_an_ending_must_suit_the_part_of_speech(wordnet):
    assert wordnet.lemma("happys") is None
    assert wordnet.lemma("disappoints")[1] == "v"


def test_conceptnet_names_match_real_ones(wordnet, reference):
    labels = {
        node["label"]: node["@id"].split("/")[3]
        for page in (reference / "data/conceptnet-api").glob("*pages/*.json")
        for edge in json.loads(page.read_text("utf-8"))["edges"]
        for node in (edge["start"], edge["end"])
        if node["@id"].startswith("/c/en/")
    }
    # A label is the wording of a source sentence, whose pronouns some sources drop.
    lemmas = {
        label: name
        for label, name in labels.items()
        if label.lower() in wordnet.word_rows and not label.endswith((" it", " you"))
    }
    assert len(lemmas) > 500
    assert {label: concept_name(label) for label in lemmas} == lemmas
