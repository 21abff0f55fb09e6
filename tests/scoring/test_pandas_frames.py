import pandas as pd
import polars as pl
import pytest

from affectkg import AffectWarning, InputError

TEXTS = ["So rude. Friendly crew.", None, "Not friendly.", "A table."]
INDEXES = [
    pd.Index(["b", "a", "b", "b"], name="key"),
    pd.MultiIndex.from_tuples([("x", 1), ("x", 1), ("y", 1), ("y", 0)], names=["shop", "visit"]),
]


def reviews(index):
    columns = {
        "stars": pd.array([1, None, 2, 3], "Int8"),
        "review": pd.array(TEXTS, "string"),
        7: pd.Categorical(["a", "b", "a", None]),
        "when": pd.date_range("2024-01-01", periods=4, tz="Europe/Vienna"),
    }
    return pd.DataFrame(columns).set_axis(index)


@pytest.mark.parametrize("index", INDEXES)
def test_a_frame_comes_back_with_its_index_and_types(words_store, index):
    frame = reviews(index)
    scored = words_store.score_pandas("words", frame)
    pd.testing.assert_frame_equal(frame, reviews(index))
    pd.testing.assert_frame_equal(scored.iloc[:, :4], frame)
    assert list(scored.columns[4:]) == ["valence", "matches", "dominant"]
    assert scored["valence"].tolist() == words_store.score("words", frame)["valence"].to_list()


@pytest.mark.parametrize("index", INDEXES)
@pytest.mark.parametrize(("by", "rows"), [("sentence", [0, 0, 2, 3]), ("match", [0, 0, 2])])
def test_each_part_of_a_text_has_the_index_of_the_text(words_store, index, by, rows):
    frame = reviews(index)
    scored = words_store.score_pandas("words", frame, by=by)
    pd.testing.assert_frame_equal(scored.iloc[:, :3], frame.drop(columns="review").iloc[rows])
    as_polars = words_store.score("words", frame, by=by)
    assert list(map(str, scored.columns)) == as_polars.columns
    assert scored["start"].tolist() == as_polars["start"].to_list()


@pytest.mark.parametrize("by", ["text", "sentence", "match"])
def test_no_rows_give_the_same_columns(words_store, by):
    frame = reviews(INDEXES[0])
    empty, full = (words_store.score_pandas("words", one, by=by) for one in (frame[:0], frame))
    assert empty.empty and empty.dtypes.equals(full.dtypes)


def test_a_series_keeps_its_name(words_store):
    scored = words_store.score_pandas("words", pd.Series(["rude"], index=[9], name="remark"))
    assert scored.loc[9, "remark"] == "rude" and scored.loc[9, "valence"] < 0


def test_scoring_again_keeps_the_earlier_scores(words_store):
    once = words_store.score_pandas("words", pd.Series(["not rude"]))
    with pytest.warns(AffectWarning, match="input_"):
        twice = words_store.score_pandas("words", once, rules=False)
    assert twice["input_valence"][0] > 0 > twice["valence"][0]


def test_what_cannot_be_scored_is_named(words_store):
    with pytest.raises(InputError, match="not list"):
        words_store.score_pandas("words", ["rude"])
    with pytest.raises(InputError, match="not polars data"):
        words_store.score_pandas("words", pl.DataFrame({"text": ["rude"]}))
    with pytest.raises(InputError, match="several columns 'a'"):
        frame = pd.DataFrame([["rude", "kind"]], columns=["a", "a"])
        words_store.score_pandas("words", frame, text_column="a")
