import xml.etree.ElementTree as ElementTree
from datetime import date

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from affectkg import AffectWarning, InputError
from affectkg.formats.dates import days_written, read_days
from affectkg.formats.numbers import read_numbers
from affectkg.library import batches

NEWS = pl.DataFrame(
    [
        ("2024-01-01", "Acme is reliable. The weather is rude."),
        ("2024-01-03", "ACME's staff were not friendly."),
        ("2024-01-07 23:00", "Road Runner\nLtd is cheerful, unlike Delight Inc."),
        ("2024-01-16", "Acme had delays."),
    ],
    schema=["date", "text"],
    orient="row",
)
BRANDS = ["Acme=Road Runner Ltd", "Delight"]


@pytest.fixture
def track(words_store):
    def run(texts=NEWS, **choices):
        return words_store.track(
            "words", texts, **{"sentiment": "words", "period": "week"} | choices
        )

    return run


def test_the_measure_and_its_interval(track, words_store, monkeypatch):
    result = track(brands=BRANDS)
    assert result.table.select("period", "brand", "documents", "sentences").rows() == [
        (date(2024, 1, day), *row)
        for day, rows in (
            (1, [("Acme", 3, 3), ("Delight", 1, 1)]),
            (8, [("Acme", 0, 0), ("Delight", 0, 0)]),
            (15, [("Acme", 1, 1), ("Delight", 0, 0)]),
        )
        for row in rows
    ]
    scores = words_store.score("words", ["reliable", "not friendly", "cheerful"])[
        "valence"
    ].to_numpy()
    first = result.table.row(0, named=True)
    assert first["desired"] == pytest.approx(scores.clip(0).mean(), abs=1e-5)
    assert first["success"] == pytest.approx(scores.mean(), abs=1e-5)
    assert (
        first["desired_terms"] == "cheerful; reliable"
        and first["undesired_terms"] == "not friendly"
    )
    assert first["undesired_sentence"] == "ACME's staff were not friendly."
    assert result.table["success"][2] is None and result.table["low"][4] is None

    monkeypatch.setitem(batches.BATCH_BYTES, "lexical", 50)
    many = track(pl.concat([NEWS[:3]] * 12), brands=BRANDS).table.row(0, named=True)
    interval = stats.ttest_1samp(np.tile(scores, 12), 0).confidence_interval()
    assert (many["low"], many["high"]) == pytest.approx(interval, abs=1e-4)


def test_an_everyday_word_is_a_brand_only_with_its_capital(track):
    texts = pl.DataFrame(
        {"date": "2024-01-01", "text": ["A rude shell.", "Shell is rude.", "nestlé is rude"]}
    )
    with pytest.warns(AffectWarning, match="No sentence names 'a.b'"):
        assert track(texts, brands=["Shell", "Nestlé", "a.b"]).table["sentences"].to_list() == [
            1,
            1,
            0,
        ]


def test_indicators_and_weights(track, tmp_path):
    (path := tmp_path / "web.csv").write_text(
        "Traffic\n\nDay;Brand;Visits\n2.1.2024;acme;900\n17.1.2024;ACME;2.700\n"
    )
    plain, weighed = (
        track(brands=BRANDS, **more).table
        for more in ({}, {"indicators": path, "weights": {"visits": 3}})
    )
    assert weighed["Visits"].to_list()[::4] == pytest.approx([-1 / 3, 0.2], abs=1e-5)
    assert weighed["success"][0] == pytest.approx((plain["success"][0] - 1 / 3) / 2, abs=1e-5)
    with pytest.raises(InputError, match="no part to weigh 'views'"):
        track(weights={"views": 1})


def test_charts_keep_text_as_text(track, tmp_path):
    name = "</script><b>"
    result = track(
        pl.DataFrame({"date": ["2024-01-01"], "text": [f"{name} is rude"]}), brands=[name]
    )
    for suffix in ("svg", "png", "html"):
        result.save_chart(tmp_path / f"chart.{suffix}")
    assert {name, "undesired"} <= set(
        ElementTree.parse(tmp_path / "chart.svg").getroot().itertext()
    )
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")
    assert name not in (tmp_path / "chart.html").read_text()


def test_the_command_uses_the_built_in_sentiment(real_folder, real_store, command, tmp_path):
    pl.DataFrame({"When": ["5 March 2024", ""], "body": ["An awful, boring show.", "x"]}).write_csv(
        tmp_path / "a.csv"
    )
    done = command(
        "track",
        "tv",
        tmp_path / "a.csv",
        "--date-column",
        "when",
        "--store",
        real_folder,
        "--drivers",
    )
    assert (
        "2024-03-05,all,negative,term,awful,1," in done.stdout
        and "1 rows with no date" in done.stderr
    )
    assert real_store.list()["name"].to_list() == ["tv"]


def days(*cells, order=None):
    written = days_written(pl.Series(cells))
    return written.replace_strict(read_days(written.drop_nulls(), order, "x")).to_list()


@pytest.mark.parametrize(
    "cell",
    [
        *(
            "2024-03-25",
            "2024/3/25",
            "20240325",
            "2024-03-25T23:59:00-08:00",
            "25.03.24",
            "3/25/2024 9:05 PM",
        ),
        *("25-MAR-2024 15:01:01.79", "March 25th, 2024 at 9:05", "Mon Mar 25 20:19:24 +0000 2024"),
        *("Mon, 25 Mar 2024 10:00:00 GMT", "45376", 1711368000, 1711368000000, date(2024, 3, 25)),
    ],
)
def test_spellings_of_a_date(cell):
    assert days(cell) == [date(2024, 3, 25)]


def test_the_order_of_day_and_month_comes_from_the_whole_column():
    assert (
        days("01/02/2024", "13/02/2024")[0]
        == days("01/02/2024", order="dmy")[0]
        == date(2024, 2, 1)
    )
    with pytest.raises(InputError, match="--date-order"):
        days("01/02/2024")
    for cells in (["13/02/2024", "02/13/2024"], ["March 5"], ["7"]):
        with pytest.raises(InputError, match="is not a date"):
            days(*cells)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234", "950", ""], [1234, 950, None]),
        (["1.234,5", "0,25"], [1234.5, 0.25]),
        (["1 234", "-0.125", "12%"], [1234, -0.125, 12]),
        (["1.234", "2"], [1.234, 2]),
    ],
)
def test_spellings_of_numbers(cells, numbers):
    assert read_numbers(pl.Series(cells), "x").to_list() == numbers


@given(st.lists(st.text("0129.,-/: eTMar", max_size=12), min_size=1, max_size=3))
def test_any_cells_are_read_or_refused_clearly(cells):
    for read in (lambda: days(*cells), lambda: read_numbers(pl.Series(cells), "x")):
        try:
            assert len(read()) == len(cells)
        except InputError as error:
            assert str(error).startswith("x: ")
