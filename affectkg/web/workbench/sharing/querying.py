"""The query page. Its address holds the query, so that it can be shared, unless that is long."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import ImmutableMultiDict
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from affectkg.core.query_mistakes import QueryMistake
from affectkg.core.sparql_results import SPREADSHEET, WORKBOOK, ResultPreview
from affectkg.errors import unknown
from affectkg.querying.examples import QueryExample
from affectkg.web.messages import in_form_terms
from affectkg.web.replies import Reply
from affectkg.web.request_context import RequestContext
from affectkg.web.settings import MAX_REQUEST_BYTES
from affectkg.web.sparql.messages import Answer, PreviewRequest, ProtocolRequest
from affectkg.web.workbench.attachments import attachment

_PAGE_SIZE = 100
_LONGEST_ADDRESS = 7000  # characters; proxies commonly refuse a line of more than 8 kB
_SHEET_DOWNLOADS = {"xlsx": "Excel", "csv": "CSV"}
_TABLE_DOWNLOADS = {"json": "JSON", "xml": "XML", "tsv": "TSV"}
_GRAPH_DOWNLOADS = {"ttl": "Turtle", "jsonld": "JSON-LD", "nt": "N-Triples", "rdf": "RDF/XML"}


@dataclass(frozen=True)
class _Editor:
    """What the form holds."""

    sparql: str
    lexicon: str | None
    """The lexicon or version to ask, or None for all."""
    lexicons: list[str]
    """Those that can be chosen."""
    examples: list[QueryExample]
    example: str | None
    """The name of the one that is shown."""

    def address(self, page: int = 1) -> str | None:
        """Give an address that runs the query, unless that would be too long."""
        fields = {"lexicon": self.lexicon or "", "query": self.sparql}
        address = f"/-/query?{urlencode(fields)}" + (f"&page={page}" if page > 1 else "")
        return address if len(address) <= _LONGEST_ADDRESS else None


async def query(request: Request) -> Response:
    """Run a query or an example under the endpoint's limits, and show it with its result."""
    context = RequestContext(request)
    fields: ImmutableMultiDict[str, Any] = request.query_params
    if request.method == "POST":
        fields = await request.form(max_files=0, max_fields=10, max_part_size=MAX_REQUEST_BYTES)
    editor = await run_in_threadpool(_read_editor, context, fields)
    page = context.page_number()
    answer: Answer | None = None
    if ending := fields.get("download"):
        answer = await context.server.endpoint.reply_to(_download(context, editor, ending))
        if answer.status == 200:
            return attachment(answer.body, answer.media_type, f"results.{ending}")
    elif request.method == "POST" and (address := editor.address(page)):
        return RedirectResponse(f"{address}#results", 303)
    elif editor.sparql:
        answer = await context.server.endpoint.run(_preview(context, editor, page))
    return await run_in_threadpool(_page, context, editor, answer, page)


def _read_editor(context: RequestContext, fields: ImmutableMultiDict[str, Any]) -> _Editor:
    """Without a query, take an example. Without either, start on the newest lexicon."""
    state = context.store.state()
    current, newest = state.current, state.newest_name
    lexicon = fields.get("lexicon", None if "query" in fields else newest) or None
    lexicons = sorted(current)
    if lexicon and lexicon not in current:
        context.open(lexicon)
        lexicons = sorted([*lexicons, lexicon])
    sampled = lexicon or newest
    examples = context.store.query_examples(sampled) if sampled else []
    sparql = fields.get("query", "").replace("\r\n", "\n")
    if sparql.strip() or not examples:
        return _Editor(sparql if sparql.strip() else "", lexicon, lexicons, examples, None)
    shown = next((one for one in examples if one.name == fields.get("example")), examples[0])
    return _Editor(shown.sparql, lexicon, lexicons, examples, shown.name)


def _preview(context: RequestContext, editor: _Editor, page: int) -> PreviewRequest:
    return PreviewRequest(
        sparql=editor.sparql,
        base=context.client.base,
        sees_private=context.client.sees_private,
        most=_PAGE_SIZE,
        skip=(page - 1) * _PAGE_SIZE,
        lexicon=editor.lexicon,
    )


def _download(context: RequestContext, editor: _Editor, ending: str) -> ProtocolRequest:
    endings = _SHEET_DOWNLOADS | _TABLE_DOWNLOADS | _GRAPH_DOWNLOADS
    if ending not in endings:
        raise unknown("kind of download", ending, endings)
    sheet = {"csv": SPREADSHEET, "xlsx": WORKBOOK}.get(ending)
    return ProtocolRequest(
        sparql=editor.sparql,
        base=context.client.base,
        sees_private=context.client.sees_private,
        results=ending if ending in _TABLE_DOWNLOADS else sheet,
        graphs=ending if ending in _GRAPH_DOWNLOADS else sheet,
        lexicon=editor.lexicon,
    )


def _page(context: RequestContext, editor: _Editor, answer: Answer | None, page: int) -> Response:
    preview = answer if isinstance(answer, ResultPreview) else None
    mistake = answer if isinstance(answer, QueryMistake) else None
    failure = answer if isinstance(answer, Reply) else None
    status = failure.status if failure else 400 if mistake else 200
    own_formats = _GRAPH_DOWNLOADS if preview and preview.is_graph else _TABLE_DOWNLOADS
    version_site = context.site
    if editor.lexicon:
        asked = context.open(editor.lexicon)
        version_site = context.site.showing(asked.version, is_current=asked.is_current)
    return context.page(
        "sharing/query.html",
        status=status,
        editor=editor,
        version_site=version_site,
        preview=preview,
        mistake=mistake,
        failure=in_form_terms(failure.body.decode().strip()) if failure else "",
        page=page,
        page_size=_PAGE_SIZE,
        downloads=_SHEET_DOWNLOADS | own_formats,
        longest_address=_LONGEST_ADDRESS,
        draft_key=f"query?{context.request.url.query}".removesuffix("?"),
    )


ROUTES = [Route("/-/query", query, methods=["GET", "POST"])]
