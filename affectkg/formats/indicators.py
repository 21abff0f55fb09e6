"""A user's other measures of success, such as page views, by date and perhaps by brand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import polars as pl

from affectkg.core.terms import normalise
from affectkg.errors import InputError, warn
from affectkg.formats.dates import days_written, read_days
from affectkg.formats.frames import to_polars, unnamed_text
from affectkg.formats.numbers import read_numbers
from affectkg.formats.tables.sources import TableSource, is_frame, source_name
from affectkg.formats.texts.documents import read_frames
from affectkg.formats.texts.tables import Reading

_DATE_NAMES = ("date", "day", "week", "month", "period")
_SUMMARY_ROW = r"(?i)^\s*(grand\s+)?(total|sum|average|mean)"
_SCHEMA = pl.Schema(
    {"day": pl.Date(), "owner": pl.String(), "indicator": pl.String(), "value": pl.Float64()}
)


@dataclass(frozen=True)
class Indicators:
    """The numbers of a table of indicators."""

    source: str
    names: list[str]
    values: pl.DataFrame
    """Rows of `day`, `indicator`, `value` and `owner`: a brand as written, or empty for all."""

    def by_brand(
        self, labels: Sequence[str], label_of: Callable[[str], str | None]
    ) -> pl.DataFrame:
        """Give the rows with a `brand` in the place of their owner."""
        named = {owner: label_of(owner) for owner in self.values["owner"].unique() if owner}
        if strays := sorted(owner for owner, label in named.items() if label is None):
            warn(
                f"{self.source}: left out the rows of brands that are not tracked: "
                f"{', '.join(strays[:5])}."
            )
        pairs = [*(("", label) for label in labels), *named.items()]
        owners = pl.DataFrame(pairs, {"owner": pl.String, "brand": pl.String}, orient="row")
        rows = self.values.join(owners.drop_nulls(), on="owner", maintain_order="left")
        return rows.drop("owner")


NO_INDICATORS = Indicators("", [], pl.DataFrame(schema=_SCHEMA))


def read_indicators(
    table: TableSource,
    *,
    date_column: str,
    brand_column: str | None,
    order: str | None,
    encoding: str | None,
    sheet: str | None,
) -> Indicators:
    """Read a table with a column of dates, perhaps one of brands, and one for each indicator."""
    source = "The frame of indicators" if is_frame(table) else source_name(table)
    if isinstance(table, str | PathLike):
        headings = (*_DATE_NAMES, brand_column or "brand", "brand")
        reading = Reading(date_column, encoding=encoding, sheet=sheet, other_headings=headings)
        columns = pl.concat(read_frames(Path(table), "line", reading)).to_dict()
    elif is_frame(table):
        columns = to_polars(table, index=date_column, column="indicator").to_dict()
    else:
        raise InputError(f"Give indicators as a file or a data frame, not {type(table).__name__}.")
    dates, brands = _take_dates_and_brands(columns, date_column, brand_column)
    if dates is None or not columns:
        raise InputError(f"{source} needs a column 'date', and one of numbers for each indicator.")

    is_data = ~_text(dates).str.contains(_SUMMARY_ROW)
    written = days_written(dates.filter(is_data))
    days = written.replace_strict(
        read_days(written.drop_nulls(), order, source), default=None, return_dtype=pl.Date
    )
    owners = pl.lit("") if brands is None else _text(brands).filter(is_data).str.strip_chars()
    rows = days.to_frame("day").with_columns(owner=owners)
    numbers = _numbers([column.filter(is_data) for column in columns.values()], source)
    values = pl.concat(
        rows.with_columns(indicator=pl.lit(name), value=column.alias("value")).drop_nulls("value")
        for name, column in numbers.items()
    )
    if undated := values["day"].null_count():
        warn(f"{source}: left out {undated:,} numbers with no date.")
    return Indicators(source, list(numbers), values.drop_nulls())


def likely_indicators(
    headings: Sequence[str], *, date_column: str, brand_column: str | None
) -> list[str]:
    """List a table's columns besides those of dates and brands, without reading its numbers."""
    columns = {name: pl.Series() for name in headings}
    _take_dates_and_brands(columns, date_column, brand_column)
    return list(columns)


def _take_dates_and_brands(
    columns: dict[str, pl.Series], date_column: str, brand_column: str | None
) -> tuple[pl.Series | None, pl.Series | None]:
    dates = _take(columns, [date_column, *_DATE_NAMES])
    return dates, _take(columns, [brand_column or "brand", "brand"])


def _take(columns: dict[str, pl.Series], wanted: Sequence[str]) -> pl.Series | None:
    """Remove the first of the wanted columns that is there, and give it."""
    names = {normalise(name): name for name in reversed(columns)}
    found = [names[normalise(name)] for name in wanted if normalise(name) in names]
    return columns.pop(found[0]) if found else None


def _numbers(columns: Sequence[pl.Series], source: str) -> dict[str, pl.Series]:
    textual = [column.name for column in columns if not _text(column).str.contains(r"\d").any()]
    if len(textual) == len(columns):
        raise InputError(f"{source} has no numbers in its columns {', '.join(textual)}.")
    if textual:
        warn(f"{source}: these columns have no numbers, and are not read: {', '.join(textual)}.")
    return {
        column.name: read_numbers(column, source)
        for column in columns
        if column.name not in textual
    }


def _text(column: pl.Series) -> pl.Series:
    return unnamed_text(column).fill_null("")
