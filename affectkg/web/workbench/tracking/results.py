"""The pages of a finished job: its chart, its table and its drivers."""

import functools
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any
from urllib.parse import urlencode

import polars as pl
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from affectkg.errors import unknown
from affectkg.tracking.chart import FIGURE_STYLE_SHEET
from affectkg.tracking.columns import DIMENSION_PARTS, PARTS, SCORES, TERM_SEPARATOR
from affectkg.tracking.periods import DATE_FORMATS
from affectkg.tracking.results import Tracking
from affectkg.tracking.sentences import Point
from affectkg.web.jobs.kinds import JobKind
from affectkg.web.jobs.records import Job
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.paging import Paging
from affectkg.web.workbench.tracking.job import LABELS, track

_VIEWS = ("chart", "table", "drivers")
_BRANDS_ON_A_PAGE = 6
_last_read: dict[str, Tracking] = {}
"""The result that was last looked at, by its job's key. Reading a large one takes a while."""


@dataclass(frozen=True)
class Result:
    """A finished job in the report that a request asks for, with the links between its pages."""

    job: Job
    tracking: Tracking

    term_separator = TERM_SEPARATOR

    @classmethod
    def of(cls, context: RequestContext, job: Job) -> "Result":
        """Read a job's result."""
        tracking = _last_read.get(job.key) or job.result()
        _last_read.clear()
        _last_read[job.key] = tracking
        usual_report = "dimensions" if len(tracking.signs) > 1 else "success"
        report = context.request.query_params.get("report") or usual_report
        return cls(job, tracking.as_report(report))

    @functools.cached_property
    def indicators(self) -> list[str]:
        """The columns of the table of success that hold indicators."""
        return [name for name in self.tracking.weights if name not in SCORES]

    def view_address(self, view: str, report: str | None = None) -> str:
        """Link to the chart, the table or the drivers."""
        query = urlencode({"view": view, "report": report or self.tracking.report})
        return f"{self.job.address}?{query}"

    def point_address(self, point: Point, page: str = "sentences") -> str:
        """Link to the sentences behind a point, or to a file of them."""
        given = {name: value for name, value in asdict(point).items() if value is not None}
        return f"/-/track/{self.job.key}/{page}?{urlencode(given)}"

    def row_address(
        self, row: dict[str, Any], part: str | None = None, driver: str | None = None
    ) -> str:
        """Link to the sentences behind a row of a table, or behind its part or driver."""
        # In the table of success, an indicator may be called "dimension".
        dimension = None if self.tracking.report == "success" else row.get("dimension")
        point = Point(
            brand=row["brand"],
            period=row.get("period"),
            dimension=dimension,
            part=part,
            driver=driver,
        )
        return self.point_address(point)

    def file_address(self, name: str) -> str:
        """Link to a download."""
        return f"/-/track/{self.job.key}/files/{name}?report={self.tracking.report}"

    def period_name(self, start: date) -> str:
        """Name a period as the chart does."""
        return start.strftime(DATE_FORMATS[self.tracking.period])

    def colour(self, amount: float, dimension: str | None = None) -> str:
        """Tell whether an amount on a dimension, or on success, is good for a brand."""
        favour = amount * (self.tracking.signs[dimension] if dimension else 1)
        return "up" if favour > 0 else "down" if favour < 0 else "neither"

    def part_weight(self, part: str) -> float:
        """Give the share of success that a part's score has."""
        score, _ = PARTS[part]
        return self.tracking.weights[score]

    def part_sign(self, part: str) -> int:
        """Tell whether a part adds to its figure or takes from it."""
        _, sign = {**PARTS, **DIMENSION_PARTS}[part]
        return sign


def show(context: RequestContext, job: Job) -> Response:
    """Show a page of the chart, the table or the drivers."""
    result = Result.of(context, job)
    tracking = result.tracking
    chosen = context.request.query_params
    view = chosen.get("view") or "chart"
    if view not in _VIEWS:
        raise unknown("view", view, _VIEWS)
    if view == "chart":
        paging = Paging(context, len(tracking.brands), page_size=_BRANDS_ON_A_PAGE)
        figure = tracking.chart.figure(
            brands=tracking.brands[paging.rows], link=result.point_address
        )
        return context.page(
            "tracking/chart.html", result=result, figure=figure, page_links=paging.links
        )
    table = tracking.table if view == "table" else tracking.drivers
    for name in ("brand",) if tracking.report == "success" else ("brand", "dimension"):
        if chosen.get(name):
            table = table.filter(pl.col(name) == chosen[name])
    paging = Paging(context, len(table))
    return context.page(
        f"tracking/{view}.html",
        result=result,
        chosen=chosen,
        count=len(table),
        rows=table[paging.rows].to_dicts(),
        page_links=paging.links,
    )


def figure_style_sheet(_request: Request) -> Response:
    """Give the styles that charts also have in files and notebooks."""
    return FileResponse(FIGURE_STYLE_SHEET)


TRACKING = JobKind(work=track, show=show, labels=LABELS)
ROUTES = [Route("/-/track/figure.css", figure_style_sheet)]
