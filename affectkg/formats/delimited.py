"""CSV and TSV files of any length, batch by batch, with every cell as it was written."""

import csv
import io
import re
from collections.abc import Container, Iterable, Iterator
from itertools import chain, islice

from affectkg.errors import InputError
from affectkg.formats.sheets import NO_SEPARATOR, Row, find_header, find_separator, make_rows

_SAMPLE_ROWS = 200
_WELL_QUOTED = re.compile(r'"(?:[^"]|"")*+"|(?!").*', re.DOTALL)
_LEFT_OPEN = re.compile(r'"(?:[^"]|"")*+')

Batch = tuple[list[str], list[list[str]]]
"""Column names, and rows of as many cells."""


def read_delimited(
    blocks: Iterator[str], source: str, headings: Container[str], *, header: bool
) -> Iterator[Batch]:
    """Give a batch for each block of text, and at least one."""
    opening, separator = find_separator(next(blocks, ""), headings)
    names, above = _header(_opening_rows(opening, separator, source), headings, header=header)
    if len(names) == 1:
        separator = NO_SEPARATOR
    spaced = opening.partition("\n")[0].count(f"{separator} ") >= max(len(names) - 1, 1)
    started = [0]

    def lines_of(block: str) -> Iterable[str]:
        started[0] += 1
        return io.StringIO(block, newline="")

    opening = "".join(islice(io.StringIO(opening, newline=""), above, None))
    blocks = _with_literal_quotes(chain([opening], blocks), separator, len(names))
    reader = csv.reader(
        chain.from_iterable(map(lines_of, blocks)),
        delimiter=separator,
        skipinitialspace=spaced,
        strict=True,
    )
    rows: list[list[str]] = []
    width, flushed, blanks, line = len(names), 1, 0, 0
    try:
        for cells in reader:
            line = reader.line_num
            if not cells:  # with one column, an empty cell, unless nothing follows
                blanks += width == 1
                continue
            if len(cells) != width:
                cells = _fitted(cells, width, f"{source}, line {above + line}")
            if blanks:
                rows, blanks = rows + [[""]] * blanks, 0
            if width == 1 or (any(cells) and cells != names):
                rows.append(cells)
            if started[0] > flushed:
                yield names, rows
                rows, flushed = [], started[0]
    except csv.Error as error:
        raise InputError(
            f"{source}, line {above + line + 1}: the row cannot be read ({error}). "
            "Check its quotes."
        ) from error
    yield names, rows


def _opening_rows(text: str, separator: str, source: str) -> list[Row]:
    """Read some lines one by one, so that a stray quote in them spoils nothing."""
    lines = islice(io.StringIO(text, newline=""), _SAMPLE_ROWS)
    records = (
        next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines
    )
    return list(make_rows(source, enumerate(records, 1)))


def header_row(rows: list[Row], headings: Container[str]) -> int | None:
    """Find the header among a table's opening rows. A bare list of texts has none."""
    if (found := find_header(rows, headings)) is not None:
        return found
    widths = [len(row.cells) for row in rows[:_SAMPLE_ROWS]]
    if max(widths, default=0) > 1:
        return next(index for index, width in enumerate(widths) if width > 1)
    return 0 if rows and re.fullmatch(r"[\w-]+", rows[0].cells[0]) else None


def column_names(rows: list[Row], header: int | None) -> list[str]:
    """Name the columns. Those that the header leaves out go by their numbers."""
    given = [] if header is None else rows[header].cells
    width = len(given) or max((len(row.cells) for row in rows[:_SAMPLE_ROWS]), default=1)
    if header is None and width == 1:
        return ["text"]
    names: list[str] = []
    for number, name in enumerate([*given, *[""] * (width - len(given))], 1):
        names.append(name if name and name not in names else f"{name} {number}".strip())
    return names


def _header(rows: list[Row], headings: Container[str], *, header: bool) -> tuple[list[str], int]:
    """Give the column names, and the number of lines before the first row."""
    index = header_row(rows, headings) if header else None
    return column_names(rows, index), 0 if index is None else rows[index].line


def _fitted(cells: list[str], width: int, place: str) -> list[str]:
    if extra := next((cell for cell in cells[width:] if cell.strip()), None):
        raise InputError(
            f"{place}: {extra[:60]!r} is in no column of the header. "
            "Name its column, or quote cells that hold the separator."
        )
    return (cells + [""] * width)[:width] if "".join(cells).strip() else [""] * width


def _with_literal_quotes(blocks: Iterator[str], separator: str, width: int) -> Iterator[str]:
    """Many tab-separated files quote nothing. Once that shows, quote their cells for them."""
    literal = None if separator in ("\t", NO_SEPARATOR) else False
    for block in blocks:
        if literal is not False and '"' in block:
            rows = [line.rstrip("\r\n").split(separator) for line in io.StringIO(block, newline="")]
            if literal is None:
                odd = [cell for row in rows for cell in row if not _WELL_QUOTED.fullmatch(cell)]
                # A cell of several lines leaves some line with the wrong number of cells.
                if any(len(row) != width for row in rows if row != [""]):
                    literal = False
                elif odd:
                    literal = width > 1 or not _LEFT_OPEN.fullmatch(odd[0])
            if literal:
                quoted = (
                    ['"' + c.replace('"', '""') + '"' if c else "" for c in row] for row in rows
                )
                block = "".join(separator.join(row) + "\n" for row in quoted)
        yield block
