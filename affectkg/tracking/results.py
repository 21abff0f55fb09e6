"""What tracking gives."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import polars as pl

from affectkg._support.atomic_files import replacing
from affectkg.errors import InputError
from affectkg.tracking.chart import Chart, DimensionChart, SuccessChart
from affectkg.tracking.dimensions import dimension_table, summary_table
from affectkg.tracking.measures import Measures, success_title
from affectkg.tracking.tally import Tally

_CHART_FORMATS = {".html": Chart.html, ".png": Chart.png, ".svg": Chart.svg}


@dataclass(frozen=True, kw_only=True)
class Tracking:
    """How some brands were spoken of over time. docs/tracking.md has the tables' columns."""

    report: str
    """What `table` and `drivers` are of: `success`, `dimensions` or `summary`."""
    period: str
    table: pl.DataFrame
    drivers: pl.DataFrame
    chart: Chart
    success: pl.DataFrame
    """The table of success, whatever the report."""
    summary: pl.DataFrame | None = None
    """The dimensions over all periods together, unless the report is `success`."""

    def save_chart(self, path: str | PathLike[str]) -> None:
        """Draw the chart into an .html, .png or .svg file."""
        draw = _CHART_FORMATS[chart_ending(Path(path))]
        with replacing(Path(path)) as stream:
            stream.write(draw(self.chart))


def success_report(
    success: pl.DataFrame,
    drivers: pl.DataFrame,
    measures: Measures,
    *,
    weights: Mapping[str, float],
    period: str,
) -> Tracking:
    """Report success alone."""
    chart = SuccessChart(
        table=success, weights=weights, period=period, title=success_title(measures)
    )
    return Tracking(
        report="success",
        period=period,
        table=success,
        drivers=drivers,
        chart=chart,
        success=success,
    )


def dimension_report(
    report: str, tally: Tally, success: pl.DataFrame, measures: Measures, *, period: str
) -> Tracking:
    """Report the `dimensions` in each period, or their `summary`."""
    all_sentences = success.select("period", "brand", "sentences")
    table = dimension_table(tally, all_sentences, measures.dimensions)
    whole = tally.over_all_days()
    summary = summary_table(whole, success, measures.dimensions)
    chart = DimensionChart(
        table=table,
        summary=summary,
        success=success,
        signs={measure.definition: measure.sign for measure in measures.associations},
        period=period,
        title=f"What was said of each brand, by {measures.scorer.version}",
    )
    return Tracking(
        report=report,
        period=period,
        table=summary if report == "summary" else table,
        drivers=(whole if report == "summary" else tally).drivers(),
        chart=chart,
        success=success,
        summary=summary,
    )


def chart_ending(path: Path) -> str:
    """Give the ending of a chart's file, or refuse one that names no kind of chart."""
    if path.suffix.lower() not in _CHART_FORMATS:
        raise InputError(f"{path}: end the name of a chart in {', '.join(_CHART_FORMATS)}.")
    return path.suffix.lower()
