"""Finding a domain's own terms, and where terms are mentioned."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affectkg.knowledge.corpus_terms import find_new_terms
from affectkg.knowledge.mentions import find_mentions
from affectkg.knowledge.text_tokens import tokenise
from affectkg.sources.wordnet.tables import load_wordnet

OPENERS = ["We", "They", "You", "She", "He", "I"]
ENDINGS = ["again", "too", "now", "here", "there", "then"]


@pytest.fixture(scope="module")
def wordnet(real_resources):
    return load_wordnet()


def new_terms(wordnet, *middles):
    """Find the terms of texts that have each of some words between changing neighbours."""
    texts = [
        f"{opener} {middle} {ending}."
        for middle in middles
        for opener, ending in zip(OPENERS, ENDINGS, strict=True)
    ]
    filler = ["It is what it is, and it was as it was."] * 40
    return find_new_terms(tokenise([*texts, *filler]).tokens, wordnet)


@pytest.mark.parametrize(
    ("middles", "terms"),
    [
        (["rebook"], ["rebook"]),
        (["on hold"], ["on hold"]),
        (["maxed out"], ["maxed out"]),
        (["no legroom", "legroom"], ["legroom", "no legroom"]),
        (["gate agent", "gate agents"], ["gate agent"]),
        (["seat recline button"], ["seat recline button"]),
    ],
)
def test_words_and_whole_phrases_are_found(wordnet, middles, terms):
    assert new_terms(wordnet, *middles) == terms


@pytest.mark.parametrize(
    "junk",
    [
        "@skyhopper",
        "http://t.co/abcdef",
        "www.skyhopper.com/deals",
        "&amp;",
        '<span class="quoted">',
        "#flyhappy",
        "Skyhopper",
        "didnt",
        "everything",
        "pls",
        "of the",
    ],
)
def test_junk_is_no_term(wordnet, junk):
    assert new_terms(wordnet, junk) == []


def test_one_document_that_repeats_itself_adds_nothing(wordnet):
    text = " ".join(f"{opener} rebook {end}." for opener in OPENERS for end in ENDINGS)
    assert find_new_terms(tokenise([text]).tokens, wordnet) == []


def test_mentions_know_of_negation_and_of_longer_phrases(wordnet):
    tokens = tokenise(["The crew wasn't rude, only slow. We sat on hold."]).tokens
    mentions = find_mentions(tokens, wordnet, {"on hold": -1})
    assert mentions.filter("negated")["form"].to_list() == ["rude"]
    assert mentions.filter(stands_alone=False)["form"].to_list() == ["hold"]


def test_a_text_without_full_stops_is_cut_into_passages():
    passages = tokenise(["word " * 1000]).tokens["passage"]
    assert passages.value_counts()["count"].max() <= 100


@settings(max_examples=10)
@given(st.lists(st.text(st.sampled_from("ab no.'@#<&;>\n\u00e9\U0001f600")), max_size=4))
def test_any_texts_can_be_read(wordnet, texts):
    tokens = tokenise(texts).tokens
    assert find_new_terms(tokens, wordnet) == []
    assert set(find_mentions(tokens, wordnet, {})["token"]) <= set(tokens["token"])
