"""The table of dimensions: how much was said of each, how it was meant, and in which words."""

from collections.abc import Sequence

import polars as pl

from affectkg.core.model import Dimension
from affectkg.tracking.columns import DIMENSION_DRIVER_COLUMNS
from affectkg.tracking.tables import MEAN, each_with_each, margin_of_error, rounded, with_drivers
from affectkg.tracking.tally import Tally


def dimension_table(
    tally: Tally,
    drivers: pl.DataFrame,
    all_sentences: pl.DataFrame,
    dimensions: Sequence[Dimension],
) -> pl.DataFrame:
    """Work out each dimension's volume and mean, with a 95% interval and its drivers.

    Args:
        tally: Of the sentences that are about each dimension.
        drivers: The tally's.
        all_sentences: The `sentences` of each `brand`, and of each `period` if the tally has days.
        dimensions: Each gets a row for each row of `all_sentences`.
    """
    keys = [*all_sentences.drop("sentences").columns, "dimension"]
    rows = each_with_each(
        all_sentences.rename({"sentences": "all_sentences"}),
        "dimension",
        [dimension.name for dimension in dimensions],
    )
    sums = rows.join(
        tally.sums, left_on=keys, right_on=tally.keys, how="left", maintain_order="left"
    )
    volume = pl.col("sentences").fill_null(0)
    margin = margin_of_error(sums["documents"])
    bipolar = [dimension.name for dimension in dimensions if dimension.bipolar]
    lowest = pl.when(pl.col("dimension").is_in(bipolar)).then(-1.0).otherwise(0.0)
    table = sums.select(
        *keys,
        pl.col("documents").fill_null(0).cast(pl.Int64),
        volume=volume,
        share=(volume / pl.col("all_sentences")).fill_nan(None),
        mean=MEAN,
        low=(MEAN - margin).clip(lowest, 1),
        high=(MEAN + margin).clip(lowest, 1),
    )
    table = with_drivers(table, drivers, DIMENSION_DRIVER_COLUMNS)
    return pl.DataFrame([rounded(column) for column in table])
