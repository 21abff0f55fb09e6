"""The first rows of any file that a user gives, read as the real readers will read them."""

import warnings
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from affectkg.core.previews import FilePreview
from affectkg.errors import InputError, collected_warnings
from affectkg.formats import packed
from affectkg.formats.encoding_samples import can_decode, encoding_samples
from affectkg.formats.seeds.tables import HEADINGS
from affectkg.formats.texts.documents import FORMATS, read_frames
from affectkg.formats.texts.tables import Reading

_ROWS_SHOWN = 5
_CELL_LENGTH = 160
_BYTES_COUNTED = 50_000_000  # about a second's reading


def preview_file(
    path: Path, *, encoding: str | None, sheet: str | None, member: str | None, has_texts: bool
) -> FilePreview:
    """Look at a file. What is wrong with it is told in the result, and not raised."""
    reading = Reading(
        encoding=encoding,
        sheet=sheet,
        other_headings=() if has_texts else sorted(HEADINGS),
        every_row_counts=False,
    )
    try:
        members = packed.members(path)
        shown_member = member if member in members else next(iter(members), None)
        with collected_warnings(), packed.unpacked(path, shown_member) as content:
            return replace(_preview(content, reading, has_texts), members=members)
    except InputError as error:
        return FilePreview(problem=str(error))


def _preview(path: Path, reading: Reading, has_texts: bool) -> FilePreview:
    if not path.stat().st_size:
        return FilePreview(problem=f"{path} is empty.")
    kind = FORMATS.get(path.suffix.lower(), "text")
    if path.suffix.lower() in (".xlsx", ".xls"):
        return _workbook(path, reading)
    reading = replace(reading, sheet=None)
    if kind == "parquet":
        return _table(path, reading)
    if not can_decode(path, reading.encoding):
        samples = encoding_samples(path)
        if not samples and not reading.encoding:
            return FilePreview(problem=f"{path} is no workbook, and has bytes that are not text.")
        problem = f"{path} is not in {reading.encoding or 'Unicode'}, so its encoding is unknown."
        return FilePreview(is_text=True, samples=samples, problem=problem)
    try:
        # The JSON of seeds or of a lexicon is seldom a list of records.
        is_table = has_texts or kind not in ("json", "jsonl")
        preview = _table(path, reading) if is_table else _lines(path, reading)
    except InputError as error:
        preview = FilePreview(problem=str(error)) if has_texts else _lines(path, reading)
    if kind == "text" and preview.columns == ["text"]:
        preview = replace(preview, columns=[])
    return replace(preview, is_text=True)


def _workbook(path: Path, reading: Reading) -> FilePreview:
    """Show the sheet that was asked for, or else the first that has rows."""
    sheets = _sheet_names(path)
    if not sheets:
        return _table(path, reading)  # which raises, and says what is wrong
    for sheet in [reading.sheet] if reading.sheet in sheets else sheets:
        try:
            preview = _table(path, replace(reading, sheet=sheet))
        except InputError as error:
            preview = FilePreview(problem=str(error))
        if preview.rows:
            break
    return replace(preview, sheets=sheets, sheet=sheet)


def _sheet_names(path: Path) -> list[str]:
    import openpyxl

    # openpyxl passes on whatever its parsers raise.
    with suppress(Exception), warnings.catch_warnings(action="ignore"), path.open("rb") as stream:
        return [sheet.title for sheet in openpyxl.load_workbook(stream, read_only=True).worksheets]
    return []


def _lines(path: Path, reading: Reading) -> FilePreview:
    return replace(_table(path, replace(reading, input_format="text")), columns=[])


def _table(path: Path, reading: Reading) -> FilePreview:
    steps: list[float] = []
    columns: list[str] = []
    rows: list[list[str]] = []
    count = 0

    for frame in read_frames(path, "line", reading, steps.append):
        if sum(steps) > _BYTES_COUNTED and count:
            return FilePreview(columns=columns, rows=rows, row_count=count, is_counted=False)
        columns = frame.columns
        first_rows = frame.head(_ROWS_SHOWN - len(rows)).iter_rows()
        rows += [[_shortened(cell) for cell in row] for row in first_rows]
        count += len(frame)
    return FilePreview(columns=columns, rows=rows, row_count=count)


def _shortened(cell: object) -> str:
    text = "" if cell is None else str(cell)
    return text if len(text) <= _CELL_LENGTH else f"{text[:_CELL_LENGTH]}\N{HORIZONTAL ELLIPSIS}"
