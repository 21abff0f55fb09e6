"""The query page. Its address holds the query, so it can be shared."""

from itertools import islice
from typing import Any

import pyoxigraph as ox
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg.rdf import iris
from affectkg.storage.named_queries import named_queries
from affectkg.web.request_context import RequestContext
from affectkg.web.worker import Query, Reply

_ROWS_SHOWN = 500


async def query(request: Request) -> Response:
    """Show an example to edit, or run a query under the endpoint's limits."""
    visit, asked, reply = RequestContext(request), request.query_params, None
    if (text := asked.get("query", "")).strip():
        results, graphs = ("sheet", "sheet") if asked.get("download") else ("json", "nt")
        reply = await visit.shared.endpoint.ask(
            Query(text, visit.site.base, results, graphs, sees_private=visit.sees_private)
        )
        if asked.get("download") and reply[0] == 200:
            saved = {"Content-Disposition": 'attachment; filename="results.csv"'}
            return Response(reply[2], media_type=reply[1], headers=saved)
    elif example := named_queries().get(asked.get("example", "strongest")):
        text = example.sparql
    return await run_in_threadpool(_page, visit, text, reply)


def _page(visit: RequestContext, text: str, reply: Reply | None) -> Response:
    context: dict[str, Any] = {"text": text, "examples": named_queries(), "most": _ROWS_SHOWN}
    if reply and reply[0] != 200:
        context["problem"] = reply[2].decode().strip()
    elif reply:
        context["columns"], rows = _rows(
            reply[1], reply[2].replace(visit.site.base.encode(), iris.BASE.encode())
        )
        context |= {"rows": list(islice(rows, _ROWS_SHOWN + 1)), "is_graph": "triples" in reply[1]}
    return visit.page("query.html", reply[0] if reply else 200, **context)


def _rows(media_type: str, body: bytes) -> tuple[list[str], Any]:
    if "triples" in media_type:
        quads = ox.parse(body, ox.RdfFormat.N_TRIPLES, lenient=True)
        return ["subject", "predicate", "object"], (tuple(quad.triple) for quad in quads)
    result = ox.parse_query_results(body, ox.QueryResultsFormat.JSON)
    if isinstance(result, ox.QueryBoolean):
        return ["answer"], [[ox.Literal(bool(result))]]
    return [variable.value for variable in result.variables], map(list, result)


ROUTES = [Route("/-/query", query)]
