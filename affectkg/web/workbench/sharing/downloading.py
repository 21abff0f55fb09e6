"""Downloading a lexicon in any export format."""

from typing import BinaryIO

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from affectkg.errors import collected_warnings
from affectkg.exchange.export_formats import format_named
from affectkg.web.request_context import BY_WORD, RequestContext


def download(request: Request) -> Response:
    """Give an export, with private data only if that is both allowed and asked for."""
    context = RequestContext(request)
    version = context.lexicon.version
    fields = request.query_params
    choice = fields.get("format", "turtle")
    export_format = format_named(choice.removesuffix(BY_WORD))
    words = choice.endswith(BY_WORD)
    # The form sends a dimension with every format.
    dimension = fields.get("dimension") if export_format.has_one_dimension else None
    with_private = context.client.sees_private and fields.get("private") == "yes"

    def write(stream: BinaryIO) -> None:
        # The warning is dropped, since the form has said what is left out.
        with context.server.heavy_work(), collected_warnings():
            context.store.export(
                version,
                stream,
                format=export_format.name,
                words=words,
                dimension=dimension,
                with_private=with_private,
            )

    choices = (export_format.name, words, dimension, with_private)
    return FileResponse(
        context.store.cached_download(version, choices, write),
        media_type="application/octet-stream",
        filename=f"{version.name}-{version.number}{export_format.ending}",
    )


ROUTES = [Route("/-/export/{lexicon}", download)]
