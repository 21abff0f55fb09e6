"""What tracking gives."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime
from os import PathLike
from pathlib import Path

import polars as pl

from affectkg._support.atomic_files import replacing
from affectkg.core.terms import normalise
from affectkg.errors import InputError, unknown
from affectkg.formats.dates import read_days
from affectkg.tracking.chart import Chart
from affectkg.tracking.columns import DIMENSION_PARTS, PARTS, REPORTS, SCORES
from affectkg.tracking.periods import POLARS_DURATIONS
from affectkg.tracking.reports import Report
from affectkg.tracking.sentences import Point, PointSentences, ScoredSentences, sentence_table

CHART_FORMATS = {".html": Chart.html, ".png": Chart.png, ".svg": Chart.svg}
_NAMES_IN_A_REPR = 3


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Tracking:
    """How some brands were spoken of over time. docs/tracking.md has the tables' columns."""

    report: str
    """What `table` and `drivers` are of: `success`, `dimensions` or `summary`."""
    period: str
    """`day`, `week` or `month`."""
    lexicon: str
    """The version that measured it, as `NAME@N`."""
    signs: Mapping[str, int]
    """Whether a high score on each dimension is desired (1), undesired (-1) or neither (0)."""
    weights: Mapping[str, float]
    """The share of success that association, sentiment and each indicator have."""
    _reports: Mapping[str, Report]
    _scored: ScoredSentences | None

    def __repr__(self) -> str:
        periods = self.periods
        return (
            f"<Tracking of {_first_names(self.brands)} on {_first_names(list(self.signs))} by "
            f"{self.lexicon}: {self.report}, each {self.period} from {periods[0]} to {periods[-1]}>"
        )

    def _repr_html_(self) -> str:
        return self.chart._repr_html_()

    @property
    def table(self) -> pl.DataFrame:
        """The report's figures."""
        return self._reports[self.report].table

    @property
    def drivers(self) -> pl.DataFrame:
        """The five terms and sentences that add most to each part of each row of the table."""
        return self._reports[self.report].drivers

    @property
    def chart(self) -> Chart:
        """The report's chart."""
        return self._reports[self.report].chart

    @property
    def success(self) -> pl.DataFrame:
        """The table of success, whatever the report."""
        return self._reports["success"].table

    @property
    def summary(self) -> pl.DataFrame | None:
        """The dimensions over all periods together, unless only `success` was asked for."""
        return self._reports["summary"].table if "summary" in self._reports else None

    @property
    def brands(self) -> list[str]:
        """The brands as the tables name them."""
        return self.chart.brands

    @property
    def periods(self) -> list[date]:
        """The first day of each period."""
        return self.success["period"].unique(maintain_order=True).to_list()

    def as_report(self, report: str) -> "Tracking":
        """Give the same results with the table, drivers and chart of another report.

        Args:
            report: `success`, `dimensions` or `summary`.
        """
        report = _find("report", report, REPORTS)
        if report not in self._reports:
            raise InputError("Only success was tracked. Track again with report='dimensions'.")
        return replace(self, report=report)

    def save_chart(self, path: str | PathLike[str]) -> None:
        """Draw the chart into a file.

        Args:
            path: Its name ends in .html, .png or .svg.
        """
        draw = CHART_FORMATS[chart_ending(Path(path))]
        with replacing(Path(path)) as stream:
            stream.write(draw(self.chart))

    def sentences(self) -> pl.DataFrame:
        """List every sentence that counted, with all its scores. It needs `keep_sentences`."""
        return sentence_table(self._kept(), list(self.signs))

    def sentences_behind(
        self,
        brand: str | None = None,
        *,
        period: str | date | None = None,
        dimension: str | None = None,
        part: str | None = None,
        driver: str | None = None,
    ) -> pl.DataFrame:
        """List the sentences behind one figure, strongest first. It needs `keep_sentences`.

        Their `amount`s add up to the figure: to a dimension's mean, to success without its
        indicators, to what a part adds to either, or to a driver's amount.

        Args:
            brand: It can be left out if only one was tracked.
            period: Any day in it. By default, all periods together.
            dimension: Give the sentences about it. By default, those behind success.
            part: Of success: `desired`, `undesired`, `positive` or `negative`. Of a dimension:
                `raising` or `lowering`.
            driver: A term, as `drivers` spells it. It needs its `part`.
        """
        point = self.point(brand, period=period, dimension=dimension, part=part, driver=driver)
        return self.behind(point).table()

    def point(
        self,
        brand: str | None = None,
        *,
        period: str | date | None = None,
        dimension: str | None = None,
        part: str | None = None,
        driver: str | None = None,
    ) -> Point:
        """Name one figure as the tables do, or refuse one that was not tracked.

        Args:
            brand: As for `sentences_behind`, like the others.
            period: Any day in it.
            dimension: None for success.
            part: One side of the figure.
            driver: A term in that part.
        """
        if brand is None and len(self.brands) > 1:
            raise InputError(f"Name one of the brands: {', '.join(self.brands)}.")
        if dimension is not None:
            dimension = _find("dimension", dimension, self.as_report("dimensions").signs)
        parts = PARTS if dimension is None else DIMENSION_PARTS
        if driver is not None and part is None:
            raise InputError(f"Name the part that {driver!r} drives: {', '.join(parts)}.")
        return Point(
            brand=self.brands[0] if brand is None else _find("brand", brand, self.brands),
            period=None if period is None else self._find_period(period),
            dimension=dimension,
            part=None if part is None else _find("part", part, parts),
            driver=driver,
        )

    def behind(self, point: Point) -> PointSentences:
        """Find the sentences behind a figure, for a program that pages or marks them.

        Args:
            point: What `point` gave.
        """
        dimensions = list(self.signs)
        return PointSentences(self._kept(), point, dimensions=dimensions, weights=self.weights)

    def indicator_amounts(self, point: Point) -> dict[str, float]:
        """Give what each indicator adds to a figure. Only a period's success has any.

        Args:
            point: What `point` gave.
        """
        if point.dimension or not point.period:
            return {}
        [row] = self.success.filter(period=point.period, brand=point.brand).to_dicts()
        weights = self.weights.items()
        return {name: (row[name] or 0.0) * weight for name, weight in weights if name not in SCORES}

    def _kept(self) -> ScoredSentences:
        if self._scored is None:
            raise InputError("The sentences were not kept. Track with keep_sentences=True.")
        return self._scored

    def _find_period(self, day: str | date) -> date:
        if isinstance(day, datetime):
            day = day.date()
        if not isinstance(day, date):
            [day] = read_days([str(day)], None, "The period").values()
        start: date = pl.Series([day]).dt.truncate(POLARS_DURATIONS[self.period]).item()
        periods = self.periods
        if start not in periods:
            raise InputError(
                f"{day} is in no {self.period} that was tracked. The first starts on "
                f"{periods[0]}, and the last on {periods[-1]}."
            )
        return start


def chart_ending(path: Path) -> str:
    """Give the ending of a chart's file, or refuse one that names no kind of chart."""
    if path.suffix.lower() not in CHART_FORMATS:
        raise InputError(f"{path}: end the name of a chart in {', '.join(CHART_FORMATS)}.")
    return path.suffix.lower()


def _find(kind: str, wanted: str, names: Iterable[str]) -> str:
    """Find a name in any letter case."""
    by_spelling = {normalise(name): name for name in names}
    if normalise(wanted) not in by_spelling:
        raise unknown(kind, wanted, by_spelling.values())
    return by_spelling[normalise(wanted)]


def _first_names(names: list[str]) -> str:
    listed = ", ".join(names[:_NAMES_IN_A_REPR])
    others = len(names) - _NAMES_IN_A_REPR
    return f"{listed} and {others} more" if others > 0 else listed
