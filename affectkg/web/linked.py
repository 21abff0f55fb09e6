"""Linked data: every IRI in the format that was asked for, the dumps, and the site's own files."""

import gzip
import mimetypes
import re
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import unquote, urlsplit

import pyoxigraph as ox
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route

from affectkg.core.version import Version
from affectkg.publishing.documents import Resource, own_files
from affectkg.rdf import iris
from affectkg.storage import dumps, void
from affectkg.web.negotiation import negotiate
from affectkg.web.request_context import RequestContext

_PATH = re.compile(
    r"(?P<path>(?P<name>[^/]+?)(?:/version/(?P<version>\d+)(?:/(?P<dump>dump\.\w+\.gz))?|/.+?)??)(?:\.(?P<ending>ttl|jsonld|nt|rdf|html))?/?"
)


def home(request: Request) -> Response:
    """List the lexicons, as a page or as a catalog."""
    shelf, ending = (
        RequestContext(request).shelf,
        "ttl" if "void" in request.url.path else _wanted(request, "html"),
    )
    return HTMLResponse(shelf.home()) if ending == "html" else _rdf(ending, shelf.catalog)


def own_file(request: Request) -> Response:
    """Give the vocabulary, the shapes or the style sheet."""
    name = request.path_params["name"]
    if (content := own_files(RequestContext(request).site).get(name)) is None:
        raise HTTPException(404, "There is no such page.")
    media_type = "text/turtle" if name.endswith(".ttl") else mimetypes.guess_type(name)[0]
    return Response(content, media_type=media_type, headers={"Cache-Control": "max-age=600"})


def dereference(request: Request) -> Response:
    """Answer for an IRI, under the base's own path or under /lexicon/."""
    visit, raw = RequestContext(request), request.scope["raw_path"].decode("latin-1")
    roots = [
        root for root in ("/lexicon/", urlsplit(visit.site.base).path) if f"{raw}/".startswith(root)
    ]
    if roots and not raw[len(roots[0]) :]:
        return home(request)
    if not roots or not (asked := _PATH.fullmatch(raw.removeprefix(roots[0]))):
        raise HTTPException(404, "There is no such page.")
    number = asked["version"] or request.query_params.get("version")
    version = visit.version(iris.unsegment(asked["name"]) + f"@{number}" * bool(number))
    if asked["dump"] in void.DUMPS:
        return FileResponse(_dump(visit, version, asked["dump"]), media_type="application/gzip")
    resource, ending = _find(visit, version, asked["path"]), asked["ending"]
    if resource is None and ending:  # a term such as "index.html", with its dot unescaped
        resource, ending = _find(visit, version, f"{asked['path']}.{ending}"), None
    if resource is None:
        raise HTTPException(404, f"{version} has nothing at this address.")
    ending = ending or _wanted(request, "ttl")
    response = HTMLResponse(resource.html()) if ending == "html" else _rdf(ending, resource.rdf)
    if resource.document.has_more:
        response.headers["Link"] = f'<{resource.next_page}>; rel="next"'
    return response


def _find(visit: RequestContext, version: Version, path: str) -> Resource | None:
    """Clients differ in what they escape, so each part is spelt afresh."""
    for read in (iris.unsegment, unquote):  # by the second, "_" is an underscore and no space
        iri = iris.BASE + "/".join(iris.segment(read(part)) for part in path.split("/"))
        if resource := visit.shelf.find(version, iri, visit.number("page", 1)):
            return resource
    return None


def _wanted(request: Request, usual: str) -> str:
    accept = request.headers.get("accept", "*/*")
    if (ending := usual if accept == "*/*" else negotiate(accept, "documents")) is None:
        raise HTTPException(406, "Accept HTML, Turtle, JSON-LD, N-Triples or RDF/XML.")
    return ending


def _rdf(ending: str, serialise: Any) -> Response:
    syntax: Any = ox.RdfFormat.from_extension(ending)
    return Response(serialise(syntax), media_type=syntax.media_type)


def _dump(visit: RequestContext, version: Version, name: str) -> Path:
    base, private = visit.site.base, visit.shelf.private_dumps
    syntax = dumps.SYNTAXES[void.DUMPS[name]]

    def write(stream: BinaryIO) -> None:
        packed: Any = gzip.GzipFile(name, "wb", 3, stream)
        with packed:
            dumps.dump(visit.snapshot, version, packed, syntax, base, private=private)

    return visit.shared.cached_file(version, (name, base, private), write)


ROUTES = [
    *(Route(path, home) for path in ("/", "/-/void.ttl", "/.well-known/void")),
    Route("/-/{name:path}", own_file),
    Route("/{path:path}", dereference),
]
