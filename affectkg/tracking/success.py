"""affectkg's measure of communication success, after WYSDOM. docs/tracking.md has the formula.

A user names the indicators, and polars takes a name such as "^a$" for a pattern. So indicators are
kept as series, outside the table and its expressions, and are nameless while they are worked on.
"""

from collections.abc import Mapping, Sequence
from datetime import date

import polars as pl

from affectkg.errors import warn
from affectkg.tracking import tables
from affectkg.tracking.columns import DRIVER_COLUMNS, PARTS
from affectkg.tracking.periods import POLARS_DURATIONS
from affectkg.tracking.tally import KEYS, Tally


def success_table(
    tally: Tally,
    drivers: pl.DataFrame,
    *,
    days: Sequence[date],
    period: str,
    brands: Sequence[str],
    indicators: pl.DataFrame,
    indicator_columns: Mapping[str, str],
    weights: Mapping[str, float],
) -> pl.DataFrame:
    """Work out each brand's success in each period, with a 95% interval and its drivers."""
    rows = tables.each_with_each(tables.all_periods(days, period).to_frame("day"), "brand", brands)
    sums = rows.join(tally.sums, on=KEYS, how="left", maintain_order="left")
    indicators = indicators.with_columns(pl.col("day").dt.truncate(POLARS_DURATIONS[period]))
    scaled = [
        _scaled_indicator(indicators.filter(indicator=name), sums, column)
        for name, column in indicator_columns.items()
    ]
    sentences = pl.col("sentences")
    from_indicators = sum(column.alias("").fill_null(0) * weights[column.name] for column in scaled)
    success = tables.MEAN + from_indicators
    margin = tables.margin_of_error(sums["documents"])
    table = sums.select(
        pl.col("day").alias("period"),
        "brand",
        pl.col("documents", "sentences").fill_null(0).cast(pl.Int64),
        *(pl.col(part) / sentences for part in PARTS),
        success=success,
        low=(success - margin).clip(-1, 1),
        high=(success + margin).clip(-1, 1),
    )
    columns = tables.with_drivers(table, drivers, DRIVER_COLUMNS).get_columns()
    at_success = table.columns.index("success")
    columns = [*columns[:at_success], *scaled, *columns[at_success:]]
    return pl.DataFrame([tables.rounded(column) for column in columns])


def _scaled_indicator(values: pl.DataFrame, table: pl.DataFrame, name: str) -> pl.Series:
    """Give an indicator for each row of the table, from -1 to 1 around its median."""
    value = pl.col("value")
    means = values.group_by(KEYS).agg(value.mean())
    rows = table.join(means, on=KEYS, how="left", maintain_order="left")
    if rows["value"].is_null().all():
        warn(f"The indicator {name!r} has no value for these brands in the periods of the texts.")
    scaled = (value - value.median()) / (value.abs() + value.median().abs())
    return rows.select(scaled.fill_nan(0)).to_series().alias(name)
