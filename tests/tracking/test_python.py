"""Tracking from a program or a notebook."""

import datetime
import inspect
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

from affectkg import AffectWarning, InputError, Store
from tests.tracking.corpora import NEWS, dated

LATE_EVENINGS = pd.to_datetime(["2024-01-01 23:30", "2024-01-02 23:30"])
DAYS = [datetime.date(2024, 1, 1), datetime.date(2024, 1, 2)]
TEXTS = ["Rude.", "Friendly."]


@pytest.mark.parametrize(
    "texts",
    [
        pd.DataFrame({"text": TEXTS}, index=LATE_EVENINGS),
        pd.Series(TEXTS, index=LATE_EVENINGS.tz_localize("America/Los_Angeles")),
        pd.DataFrame({"text": TEXTS}, index=LATE_EVENINGS.to_period("D").rename("date")),
        pd.DataFrame({"text": TEXTS, "date": ["2024-01-01", "2024-01-02"]}, dtype="category"),
        pl.LazyFrame({"text": TEXTS, "date": LATE_EVENINGS.to_numpy()}).with_columns(
            pl.col("date").dt.replace_time_zone("America/Los_Angeles"),
            pl.col("text").cast(pl.Categorical),
        ),
    ],
    ids=["index", "zoned series", "periods", "categories", "polars"],
)
def test_a_frame_s_texts_count_on_their_own_days(track, texts):
    table = track(texts, period="day").table
    assert table["period"].to_list() == DAYS
    assert table["success"].sign().to_list() == [-1, 1]


def test_missing_cells_are_no_texts_dates_or_brands(track):
    texts = pd.DataFrame(
        {
            "date": pd.to_datetime(["2024-01-01", None, "2024-01-01", "2024-01-01"]),
            "text": ["Rude.", "Rude.", np.nan, "Rude."],
            "firm": pd.Categorical(["Acme", "Acme", "Acme", np.nan]),
        }
    )
    with pytest.warns(AffectWarning, match="Left out 1 row with no (date|brand)"):
        result = track(texts, brand_column="firm")
    assert result.table.select("brand", "documents").rows() == [("Acme", 1)]


@pytest.mark.parametrize(
    "indicators",
    [
        pd.Series([10, 30], index=LATE_EVENINGS.tz_localize("America/Los_Angeles"), name="visits"),
        pd.DataFrame({"date": [*DAYS, DAYS[0]], "visits": [10, 30, np.nan]}),
        pl.DataFrame({"day": DAYS, "visits": [10, 30]}),
    ],
    ids=["series", "pandas", "polars"],
)
def test_indicators_may_be_a_frame_and_weights_a_list(track, indicators):
    texts = pl.DataFrame({"date": DAYS, "text": TEXTS})
    weights = ["visits=1", "association=0", "sentiment=0"]
    result = track(texts, period="day", indicators=indicators, weights=weights)
    assert result.table["success"].to_list() == pytest.approx([-1 / 3, 1 / 5], abs=1e-5)


def test_a_string_is_never_taken_for_a_file(track, tmp_path):
    NEWS.write_csv(file := tmp_path / "news.csv")
    assert len(track(file).table) == 3
    with pytest.raises(InputError, match=r"give pathlib\.Path\("):
        track(str(file))
    with pytest.raises(InputError, match="needs each text's date"):
        track(TEXTS)


def test_track_has_the_reading_and_scoring_options_of_score():
    of_score, of_track = (inspect.signature(call).parameters for call in (Store.score, Store.track))
    names = list(of_score)
    assert all(of_track[name].default == of_score[name].default for name in ("mode", "quotes"))
    assert set(names[names.index("mode") :]) <= set(of_track)


def test_results_are_brief_and_draw_themselves(track):
    brands = [f"<b>{number}" for number in range(10)]
    result = track(dated(*["Rude."] * 10, firm=brands), brand_column="firm")
    result = pickle.loads(pickle.dumps(result))
    assert "and 7 more on valence by words@1" in repr(result)
    assert max(len(repr(result)), len(repr(result.chart))) < 150
    drawn = result._repr_html_()
    assert "<svg" in drawn and "&lt;b&gt;0" in drawn and "<b>" not in drawn
    assert "not shown here: 2." in drawn
