"""The geometry of the chart of success: a panel of stacked bars for each brand.

Lengths are in pixels, and y grows downwards. An image keeps them, and a page stretches its plots.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle

import polars as pl

from affectkg.tracking.chart_parts import (
    FEW_TEXTS,
    PART_COLOURS,
    Row,
    Tick,
    are_faint,
    success_caption,
)
from affectkg.tracking.columns import PARTS
from affectkg.tracking.periods import DATE_FORMATS

_INDICATOR_COLOURS = ("#7b68a6", "#5aa06e", "#a6a6a6", "#b59a3b", "#d08ab5")

_MARGIN = 12
_LINE_HEIGHT = 16
_Y_AXIS_WIDTH = 56
_X_AXIS_HEIGHT = 76
_HEADING_HEIGHT = 38  # above each panel, for its brand
_PANEL_HEIGHT = 190
_PERIOD_WIDTH = 28  # unless the panel would be narrower or wider than these:
_NARROWEST_PANEL = 420
_WIDEST_PANEL = 900
_BAR_SHARE = 0.85  # of a period's width
_LEGEND_ITEM_PADDING = 26  # for its swatch, and the gap after its name
# The viewer chooses the font, so the widths of texts are generous estimates.
_CHARACTER_WIDTH = 6
_HEADING_CHARACTER_WIDTH = 8

_MOST_PERIOD_LABELS = 24
_MOST_Y_STEPS = 7
_HEADROOM = 0.3  # above and below the bars, as a share of their range


@dataclass(frozen=True)
class LegendItem:
    """The name and colour of a part or an indicator."""

    x: float
    y: float
    name: str
    colour: str


@dataclass(frozen=True)
class Segment:
    """What one part or indicator adds to a period's success."""

    y: float
    height: float
    part: str | None
    """None for an indicator."""
    colour: str
    tooltip: str


@dataclass(frozen=True)
class Bar:
    """One brand in one period."""

    x: float
    """Its centre."""
    period: str
    row: Row
    is_faint: bool
    segments: list[Segment]
    success_y: float
    interval_ys: tuple[float, float] | None

    @property
    def tooltip(self) -> str:
        """Its figures."""
        row = self.row
        tooltip = f"{self.period}: success {row['success']:+.3f}"
        if self.interval_ys:
            tooltip += f" (from {row['low']:+.3f} to {row['high']:+.3f})"
        return f"{tooltip}; documents: {row['documents']}; sentences: {row['sentences']}"


@dataclass(frozen=True)
class Panel:
    """One brand. The coordinates of its bars are relative to its top left corner."""

    top: float
    brand: str
    bars: list[Bar]

    @property
    def caption(self) -> str:
        """What it rests on."""
        caption = success_caption([bar.row for bar in self.bars])
        return f"Success {caption}" if self.bars else caption


@dataclass(frozen=True)
class YAxis:
    """The range of success that all panels show."""

    lowest: float
    highest: float

    def y(self, value: float) -> float:
        """Place a value in a panel. One that is out of range lies on the edge."""
        shown = min(max(value, self.lowest), self.highest)
        return _PANEL_HEIGHT * (self.highest - shown) / (self.highest - self.lowest)

    def ticks(self) -> list[Tick]:
        """Mark the multiples of a round step.

        >>> [tick.label for tick in YAxis(-0.05, 0.9).ticks()]
        ['0.0', '0.2', '0.4', '0.6', '0.8']
        """
        least_step = (self.highest - self.lowest) / _MOST_Y_STEPS
        power = 10.0 ** math.floor(math.log10(least_step))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least_step)
        decimals = max(0, -math.floor(math.log10(step)))
        multiples = range(math.ceil(self.lowest / step), math.floor(self.highest / step) + 1)
        values = [multiple * step for multiple in multiples]
        return [
            Tick(self.y(value), f"{value:.{decimals}f}".replace("-", "\u2212")) for value in values
        ]


class SuccessLayout:
    """Where everything goes, from top to bottom: title, notes, legend, panels and periods."""

    margin = _MARGIN
    line_height = _LINE_HEIGHT
    panel_left = _MARGIN + _Y_AXIS_WIDTH
    panel_height = _PANEL_HEIGHT

    def __init__(
        self,
        table: pl.DataFrame,
        *,
        weights: Mapping[str, float],
        period: str,
        title: str,
        brands: Sequence[str],
    ) -> None:
        self.title = title
        self.period = period
        indicators = [name for name in weights if name in table.columns]
        self._colours = PART_COLOURS | dict(zip(indicators, cycle(_INDICATOR_COLOURS)))
        self._factors = {part: weights[score] * sign for part, (score, sign) in PARTS.items()}
        self._factors |= {name: weights[name] for name in indicators}

        days = table["period"].unique(maintain_order=True)
        self._period_names = days.dt.strftime(DATE_FORMATS[period])
        self._period_numbers = {day: number for number, day in enumerate(days)}
        self.panel_width = min(max(_PERIOD_WIDTH * len(days), _NARROWEST_PANEL), _WIDEST_PANEL)
        self.period_width = self.panel_width / len(days)
        self.bar_width = _BAR_SHARE * self.period_width
        # Among many periods these shrink, or they would hide the bars.
        self.dot_radius = min(max(self.period_width / 2, 1), 3)
        self.interval_width = min(self.period_width / 5, 1)

        measured = table.drop_nulls("success")
        faint = are_faint(measured["documents"])
        self.y_axis = _fitted_axis(
            [self._amounts(row) for row in measured.filter(~faint).to_dicts()]
        )
        self.notes = ["Dots are the sum of the bars. Lines are 95% intervals, cut at the edge."]
        if faint.any():
            self.notes.append(
                f"Faint bars rest on fewer than {FEW_TEXTS} texts, and may be cut too."
            )
        self.legend = list(self._legend(top=_MARGIN + _LINE_HEIGHT * (len(self.notes) + 2.5)))

        bars: dict[str, list[Bar]] = {brand: [] for brand in brands}
        for row, is_faint in zip(measured.to_dicts(), faint, strict=True):
            if row["brand"] in bars:
                bars[row["brand"]].append(self._bar(row, is_faint=is_faint))
        self.panels = []
        self.panels_bottom = self.legend[-1].y
        for brand in brands:
            self.panels.append(Panel(self.panels_bottom + _HEADING_HEIGHT, brand, bars[brand]))
            self.panels_bottom += _HEADING_HEIGHT + _PANEL_HEIGHT

        longest_heading = _HEADING_CHARACTER_WIDTH * max(map(len, brands))
        panels_right = self.panel_left + max(self.panel_width, longest_heading)
        title_right = _MARGIN + _HEADING_CHARACTER_WIDTH * len(title)
        self.width = max(panels_right, title_right) + _MARGIN
        self.height = self.panels_bottom + _X_AXIS_HEIGHT + _MARGIN

    def percent(self, length: float) -> float:
        """Measure a length against the width of a panel."""
        return 100 * length / self.panel_width

    def period_ticks(self, most: int = _MOST_PERIOD_LABELS) -> list[Tick]:
        """Label the periods, or evenly spaced ones if there are many."""
        count = len(self._period_names)
        numbers = range(0, count, math.ceil(count / most))
        return [Tick(self._x(number), self._period_names[number]) for number in numbers]

    def _x(self, period_number: int) -> float:
        return (period_number + 0.5) * self.period_width

    def _amounts(self, row: Row) -> dict[str, float]:
        """Give what each part and indicator adds to a row's success."""
        return {name: row[name] * factor for name, factor in self._factors.items() if row[name]}

    def _legend(self, *, top: float) -> Iterator[LegendItem]:
        x, y = 0, top
        for name, colour in self._colours.items():
            width = _CHARACTER_WIDTH * len(name) + _LEGEND_ITEM_PADDING
            if x and x + width > self.panel_width:
                x = 0
                y += _LINE_HEIGHT
            yield LegendItem(self.panel_left + x, y, name, colour)
            x += width

    def _bar(self, row: Row, *, is_faint: bool) -> Bar:
        number = self._period_numbers[row["period"]]
        y = self.y_axis.y
        return Bar(
            x=self._x(number),
            period=self._period_names[number],
            row=row,
            is_faint=is_faint,
            segments=list(self._segments(row, self._period_names[number])),
            success_y=y(row["success"]),
            interval_ys=None if row["low"] is None else (y(row["low"]), y(row["high"])),
        )

    def _segments(self, row: Row, period: str) -> Iterator[Segment]:
        """Stack what adds to success upwards from zero, and what takes from it downwards."""
        above = below = 0.0
        for name, amount in self._amounts(row).items():
            if amount > 0:
                bottom, top = above, above + amount
                above = top
            else:
                bottom, top = below + amount, below
                below = bottom
            y = self.y_axis.y(top)
            part = name if name in PARTS else None
            tooltip = f"{period}: {name} adds {amount:+.3f}"
            if part and row[f"{part}_terms"]:
                tooltip += f" ({row[f'{part}_terms']})"
            yield Segment(y, self.y_axis.y(bottom) - y, part, self._colours[name], tooltip)


def _fitted_axis(bars: Sequence[Mapping[str, float]]) -> YAxis:
    """Fit the axis to the bars alone, since a wide interval would flatten them."""
    lowest = highest = 0.0
    for amounts in bars:
        lowest = min(lowest, sum(amount for amount in amounts.values() if amount < 0))
        highest = max(highest, sum(amount for amount in amounts.values() if amount > 0))
    headroom = _HEADROOM * (highest - lowest) or 1
    return YAxis(max(lowest - headroom, -1), min(highest + headroom, 1))
