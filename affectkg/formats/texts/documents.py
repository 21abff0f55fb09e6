"""Files of texts, in any of the usual formats, as a stream of data frames."""

import io
import re
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

import polars as pl

from affectkg.core.terms import normalise
from affectkg.errors import InputError, unknown, warn
from affectkg.formats.decoding import (
    BLOCK_BYTES,
    MAX_BYTES,
    decode_blocks,
    read_bytes,
    take_opening,
)
from affectkg.formats.frames import frame_of, kind_of
from affectkg.formats.tables.delimited import read_delimited
from affectkg.formats.tables.workbooks import read_workbook
from affectkg.formats.texts.json_records import read_json
from affectkg.formats.texts.tables import MOST_TITLE_ROWS, TEXT_NAMES, Reading, read_columns

STANDARD_INPUT = Path("-")
FORMATS = {
    **dict.fromkeys([".txt", ".md", ".text"], "text"),
    **dict.fromkeys([".csv", ".tsv", ".tab"], "csv"),
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    **{".json": "json", ".xlsx": "xlsx", ".parquet": "parquet"},
}
_UNITS = ("line", "paragraph", "file")
_PARQUET_BATCH_ROWS = 8000


def files_in(path: Path) -> list[Path]:
    """List a file, or the readable files under a folder in the order of their names."""
    if not path.is_dir():
        return [path]
    visible = sorted(
        file
        for file in path.rglob("*")
        if file.is_file() and not _is_hidden(file.relative_to(path))
    )
    files = [file for file in visible if file.suffix.lower() in FORMATS]
    if skipped := sorted({file.suffix or file.name for file in {*visible} - {*files}}):
        warn(f"{path}: left out files of a kind that is not read: {', '.join(skipped)}.")
    return files


def _is_hidden(path: Path) -> bool:
    """Tell the files that programs keep for themselves, such as `_SUCCESS` and Excel's locks."""
    return any(part.startswith((".", "_", "~$")) for part in path.parts)


def find_column(names: Sequence[str], wanted: str, source: str) -> str:
    """Find a column by its name, in any letter case."""
    if found := [name for name in names if normalise(name) == normalise(wanted)]:
        return wanted if wanted in names else found[0]
    raise InputError(f"{source}: {unknown('column', wanted, (name[:40] for name in names))}")


def text_column(names: Sequence[str], wanted: str | None, source: str) -> str:
    """Find the named column, else `text`, else the only one that it can be."""
    if wanted:
        return find_column(names, wanted, source)
    usual = [name for name in names if normalise(name) in TEXT_NAMES]
    for candidates in ([name for name in usual if normalise(name) == "text"], usual, names):
        if len(candidates) == 1:
            return candidates[0]
    raise InputError(
        f"{source}: name the column of text with --text-column. The columns are: "
        f"{', '.join(name[:40] for name in names[:20])}. If that is no header, add --no-header."
    )


class Documents:
    """Files and folders as one table. With several files, a column `file` tells them apart."""

    def __init__(self, paths: Sequence[Path], reading: Reading) -> None:
        if reading.per not in (None, *_UNITS):
            raise unknown("unit of text", str(reading.per), _UNITS)
        self._reading = reading
        self._files = [
            (file, reading.per or ("file" if path.is_dir() else "line"))
            for path in paths
            for file in files_in(path)
        ]
        if not self._files:
            raise InputError(f"{paths[0]} has no text, CSV, XLSX, JSON or Parquet files.")
        self.files = [file for file, _ in self._files]
        self._names_files = len(self.files) > 1 or paths[0].is_dir()
        self.size = sum(file.stat().st_size for file in self.files if file.is_file()) or None

    def frames(self, advance: Callable[[float], None]) -> Iterator[tuple[pl.DataFrame, str]]:
        """Give at least one frame, each with the same columns and the name of its text."""
        if not self._names_files:
            wanted = self._reading.text_column
            for frame in read_frames(*self._files[0], self._reading, advance):
                yield frame, text_column(frame.columns, wanted, _name(self.files[0]))
            return
        yield from _joined(self._frames_with_file_names(advance))

    def _frames_with_file_names(
        self, advance: Callable[[float], None]
    ) -> Iterator[tuple[pl.DataFrame, str]]:
        """Look at every file's columns first, so that all frames can have the same ones."""
        readers = [read_frames(*file, self._reading, advance) for file in self._files]
        schemas = []
        for index, (file, per) in enumerate(self._files):
            if file.is_file():
                schemas.append(next(read_frames(file, per, self._reading)).schema)
            else:  # a pipe can be read only once
                first = next(readers[index])
                readers[index] = chain([first], readers[index])
                schemas.append(first.schema)
        texts = [
            text_column(schema.names(), self._reading.text_column, _name(file))
            for schema, file in zip(schemas, self.files, strict=True)
        ]
        text, layout = _common_layout(schemas, texts)
        label = _unused_name(["file", "source file"], layout)
        for file, own_text, reader in zip(self.files, texts, readers, strict=True):
            for frame in reader:
                own = frame.to_dict()
                own[text] = own.pop(own_text)
                columns = {name: own.get(name, [None] * len(frame)) for name in layout}
                yield frame_of({label: [str(file)] * len(frame), **columns}, layout), text


def read_frames(
    path: Path, per: str, reading: Reading, advance: Callable[[float], None] = lambda _bytes: None
) -> Iterator[pl.DataFrame]:
    """Read one file, or standard input, as one or more frames."""
    kind = (reading.input_format or FORMATS.get(path.suffix.lower(), "text")).lower()
    if kind == "tsv":
        kind = "csv"
    if kind not in FORMATS.values():
        raise unknown("input format", kind, {*FORMATS.values(), "tsv"})
    with ExitStack() as stack:
        name = _name(path)
        try:
            stream = (
                sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(path.open("rb"))
            )
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from error
        # The other formats are read twice, or from the end.
        if kind not in ("text", "csv") and not path.is_file():
            path = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "input"
            copy = stack.enter_context(path.open("w+b"))
            shutil.copyfileobj(stream, copy)
            copy.seek(0)
            stream = copy
        done = 0
        for frame in _frames(stream, path, name, kind, per, reading):
            if stream.seekable():
                advance(stream.tell() - done)
                done = stream.tell()
            yield frame


def _frames(
    stream: BinaryIO, path: Path, name: str, kind: str, per: str, reading: Reading
) -> Iterator[pl.DataFrame]:
    if kind == "parquet":
        return _parquet(path, name)
    if kind == "xlsx" or reading.sheet or path.suffix.lower() == ".xls":
        sheet = read_workbook(read_bytes(path), name, reading.headings, reading.sheet)
        return map(frame_of, read_columns(iter([sheet]), reading, name_all=True))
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


def _name(path: Path) -> str:
    return "Standard input" if path == STANDARD_INPUT else str(path)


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


def _parquet(path: Path, name: str) -> Iterator[pl.DataFrame]:
    try:
        table = pl.scan_parquet(path, glob=False)
        yield table.clear().collect()
        yield from table.collect_batches(chunk_size=_PARQUET_BATCH_ROWS)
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


def _common_layout(
    schemas: Sequence[pl.Schema], texts: Sequence[str]
) -> tuple[str, dict[str, pl.DataType]]:
    """Unite the files' columns, with all texts in one, whose name comes first.

    A column whose type differs between files becomes text.
    """
    files = list(zip(schemas, texts, strict=True))
    text = _unused_name(texts, {name for schema, own in files for name in schema if name != own})
    layout: dict[str, pl.DataType] = {}
    for schema, own in files:
        for name, kind in schema.items():
            shared = text if name == own else name
            layout[shared] = kind if layout.get(shared, kind) == kind else pl.String()
    return text, layout


def _unused_name(wishes: Sequence[str], taken: Container[str]) -> str:
    name = next((wish for wish in wishes if wish not in taken), wishes[-1])
    while name in taken:
        name += "_"
    return name


def _joined(frames: Iterable[tuple[pl.DataFrame, str]]) -> Iterator[tuple[pl.DataFrame, str]]:
    """Join small frames, since each costs a round of scoring and writing."""
    waiting: list[pl.DataFrame] = []
    size = 0.0
    text = ""
    for frame, text in frames:
        waiting.append(frame)
        size += frame.estimated_size()
        if size >= BLOCK_BYTES or pl.Object in frame.dtypes:  # the size of objects is unknown
            yield pl.concat(waiting, rechunk=True), text
            waiting = []
            size = 0
    if waiting:
        yield pl.concat(waiting, rechunk=True), text
