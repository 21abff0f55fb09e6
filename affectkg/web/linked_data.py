"""Linked data: every IRI in the format that was asked for, the dumps, and the site's own files."""

import mimetypes
from typing import BinaryIO
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from affectkg.lexicons.stored import StoredLexicon
from affectkg.publishing.addresses import DataAddress
from affectkg.publishing.publication import DUMP_NAMES
from affectkg.publishing.rdf_files import RdfFile
from affectkg.web.negotiation import negotiate
from affectkg.web.request_context import RequestContext

_NO_SUCH_PAGE = "There is no such page."


def home(request: Request) -> Response:
    """List the lexicons, as a page or as a catalog."""
    publication = RequestContext(request).publication
    ending = _accepted_ending(request, default="html")
    if ending == "html":
        return HTMLResponse(publication.home_page())
    return _rdf_response(publication.catalog(ending))


def void(request: Request) -> Response:
    """Give the catalog in Turtle."""
    return _rdf_response(RequestContext(request).publication.catalog("ttl"))


def site_file(request: Request) -> Response:
    """Give the vocabulary, the shapes or the style sheet."""
    name = request.path_params["name"]
    content = RequestContext(request).publication.site_file(name)
    if content is None:
        raise HTTPException(404, _NO_SUCH_PAGE)
    media_type = "text/turtle" if name.endswith(".ttl") else mimetypes.guess_type(name)[0]
    return Response(content, media_type=media_type, headers={"Cache-Control": "max-age=600"})


def vocabulary(request: Request) -> Response:
    """Answer for an `akg:` term, or for the whole vocabulary, whose own IRIs lead nowhere."""
    publication = RequestContext(request).publication
    term, _, ending = request.path_params.get("term", "").removeprefix("akg:").partition(".")
    if ending not in ("", "html", *(syntax.ending for syntax in publication.site.syntaxes)):
        raise HTTPException(404, _NO_SUCH_PAGE)
    ending = ending or _accepted_ending(request, default="ttl")
    found = publication.vocabulary(term, "ttl" if ending == "html" else ending)
    if found is None:
        raise HTTPException(404, f"The vocabulary has no term akg:{term}.")
    if ending == "html":
        return RedirectResponse(f"/-/ontology.html#{term}", 303)
    return _rdf_response(found)


def dereference(request: Request) -> Response:
    """Answer for an IRI."""
    context = RequestContext(request)
    path = _path_under_base(context)
    if not path:
        return home(request)
    address = DataAddress.parse(path)
    if address is None:
        raise HTTPException(404, _NO_SUCH_PAGE)
    number = address.number or request.query_params.get("version")
    lexicon = context.open(f"{address.name}@{number}" if number else address.name)
    if address.dump and address.dump in DUMP_NAMES:
        return _dump(context, lexicon, address.dump)
    found = context.publication.find_address(lexicon, address, page=context.page_number())
    if found is None:
        raise HTTPException(404, f"{lexicon} has nothing at this address.")
    published, ending = found
    ending = ending or _accepted_ending(request, default="ttl")
    if ending == "html":
        response: Response = HTMLResponse(published.html())
    else:
        response = _rdf_response(published.rdf(ending))
    if published.next_page:
        response.headers["Link"] = f'<{published.next_page}>; rel="next"'
    return response


def _path_under_base(context: RequestContext) -> str:
    """IRIs are answered under /lexicon/, and under the base's own path."""
    raw_path: str = context.request.scope["raw_path"].decode("latin-1")
    for root in ("/lexicon/", urlsplit(context.site.base).path):
        if f"{raw_path}/".startswith(root):
            return raw_path[len(root) :]
    raise HTTPException(404, _NO_SUCH_PAGE)


def _accepted_ending(request: Request, *, default: str) -> str:
    accept = request.headers.get("accept", "*/*")
    ending = default if accept == "*/*" else negotiate(accept, "documents")
    if ending is None:
        raise HTTPException(406, "Accept HTML, Turtle, JSON-LD, N-Triples or RDF/XML.")
    return ending


def _rdf_response(file: RdfFile) -> Response:
    return Response(file.content, media_type=file.media_type)


def _dump(context: RequestContext, lexicon: StoredLexicon, name: str) -> Response:
    publication = context.publication

    def write(stream: BinaryIO) -> None:
        with context.server.heavy_work():
            publication.write_dump(lexicon, name, stream)

    choices = (name, publication.site.base, publication.private_in_dumps)
    path = context.store.cached_download(lexicon.version, choices, write)
    return FileResponse(path, media_type="application/gzip")


ROUTES = [
    Route("/", home),
    Route("/-/void.ttl", void),
    Route("/.well-known/void", void),
    Route("/-/ontology", vocabulary),
    Route("/-/ontology/{term}", vocabulary),
    Route("/-/{name:path}", site_file),
    Route("/{path:path}", dereference),
]
