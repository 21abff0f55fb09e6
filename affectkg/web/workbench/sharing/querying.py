"""The query page. Its address holds the query, so it can be shared."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg.core.sparql_results import SPREADSHEET
from affectkg.web.replies import Reply
from affectkg.web.request_context import RequestContext
from affectkg.web.sparql.messages import Answer, PreviewRequest, ProtocolRequest
from affectkg.web.workbench.attachments import attachment

_ROWS_SHOWN = 500


async def query(request: Request) -> Response:
    """Show an example to edit, or run a query under the endpoint's limits."""
    context = RequestContext(request)
    client = context.client
    fields = request.query_params
    sparql = fields.get("query", "")
    answer: Answer | None = None
    if not sparql.strip():
        example = context.store.named_queries().get(fields.get("example", "strongest"))
        sparql = example.sparql if example else ""
    elif fields.get("download"):
        answer = await context.server.endpoint.reply_to(
            ProtocolRequest(sparql, client.base, client.sees_private, SPREADSHEET, SPREADSHEET)
        )
        if answer.status == 200:
            return attachment(answer.body, answer.media_type, "results.csv")
    else:
        answer = await context.server.endpoint.run(
            # One row more tells whether there are more.
            PreviewRequest(sparql, client.base, client.sees_private, most=_ROWS_SHOWN + 1)
        )
    return await run_in_threadpool(_page, context, sparql, answer)


def _page(context: RequestContext, sparql: str, answer: Answer | None) -> Response:
    failure = answer if isinstance(answer, Reply) else None
    return context.page(
        "query.html",
        status=failure.status if failure else 200,
        problem=failure.body.decode().strip() if failure else "",
        preview=None if failure else answer,
        sparql=sparql,
        examples=context.store.named_queries(),
        rows_shown=_ROWS_SHOWN,
    )


ROUTES = [Route("/-/query", query)]
