"""Dates as people and programs write them. A column is read in one order of day and month."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta

import polars as pl
from dateutil import parser

from affectkg.errors import InputError, unknown
from affectkg.formats.columns import BLANKS
from affectkg.formats.frames import as_text

ORDERS = ("dmy", "mdy", "ymd")
# A text counts on the day that its own date names, in whatever zone. A year may follow the time.
_TIME = r"(?:T|\s+at\s+|,?\s+)\d{1,3}:\d\d(?s:.*?)(\s\d{4})?\s*$"
_NUMBERS = re.compile(r"(\d{1,4})[-./ ]+(\d{1,2})[-./ ]+(\d{1,4})\.?")
_EXCEL_EPOCH = date(1899, 12, 30)


def days_written(column: pl.Series) -> pl.Series:
    """Cut the time off dates, which leaves few different ones. An empty cell becomes null."""
    written = as_text(column).str.replace(_TIME, "$1").str.strip_chars()
    stamps = written.str.extract(r"^(1\d{9})(?:\d{3})?(?:\.\d+)?$").cast(pl.Int64)
    written = pl.from_epoch(stamps).dt.date().cast(pl.String).fill_null(written)
    is_blank = written.str.to_lowercase().is_in(["", "na", "nat", "none", "null", *BLANKS])
    return written.set(is_blank.fill_null(False), None)


def read_days(written: Iterable[str], order: str | None, source: str) -> dict[str, date]:
    """Read each spelling. The order is needed only where all of them leave it open."""
    if order is not None and order.lower() not in ORDERS:
        raise unknown("date order", order, ORDERS)
    spellings = sorted(set(written))
    tried = [order.lower()] if order else ["dmy", "mdy"]
    readings = [{text: _day(text, one) for text in spellings} for one in tried]
    whole = [{t: day for t, day in r.items() if day} for r in readings if all(r.values())]
    if not whole:
        faults = ([text for text, day in reading.items() if not day] for reading in readings)
        raise InputError(
            f"{source}: {min(faults, key=len)[0][:60]!r} is not a date, or not in the same order "
            "as the others. Write it as 2024-12-31."
        )
    if doubtful := next((text for text in spellings if whole[0][text] != whole[-1][text]), None):
        raise InputError(
            f"{source}: {doubtful!r} can be {whole[0][doubtful]} or {whole[-1][doubtful]}. "
            "Say which with --date-order dmy or --date-order mdy."
        )
    return whole[0]


def _day(text: str, order: str) -> date | None:
    try:
        if re.fullmatch(r"[2-6]\d{4}(\.\d+)?", text):  # a spreadsheet's count of days
            return _EXCEL_EPOCH + timedelta(int(float(text)))
        if numbers := _NUMBERS.fullmatch(text):
            parts = dict(
                zip("ymd" if len(numbers[1]) > 2 else order, numbers.groups(), strict=True)
            )
            year = datetime.strptime(parts["y"], "%y" if len(parts["y"]) == 2 else "%Y").year
            return date(year, int(parts["m"]), int(parts["d"]))
        if not re.search(r"[a-zA-Z]|^\d{4}-\d\d$|^\d{8}$", text):
            return None
        # What is missing is filled in from the default, so two defaults show it.
        days = {
            parser.parse(text, default=datetime(year, month, 1, tzinfo=UTC), ignoretz=True).date()
            for year, month in ((2001, 1), (2002, 2))
        }
        return days.pop() if len(days) == 1 else None
    except (ValueError, OverflowError):
        return None
