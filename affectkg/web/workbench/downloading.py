"""Downloading a lexicon in any export format."""

from typing import BinaryIO

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from affectkg.errors import collected_warnings
from affectkg.exchange.exporting import EXPORT_FORMATS, Export
from affectkg.web.request_context import RequestContext


def download(request: Request) -> Response:
    """Give an export, with private data only if that is both allowed and asked for."""
    visit = RequestContext(request)
    asked = request.query_params
    version = visit.version()
    database = visit.shared.database
    kind, _, rows = asked.get("format", "turtle").partition(" ")
    export = Export(
        str(version),
        kind,
        words=bool(rows),
        dimension=asked.get("dimension") if kind == "vader" else None,
        private=visit.sees_private and asked.get("private") == "yes",
    )
    chosen = export.checked_format(database, None)

    def write(stream: BinaryIO) -> None:
        with collected_warnings():  # the form has said what is left out
            export.write(database, stream, chosen)

    ending = next(ending for ending, name in EXPORT_FORMATS.items() if name == chosen)
    return FileResponse(
        visit.shared.cached_file(version, export, write),
        media_type="application/octet-stream",
        filename=f"{version.name}-{version.number}{ending}",
    )


ROUTES = [Route("/-/export/{lexicon}", download)]
