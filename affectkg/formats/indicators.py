"""A user's other measures of success, such as page views, by date and perhaps by brand."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from affectkg.errors import InputError, warn
from affectkg.formats.dates import days_written, read_days
from affectkg.formats.documents import Reading, read_frames
from affectkg.formats.frames import as_text
from affectkg.formats.numbers import read_numbers
from affectkg.terms import normalise

_DATE_NAMES = ("date", "day", "week", "month", "period")


def read_indicators(
    path: Path, date_column: str, brands: Sequence[str], order: str | None
) -> pl.DataFrame:
    """Give rows of `day`, `brand`, `indicator` and `value`. With no brand, a row is for all."""
    reading = Reading(date_column, other_headings=(*_DATE_NAMES, "brand"))
    table = pl.concat(read_frames(path, "line", reading))
    names = {normalise(name): name for name in table.columns}
    dated = next((names[n] for n in (normalise(date_column), *_DATE_NAMES) if n in names), None)
    measured = [name for name in table.columns if name not in (dated, names.get("brand"))]
    if dated is None or not measured:
        raise InputError(f"{path} needs a column 'date', and one of numbers for each indicator.")
    table = table.filter(~as_text(table[dated]).fill_null("").str.contains(r"(?i)^\s*(total|sum)"))
    if wordy := [name for name in measured if not as_text(table[name]).str.contains(r"\d").any()]:
        warn(f"{path}: these columns have no numbers, and are not read: {', '.join(wordy)}.")
    measured = [name for name in measured if name not in wordy] or measured
    written = days_written(table[dated])
    days = read_days(written.drop_nulls(), order, str(path))
    long = pl.concat(
        pl.DataFrame(
            {
                "day": written.replace_strict(days, default=None, return_dtype=pl.Date),
                "owner": as_text(table[names["brand"]]) if "brand" in names else [""] * len(table),
                "indicator": [name] * len(table),
                "value": read_numbers(table[name], str(path)),
            },
            schema_overrides={"owner": pl.String, "indicator": pl.String},
        ).with_columns(pl.col("owner").fill_null("").str.strip_chars().str.to_lowercase())
        for name in measured
    ).drop_nulls()
    if strays := set(long["owner"]) - {"", *map(str.lower, brands)}:
        warn(
            f"{path}: left out the rows of brands that are not tracked: "
            f"{', '.join(sorted(strays)[:5])}."
        )
    return (
        long.join(pl.DataFrame({"brand": brands}), how="cross")
        .filter((pl.col("owner") == "") | (pl.col("owner") == pl.col("brand").str.to_lowercase()))
        .drop("owner")
    )
