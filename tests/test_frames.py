"""Every call that takes a table gives the same for a frame as for its file."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

from affectkg import InputError
from affectkg._support.bundled import DATA
from affectkg.formats.examples.label_reading import LabelReading
from affectkg.formats.examples.reading import read_examples
from affectkg.formats.seeds.reading import read_seeds
from affectkg.formats.tables.frame_files import as_file
from affectkg.lexicons.models import built_in_models
from affectkg.sources.corpus import read_corpus
from affectkg.sources.rating_files import RatingSource
from tests.wordlist import WORDS

LABELLED = DATA / "examples" / "labelled.csv"
RATINGS = DATA / "examples" / "ratings.csv"
GOLD = {"thrilling": 0.9, "superb": 0.8, "tedious": -0.7, "awful": -0.9, "table": 0.1}


def seeds_of(source):
    model, seeds = read_seeds(source, built_in_models())
    return model, [(seed.term, seed.dimension, seed.value) for seed in seeds]


@pytest.mark.parametrize("read", [pd.read_csv, pl.read_csv, pl.scan_csv])
def test_seeds_examples_and_corpus(read):
    seeds = DATA / "models" / "plutchik.csv"
    assert seeds_of(read(seeds)) == seeds_of(seeds)
    model = built_in_models()["sentiment"]
    from_file = read_examples(LABELLED, model, LabelReading())
    assert read_examples(read(LABELLED), model, LabelReading()) == from_file
    assert read_corpus(read(LABELLED)) == read_corpus(LABELLED)


def test_seeds_in_columns_of_unequal_length_or_in_a_series():
    expected = seeds_of({"positive": ["kind", "warm"], "negative": ["rude"]})[1]
    columns = pd.DataFrame({"positive": ["kind", "warm"], "negative": ["rude", np.nan]})
    values = pd.Series({"kind": 1, "warm": 1, "rude": -1})
    arrays = {"positive": columns["positive"], "negative": np.array(["rude"])}
    for source in (columns, values, arrays):
        assert sorted(seeds_of(source)[1]) == sorted(expected)


def test_an_index_of_ids_is_not_taken_for_the_texts():
    frame = pd.read_csv(LABELLED).rename(columns={"text": "review"})
    frame.index = [f"id {number}" for number in frame.index]
    model = built_in_models()["sentiment"]
    from_file = read_examples(LABELLED, model, LabelReading())
    assert read_examples(frame, model, LabelReading()) == from_file
    assert read_corpus(frame["review"].astype("category")) == read_corpus(LABELLED)


def test_a_list_of_texts_is_not_a_list_of_files():
    with pytest.raises(InputError, match="Put a list of texts into a data frame"):
        read_corpus("The crew were kind. " * 30)


def test_a_series_is_one_corpus(store):
    with pytest.raises(InputError, match="The data frame: There is no column 'body'"):
        store.expand("sentiment", name="x", corpus=pd.Series(["Late again."]), text_column="body")


def test_labels_as_a_frame():
    with as_file(pd.read_csv(RATINGS)) as path:
        of_frame = RatingSource([path]).read().table.drop("place")
    assert of_frame.equals(RatingSource([RATINGS]).read().table.drop("place"))


def test_a_message_about_labels_names_no_temporary_file(store):
    with pytest.raises(InputError, match=r"^The data frame"):
        store.propagate(pd.DataFrame({"term": ["kind", "rude"], "joy": [1, "lots"]}), name="x")


def test_expand_takes_frames(store):
    seeds = pd.read_csv(DATA / "models" / "broadcaster.csv")
    from_file = store.expand(DATA / "models" / "broadcaster.csv", name="a", size=50)
    assert store.expand(seeds, name="b", size=50).content_hash == from_file.content_hash


def test_rate_takes_frames(words_store):
    terms = list(WORDS)[:2]
    expected = words_store.rate("words", terms)
    assert expected["valence"].null_count() == 0
    for source in (
        pd.DataFrame({"id": [1, 2], "Word": terms}),
        pd.DataFrame({"adjective": terms}),
        pd.DataFrame({"count": [3, 4]}, index=terms),
        pd.Series(terms, name="adjective", dtype="category"),
        pd.Series([3, 4], index=terms, name="count"),
        pl.LazyFrame({"term": terms}),
    ):
        assert words_store.rate("words", source).equals(expected)
    with_gap = words_store.rate("words", pd.Series([terms[0], None, terms[1]], dtype="string"))
    assert with_gap["term"].to_list() == [terms[0], None, terms[1]]
    with pytest.raises(InputError, match=r"give pathlib\.Path"):
        words_store.rate("words", "terms.csv")
    with pytest.raises(InputError, match="as strings"):
        words_store.rate("words", pd.Series([3, 4]))
    with pytest.raises(InputError, match="no column is named 'term'"):
        words_store.rate("words", pd.DataFrame({"a": terms, "b": terms}))


def test_gold_terms_in_any_form(real_store, tmp_path):
    frame = pd.DataFrame({"term": list(GOLD), "value": GOLD.values()})
    frame.to_csv(tmp_path / "gold.csv", index=False)
    expected = real_store.evaluate("tv", tmp_path / "gold.csv")
    for gold in (frame, pd.Series(GOLD), GOLD):
        assert real_store.evaluate("tv", gold).equals(expected)


def test_gold_texts_with_columns_and_a_scale_as_on_the_command_line(words_store):
    frame = pd.DataFrame({"said": ["Good.", "Bad.", "Very good."], 0: [4, 1, 5]})
    as_lists = words_store.evaluate("words", frame, columns=["text=said", "0"], scales="1..5")
    columns, scales = {"text": "said", "label": "0"}, {"": "1..5"}
    assert as_lists.equals(words_store.evaluate("words", frame, columns=columns, scales=scales))
