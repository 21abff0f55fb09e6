"""Markup, entities and addresses are not words, and offsets point into the text as given."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affectkg.core.markup import PlainText
from affectkg.scoring.matching import Tokens
from affectkg.scoring.plain_texts import PlainTexts


@pytest.fixture(scope="module")
def score(words_store):
    return words_store.scorer("words", mode="lexical")


@pytest.mark.parametrize(
    ("marked_up", "plain"),
    [
        ("Not <b>very</b> friendly", "Not very friendly"),
        ('A <a href=/x class="rude new">reliable</a> van', "A reliable van"),
        ("No lift<br>friendly porter", "No lift. friendly porter"),
        ("<P>No lift</P><p>friendly porter</p>", "No lift. friendly porter"),
        ("I don&#39;t find it reliable", "I don't find it reliable"),
        ("Isn&amp;#x27;t reliable &amp;&nbsp;new", "Isn't reliable & new"),
        ('Not [reliable](https://example.org/a_(rude) "rude")', "Not reliable"),
        ("<style>.rude {}</style><!-- flimsy --><img alt='rude'/>friendly", "friendly"),
        ("Friendly: rude-deals.com/delay or rude.porter@example.org", "Friendly"),
    ],
)
def test_markup_changes_no_score(score, marked_up, plain):
    assert score(marked_up).values == score(plain).values != {"valence": 0}


@pytest.mark.parametrize(
    "text", ["a < b and c > d", "a <b and c> d", "You <3 it >:(", "<sigh>", "R&D; [1](a)"]
)
def test_what_only_looks_like_markup_stays(text):
    assert PlainText.of(text).text == text


def test_offsets_are_those_of_the_text_as_given(score):
    text = "<p>So <b>na&iuml;ve</b> &amp; [rude](/a).</p><p>They let <i>down</i> all &#x1F600;</p>"
    matches = score.explain(["<br>", "plain", text])[2].matches
    assert [text[match.start : match.end] for match in matches] == [
        "na&iuml;ve",
        "rude",
        "let <i>down",
        "&#x1F600;",
    ]
    assert score.sentences(["<li>One</li><li>Two</li>"])[1] == ["One", "Two"]


@pytest.mark.parametrize("piece", ["<!--", "<script>", "<a b=", "<a b ", "[", "](/", "&amp;", "a."])
def test_markup_that_never_ends(score, piece):
    assert score(piece * 5_000 + " rude").matches[-1].phrase == "rude"


PIECES = ["<b>", "</p>", "&lt;", "&#0;", "&nvlt;", "&no;", "[", "](/a)", "rude", *"<>&;= \n"]


@settings(max_examples=100)
@given(st.lists(st.lists(st.sampled_from(PIECES)).map("".join), min_size=1, max_size=3))
def test_every_character_has_its_place_in_the_text_as_given(texts):
    plain = PlainTexts(texts)
    starts = np.concatenate([np.arange(len(text)) for text in plain.texts])
    firsts = np.cumsum([0, *map(len, plain.texts)])
    characters = plain.with_given_offsets(Tokens(starts, starts + 1, firsts, list))
    for row, text in enumerate(texts):
        own = slice(firsts[row], firsts[row + 1])
        spans = list(zip(characters.start[own], characters.end[own], strict=True))
        assert spans == sorted(spans)
        for character, (start, end) in zip(plain.texts[row], spans, strict=True):
            assert text[start:end] == character or text[start] in "<&"
