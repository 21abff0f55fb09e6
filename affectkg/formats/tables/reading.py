"""CSV, TSV and XLSX files that fit in memory, and data frames, as rows."""

from collections.abc import Container
from os import PathLike
from pathlib import Path

from affectkg.errors import InputError
from affectkg.formats.columns import KEY_HEADINGS
from affectkg.formats.decoding import decode, read_bytes
from affectkg.formats.tables.delimited import read_delimited
from affectkg.formats.tables.rows import Row
from affectkg.formats.tables.sources import TableSource, is_frame, source_name
from affectkg.formats.tables.workbooks import SIGNATURES, read_workbook


def read_rows(
    source: TableSource,
    headings: Container[str],
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    key: str = "term",
    key_headings: Container[str] = KEY_HEADINGS,
) -> list[Row]:
    """Read a table. `headings` are names that mark its header, and so its sheet and separator.

    `key` is the column that a frame's unnamed index stands for, unless one of the frame's columns
    has a name among the `key_headings`.
    """
    name = source_name(source)
    if not isinstance(source, str | PathLike):
        from affectkg.formats.tables.frame_rows import frame_rows  # loads polars

        if not is_frame(source):
            raise InputError(f"Give a file or a data frame, not {type(source).__name__!r}.")
        _refuse_sheet(name, sheet)
        return frame_rows(source, key=key, key_headings=key_headings)
    content = read_bytes(Path(source))
    if content.startswith(SIGNATURES):
        return list(read_workbook(content, name, headings, sheet).rows())
    _refuse_sheet(name, sheet)
    batches = read_delimited(iter([decode(content, name, encoding)]), name, headings)
    return [row for records in batches for row in records.rows()]


def _refuse_sheet(name: str, sheet: str | None) -> None:
    if sheet is not None:
        raise InputError(f"{name} is not a workbook, so it has no sheet {sheet!r}.")
