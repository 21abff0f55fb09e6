"""Answering with a file to save."""

import io
from urllib.parse import quote

import polars as pl
from starlette.responses import Response

from affectkg.core.table import table_of
from affectkg.errors import unknown
from affectkg.formats import workbook_output
from affectkg.formats.output import spreadsheet_csv

TABLE_FORMATS = ("csv", "xlsx")


def attachment(content: bytes, media_type: str, file_name: str) -> Response:
    """Answer with a file to save."""
    headers = {"Content-Disposition": f"attachment; filename*=utf-8''{quote(file_name, safe='')}"}
    return Response(content, media_type=media_type, headers=headers)


def table_attachment(frame: pl.DataFrame, name: str, ending: str, *, sheet: str) -> Response:
    """Answer with a whole table, in one of `TABLE_FORMATS`."""
    if ending not in TABLE_FORMATS:
        raise unknown("format", ending, TABLE_FORMATS)
    file_name = f"{name}.{ending}"
    if ending == "csv":
        return attachment(spreadsheet_csv(table_of(frame)), "text/csv", file_name)
    workbook = io.BytesIO()
    workbook_output.write_workbook({sheet: table_of(frame)}, workbook)
    return attachment(workbook.getvalue(), workbook_output.MEDIA_TYPE, file_name)
