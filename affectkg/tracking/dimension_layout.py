"""The geometry of the chart of dimensions: for each brand, a small panel for each dimension.

Lengths are in pixels, and y grows downwards. An image puts the panels where this module says. A
page lets them flow, and stretches their plots.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import polars as pl

from affectkg._support.spelling import counted
from affectkg.core.model import Dimension
from affectkg.formats.columns import POLE_SIGNS
from affectkg.tracking.chart_parts import (
    FEW_TEXTS,
    PART_COLOURS,
    Row,
    Tick,
    are_faint,
    success_caption,
)
from affectkg.tracking.columns import TERM_SEPARATOR
from affectkg.tracking.periods import DATE_FORMATS

_COLOURS = {1: PART_COLOURS["desired"], -1: PART_COLOURS["undesired"], 0: "#7b68a6"}
"""Of what is desired, undesired and neither."""
_SUCCESS_COLUMNS = ("period", "brand", "documents", "sentences", "success", "low", "high")
_MOST_COLUMNS = 6
_FEWEST_COLUMNS = 4  # which the notes need
_AXIS_LIMITS = (0.25, 0.5)
_BAR_SHARE = 0.8  # of a period's width
_WIDEST_BAR = 28
_LONGEST_NAME = 24  # characters
_LINE_LENGTH = 36
_LINES_OF_DRIVERS = 2


@dataclass(frozen=True)
class Bar:
    """One period in a panel."""

    x: float
    """Its centre."""
    period: date
    top: float
    height: float
    colour: str
    is_faint: bool
    interval_ys: tuple[float, float] | None
    volume_height: float
    tooltip: str


@dataclass(frozen=True)
class Drivers:
    """What raised a dimension over all periods, or what lowered it."""

    is_raising: bool
    colour: str
    terms: list[str]

    @property
    def part(self) -> str:
        """The part of the mean that they add to."""
        return "raising" if self.is_raising else "lowering"

    @property
    def lines(self) -> list[str]:
        """As many whole terms as fit on the lines of an image."""
        first, *others = self.terms
        lines = [_shortened(first, _LINE_LENGTH)]
        for term in others:
            if len(longer := f"{lines[-1]}, {term}") <= _LINE_LENGTH:
                lines[-1] = longer
            elif len(lines) < _LINES_OF_DRIVERS:
                lines[-1] += ","
                lines.append(_shortened(term, _LINE_LENGTH))
            else:
                break
        return lines


@dataclass(frozen=True)
class Panel:
    """One brand's success, or one of its dimensions."""

    name: str
    caption: str
    bars: list[Bar]
    drivers: Sequence[Drivers] = ()
    top_volume: int | None = None
    """Where the axis of volume ends, if there is one."""
    poles: Sequence[str] = ()
    """The names of the top and the bottom, unless they go without saying."""
    dimension: str | None = None

    @property
    def description(self) -> str:
        """What it shows, for those who cannot see it."""
        return f"{self.name}: {self.caption}"

    @property
    def heading(self) -> str:
        """As much of its name as fits."""
        return _shortened(self.name, _LONGEST_NAME)


class DimensionLayout:
    """A panel has, from top to bottom: name, caption, means, volumes, periods and drivers."""

    margin = 12
    line_height = 14
    heading_height = 30  # above a brand's panels
    panel_width = 216
    panel_height = 268
    plot_left = 34
    plot_width = 170
    zero_y = 96
    half_height = 50
    volume_bottom = 184
    volume_height = 26
    drivers_top = 218

    def __init__(
        self,
        *,
        table: pl.DataFrame,
        summary: pl.DataFrame,
        success: pl.DataFrame,
        signs: Mapping[Dimension, int],
        period: str,
        title: str,
        brands: Sequence[str],
    ) -> None:
        self.title = title
        self._signs = signs
        self._date_format = DATE_FORMATS[period]
        self._periods = success["period"].unique(maintain_order=True).to_list()
        self._period_numbers = {day: number for number, day in enumerate(self._periods)}
        self.period_width = self.plot_width / len(self._periods)
        self.bar_width = min(_BAR_SHARE * self.period_width, _WIDEST_BAR)
        self.interval_width = min(self.period_width / 6, 1)

        table = _with_faintness(table.drop_nulls("mean"))
        success = _with_faintness(success.select(_SUCCESS_COLUMNS).drop_nulls("success"))
        is_solid = ~pl.col("is_faint")
        self.limit = _axis_limit(
            [*table.filter(is_solid)["mean"], *success.filter(is_solid)["success"]]
        )
        colours = "Blue is desired, and orange undesired."
        if 0 in signs.values():
            colours = "Blue is desired, orange undesired, and purple neither."
        self.notes = [
            f"Bars are each {period}'s mean over the sentences about an aspect, with 95% "
            "intervals. Grey bars count those sentences.",
            f"{colours} The words raised or lowered the mean most.",
        ]
        if table["is_faint"].any() or success["is_faint"].any():
            self.notes[-1] += f" Faint bars rest on fewer than {FEW_TEXTS} texts, and may be cut."

        self.panels_by_brand: dict[str, list[Panel]] = {}
        for brand in brands:
            panels = self._dimension_panels(table.filter(brand=brand), summary.filter(brand=brand))
            self.panels_by_brand[brand] = [
                self._success_panel(success.filter(brand=brand)),
                *panels,
            ]

        panel_count = len(signs) + 1
        rows_per_brand = math.ceil(panel_count / _MOST_COLUMNS)
        self.columns = math.ceil(panel_count / rows_per_brand)
        self.brands_top = self.margin + self.line_height * (len(self.notes) + 1.5)
        self.brand_height = self.heading_height + rows_per_brand * self.panel_height
        self.width = max(self.columns, _FEWEST_COLUMNS) * self.panel_width + 2 * self.margin
        self.height = self.brands_top + len(self.panels_by_brand) * self.brand_height + self.margin

    def y(self, value: float) -> float:
        """Place a mean in a panel. One that is out of range lies on the edge."""
        return self.zero_y - self.half_height * min(max(value / self.limit, -1), 1)

    def percent(self, length: float) -> float:
        """Measure a length against the width of a plot."""
        return 100 * length / self.plot_width

    def mean_ticks(self) -> list[Tick]:
        """Mark zero and the ends of the axis, which all panels share."""
        values = (self.limit, 0, -self.limit)
        return [Tick(self.y(value), f"{value:g}".replace("-", "\u2212")) for value in values]

    def period_ticks(self) -> list[Tick]:
        """Label the first period and the last, at the ends of the axis."""
        first, last = (self._periods[end].strftime(self._date_format) for end in (0, -1))
        if first == last:
            return [Tick(self.plot_left + self.plot_width / 2, first)]
        return [Tick(self.plot_left, first), Tick(self.plot_left + self.plot_width, last)]

    def _success_panel(self, success: pl.DataFrame) -> Panel:
        rows = success.to_dicts()
        bars = [
            self._bar(row, row["success"], sign=1, details=f"sentences: {row['sentences']}")
            for row in rows
        ]
        return Panel("Communication success", success_caption(rows), bars)

    def _dimension_panels(self, table: pl.DataFrame, summary: pl.DataFrame) -> Iterator[Panel]:
        """Draw one brand's dimensions, with one scale of volume."""
        top_volume = max(table["volume"], default=1)
        for (dimension, sign), whole in zip(self._signs.items(), summary.to_dicts(), strict=True):
            name = dimension.name
            bars = [
                self._bar(
                    row,
                    row["mean"],
                    sign=sign,
                    details=_details(row),
                    volume=row["volume"] / top_volume,
                )
                for row in table.filter(dimension=name).to_dicts()
            ]
            caption = "nothing was said of it"
            if whole["volume"]:
                caption = f"{whole['mean']:+z.2f} in {counted(whole['volume'], 'sentence')}"
                caption += f" ({whole['share']:.0%})"
            drivers = [
                Drivers(direction > 0, _COLOURS[direction * sign], terms.split(TERM_SEPARATOR))
                for direction, terms in ((1, whole["raised_by"]), (-1, whole["lowered_by"]))
                if terms
            ]
            yield Panel(name, caption, bars, drivers, top_volume, _pole_names(dimension), name)

    def _bar(self, row: Row, value: float, *, sign: int, details: str, volume: float = 0) -> Bar:
        tooltip = f"{row['period'].strftime(self._date_format)}: {value:+.3f}"
        interval_ys = None
        if row["low"] is not None:
            interval_ys = self.y(row["low"]), self.y(row["high"])
            tooltip += f" (from {row['low']:+.3f} to {row['high']:+.3f})"
        return Bar(
            x=self.plot_left + (self._period_numbers[row["period"]] + 0.5) * self.period_width,
            period=row["period"],
            top=self.y(max(value, 0)),
            height=max(abs(self.y(value) - self.zero_y), 1),  # a mean of 0 is not silence
            colour=_COLOURS[sign if value >= 0 else -sign],
            is_faint=row["is_faint"],
            interval_ys=interval_ys,
            volume_height=volume * self.volume_height,
            tooltip=f"{tooltip}; {details}",
        )


def _with_faintness(table: pl.DataFrame) -> pl.DataFrame:
    return table.with_columns(is_faint=are_faint(table["documents"]))


def _pole_names(dimension: Dimension) -> list[str]:
    high, low = dimension.positive_pole, dimension.negative_pole
    if low is None or POLE_SIGNS.get(high) == 1 or high == f"high {dimension.name}":
        return []
    return [_shortened(pole, _LONGEST_NAME) for pole in (high, low)]


def _axis_limit(means: list[float]) -> float:
    largest = max(map(abs, means), default=1)
    return next((limit for limit in _AXIS_LIMITS if largest <= limit), 1)


def _details(row: Row) -> str:
    details = [f"sentences: {row['volume']}"]
    if row["raised_by"]:
        details.append(f"raised by: {_with_commas(row['raised_by'])}")
    if row["lowered_by"]:
        details.append(f"lowered by: {_with_commas(row['lowered_by'])}")
    return "; ".join(details)


def _with_commas(terms: str) -> str:
    return terms.replace(TERM_SEPARATOR, ", ")


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "\u2026"
