"""affectkg's measure of communication success, after WYSDOM. docs/tracking.md has the formula.

A user names the indicators, and polars takes a name such as "^a$" for a pattern. So indicators are
kept as series, outside the table and its expressions, and are nameless while they are worked on.
"""

from collections.abc import Mapping, Sequence
from datetime import date

import polars as pl
from scipy.special import stdtrit

from affectkg.core.lexicon import DECIMALS
from affectkg.errors import warn
from affectkg.tracking.columns import DRIVER_COLUMNS, PARTS
from affectkg.tracking.periods import POLARS_DURATIONS
from affectkg.tracking.tally import KEYS, Tally

_MOST_PERIODS = 5000  # beyond this a stray date is likelier than a long history, so gaps stay out
_UPPER_QUANTILE = 0.975  # of a 95% interval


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
    sums = (
        _all_periods(days, period)
        .to_frame("day")
        .join(pl.DataFrame({"brand": brands}), how="cross", maintain_order="left_right")
        .join(tally.sums, on=KEYS, how="left", maintain_order="left")
    )
    indicators = indicators.with_columns(pl.col("day").dt.truncate(POLARS_DURATIONS[period]))
    scaled = [
        _scaled_indicator(indicators.filter(indicator=name), sums, column)
        for name, column in indicator_columns.items()
    ]
    sentences = pl.col("sentences")
    from_texts = pl.col("total") / sentences
    from_indicators = sum(column.alias("").fill_null(0) * weights[column.name] for column in scaled)
    success = from_texts + from_indicators
    margin = _margin_of_error(from_texts, sums["documents"])
    table = sums.select(
        pl.col("day").alias("period"),
        "brand",
        pl.col("documents", "sentences").fill_null(0).cast(pl.Int64),
        *(pl.col(part) / sentences for part in PARTS),
        success=success,
        low=(success - margin).clip(-1, 1),
        high=(success + margin).clip(-1, 1),
    )
    columns = _with_drivers(table, drivers).get_columns()
    at_success = table.columns.index("success")
    columns = [*columns[:at_success], *scaled, *columns[at_success:]]
    return pl.DataFrame([_rounded(column) for column in columns])


def _all_periods(days: Sequence[date], period: str) -> pl.Series:
    """List the first days of the periods from the earliest day to the latest."""
    starts = pl.Series(days).dt.truncate(POLARS_DURATIONS[period]).unique().sort()
    every = pl.date_range(starts[0], starts[-1], POLARS_DURATIONS[period], eager=True)
    return every if len(every) <= _MOST_PERIODS else starts


def _margin_of_error(mean: pl.Expr, document_counts: pl.Series) -> pl.Expr:
    """Give half of Student's interval. Documents are what was sampled, and not sentences."""
    documents = pl.col("documents")
    # The sum over the documents of (total - mean * count) ** 2, multiplied out.
    squared_residuals = (
        pl.col("total_squared")
        - 2 * mean * pl.col("total_by_count")
        + mean**2 * pl.col("count_squared")
    )
    variance = squared_residuals.clip(0) * documents / (documents - 1)
    standard_error = variance.sqrt() / pl.col("sentences")
    critical_value = pl.Series(stdtrit(document_counts.to_numpy() - 1, _UPPER_QUANTILE))
    return pl.when(documents > 1).then(standard_error * critical_value)


def _scaled_indicator(values: pl.DataFrame, table: pl.DataFrame, name: str) -> pl.Series:
    """Give an indicator for each row of the table, from -1 to 1 around its median."""
    value = pl.col("value")
    means = values.group_by(KEYS).agg(value.mean())
    rows = table.join(means, on=KEYS, how="left", maintain_order="left")
    if rows["value"].is_null().all():
        warn(f"The indicator {name!r} has no value for these brands in the periods of the texts.")
    scaled = (value - value.median()) / (value.abs() + value.median().abs())
    return rows.select(scaled.fill_nan(0)).to_series().alias(name)


def _with_drivers(table: pl.DataFrame, drivers: pl.DataFrame) -> pl.DataFrame:
    """Add the leading terms, and the one leading sentence, of each part."""
    cells = {}
    for name, (part, kind) in DRIVER_COLUMNS.items():
        texts = pl.col("text").filter(part=part, kind=kind)
        cells[name] = texts.str.join("; ") if kind == "term" else texts.first()
    summary = drivers.group_by("period", "brand").agg(**cells)
    return table.join(summary, on=["period", "brand"], how="left", maintain_order="left")


def _rounded(column: pl.Series) -> pl.Series:
    if column.dtype != pl.Float64:
        return column
    return column.alias("").round(DECIMALS).replace(-0.0, 0.0).alias(column.name)
