"""Downloading a lexicon in any export format."""

import codecs
from typing import BinaryIO

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from affectkg.errors import InputError, collected_warnings
from affectkg.exchange.export_formats import format_named
from affectkg.web.request_context import RequestContext


def download(request: Request) -> Response:
    """Give an export, with private data only if that is both allowed and asked for."""
    context = RequestContext(request)
    version = context.lexicon.version
    fields = request.query_params
    chosen = format_named(fields.get("format", "turtle"))
    is_rdf = chosen.kind == "rdf"
    words = chosen.kind == "table" and fields.get("rows") == "words"
    dimension = None if is_rdf else fields.get("dimension") or None
    if chosen.has_one_dimension and not dimension and len(version.dimensions) > 1:
        raise InputError(f"{chosen.label} holds one dimension. Choose one under “Dimension”.")
    # Only a base that was set: a request's own host may mean nothing to whoever gets the file.
    base = context.server.settings.base if is_rdf and context.site.has_lasting_base else None
    with_private = context.client.sees_private and fields.get("private") == "yes"

    def write(stream: BinaryIO) -> None:
        if chosen.name == "csv":
            stream.write(codecs.BOM_UTF8)  # by which Excel knows that it is UTF-8
        # The warning is dropped, since the form has said what is left out.
        with context.server.heavy_work(), collected_warnings():
            context.store.export(
                version,
                stream,
                format=chosen.name,
                words=words,
                base=base,
                dimension=dimension,
                with_private=with_private,
            )

    choices = ("download", chosen.name, words, base, dimension, with_private)
    parts = [version.name, str(version.number), dimension, "words" if words else None]
    return FileResponse(
        context.store.cached_download(version, choices, write),
        media_type="application/octet-stream",
        filename="-".join(filter(None, parts)) + chosen.ending,
    )


ROUTES = [Route("/-/export/{lexicon}", download)]
