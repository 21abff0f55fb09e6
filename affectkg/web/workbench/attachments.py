"""Answering with a file to save."""

import io
from urllib.parse import quote

import polars as pl
from starlette.responses import Response

from affectkg.core.table import Table
from affectkg.formats.output import write_csv


def spreadsheet_csv(frame: pl.DataFrame) -> bytes:
    """Write CSV with a byte order mark, by which Excel knows that it is UTF-8."""
    text = io.StringIO()
    write_csv(Table(frame.columns, frame.rows()), text)
    return text.getvalue().encode("utf-8-sig")


def attachment(content: bytes, media_type: str, file_name: str) -> Response:
    """Answer with a file to save."""
    headers = {"Content-Disposition": f"attachment; filename*=utf-8''{quote(file_name, safe='')}"}
    return Response(content, media_type=media_type, headers=headers)
