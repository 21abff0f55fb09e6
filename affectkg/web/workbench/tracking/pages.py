"""Tracking communication success and dimensions in an uploaded file."""

import base64
from collections.abc import Mapping
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg.errors import InputError, collected_warnings
from affectkg.tracking.columns import REPORTS
from affectkg.tracking.periods import PERIODS
from affectkg.web.request_context import RequestContext
from affectkg.web.uploads import Uploads
from affectkg.web.workbench.attachments import spreadsheet_csv
from affectkg.web.workbench.forms import Form, form_route, in_form_terms

_OPTIONS = (
    "date_column",
    "text_column",
    "brand_column",
    "period",
    "date_order",
    "report",
    "encoding",
)
"""The fields that go to `Store.track` as they were typed."""
_LISTS = ("brands", "dimension", "counts_as")
"""The fields that have an item on each line."""
_FIELDS = ("lexicon", *_LISTS, *_OPTIONS)


def empty_form(request: Request) -> Response:
    """Ask for a dated file."""
    return _page(RequestContext.of_local_user(request), request.query_params)


def track(context: RequestContext, form: Form) -> Response:
    """Chart an uploaded file."""
    fields = {name: form[name].strip() for name in _FIELDS}
    if not form.file:
        problem = "Choose a file with a column of dates and one of texts."
        return _page(context, fields, status=400, problem=problem)
    options: dict[str, Any] = {name: fields[name] for name in _OPTIONS if fields[name]}
    for name in _LISTS:
        options[name] = [line.strip() for line in fields[name].splitlines() if line.strip()]
    with Uploads() as uploads, collected_warnings() as warnings, context.server.heavy_work():
        texts = uploads.save(form.file)
        try:
            result = context.store.track(fields["lexicon"], texts, **options)
        except InputError as error:
            problem = in_form_terms(uploads.without_folder(str(error)), _FIELDS)
            return _page(context, fields, status=400, problem=problem)
    return _page(
        context,
        fields,
        result=result,
        # The page itself holds all files, so the server need keep nothing of the upload.
        base64=_base64,
        csv=spreadsheet_csv(result.table),
        warnings=[in_form_terms(uploads.without_folder(one), _FIELDS) for one in warnings],
    )


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _page(context: RequestContext, fields: Mapping[str, str], **variables: Any) -> Response:
    lexicons = sorted(context.store.state().current)
    return context.page(
        "track.html",
        fields=fields,
        lexicons=lexicons,
        periods=PERIODS,
        reports=REPORTS,
        **variables,
    )


ROUTES = [Route("/-/track", empty_form), Route("/-/track", form_route(track), methods=["POST"])]
