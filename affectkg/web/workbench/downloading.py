"""Downloading a lexicon in any export format, and other tables as CSV."""

import io
from typing import BinaryIO

import polars as pl
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from affectkg.core.table import Table
from affectkg.errors import collected_warnings
from affectkg.exchange.export_formats import format_named
from affectkg.formats.output import write_csv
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


def spreadsheet_csv(frame: pl.DataFrame) -> bytes:
    """Write CSV with a byte order mark, by which Excel knows that it is UTF-8."""
    text = io.StringIO()
    write_csv(Table(frame.columns, frame.rows()), text)
    return text.getvalue().encode("utf-8-sig")


def attachment(content: bytes, media_type: str, file_name: str) -> Response:
    """Answer with a file to save."""
    headers = {"Content-Disposition": f'attachment; filename="{file_name}"'}
    return Response(content, media_type=media_type, headers=headers)


ROUTES = [Route("/-/export/{lexicon}", download)]
