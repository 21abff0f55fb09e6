"""What tracking gives."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import polars as pl

from affectkg._support.atomic_files import replacing
from affectkg.errors import InputError
from affectkg.tracking.chart import Chart

_CHART_FORMATS = {".html": Chart.html, ".png": Chart.png, ".svg": Chart.svg}


@dataclass(frozen=True)
class Tracking:
    """Success by period and brand, and what drove it."""

    table: pl.DataFrame
    drivers: pl.DataFrame
    chart: Chart

    def save_chart(self, path: str | PathLike[str]) -> None:
        """Draw the chart into an .html, .png or .svg file."""
        draw = _CHART_FORMATS[chart_ending(Path(path))]
        with replacing(Path(path)) as stream:
            stream.write(draw(self.chart))


def chart_ending(path: Path) -> str:
    """Give the ending of a chart's file, or refuse one that names no kind of chart."""
    if path.suffix.lower() not in _CHART_FORMATS:
        raise InputError(f"{path}: end the name of a chart in {', '.join(_CHART_FORMATS)}.")
    return path.suffix.lower()
