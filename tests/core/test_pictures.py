"""The picture that a word's page and a notebook share."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from affectkg import Store
from affectkg.core.parts import Part
from affectkg.core.pictures.waterfalls import Waterfall
from affectkg.storage.database import Database
from tests import toy
from tests.publishing.waterfalls import assert_adds_up

AMOUNTS = st.lists(st.floats(-2, 2) | st.floats(-0.01, 0.01), max_size=12)


@given(st.lists(AMOUNTS, max_size=5), st.sampled_from([None, 2]))
def test_printed_numbers_add_up_at_every_level(groups, most_in_group):
    parts = [
        Part("pole", "group", sum(group), tuple(Part("seed", "seed", one) for one in group))
        for group in groups
    ]
    chart = Waterfall(most_in_group=most_in_group)
    chart.add(parts, total=Part("total", "All", sum(part.amount for part in parts)))
    chart.add_change("calibration", "calibration", total=Part("total", "Value", 0.4))
    assert assert_adds_up(chart.html(lambda _: "up")) == [40]


@pytest.mark.parametrize(
    "make",
    [
        toy.toy_lexicon,
        toy.topical_lexicon,
        toy.imported_lexicon,
        toy.reviewed_lexicon,
        toy.propagated_lexicon,
    ],
)
def test_every_kind_of_value_is_drawn(make, tmp_path):
    lexicon = make()
    Database(tmp_path).add("toy", lexicon)
    for entry in lexicon.entries:
        picture = Store(tmp_path).explain("toy", entry.term)._repr_html_()
        assert_adds_up(picture)
        text = " ".join(ElementTree.fromstring(as_xml(picture)).itertext())
        assert not re.search(r"\d{8}-[a-z]|\s--\w+ ", text)
        assert all(name in text for name in entry.word_values)


def as_xml(picture):
    return picture.partition("</style>")[2].replace(" open>", ">")


@pytest.mark.parametrize("term", ["honest", "dull", "fine", "sensationalizing", "01148283-a"])
def test_real_words_add_up_to_their_values(real_store, term):
    explanation = real_store.explain("tv", term)
    picture = explanation._repr_html_()
    totals = assert_adds_up(picture)
    value = explanation.entry.word_values["desirability"]
    if value.origin.name == "SENSES" and abs(value.score) > 0.01:
        assert totals[0] == pytest.approx(100 * value.score, abs=0.501)
    assert "<script" not in picture and "href" not in picture


def test_shares_are_named_largest_first_and_folded_ones_say_so(tmp_path):
    Database(tmp_path).add("cafe", toy.topical_lexicon())
    picture = Store(tmp_path).explain("cafe", "curt")._repr_html_()
    labels = re.findall("<span>(.*?)</span>", picture)
    start = labels.index("the bad seeds")
    assert labels[start + 1 : start + 3] == ["rude", "the smaller ones together"]
    assert {"the examples", "reviews", "the way that the corpus uses it"} <= set(labels)
    assert "80% about service" in picture and "Zelda was &quot;curt&quot;" in picture


def test_a_reviewed_word_keeps_what_its_run_made(toy_store, real_resources):
    toy_store.review("toy", "dire", "set", values={"valence": 0.3}, reason="<i>irony</i>")
    picture = toy_store.explain("toy", "dire")._repr_html_()
    assert assert_adds_up(picture)[0] == 30
    assert re.search("Before the review</span><b>−0.80.*review 1</span><b>[+]1.10", picture, re.S)
    assert "is similar to" in picture and "<i>" not in picture


def test_the_repr_is_one_short_line(toy_store):
    explanation = replace(toy_store.explain("toy", "dire"), notes=("a long note",) * 99)
    assert repr(explanation) == "<Explanation of 'dire' in toy@1: valence -0.80, fear +0.40>"
