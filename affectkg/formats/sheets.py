"""CSV, TSV and XLSX files as rows of text that remember their line."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from affectkg.errors import InputError, unknown, warn
from affectkg.formats.seed_records import parse_number
from affectkg.formats.text import MAX_BYTES, decode, read_bytes
from affectkg.terms import normalise

_SEPARATORS = "\t;|,"
NO_SEPARATOR = "\x1f"
_SAMPLE_ROWS = 200
_MAX_UNPACKED = 5 * MAX_BYTES
csv.field_size_limit(MAX_BYTES)  # a corpus can have a whole document in a cell
_PROTECTED = re.compile(r"^'(?=[=+\-@])")  # the apostrophe that keeps a formula sign as text


@dataclass(frozen=True)
class Row:
    """A row that is not empty."""

    source: str
    line: int
    cells: list[str]

    @property
    def place(self) -> str:
        """The file and line, for messages."""
        return f"{self.source}, line {self.line}"

    @property
    def names(self) -> list[str]:
        """The cells, read as column names."""
        return [normalise(cell).strip(":#* ") for cell in self.cells]

    def cell(self, column: int | None) -> str:
        """Get a cell; one that is not there is empty."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def read_rows(
    path: Path, headings: Container[str], *, encoding: str | None = None, sheet: str | None = None
) -> list[Row]:
    """Read a table. `headings` are names that mark its header, and so its sheet and separator."""
    content = read_bytes(path)
    if content.startswith(b"PK\x03\x04"):
        return _pick_sheet(_workbook(content, str(path)), str(path), headings, sheet)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path} is an old or locked Excel file. Save it as .xlsx or .csv.")
    if sheet is not None:
        raise InputError(f"{path} is not a workbook, so it has no sheet {sheet!r}.")
    text, separator = find_separator(decode(content, str(path), encoding), headings)
    return list(_delimited(text, str(path), separator))


def find_separator(text: str, headings: Container[str]) -> tuple[str, str]:
    """Give a table's text without any line that states its separator, and the separator."""
    if stated := re.match(r'"?sep=(.)"?[ \t]*(?=[\r\n])', text):
        return text[stated.end() :], stated[1]
    return text, max(NO_SEPARATOR + _SEPARATORS, key=lambda s: _fitness(text, s, headings))


def make_rows(source: str, records: Iterable[tuple[int, Iterable[object]]]) -> Iterator[Row]:
    """Trim numbered records into rows, leaving out the empty ones."""
    for line, record in records:
        cells = ["" if cell is None else _PROTECTED.sub("", str(cell).strip()) for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(source, line, cells)


def find_header(rows: list[Row], headings: Container[str]) -> int | None:
    """Find the first of the opening rows with the most cells that are known headings."""
    counts = [_headings_in(row, headings) for row in rows[:_SAMPLE_ROWS]]
    first = next((index for index, count in enumerate(counts) if count), None)
    if first is None:
        return None
    # A lone cell such as "Words" can be a title above the real header.
    wider = (i for i in range(first, len(counts)) if sum(map(bool, rows[i].cells)) > 1)
    candidate = next(wider, first)
    return candidate if counts[candidate] else first


def reads_as_title(rows: list[Row]) -> bool:
    """Tell whether all rows but the last look like a title: set apart, or in whole phrases."""
    *above, header = rows
    set_apart = bool(above) and header.line > above[-1].line + 1
    return set_apart or all(re.search("[ :]", next(filter(None, row.cells))) for row in above)


def body(rows: list[Row], header: int) -> Iterator[Row]:
    """Give the rows under a header, less comments, totals and repeats of a wide header."""
    names = rows[header].names
    if has_totals := _is_totals(rows[-1], rows[header + 1 : -1]):
        warn(f"{rows[-1].place}: left out, as it is a row of totals.")
    for row in rows[header + 1 : len(rows) - has_totals]:
        if row.cells[0].startswith("# ") or (len(names) > 1 and row.cells == rows[header].cells):
            continue
        if len(row.cells) > len(names):
            raise InputError(
                f"{row.place}: {row.cells[-1]!r} is in no column of the header on line "
                f"{rows[header].line}. Name its column, or quote cells that hold the separator."
            )
        yield row


def _is_totals(last: Row, above: list[Row]) -> bool:
    """Tell totals from the word "total" by a number that is the sum of several above it."""
    if last.names[0] not in ("total", "totals", "sum", "grand total"):
        return False
    for column, total in enumerate(map(parse_number, last.cells)):
        numbers = [number for row in above if (number := parse_number(row.cell(column)))]
        if total is not None and len(numbers) > 1 and abs(sum(numbers) - total) < 1e-6:
            return True
    return False


def _headings_in(row: Row, headings: Container[str]) -> int:
    return len({name for name in row.names if name in headings})


def _delimited(text: str, source: str, separator: str) -> Iterator[Row]:
    tidy = re.sub(rf'" +(?={re.escape(separator)}|\r?$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(
        io.StringIO(tidy, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )

    def records() -> Iterator[tuple[int, list[str]]]:
        line = 1
        try:
            for record in reader:
                yield line, record
                line = reader.line_num + 1
        except csv.Error as error:
            raise InputError(
                f"{source}, line {line}: the row cannot be read ({error}). Check its quotes."
            ) from error

    return make_rows(source, records())


def _fitness(text: str, separator: str, headings: Container[str]) -> tuple[int, int, int]:
    """Rate a separator by the header that it reveals, then by the rows that it splits."""
    rows: list[Row] = []
    with suppress(InputError):  # the rows before the fault still count
        rows.extend(islice(_delimited(text[:50_000], "", separator), _SAMPLE_ROWS))
    header = find_header(rows, headings)
    known = 0 if header is None else _headings_in(rows[header], headings)
    split = sum(len(row.cells) > 1 for row in rows)
    return known, split if 2 * split > len(rows) else 0, len(rows)


def _workbook(content: bytes, source: str) -> dict[str, list[Row]]:
    import openpyxl

    try:
        unpacked = sum(item.file_size for item in zipfile.ZipFile(io.BytesIO(content)).infolist())
        if unpacked > _MAX_UNPACKED:
            raise InputError(f"{source} unpacks to more than {_MAX_UNPACKED // 10**6} MB.")
        with warnings.catch_warnings(action="ignore"):  # about styles, which we do not read
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = {}
            for sheet in book.worksheets:
                sheet.reset_dimensions()
                records = enumerate(sheet.iter_rows(values_only=True), 1)
                sheets[sheet.title] = list(make_rows(f"{source} [{sheet.title}]", records))
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise InputError(f"{source} is not a readable .xlsx workbook ({error}).") from error
    return sheets


def _pick_sheet(
    sheets: dict[str, list[Row]], source: str, headings: Container[str], name: str | None
) -> list[Row]:
    if name is not None:
        if name not in sheets:
            raise unknown("sheet", name, sheets)
        return sheets[name]
    filled = [title for title, rows in sheets.items() if rows]
    tables = [title for title in filled if find_header(sheets[title], headings) is not None]
    if len(candidates := tables or filled) > 1:
        raise InputError(
            f"{source} has several sheets with data: {', '.join(candidates)}. "
            "Choose one with --sheet."
        )
    return sheets[candidates[0]] if candidates else []
