"""Reviewing in a spreadsheet: downloading one to fill in, and uploading it."""

from starlette.responses import Response

from affectkg.curation.reviewing import ReviewSheet
from affectkg.errors import InputError
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.curating.deciding import start_reviewing
from affectkg.web.workbench.curating.lists import requested_download
from affectkg.web.workbench.forms import Form, form_routes
from affectkg.web.workbench.upload_fields import UploadField

_USUAL_COUNT = 200
_DECISIONS = UploadField("decisions", label="Sheet of decisions", hint="Excel or CSV")


def page(context: RequestContext, form: Form) -> Response:
    """Offer a sheet to fill in, and ask for a filled one."""
    if "download" in context.request.query_params:
        count = form.whole_number("count", "Number of words") or _USUAL_COUNT
        suggested = context.store.suggest(context.lexicon.version, count)
        if download := requested_download(context, suggested, "to-review"):
            return download
    return context.lexicon_page(
        "curating/sheet.html",
        problem=form.problem,
        usual_count=_USUAL_COUNT,
        decisions=_DECISIONS.shown(context, form),
    )


def submit(context: RequestContext, form: Form) -> Response:
    """Store a sheet's decisions, all or none."""
    lexicon = context.lexicon
    if not lexicon.is_current:
        raise InputError("Only the current version can be reviewed.")
    upload = _DECISIONS.required(context, form)
    sheet = ReviewSheet(upload.path, encoding=upload.encoding, sheet=upload.sheet)
    return start_reviewing(context, form, sheet, title=f"Review {lexicon.name} by {upload.name}")


ROUTES = form_routes("/-/sheet/{lexicon}", page=page, submit=submit)
