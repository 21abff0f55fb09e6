"""Kept until the workbench calls `Chart.svg`."""

from affectkg.tracking.chart import Chart


def render(chart: Chart, suffix: str) -> bytes:
    """Draw a chart as SVG."""
    return chart.svg()
