"""One file of texts, in any of the usual formats, as a stream of data frames."""

import io
import re
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

import polars as pl

from affectkg.core.terms import normalise
from affectkg.errors import InputError, unknown
from affectkg.formats.decoding import (
    MAX_BYTES,
    decode_blocks,
    read_bytes,
    take_opening,
)
from affectkg.formats.frames import frame_of, kind_of
from affectkg.formats.tables.delimited import read_delimited
from affectkg.formats.tables.workbooks import read_workbook
from affectkg.formats.texts.json_records import read_json
from affectkg.formats.texts.tables import MOST_TITLE_ROWS, Reading, read_columns

STANDARD_INPUT = Path("-")
FORMATS = {
    **dict.fromkeys([".txt", ".md", ".text"], "text"),
    **dict.fromkeys([".csv", ".tsv", ".tab"], "csv"),
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    **{".json": "json", ".xlsx": "xlsx", ".parquet": "parquet"},
}
_PARQUET_BATCH_ROWS = 8000

Advance = Callable[[float], None]
"""It is told how many more bytes have been read."""


@dataclass(frozen=True)
class TextFile:
    """A file, a pipe or standard input."""

    path: Path
    name: str
    """As it was given, for the column `file`."""
    per: str
    rows: range | None = None
    """Read only these rows of a Parquet file."""

    @property
    def title(self) -> str:
        """What messages call it."""
        return "Standard input" if self.path == STANDARD_INPUT else self.name

    def schema(self, reading: Reading) -> pl.Schema:
        """Read as much as it takes to know the columns."""
        return next(self.frames(reading, lambda _bytes: None)).schema

    def frames(self, reading: Reading, advance: Advance) -> Iterator[pl.DataFrame]:
        """Read it as one or more frames."""
        path = self.path
        name = self.title
        kind = kind_of_file(path, reading)
        with ExitStack() as stack:
            try:
                is_standard_input = path == STANDARD_INPUT
                stream = (
                    sys.stdin.buffer if is_standard_input else stack.enter_context(path.open("rb"))
                )
            except OSError as error:
                raise InputError(f"Cannot read {name}: {error.strerror}.") from error
            # The other formats are read twice, or from the end.
            if kind not in ("text", "csv") and not path.is_file():
                path = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "input"
                copy = stack.enter_context(path.open("w+b"))
                shutil.copyfileobj(stream, copy)
                copy.seek(0)
                stream = copy
            if kind == "parquet":
                yield from _parquet(path, name, self.rows, advance)
            elif kind == "xlsx" or reading.sheet or path.suffix.lower() == ".xls":
                yield from _workbook(path, name, reading, advance)
            else:
                yield from _counted(_frames(stream, name, kind, self.per, reading), stream, advance)


def kind_of_file(path: Path, reading: Reading) -> str:
    """Give the format that was named, or else the one that the ending tells."""
    kind = (reading.input_format or FORMATS.get(path.suffix.lower(), "text")).lower()
    if kind == "tsv":
        return "csv"
    if kind not in FORMATS.values():
        raise unknown("input format", kind, {*FORMATS.values(), "tsv"})
    return kind


def _counted(
    frames: Iterator[pl.DataFrame], stream: BinaryIO, advance: Advance
) -> Iterator[pl.DataFrame]:
    done = 0
    for frame in frames:
        if stream.seekable():
            advance(stream.tell() - done)
            done = stream.tell()
        yield frame


def _workbook(path: Path, name: str, reading: Reading, advance: Advance) -> Iterator[pl.DataFrame]:
    content = read_bytes(path)
    sheet = read_workbook(content, name, reading.headings, reading.sheet)
    advance(len(content))
    return map(frame_of, read_columns(iter([sheet]), reading, name_all=True))


def _frames(
    stream: BinaryIO, name: str, kind: str, per: str, reading: Reading
) -> Iterator[pl.DataFrame]:
    if kind in ("json", "jsonl"):
        return _json(stream, name, reading, lines=kind == "jsonl")
    rest = decode_blocks(stream, name, reading.encoding)
    opening = take_opening(rest)
    text = chain([opening], rest)
    if kind == "text" and not _reads_as_table(opening, per, reading):
        column = reading.text_column or "text"
        return (frame_of({column: part}) for part in _plain_texts(text, per, name))
    records = read_delimited(text, name, reading.headings, quotes=reading.quotes, keep_spaces=True)
    return map(frame_of, read_columns(records, reading))


def _reads_as_table(opening: str, per: str, reading: Reading) -> bool:
    """Excel saves tables as .txt, and a pipe has no name at all."""
    if reading.input_format or reading.per in ("paragraph", "file"):
        return False
    if per == "line" and (reading.text_column not in (None, "text") or not reading.header):
        return True
    lines = (line for line in opening[:10_000].splitlines() if line.strip("\t,;| "))
    for index, line in enumerate(islice(lines, MOST_TITLE_ROWS)):
        cells = re.split(r"[\t,;|]", line)
        names = {normalise(cell.strip('" ')) for cell in cells}
        # "Review", or "Call, text, write", may well be a line of a document.
        may_be_prose = len(cells) == 1 or re.search("[,;] ", line)
        opens_lines = index == 0 and per == "line" and not reading.per
        if names & reading.headings and (opens_lines or not may_be_prose):
            return "\t" in line or all(len(cell.split()) <= 3 for cell in cells)
    return False


def _plain_texts(blocks: Iterator[str], per: str, source: str) -> Iterator[list[str]]:
    rest = ""
    for block in blocks:
        if per == "line":
            yield [line.rstrip("\r\n") for line in io.StringIO(block, newline="") if line.strip()]
        elif per == "paragraph":
            *paragraphs, rest = re.split(
                r"(?:\r\n|\r|\n)\s*[\r\n]", rest + block.replace("\r\n", "\n")
            )
            yield [paragraph for paragraph in paragraphs if paragraph.strip()]
        else:
            rest += block
        if len(rest) > MAX_BYTES:
            raise InputError(
                f"{source} has a text longer than the limit of {MAX_BYTES // 10**6} MB."
            )
    yield [rest.rstrip()] if per == "file" or rest.strip() else []


def _parquet(path: Path, name: str, rows: range | None, advance: Advance) -> Iterator[pl.DataFrame]:
    try:
        table = pl.scan_parquet(path, glob=False)
        yield table.clear().collect()
        row_bytes = path.stat().st_size / max(table.select(pl.len()).collect().item(), 1)
        if rows:
            table = table.slice(rows.start, len(rows))
        for frame in table.collect_batches(chunk_size=_PARQUET_BATCH_ROWS):
            advance(row_bytes * len(frame))
            yield frame
    except pl.exceptions.PolarsError as error:
        raise InputError(f"{name} is not a readable Parquet file ({error}).") from error


def _json(stream: BinaryIO, name: str, reading: Reading, *, lines: bool) -> Iterator[pl.DataFrame]:
    """Read the file twice: for its columns and their types, then for its records."""

    def batches() -> Iterator[list[dict[str, Any]]]:
        blocks = decode_blocks(stream, name, reading.encoding)
        return read_json(blocks, name, reading.headings, lines=lines)

    kinds = _json_columns(batches())
    stream.seek(0)
    for records in chain(batches(), [[]]):  # an empty file gives a frame too
        columns = {column: [record.get(column) for record in records] for column in kinds}
        yield frame_of(columns, kinds)


def _json_columns(batches: Iterable[list[dict[str, Any]]]) -> dict[str, pl.DataType]:
    types: dict[str, set[type]] = defaultdict(set)
    for record in chain.from_iterable(batches):
        for name, value in record.items():
            overflows = type(value) is int and abs(value) >= 2**63
            types[name].add(object if overflows else type(value))
    return {name: kind_of(found) for name, found in types.items()} or {"text": pl.String()}
