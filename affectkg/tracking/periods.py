"""The lengths of time that texts are grouped by."""

from collections.abc import Sequence
from datetime import date

PERIODS = ("day", "week", "month")
POLARS_DURATIONS = {"day": "1d", "week": "1w", "month": "1mo"}
DATE_FORMATS = {"day": "%Y-%m-%d", "week": "%Y-%m-%d", "month": "%Y-%m"}
_LONGEST_SPAN_BY_DAY = 45  # days
_LONGEST_SPAN_BY_WEEK = 270


def usual_period(days: Sequence[date]) -> str:
    """Choose a period that gives a readable number of bars."""
    span = (max(days) - min(days)).days
    if span <= _LONGEST_SPAN_BY_DAY:
        return "day"
    return "week" if span <= _LONGEST_SPAN_BY_WEEK else "month"
