"""The Changes page: what differs between two versions or lexicons."""

from typing import Any

import polars as pl
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg.curation.diff import count_changes, visible_changes
from affectkg.curation.history import local_time
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.curating.lists import requested_download
from affectkg.web.workbench.forms import redirect
from affectkg.web.workbench.paging import Paging


def changes(request: Request) -> Response:
    """Compare a version with that before it, or with the lexicon in `from`."""
    context = RequestContext(request)
    lexicon = context.lexicon
    version = lexicon.version
    other = request.query_params.get("from")
    if not other and version == lexicon.history[0]:
        return redirect(context, context.site.workbench("history", str(version)))
    if other:
        comparison = context.store.compare(context.open(other).version, version)
    else:
        comparison = context.store.compare(version)
    if download := requested_download(context, comparison.changes, "changes"):
        return download
    current = context.store.state().current
    return context.lexicon_page(
        "curating/changes.html",
        old=comparison.old,
        versions=[one for one in lexicon.history if one != version],
        other_lexicons=[current[name] for name in sorted(current) if name != version.name],
        local_time=local_time,
        **table_variables(context, comparison.changes),
    )


def table_variables(context: RequestContext, all_changes: pl.DataFrame) -> dict[str, Any]:
    """Give what the macros of changes take: one page of those that show."""
    visible = visible_changes(all_changes)
    paging = Paging(context, len(visible))
    return {
        "rows": visible[paging.rows].to_dicts(),
        "counts": count_changes(visible),
        "too_small": len(all_changes) - len(visible),
        "dimensions": {one.name: one for one in context.lexicon.model.dimensions},
        "page_links": paging.links,
    }


ROUTES = [Route("/-/diff/{lexicon}", changes)]
