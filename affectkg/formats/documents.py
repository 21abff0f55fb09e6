"""Files of texts, in any of the usual formats, as a stream of data frames."""

import io
import re
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import polars as pl

from affectkg.errors import InputError, unknown, warn
from affectkg.formats.delimited import column_names, header_row, read_delimited
from affectkg.formats.frames import frame_of, kind_of
from affectkg.formats.json_records import read_json
from affectkg.formats.sheets import read_rows
from affectkg.formats.text import MAX_BYTES, decode_blocks
from affectkg.terms import normalise

STANDARD_INPUT = Path("-")
TEXT_NAMES = (
    *("text", "body", "content", "article", "review", "sentence", "message", "tweet"),
    *("comment", "feedback", "texts"),
)
FORMATS = {
    **dict.fromkeys([".txt", ".md", ".text"], "text"),
    **dict.fromkeys([".csv", ".tsv", ".tab"], "csv"),
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    **{".json": "json", ".xlsx": "xlsx", ".parquet": "parquet"},
}
_UNITS = ("line", "paragraph", "file")
_ROWS = 8000


@dataclass(frozen=True)
class Reading:
    """How to read files of texts. docs/scoring.md explains each choice."""

    text_column: str | None = None
    input_format: str | None = None
    per: str | None = None
    header: bool = True
    encoding: str | None = None
    sheet: str | None = None
    other_headings: Sequence[str] = ()

    @property
    def headings(self) -> set[str]:
        """The column names that mark a header."""
        names = [self.text_column] if self.text_column else TEXT_NAMES
        return {normalise(name) for name in (*names, *self.other_headings)}


def files_in(path: Path) -> list[Path]:
    """List a file, or the readable files under a folder in the order of their names."""
    if not path.is_dir():
        return [path]
    visible = sorted(
        file
        for file in path.rglob("*")
        if file.is_file()
        and not any(p.startswith((".", "_", "~$")) for p in file.relative_to(path).parts)
    )
    files = [file for file in visible if file.suffix.lower() in FORMATS]
    if skipped := sorted({file.suffix or file.name for file in {*visible} - {*files}}):
        warn(f"{path}: left out files of a kind that is not read: {', '.join(skipped)}.")
    return files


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
        self._labelled = len(self.files) > 1 or paths[0].is_dir()
        self.size = sum(file.stat().st_size for file in self.files if file.is_file()) or None

    def frames(self, advance: Callable[[float], None]) -> Iterator[tuple[pl.DataFrame, str]]:
        """Give at least one frame, each with the same columns and the name of its text."""
        if not self._labelled:
            for frame in read_frames(*self._files[0], self._reading, advance):
                yield frame, self._text_of(frame, self.files[0])
            return
        heads = [next(read_frames(*file, self._reading)).clear() for file in self._files]
        texts = [self._text_of(head, file) for head, file in zip(heads, self.files, strict=True)]
        heads = [
            head.rename({own: texts[0]}, strict=False)
            for head, own in zip(heads, texts, strict=True)
        ]
        layout = _common_layout(heads)
        label = "file" if "file" not in layout else "source file"
        for (file, per), own in zip(self._files, texts, strict=True):
            for frame in read_frames(file, per, self._reading, advance):
                frame = frame.rename({own: texts[0]})
                columns = (
                    frame_of({name: frame[name]}, {name: kind})[name]
                    if name in frame
                    else pl.Series(name, [None] * len(frame), kind)
                    for name, kind in layout.items()
                )
                yield (
                    pl.DataFrame([pl.Series(label, [str(file)] * len(frame), pl.String), *columns]),
                    texts[0],
                )

    def _text_of(self, frame: pl.DataFrame, file: Path) -> str:
        return text_column(frame.columns, self._reading.text_column, _name(file))


def read_frames(
    path: Path, per: str, reading: Reading, advance: Callable[[float], None] = lambda _bytes: None
) -> Iterator[pl.DataFrame]:
    """Read one file, or standard input, as one or more frames."""
    kind = (reading.input_format or FORMATS.get(path.suffix.lower(), "text")).lower()
    if (kind := {"tsv": "csv"}.get(kind, kind)) not in FORMATS.values():
        raise unknown("input format", kind, {*FORMATS.values(), "tsv"})
    with ExitStack() as stack:
        name = _name(path)
        try:
            stream = (
                sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(path.open("rb"))
            )
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from error
        if (
            kind not in ("text", "csv") and not path.is_file()
        ):  # these are read twice, or from the end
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
    def blocks() -> Iterator[str]:
        return decode_blocks(stream, name, reading.encoding)

    if kind == "parquet":
        return _parquet(path, name)
    if kind == "xlsx" or reading.sheet or path.suffix.lower() == ".xls":
        return _workbook(path, reading)
    if kind in ("json", "jsonl"):
        kinds = _json_columns(read_json(blocks(), name, reading.headings, lines=kind == "jsonl"))
        stream.seek(0)
        batches = chain(read_json(blocks(), name, reading.headings, lines=kind == "jsonl"), [[]])
        return (frame_of({n: [r.get(n) for r in rows] for n in kinds}, kinds) for rows in batches)
    opening = next(rest := blocks(), "")
    text = chain([opening], rest)
    if kind == "text" and (reading.input_format or not _reads_as_table(opening, reading)):
        return (frame_of({"text": part}) for part in chain(_plain(text, per, name), [[]]))
    tables = read_delimited(text, name, reading.headings, header=reading.header)
    return (_frame_of_rows(*table) for table in tables)


def _name(path: Path) -> str:
    return "Standard input" if path == STANDARD_INPUT else str(path)


def _frame_of_rows(names: list[str], rows: Iterable[Sequence[str]]) -> pl.DataFrame:
    columns = list(zip(*rows, strict=True)) or [()] * len(names)
    return frame_of(dict(zip(names, columns, strict=True)))


def _reads_as_table(opening: str, reading: Reading) -> bool:
    """Excel saves tables as .txt, and a pipe has no name at all."""
    cells = re.split(r"[\t,;|]", re.split(r"[\r\n]", opening[:10_000].lstrip(), maxsplit=1)[0])
    named = {normalise(cell.strip('" ')) for cell in cells} & reading.headings
    is_header = bool(named) and all(len(cell.split()) <= 3 for cell in cells)
    return is_header or bool(reading.text_column not in (None, "text") or not reading.header)


def _plain(blocks: Iterator[str], per: str, source: str) -> Iterator[list[str]]:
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
    if per == "file" or rest.strip():
        yield [rest.rstrip()]


def _workbook(path: Path, reading: Reading) -> Iterator[pl.DataFrame]:
    rows = read_rows(path, reading.headings, sheet=reading.sheet)
    header = header_row(rows, reading.headings) if reading.header else None
    names, body = column_names(rows, header), rows[0 if header is None else header + 1 :]
    names += map(str, range(len(names) + 1, max((len(row.cells) for row in body), default=0) + 1))
    for start in range(0, len(body) or 1, _ROWS):
        cells = ([row.cell(i) for i in range(len(names))] for row in body[start : start + _ROWS])
        yield _frame_of_rows(names, cells)


def _parquet(path: Path, name: str) -> Iterator[pl.DataFrame]:
    try:
        table = pl.scan_parquet(path, glob=False)
        yield table.clear().collect()
        yield from table.collect_batches(chunk_size=_ROWS)
    except pl.exceptions.PolarsError as error:
        raise InputError(f"{name} is not a readable Parquet file ({error}).") from error


def _json_columns(batches: Iterable[list[dict[str, Any]]]) -> dict[str, pl.DataType]:
    types: dict[str, set[type]] = defaultdict(set)
    for record in chain.from_iterable(batches):
        for name, value in record.items():
            types[name].add(object if type(value) is int and abs(value) >= 2**63 else type(value))
    return {name: kind_of(found) for name, found in types.items()} or {"text": pl.String()}


def _common_layout(heads: Sequence[pl.DataFrame]) -> dict[str, pl.DataType]:
    """Unite the files' columns. One whose type differs between files becomes text."""
    layout: dict[str, pl.DataType] = {}
    for name, kind in chain.from_iterable(head.schema.items() for head in heads):
        layout[name] = kind if layout.get(name, kind) == kind else pl.String()
    return layout
