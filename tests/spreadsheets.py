"""Opening a file in real LibreOffice Calc, to see it as a user would. For the slow suite."""

import codecs
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import openpyxl
import pytest

# Codes of LibreOffice's CSV filter: separated by commas, quoted by ", and then the encoding.
_CSV_IN_UTF8 = "CSV:44,34,76"
_CSV_IN_WINDOWS_1252 = "CSV:44,34,1"


class Formula(NamedTuple):
    """A cell that Calc would run. It is equal to no text."""

    text: str


def opened_in_calc(content, ending):
    """Give the rows of each sheet, by its name, as Calc understood a file's bytes.

    A cell is text, a number, a date, None or a `Formula`. As in Excel, a CSV file is read as
    UTF-8 only if it has a byte order mark.
    """
    program = shutil.which("soffice")
    if program is None:
        pytest.skip("this test needs LibreOffice; on Debian: apt-get install libreoffice-calc")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        download = folder / f"download{ending}"
        download.write_bytes(content)
        line = [program, "--headless", f"-env:UserInstallation={(folder / 'profile').as_uri()}"]
        if ending == ".csv":
            is_marked = content.startswith(codecs.BOM_UTF8)
            line.append(f"--infilter={_CSV_IN_UTF8 if is_marked else _CSV_IN_WINDOWS_1252}")
        line += ["--convert-to", "xlsx", "--outdir", folder / "saved", download]
        subprocess.run(line, check=True, capture_output=True, timeout=300)
        book = openpyxl.load_workbook(folder / "saved" / "download.xlsx")
    return {sheet.title: [list(map(_value, row)) for row in sheet.iter_rows()] for sheet in book}


def rows_in_calc(content, ending):
    """Give the rows of the first sheet."""
    return next(iter(opened_in_calc(content, ending).values()))


def _value(cell):
    return Formula(str(cell.value)) if cell.data_type == "f" else cell.value
