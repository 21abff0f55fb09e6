"""Tables as CSV, as JSON and for a terminal. In all three, text stays text."""

import csv
import io
import json
import math
import re
from typing import TYPE_CHECKING, Any, TextIO

from affectkg.core.table import Table

if TYPE_CHECKING:
    from rich.table import Table as RichTable

FORMULA = r"[=+\-@\t\r]"
"""How a cell starts that a spreadsheet would run, unless all of it is `HARMLESS`."""
HARMLESS = r"[-+][0-9.,]*[0-9](?:[eE][-+]?[0-9]+)?%?|-"
_RISKY = re.compile(f"(?!(?:{HARMLESS})\\Z){FORMULA}")
_ROWS_TO_ALIGN_BY = 50
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def write_csv(table: Table, stream: TextIO) -> None:
    """Write CSV. An apostrophe goes before text that a spreadsheet would run as a formula."""
    writer = csv.writer(stream, lineterminator="\n")
    for row in (table.columns, *table.rows):
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and _RISKY.match(cell) else cell for cell in row
        )


def spreadsheet_csv(table: Table) -> bytes:
    """Give CSV with a byte order mark, by which Excel knows that it is UTF-8."""
    text = io.StringIO()
    write_csv(table, text)
    return text.getvalue().encode("utf-8-sig")


def write_json(table: Table, stream: TextIO) -> None:
    """Write a JSON array with an object for each row."""
    records = (dict(zip(table.columns, map(_finite, row), strict=True)) for row in table.rows)
    lines = ",\n".join(json.dumps(record, ensure_ascii=False) for record in records)
    stream.write(f"[\n{lines}\n]\n" if lines else "[]\n")


def printable(text: str) -> str:
    """Show control characters, so that users' text cannot steer a terminal."""
    return _CONTROL.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def pretty(table: Table) -> "RichTable":
    """Lay a table out for a terminal."""
    from rich import box
    from rich.table import Table as RichTable
    from rich.text import Text

    layout = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, name in enumerate(table.columns):
        numeric = any(isinstance(row[index], int | float) for row in table.rows[:_ROWS_TO_ALIGN_BY])
        justify: Any = "right" if numeric else "left"
        layout.add_column(Text(printable(name)), justify=justify, overflow="fold")
    for row in table.rows:
        layout.add_row(*(Text(printable(_shown(cell))) for cell in row))
    return layout


def _finite(cell: Any) -> Any:
    return str(cell) if isinstance(cell, float) and not math.isfinite(cell) else cell


def _shown(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:z.3f}"
    return "" if cell is None else str(cell)
