"""Tables of texts: which row is the header, and the cells under it as they were written."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import chain, islice
from operator import itemgetter

from affectkg.core.terms import normalise
from affectkg.errors import InputError
from affectkg.formats.tables.layout import (
    OPENING_ROWS,
    count_headings,
    find_header,
    has_number,
    is_set_apart,
    is_under_titles,
)
from affectkg.formats.tables.rows import Records, Row

TEXT_NAMES = (
    *("text", "body", "content", "article", "review", "sentence", "message", "tweet"),
    *("comment", "feedback", "texts"),
)
MOST_TITLE_ROWS = 5


@dataclass(frozen=True)
class Reading:
    """How to read files of texts. docs/scoring.md explains each choice."""

    text_column: str | None = None
    _: KW_ONLY
    input_format: str | None = None
    per: str | None = None
    header: bool = True
    encoding: str | None = None
    sheet: str | None = None
    other_headings: Sequence[str] = ()
    quotes: bool | None = None
    every_row_counts: bool = True
    """Whether to refuse a table whose header is in doubt. A corpus can spare a row."""

    @property
    def sure_headings(self) -> set[str]:
        """The column names that were asked for, which leave no doubt about a header."""
        return {normalise(name) for name in (self.text_column or "text", *self.other_headings)}

    @property
    def headings(self) -> set[str]:
        """The column names that mark a header."""
        return self.sure_headings.union(() if self.text_column else TEXT_NAMES)


def read_columns(
    batches: Iterator[Records], reading: Reading, *, name_all: bool = False
) -> Iterator[dict[str, list[str]]]:
    """Give each batch as named columns.

    A cell beyond the header is a fault, unless `name_all` says that no separator can cause one.
    """
    first = next(batches)
    rows = list(islice(first.rows(), OPENING_ROWS))
    index = _header(rows, reading) if reading.header and rows else None
    if index is None:
        header, given_names = [], []
        start = first.lines.index(rows[0].line) if rows else len(first.lines)
    else:
        position = first.lines.index(rows[index].line)
        header, given_names = first.cells[position], rows[index].cells
        start = position + 1
    first = Records(first.source, first.lines[start:], first.cells[start:])
    # A spreadsheet writes an empty cell above a column that has no name, so the header as it was
    # written can have room for more columns than it names.
    room = len(header) if header and not name_all else None
    width = len(given_names)
    if room != width:
        width = max([width, 1, *(len(row.cells[:room]) for row in first.rows())])
    names = ["text"] if not header and width == 1 else _column_names(given_names, width)
    batches = chain([first], batches)
    if width == 1:
        yield from ({names[0]: cells} for cells in _lone_column(batches))
        return
    header = _fitted(header, width)
    for records in batches:
        kept = list(filter(any, _of_equal_width(records, width)))
        if header in kept:  # files that were joined repeat it
            kept = [cells for cells in kept if cells != header]
        yield {name: list(map(itemgetter(column), kept)) for column, name in enumerate(names)}


def _header(rows: list[Row], reading: Reading) -> int | None:
    """Find the header, or ask where a wrong choice would lose rows. A bare list has none."""
    found = find_header(rows, reading.headings)
    if reading.text_column:
        named = [
            index for index, row in enumerate(rows) if normalise(reading.text_column) in row.names
        ]
        if found not in named:
            found = next((index for index in named if not has_number(rows[index])), found)
        if found is not None:
            return found
    if any(row.is_wide for row in rows):
        return _header_of_table(rows, found, reading)
    return _header_of_list(rows, reading)


def _header_of_table(rows: list[Row], found: int | None, reading: Reading) -> int:
    if found is not None and not rows[found].is_wide:
        is_title = sum(row.is_wide for row in rows) > len(rows) / 2
        found = None if is_title else found
    if found is None or not is_under_titles(rows, found):
        return next(index for index, row in enumerate(rows) if row.is_wide)
    header = rows[found]
    if not count_headings(header, reading.sure_headings):
        if has_number(header):
            _refuse_doubtful_header(header, reading, "a row of data")
        for rival in rows[found + 1 : found + 1 + MOST_TITLE_ROWS]:
            stands_out = rival.after_gap or len(rival.cells) > len(header.cells)
            headings = reading.headings if stands_out else reading.sure_headings
            if count_headings(rival, headings) and not has_number(rival):
                _refuse_doubtful_header(
                    header, reading, f"a title above the header on line {rival.line}"
                )
    return found


def _header_of_list(rows: list[Row], reading: Reading) -> int | None:
    for index, row in enumerate(rows[:MOST_TITLE_ROWS]):
        if count_headings(row, reading.headings):
            if not is_set_apart(rows, index):
                _refuse_doubtful_header(row, reading, "a text like those above it")
            return index
    if re.fullmatch(r"[\w-]+", rows[0].cells[-1]):
        _refuse_doubtful_header(rows[0], reading, "the first text")
    return None


def _refuse_doubtful_header(row: Row, reading: Reading, other_reading: str) -> None:
    if reading.every_row_counts:
        raise InputError(
            f"{row.place}: {', '.join(filter(None, row.cells))[:60]!r} can be the header or "
            f"{other_reading}. Name the column of text with --text-column, or give --no-header."
        )


def _column_names(given: list[str], width: int) -> list[str]:
    """Name the columns. One with no name, or with an earlier one's, gets its number."""
    names: list[str] = []
    taken = set(given)
    for number, name in enumerate(_fitted(given, width), 1):
        if not name or name in names:
            name = f"{name} {number}".strip()
            while name in taken:
                name += "_"
            taken.add(name)
        names.append(name)
    return names


def _lone_column(batches: Iterator[Records]) -> Iterator[list[str]]:
    """With one column, an empty line is an empty cell, unless nothing follows it."""
    empty_lines = 0
    for records in batches:
        column: list[str] = []
        for written, (cell,) in zip(records.cells, _of_equal_width(records, 1), strict=True):
            if written:
                column += [""] * empty_lines
                column.append(cell)
            empty_lines = 0 if written else empty_lines + 1
        yield column


def _of_equal_width(records: Records, width: int) -> list[list[str]]:
    """Give each record as many cells as the table has columns."""
    if set(map(len, records.cells)) <= {width}:
        return records.cells
    for line, cells in zip(records.lines, records.cells, strict=True):
        if len(cells) > width and (extra := "".join(cells[width:]).strip()):
            raise InputError(
                f"{records.source}, line {line}: {extra[:60]!r} is in no column of the header. "
                "Name its column, or quote cells that hold the separator."
            )
    return [cells if len(cells) == width else _fitted(cells, width) for cells in records.cells]


def _fitted(cells: list[str], width: int) -> list[str]:
    """Pad or cut a record. One that has only spaces becomes empty."""
    return (cells + [""] * width)[:width] if "".join(cells).strip() else [""] * width
