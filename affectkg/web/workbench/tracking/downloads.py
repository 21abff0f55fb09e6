"""Saving a result's tables, its sentences and its chart."""

import mimetypes
from pathlib import PurePath

import polars as pl
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg.tracking.results import CHART_FORMATS
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.attachments import TABLE_FORMATS, attachment, table_attachment
from affectkg.web.workbench.job_pages import finished_job
from affectkg.web.workbench.tracking.results import TRACKING, Result
from affectkg.web.workbench.tracking.sentences import asked_point

_REPORT_NAMES = {"success": "success", "dimensions": "aspects", "summary": "summary"}


def download(request: Request) -> Response:
    """Make the file that the path names, such as `drivers.xlsx`. It is always whole."""
    context = RequestContext.of_local_user(request)
    result = Result.of(context, finished_job(context, TRACKING))
    file = PurePath(request.path_params["name"])
    ending = file.suffix.removeprefix(".")
    name = file.stem
    if "sentences" not in file.stem:
        name = f"{_REPORT_NAMES[result.tracking.report]}-{name}"
    with context.server.heavy_work():
        if file.stem == "chart" and file.suffix in CHART_FORMATS:
            picture = CHART_FORMATS[file.suffix](result.tracking.chart)
            return attachment(picture, mimetypes.types_map[file.suffix], f"{name}.{ending}")
        if ending in TABLE_FORMATS:
            table = _table(context, result, file.stem)
            return table_attachment(table, name, ending, sheet=file.stem)
    raise HTTPException(404, "A table can be saved as .xlsx or .csv.")


def _table(context: RequestContext, result: Result, name: str) -> pl.DataFrame:
    tracking = result.tracking
    match name:
        case "table":
            return tracking.table
        case "drivers":
            return tracking.drivers
        case "sentences":
            return tracking.behind(asked_point(context, result)).table()
        case "all-sentences":
            return tracking.sentences()
    raise HTTPException(404, "That result has no such file.")


ROUTES = [Route("/-/track/{job}/files/{name}", download)]
