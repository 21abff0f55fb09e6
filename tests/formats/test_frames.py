from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pytest

from affectkg import InputError
from affectkg.formats.dates import days_written
from affectkg.formats.frames import to_polars
from affectkg.formats.tables.reading import read_rows
from affectkg.lexicons.arguments import as_list

CSV = "term,value,stars\nkind,0.1,5\nrude,,1\n,-0.7,\n"
TABLE = {"term": ["kind", "rude", None], "value": [0.1, None, -0.7], "stars": [5, 1, None]}


def cells(source, **options):
    return [row.cells for row in read_rows(source, {"term"}, **options)]


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame(TABLE),
        pd.DataFrame(TABLE, dtype=object),
        pd.DataFrame(TABLE, index=[7, 3, 3]),
        pd.DataFrame(TABLE, index=["a", "b", "c"]),
        pd.DataFrame(TABLE).convert_dtypes(),
        pd.DataFrame(TABLE).astype({"term": "category", "value": "float32", "stars": "category"}),
        pd.DataFrame(TABLE).set_index("term"),
        pd.DataFrame(TABLE).set_index("term", drop=False),
        pd.DataFrame(TABLE).set_index("term").rename_axis(None),
        pd.DataFrame(TABLE).set_index(["term", "value"]),
        pl.DataFrame(TABLE),
        pl.DataFrame(TABLE).lazy(),
        pl.DataFrame(TABLE).cast({"term": pl.Categorical, "value": pl.Float32}),
        pl.DataFrame(TABLE).with_columns(pl.col("value").fill_null(np.nan)),
    ],
)
def test_a_frame_has_the_rows_of_its_file(frame, tmp_path):
    (tmp_path / "table.csv").write_text(CSV)
    assert cells(frame) == cells(tmp_path / "table.csv")


@pytest.mark.parametrize(
    ("frame", "expected"),
    [
        (pd.Series(["kind"]), [["term"], ["kind"]]),
        (pl.Series(["kind"]), [["term"], ["kind"]]),
        (pd.DataFrame(["kind"]), [["term"], ["kind"]]),
        (pd.Series(["kind"], name="desired"), [["desired"], ["kind"]]),
        (pd.Series({"kind": 1}), [["term", "value"], ["kind", "1"]]),
        (pd.Series({"kind": 1}, name="warmth"), [["term", "warmth"], ["kind", "1"]]),
        (pd.DataFrame([("kind", 1)]), [["kind", "1"]]),
        (pl.DataFrame([("kind", 1)], orient="row"), [["kind", "1"]]),
        (pd.DataFrame({"term": ["kind"], 2024: [1]}), [["term", "2024"], ["kind", "1"]]),
        (pd.DataFrame({"term": ["kind", 404, np.nan]}), [["term"], ["kind"], ["404"]]),
        (pd.DataFrame({"term": ["cut \ud83d"]}, dtype=object), [["term"], ["cut ?"]]),
        (pd.DataFrame([["a", "b"]], columns=["term", "term"]), [["term", "term"], ["a", "b"]]),
        (pd.DataFrame(), []),
    ],
)
def test_series_and_odd_column_names(frame, expected):
    assert cells(frame) == expected


def test_what_is_no_table_is_refused():
    with pytest.raises(InputError, match="a file or a data frame, not 'int'"):
        cells(3)
    with pytest.raises(InputError, match="The data frame is not a workbook"):
        cells(pd.DataFrame(TABLE), sheet="Seeds")


@pytest.mark.parametrize(
    "index",
    [
        pd.to_datetime(["2024-03-01 23:30"]),
        pd.to_datetime(["2024-03-01 23:30-05:00"]),
        pd.to_datetime(["2024-03-01 23:30"]).tz_localize("America/New_York"),
        pd.PeriodIndex(["2024-03"], freq="M"),
        pd.Index([date(2024, 3, 1)]),
    ],
)
def test_an_index_of_dates_keeps_its_day(index):
    frame = pd.DataFrame({"text": ["Late."]}, index=index)
    assert to_polars(frame).columns == ["text"]
    assert days_written(to_polars(frame, index="date")["date"]).to_list() == ["2024-03-01"]


def test_columns_get_names_of_their_own():
    assert to_polars(pd.DataFrame([[1, 2, 3]], columns=["a", 0, "a"])).columns == ["a", "0", "a 3"]
    assert to_polars(pd.Series(["Late."])).columns == ["text"]


def test_a_frame_is_one_item_and_a_series_is_many():
    assert len(as_list(pd.DataFrame(TABLE))) == 1
    assert as_list(pd.Series(["kind", "rude"])) == ["kind", "rude"]
