"""A report as tables that are narrow enough for a terminal."""

from collections.abc import Iterator

import polars as pl

from affectkg.core.table import Table, table_of
from affectkg.tracking.columns import DRIVER_COLUMNS, TERM_SEPARATOR
from affectkg.tracking.periods import DATE_FORMATS
from affectkg.tracking.results import Tracking

_DIMENSIONS_ACROSS = 5
_TERMS_SHOWN = 3


def terminal_tables(result: Tracking) -> Iterator[Table]:
    """Give success without its drivers, or each brand's dimensions side by side and in summary."""
    if result.summary is None or result.report == "success":
        yield table_of(result.table.drop(list(DRIVER_COLUMNS)))
        return
    for (brand,), summary in result.summary.group_by("brand", maintain_order=True):
        if result.report == "dimensions":
            yield from _side_by_side(brand, result.table.filter(brand=brand), result.period)
        yield _summary(brand, summary)


def _side_by_side(brand: str, table: pl.DataFrame, period: str) -> Iterator[Table]:
    """Give a row for each period and a column for each dimension, with its mean and volume."""
    periods = table["period"].unique(maintain_order=True).dt.strftime(DATE_FORMATS[period])
    cells: dict[str, list[str]] = {}
    for dimension, mean, volume in table.select("dimension", "mean", "volume").rows():
        cells.setdefault(dimension, []).append(f"{mean:+z.2f} ({volume})" if volume else "")
    for start in range(0, len(cells), _DIMENSIONS_ACROSS):
        names = list(cells)[start : start + _DIMENSIONS_ACROSS]
        rows = zip(periods, *(cells[name] for name in names), strict=True)
        yield Table([brand, *names], list(rows))


def _summary(brand: str, summary: pl.DataFrame) -> Table:
    listed = pl.col("raised_by", "lowered_by").str.split(TERM_SEPARATOR)
    first_terms = listed.list.head(_TERMS_SHOWN).list.join(TERM_SEPARATOR)
    shown = summary.select("dimension", "volume", "mean", first_terms)
    rows = [
        (dimension, volume, f"{mean:+z.2f}" if volume else "", *terms)
        for dimension, volume, mean, *terms in shown.rows()
    ]
    return Table([brand, "volume", "mean", "raised by", "lowered by"], rows)
