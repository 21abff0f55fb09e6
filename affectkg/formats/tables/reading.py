"""CSV, TSV and XLSX files that fit in memory, as rows."""

from collections.abc import Container
from pathlib import Path

from affectkg.errors import InputError
from affectkg.formats.decoding import decode, read_bytes
from affectkg.formats.tables.delimited import read_delimited
from affectkg.formats.tables.rows import Row
from affectkg.formats.tables.workbooks import SIGNATURES, read_workbook


def read_rows(
    path: Path, headings: Container[str], *, encoding: str | None = None, sheet: str | None = None
) -> list[Row]:
    """Read a table. `headings` are names that mark its header, and so its sheet and separator."""
    content = read_bytes(path)
    if content.startswith(SIGNATURES):
        return list(read_workbook(content, str(path), headings, sheet).rows())
    if sheet is not None:
        raise InputError(f"{path} is not a workbook, so it has no sheet {sheet!r}.")
    text = decode(content, str(path), encoding)
    batches = read_delimited(iter([text]), str(path), headings)
    return [row for records in batches for row in records.rows()]
