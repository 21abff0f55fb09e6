"""Dates as people and programs write them. A column is read in one order of day and month."""

import re
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime, timedelta

import polars as pl
from dateutil import parser

from affectkg.core.terms import normalise
from affectkg.errors import InputError, unknown
from affectkg.formats.columns import BLANKS
from affectkg.formats.frames import unnamed_text

ORDERS = ("dmy", "mdy", "ymd")

# A text counts on the day that its own date names, in whatever zone, so times are cut off.
_BEFORE_TIME = r"(?:T|\s+(?:at|-)\s+|,?\s+)"
_USUAL_TIME = rf"{_BEFORE_TIME}\d{{1,3}}:\d\d(?s:.*?)(\s\d{{4}})?\s*$"  # a year may follow it
_RARE_TIMES = (
    r"(?i)^\s*\d{1,2}:\d\d(?::\d\d)?(?:\s*[ap]m)?,?\s+(?:-\s+)?(.*)",
    # A time such as 23.36, 23h36, 2336 or 9pm is known by the whole date before it.
    rf"(\d+[-./]\w+[-./]\d+|\D\s\d{{4}}|^\d{{8}})(?:_|{_BEFORE_TIME})"
    r"(?:\d{1,2}(?:[.h]\d\d){0,2}|\d{4}|\d{6})(?i:\s*[a-z][a-z.]{0,3})?(?:\s*[-+][\d:]{2,5})?\s*$",
)
_WEEKDAY_OR_ZONE = re.compile(
    r"\(?\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b[.,)]*"
    r"|(?<=\d)(?:z|\s?utc|\s?gmt|[-+]\d\d:\d\d)$"
)
_THREE_PARTS = re.compile(r"(\d{1,4})[-./ ]+(\d{1,2}|[a-z]{3,9})[-./ ]+(\d{1,4})\.?")
_EXCEL_EPOCH = date(1899, 12, 30)
_ENGLISH = parser.parserinfo()


def days_written(column: pl.Series) -> pl.Series:
    """Cut the time off dates, which leaves few different ones. An empty cell becomes null."""
    written = unnamed_text(column).str.replace(_USUAL_TIME, "$1")
    spellings = written.unique()
    days = spellings
    for time in _RARE_TIMES:
        days = days.str.replace(time, "$1")
    days = days.str.strip_chars()
    unix_times = days.str.extract(r"^(1\d{9})(?:\d{3})?(?:\.\d+)?$").cast(pl.Int64)
    days = pl.from_epoch(unix_times).dt.date().cast(pl.String).fill_null(days)
    is_blank = days.str.to_lowercase().is_in(["", "na", "nat", "none", "null", *BLANKS])
    return written.replace(spellings, days.set(is_blank.fill_null(False), None))


def read_days(written: Iterable[str], order: str | None, source: str) -> dict[str, date]:
    """Read each spelling. The order is needed only where all of them leave it open."""
    if order is not None and order.lower() not in ORDERS:
        raise unknown("date order", order, ORDERS)
    spellings = sorted(set(written))
    orders = [order.lower()] if order else ["dmy", "mdy"]
    readings = {one: _reading(spellings, one) for one in orders}
    complete = {one: days for one, days in readings.items() if len(days) == len(spellings)}
    if not complete:
        best = max(readings.values(), key=len)
        odd = next(text for text in spellings if text not in best)
        expected = f"in the order {order}" if order else "in the same order as the others"
        raise InputError(
            f"{source}: {odd[:60]!r} is not a date, or not {expected}. Write it as 2024-12-31."
        )
    chosen_order, chosen = next(iter(complete.items()))
    if not order and spellings:
        # Nearly every 25.03.24 can have its year first. That is a rival only if the dates then lie
        # closer together, as they do when days were taken for years.
        year_first = _reading(spellings, "ymd")
        shortest_span = min(map(_span, complete.values()))
        if len(year_first) == len(spellings) and _span(year_first) < shortest_span:
            complete["ymd"] = year_first
    for rival_order, rival in complete.items():
        if doubtful := next((text for text in spellings if rival[text] != chosen[text]), None):
            raise InputError(
                f"{source}: {doubtful!r} can be {chosen[doubtful]} or {rival[doubtful]}. "
                f"Say which with --date-order {chosen_order} or --date-order {rival_order}."
            )
    return chosen


def _span(days: Mapping[str, date]) -> timedelta:
    return max(days.values()) - min(days.values())


def _reading(spellings: Iterable[str], order: str) -> dict[str, date]:
    """Read those spellings that are dates in one order."""
    days = {}
    for text in spellings:
        try:
            days[text] = _day(_WEEKDAY_OR_ZONE.sub("", normalise(text)).strip(" ,'"), order)
        except (ValueError, OverflowError):
            continue
    return days


def _day(text: str, order: str) -> date:
    if serial := re.fullmatch(r"([2-6]\d{4})(?:[.,]\d+)?", text):  # a spreadsheet's count of days
        return _EXCEL_EPOCH + timedelta(int(serial[1]))
    if parts := re.fullmatch(r"(\d\d)(\d\d)((?:19|20)\d\d)", text) or _THREE_PARTS.fullmatch(text):
        return _from_parts(parts[1], parts[2], parts[3], order)
    if month := re.fullmatch(r"(\d{4})[-/](\d\d?)", text):
        return date(int(month[1]), int(month[2]), 1)
    if month := re.fullmatch(r"(\d\d?)[-/](\d{4})", text):
        return date(int(month[2]), int(month[1]), 1)
    # dateutil would guess at the order of numbers, so it gets only dates that name their month.
    if not any(map(_ENGLISH.month, re.findall("[a-z]+", text))):
        return date.fromisoformat(text.upper())
    # What is missing is filled in from the default, so two defaults show it.
    first, second = (
        parser.parse(text, default=default, ignoretz=True).date()
        for default in (datetime(2001, 1, 1, tzinfo=UTC), datetime(2002, 2, 1, tzinfo=UTC))
    )
    if first != second:
        raise ValueError(f"{text!r} has no year")
    return first


def _from_parts(first: str, middle: str, last: str, order: str) -> date:
    if len(first) > 2:
        order = "ymd"
    elif middle.isalpha() and (order == "mdy" or len(last) > 2):
        order = "dmy"
    parts = dict(zip(order, (first, middle, last), strict=True))
    year = datetime.strptime(parts["y"], "%y" if len(parts["y"]) == 2 else "%Y").year
    return date(year, _ENGLISH.month(parts["m"]) or int(parts["m"]), int(parts["d"]))
