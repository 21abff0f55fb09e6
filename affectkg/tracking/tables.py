"""What the tables of success and of dimensions share: their rows, intervals and drivers."""

from collections.abc import Sequence
from datetime import date

import polars as pl
from scipy.special import stdtrit

from affectkg.core.lexicon import DECIMALS
from affectkg.tracking.columns import TERM_SEPARATOR, DriverColumns
from affectkg.tracking.periods import POLARS_DURATIONS

MEAN = pl.col("total") / pl.col("sentences")
"""Of a row of a tally's sums."""

_MOST_PERIODS = 5000  # beyond this a stray date is likelier than a long history, so gaps stay out
_UPPER_QUANTILE = 0.975  # of a 95% interval


def all_periods(days: Sequence[date], period: str) -> pl.Series:
    """List the first days of the periods from the earliest day to the latest."""
    starts = pl.Series(days).dt.truncate(POLARS_DURATIONS[period]).unique().sort()
    every = pl.date_range(starts[0], starts[-1], POLARS_DURATIONS[period], eager=True)
    return every if len(every) <= _MOST_PERIODS else starts


def each_with_each(table: pl.DataFrame, name: str, values: Sequence[str]) -> pl.DataFrame:
    """Repeat each row for each value of a new column."""
    return table.join(pl.DataFrame({name: values}), how="cross", maintain_order="left_right")


def margin_of_error(document_counts: pl.Series) -> pl.Expr:
    """Give half of Student's interval. Documents are what was sampled, and not sentences."""
    documents = pl.col("documents")
    # The sum over the documents of (total - mean * count) ** 2, multiplied out.
    squared_residuals = (
        pl.col("total_squared")
        - 2 * MEAN * pl.col("total_by_count")
        + MEAN**2 * pl.col("count_squared")
    )
    variance = squared_residuals.clip(0) * documents / (documents - 1)
    standard_error = variance.sqrt() / pl.col("sentences")
    critical_value = pl.Series(stdtrit(document_counts.to_numpy() - 1, _UPPER_QUANTILE))
    return pl.when(documents > 1).then(standard_error * critical_value)


def with_drivers(
    table: pl.DataFrame, drivers: pl.DataFrame, columns: DriverColumns
) -> pl.DataFrame:
    """Add the leading terms, or the one leading sentence, of each part."""
    keys = drivers.columns[: drivers.columns.index("part")]
    cells = {}
    for name, (part, kind) in columns.items():
        texts = pl.col("text").filter(part=part, kind=kind)
        cells[name] = texts.str.join(TERM_SEPARATOR) if kind == "term" else texts.first()
    summary = drivers.group_by(keys).agg(**cells)
    return table.join(summary, on=keys, how="left", maintain_order="left")


def rounded(column: pl.Series) -> pl.Series:
    """Round a column as results are given, if it has fractions."""
    if column.dtype != pl.Float64:
        return column
    return column.alias("").round(DECIMALS).replace(-0.0, 0.0).alias(column.name)
