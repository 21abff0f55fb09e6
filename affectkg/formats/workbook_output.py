"""Writing tables as an Excel workbook, in which text is always a text cell."""

import datetime
import math
from collections.abc import Callable, Mapping
from typing import Any, BinaryIO

from affectkg.core.table import Table
from affectkg.errors import InputError

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MOST_ROWS = 2**20 - 1  # under the header
_MOST_COLUMNS = 2**14
_LONGEST_CELL = 32_767
_LARGEST_EXACT_NUMBER = 10**15  # Excel keeps 15 digits
_ROWS_IN_A_STEP = 1000
_ROWS_TO_MEASURE = 50
_NARROWEST_COLUMN = 10
_WIDEST_COLUMN = 60


def write_workbook(
    sheets: Mapping[str, Table],
    stream: BinaryIO,
    *,
    advance: Callable[[float], None] = lambda _rows: None,
) -> None:
    """Write each table as a sheet of that name. What a sheet cannot hold is refused, not cut."""
    import xlsxwriter

    for table in sheets.values():
        _check_size(table)
    with xlsxwriter.Workbook(stream, {"constant_memory": True}) as book:
        bold = book.add_format({"bold": True})
        day = book.add_format({"num_format": "yyyy-mm-dd"})
        for name, table in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for column, heading in enumerate(table.columns):
                sheet.set_column(column, column, _width(table, column))
                sheet.write_string(0, column, heading, bold)
            for number, row in enumerate(table.rows, 1):
                for column, cell in enumerate(row):
                    _write_cell(sheet, (number, column), cell, day)
                if number % _ROWS_IN_A_STEP == 0:
                    advance(_ROWS_IN_A_STEP)


def _write_cell(sheet: Any, place: tuple[int, int], cell: Any, day_format: Any) -> None:
    """Choose the kind of cell here, since the library would take "{=1}" for a formula."""
    if cell is None or cell == "":
        return
    if isinstance(cell, bool):
        sheet.write_boolean(*place, cell)
    elif _is_exact_number(cell):
        sheet.write_number(*place, cell)
    elif type(cell) is datetime.date and cell.year >= 1900:
        sheet.write_datetime(*place, cell, day_format)
    else:
        sheet.write_string(*place, str(cell))


def _is_exact_number(cell: Any) -> bool:
    if isinstance(cell, float):
        return math.isfinite(cell)
    return isinstance(cell, int) and abs(cell) < _LARGEST_EXACT_NUMBER


def _check_size(table: Table) -> None:
    if len(table.rows) > MOST_ROWS or len(table.columns) > _MOST_COLUMNS:
        raise InputError(
            f"An Excel sheet cannot hold {len(table.rows):,} rows of {len(table.columns):,} "
            "columns. Choose CSV."
        )
    for number, row in enumerate(table.rows, 1):
        if any(isinstance(cell, str) and len(cell) > _LONGEST_CELL for cell in row):
            raise InputError(
                f"Row {number:,} has a text of more than {_LONGEST_CELL:,} characters, which an "
                "Excel cell cannot hold. Choose CSV."
            )


def _width(table: Table, column: int) -> int:
    cells = [table.columns[column], *(row[column] for row in table.rows[:_ROWS_TO_MEASURE])]
    longest = max(len(str(cell)) for cell in cells)
    return min(max(longest + 2, _NARROWEST_COLUMN), _WIDEST_COLUMN)
