import datetime
import io

import openpyxl
import pytest

from affectkg.core.table import Table
from affectkg.errors import InputError
from affectkg.formats.workbook_output import write_workbook


def test_cells_keep_their_kinds_and_text_stays_text():
    row = ("=1+1", "{=1}", "<r>x</r>", "007", 0.5, None, True, datetime.date(2026, 3, 1), 10**17)
    stream = io.BytesIO()
    write_workbook({"rows": Table([f"=c{n}" for n in range(len(row))], [row])}, stream)
    header, cells = openpyxl.load_workbook(stream)["rows"].iter_rows()
    assert {cell.data_type for cell in (*header, *cells[:4])} == {"s"}
    assert [cell.value for cell in cells] == [
        *row[:7],
        datetime.datetime(2026, 3, 1),
        "100000000000000000",
    ]


def test_a_text_that_a_cell_cannot_hold_is_refused():
    with pytest.raises(InputError, match=r"Row 2 .* Choose CSV"):
        write_workbook({"rows": Table(["text"], [("a",), ("a" * 40_000,)])}, io.BytesIO())
