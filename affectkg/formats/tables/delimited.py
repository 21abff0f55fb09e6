"""CSV and TSV files of any length, as records."""

import csv
import importlib.util
import io
import re
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from affectkg.errors import InputError
from affectkg.formats.cells import parse_number
from affectkg.formats.decoding import MAX_BYTES, OPENING_CHARACTERS, take_opening
from affectkg.formats.tables.layout import OPENING_ROWS, count_headings, find_header
from affectkg.formats.tables.rows import Records, Row, make_rows

_SEPARATORS = "\t;|,"
_NO_SEPARATOR = "\x1f"
_STATED_SEPARATOR = re.compile(r'"?sep=([^"\r\n])"?[ \t,;]*(?=[\r\n])')


def _own_csv_parser() -> Any:
    """Load a second instance of the standard parser, to allow a whole document in a cell.

    The limit on a cell belongs to the module, so the shared one would change it for the process.
    """
    spec: Any = importlib.util.find_spec("_csv")
    parser = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(parser)
    parser.field_size_limit(MAX_BYTES)
    return parser


_PARSER = _own_csv_parser()


@dataclass(frozen=True)
class _Dialect:
    separator: str
    spaced: bool = True
    """Whether spaces after a separator belong to it."""
    quotes: bool | None = True
    """Whether quotation marks enclose cells or are text; None until the file shows it."""

    def reader(self, lines: Iterator[str]) -> Any:
        return _PARSER.reader(
            lines,
            delimiter=self.separator,
            skipinitialspace=self.spaced,
            quoting=csv.QUOTE_NONE if self.quotes is False else csv.QUOTE_MINIMAL,
            strict=True,
        )


def read_delimited(
    blocks: Iterator[str],
    source: str,
    headings: Container[str],
    *,
    quotes: bool | None = None,
    keep_spaces: bool = False,
) -> Iterator[Records]:
    """Give records for each block of text, at least once. `headings` help to tell the separator."""
    opening = take_opening(blocks)
    if opening.startswith("```"):
        raise InputError(f"{source}, line 1: delete Markdown's ``` lines around the table.")
    if stated := _STATED_SEPARATOR.match(opening):
        opening = opening[stated.end() :]
    sample = opening[:OPENING_CHARACTERS]
    separator = stated[1] if stated else _find_separator(sample, headings)
    if quotes is None and separator not in ("\t", _NO_SEPARATOR):
        quotes = True
    spaced = not keep_spaces or _is_spaced(sample, separator, headings)
    dialect = _Dialect(separator, spaced, quotes)
    blocks = chain([opening], blocks)
    if spaced:
        blocks = (_without_padding(block, separator) for block in blocks)
    line = 1
    # Many tab-separated files quote nothing. Up to the first odd quote, it makes no difference.
    while dialect.quotes is None and (block := next(blocks, None)) is not None:
        lines = list(_lines(block))
        odd = _first_odd_quote(lines, dialect)
        if odd is None:
            yield from _records(iter([block]), source, dialect, line)
            line += len(lines)
            continue
        following = next(blocks, "")
        onward = [*lines[odd:], *_lines(following)]
        quotes = _quotes_enclose(onward, dialect, f"{source}, line {line + odd}")
        dialect = replace(dialect, quotes=quotes)
        blocks = chain([block, following], blocks)
    yield from _records(blocks, source, dialect, line)


def _records(
    blocks: Iterator[str], source: str, dialect: _Dialect, first_line: int
) -> Iterator[Records]:
    """Give a batch of records for each block. A quoted cell may run on into the next one."""
    blocks_started = 0

    def counted(block: str) -> Iterator[str]:
        nonlocal blocks_started
        blocks_started += 1
        return _lines(block)

    reader = dialect.reader(chain.from_iterable(map(counted, blocks)))
    lines: list[int] = []
    rows: list[list[str]] = []
    blocks_given = 1
    line = first_line
    try:
        for cells in reader:
            lines.append(line)
            rows.append(cells)
            line = first_line + reader.line_num
            if blocks_started > blocks_given:
                yield Records(source, lines, rows)
                lines = []
                rows = []
                blocks_given = blocks_started
    except _PARSER.Error as error:
        raise InputError(
            f"{source}, line {line}: the row cannot be read ({error}). Check its quotes."
        ) from error
    yield Records(source, lines, rows)


def _lines(text: str) -> Iterator[str]:
    return io.StringIO(text, newline="")


def _without_padding(text: str, separator: str) -> str:
    """Drop spaces after a cell's closing quote, which the parser would refuse."""
    return re.sub(rf'(?<!")" +(?={re.escape(separator)}|[\r\n]|\Z)', '"', text)


def _find_separator(text: str, headings: Container[str]) -> str:
    """Choose by the header that a separator reveals, then by the rows that it splits."""
    readings = {
        separator: _opening_rows(text, separator)
        for separator in _NO_SEPARATOR + _SEPARATORS
        if separator == _NO_SEPARATOR or separator in text
    }

    def fitness(separator: str) -> tuple[int, int, int]:
        """Rank by the headings found, then the rows that are split, then a tie-breaker."""
        rows = readings[separator]
        header = find_header(rows, headings)
        split = sum(len(row.cells) > 1 for row in rows)
        if header is not None and rows[header].is_wide:
            return count_headings(rows[header], headings), split, len(rows)
        if 2 * split <= len(rows) or (header is not None and _is_prose(text, separator)):
            split = 0
        return 0, split, header is not None

    return max(readings, key=fitness)


def _is_prose(text: str, separator: str) -> bool:
    """Tell punctuation from a separator, which is seldom followed by a space and a word."""
    separating = len(re.findall(rf"{re.escape(separator)}(?! +[^\W\d])", text))
    return separating <= max(1, text.count(separator) // 2)


def _opening_rows(text: str, separator: str) -> list[Row]:
    """Read a sample, going on after any row that cannot be read."""
    reader = _Dialect(separator).reader(_lines(_without_padding(text, separator)))
    records: list[list[str]] = []
    for _ in range(OPENING_ROWS):
        with suppress(_PARSER.Error):
            records.extend(islice(reader, 1))
    return list(make_rows("", enumerate(records, 1)))


def _is_spaced(text: str, separator: str, headings: Container[str]) -> bool:
    """Tell whether the header, or else the first row, has a space after each separator."""
    rows = _opening_rows(text, separator)
    if not rows or separator == _NO_SEPARATOR:
        return False
    cells = rows[find_header(rows, headings) or 0].cells
    between = rf'"? *{re.escape(separator)} +"?'
    return len(cells) > 1 and bool(re.search(between.join(map(re.escape, cells[:3])), text))


def _first_odd_quote(lines: list[str], dialect: _Dialect) -> int | None:
    """Find the first line that is no well-quoted row by itself."""
    for index, line in enumerate(lines):
        if '"' in line:
            try:
                next(dialect.reader(iter([line])))
            except _PARSER.Error:
                return index
    return None


def _quotes_enclose(lines: list[str], dialect: _Dialect, place: str) -> bool:
    """Tell whether an odd quote in the first line opens a cell of several lines, or is text."""
    reader = dialect.reader(iter(lines))
    cells = None
    with suppress(_PARSER.Error):
        cells = next(reader)
    spanned = [line.split(dialect.separator) for line in lines[: reader.line_num] if line.strip()]
    width = len(spanned[0])
    both_ends_are_rows = width > 1 and len(spanned[-1]) == width
    if cells is None:
        return len(spanned) > 1 and not both_ends_are_rows
    if not both_ends_are_rows or width < len(cells):
        return True
    for column in zip(*spanned, strict=False):
        if all(parse_number(cell) is not None for cell in column):
            return False  # each line has an id or a rating of its own
    raise InputError(
        f"{place}: the {reader.line_num} lines from here can be one row with a quoted cell, or "
        "several rows. Save the table with commas, or give --quotes if it is one, else --no-quotes."
    )
