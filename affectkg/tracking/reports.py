"""From tallies to the reports: each a table with its drivers and its chart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import polars as pl

from affectkg.tracking.chart import Chart, DimensionChart, SuccessChart
from affectkg.tracking.dimensions import dimension_table
from affectkg.tracking.measures import Measures, success_title
from affectkg.tracking.success import success_table
from affectkg.tracking.tally import Tally


@dataclass(frozen=True)
class Report:
    """One way to look at the results."""

    table: pl.DataFrame
    drivers: pl.DataFrame
    chart: Chart


def success_report(
    tally: Tally,
    measures: Measures,
    *,
    days: Sequence[date],
    period: str,
    brands: Sequence[str],
    indicators: pl.DataFrame,
    indicator_columns: Mapping[str, str],
    weights: Mapping[str, float],
) -> Report:
    """Report each brand's success in each period."""
    drivers = tally.drivers()
    table = success_table(
        tally,
        drivers,
        days=days,
        period=period,
        brands=brands,
        indicators=indicators,
        indicator_columns=indicator_columns,
        weights=weights,
    )
    title = success_title(measures)
    chart = SuccessChart(success=table, weights=weights, period=period, title=title)
    return Report(table, drivers, chart)


def dimension_reports(
    tally: Tally, success: pl.DataFrame, measures: Measures, *, period: str
) -> dict[str, Report]:
    """Report the `dimensions` in each period, and their `summary`."""
    all_sentences = success.select("period", "brand", "sentences")
    drivers = tally.drivers()
    table = dimension_table(tally, drivers, all_sentences, measures.dimensions)
    whole = tally.over_all_days()
    whole_drivers = whole.drivers()
    all_sentences = success.group_by("brand", maintain_order=True).agg(pl.sum("sentences"))
    summary = dimension_table(whole, whole_drivers, all_sentences, measures.dimensions)
    chart = DimensionChart(
        table=table,
        summary=summary,
        success=success,
        signs={measure.definition: measure.sign for measure in measures.associations},
        period=period,
        title=f"What was said of each brand, by {measures.scorer.version}",
    )
    return {
        "dimensions": Report(table, drivers, chart),
        "summary": Report(summary, whole_drivers, chart),
    }
