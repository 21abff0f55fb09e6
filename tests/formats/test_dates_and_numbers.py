from datetime import date

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from affectkg import InputError
from affectkg.formats.dates import days_written, read_days
from affectkg.formats.numbers import read_numbers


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
        *("25-03-2024 23.36", "25.03.2024 23.36.10", "25 March 2024 9.30 pm", "25/3/24 23h36"),
        *("25/03/2024 9pm", "9:05 PM 3/25/2024", "Monday, 25/03/2024", "20240325T101500Z"),
        *("2024-03-25+01:00", "25032024", "25-Mar-24", "25. 3. 2024", "2024-Mar-25", "45376,5"),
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
    "cell", ["Thu 01/02/2024", "01/02/2024 9am", "9:05 PM 01/02/2024", "01/02/2024 UTC", "01022024"]
)
def test_nothing_beside_a_date_hides_that_its_order_is_open(cell):
    assert days(cell, order="dmy") == [date(2024, 2, 1)]
    assert days(cell, order="mdy") == [date(2024, 1, 2)]
    with pytest.raises(InputError, match="--date-order"):
        days(cell)


@pytest.mark.parametrize("month", ["Mar", "03"])
def test_a_short_year_may_come_first(month):
    cells = f"24-{month}-17", f"24-{month}-18"
    assert days(*cells, order="ymd") == [date(2024, 3, 17), date(2024, 3, 18)]
    assert days(*cells, order="dmy") == [date(2017, 3, 24), date(2018, 3, 24)]
    with pytest.raises(InputError, match="--date-order dmy or --date-order ymd"):
        days(*cells)
    assert days(f"17-{month}-24", f"18-{month}-24") == [date(2024, 3, 17), date(2024, 3, 18)]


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
