"""What `explain` prints, and which entry it finds."""

import polars as pl
import pytest

from affectkg import InputError


def test_explain_reads_as_a_tree(toy_store):
    lines = str(toy_store.explain("toy", " Dire")).splitlines()
    assert lines[0] == '"dire" is stored in toy@1'
    assert "fear +0.40 (unease, confidence 90%)" in lines[2]
    assert [line.lstrip("│├└─ ") for line in lines[7:13]] == [
        '-0.30 is linked to the seed "good" (positive)',
        '"dire" is similar to "bad" (WordNet edge 7)',
        '"bad" is the opposite of "good, fine" (WordNet)',
        "-0.31 all the smaller shares together, which are unnamed",
        "+0.01 baseline, which puts ordinary words at zero",
        "-1.10 in all, which is -0.80 on the scale",
    ]


def test_the_table_of_an_explanation_adds_up(real_store):
    parts = real_store.explain("tv", "dependable").table().to_frame()
    totals = parts.group_by("synset", "raw_score").agg(pl.col("share").sum())
    assert totals["share"].to_list() == pytest.approx(totals["raw_score"].to_list())


@pytest.mark.parametrize(
    ("asked", "term"), [("worse", "bad"), ("fines", "fine"), ("doom-scrolling", "doom scrolling")]
)
def test_explain_finds_other_forms(toy_store, asked, term):
    assert toy_store.explain("toy", asked).entry.term == term


def test_explain_says_what_it_lacks(toy_store):
    with pytest.raises(InputError, match="Did you mean 'doom scrolling'"):
        toy_store.explain("toy", "doom scroling")
    with pytest.raises(InputError, match="no version 'toy@2'"):
        toy_store.explain("toy@2", "dire")
    with pytest.raises(InputError, match="one term as a string, not list"):
        toy_store.explain("toy", ["dire"])
