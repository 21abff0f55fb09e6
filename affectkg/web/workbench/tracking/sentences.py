"""The page of the sentences behind a point of the chart, or behind a driver."""

from dataclasses import fields, replace

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg.tracking.marking import marked_rows
from affectkg.tracking.sentences import Point
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.job_pages import finished_job
from affectkg.web.workbench.paging import Paging
from affectkg.web.workbench.tracking.results import TRACKING, Result


def sentences_page(request: Request) -> Response:
    """List a page of the sentences, and show how all of them add up."""
    context = RequestContext.of_local_user(request)
    result = Result.of(context, finished_job(context, TRACKING))
    point = asked_point(context, result)
    behind = result.tracking.behind(point)
    ranked = behind.ranked()
    paging = Paging(context, len(ranked))
    shown = ranked[paging.rows]
    return context.page(
        "tracking/sentences.html",
        result=result,
        point=point,
        whole=replace(point, part=None, driver=None),
        with_changes=replace,
        volume=behind.volume,
        part_amounts=behind.part_amounts(),
        indicators=result.tracking.indicator_amounts(point),
        count=len(ranked),
        total=ranked["amount"].sum(),
        rows=marked_rows(shown, behind.driving_words(shown)),
        page_links=paging.links,
    )


def asked_point(context: RequestContext, result: Result) -> Point:
    """Read the point that a request's address names. By default, it is the first brand's."""
    asked = {field.name: context.request.query_params.get(field.name) for field in fields(Point)}
    brand = asked.pop("brand") or result.tracking.brands[0]
    return result.tracking.point(brand, **{name: value or None for name, value in asked.items()})


ROUTES = [Route("/-/track/{job}/sentences", sentences_page)]
