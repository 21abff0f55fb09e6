"""Excel workbooks as records, with their cells as Excel shows them."""

import io
import re
import warnings
import zipfile
from collections.abc import Container
from datetime import datetime, time, timedelta
from itertools import islice
from typing import Any

from affectkg.errors import InputError, unknown
from affectkg.formats.decoding import MAX_BYTES
from affectkg.formats.tables.layout import OPENING_ROWS, find_header
from affectkg.formats.tables.rows import Records

_ZIP_SIGNATURE = b"PK\x03\x04"
_OLD_SIGNATURE = b"\xd0\xcf\x11\xe0"
SIGNATURES = (_ZIP_SIGNATURE, _OLD_SIGNATURE)
"""How Excel's files start."""
_MAX_UNPACKED = 5 * MAX_BYTES
_FORMAT_TEXT = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.')  # what in a number format is not a code


def read_workbook(
    content: bytes, source: str, headings: Container[str], sheet: str | None
) -> Records:
    """Read the named sheet, else the only one with known headings, else the only one with data."""
    if content.startswith(_OLD_SIGNATURE):
        raise InputError(f"{source} is an old or locked Excel file. Save it as .xlsx or .csv.")
    sheets = _sheets(content, source)
    if sheet is not None:
        if sheet not in sheets:
            raise unknown("sheet", sheet, sheets)
        return sheets[sheet]
    openings = {title: list(islice(sheets[title].rows(), OPENING_ROWS)) for title in sheets}
    filled = [title for title, rows in openings.items() if rows]
    tables = [title for title in filled if find_header(openings[title], headings) is not None]
    candidates = tables or filled
    if len(candidates) > 1:
        raise InputError(
            f"{source} has several sheets with data: {', '.join(candidates)}. "
            "Choose one with --sheet."
        )
    return sheets[candidates[0]] if candidates else Records(source)


def _sheets(content: bytes, source: str) -> dict[str, Records]:
    import openpyxl

    sheets = {}
    try:
        unpacked = sum(item.file_size for item in zipfile.ZipFile(io.BytesIO(content)).infolist())
        if unpacked > _MAX_UNPACKED:
            raise InputError(f"{source} unpacks to more than {_MAX_UNPACKED // 10**6} MB.")
        with warnings.catch_warnings(action="ignore"):  # about features that we do not read
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()
                cells = [list(map(_shown, row)) for row in sheet.iter_rows()]
                lines = list(range(1, len(cells) + 1))
                sheets[sheet.title] = Records(f"{source} [{sheet.title}]", lines, cells)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise InputError(f"{source} is not a readable .xlsx workbook ({error}).") from error
    return sheets


def _shown(cell: Any) -> str:
    """Spell a cell by its format, except that dates are ISO and numbers are not rounded."""
    value = cell.value
    match value:
        case None:
            return ""
        case str():
            return _unescaped(value) if "_x" in value else value
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, cell.number_format)
        case datetime() | time():
            return _moment(value, _FORMAT_TEXT.sub("", cell.number_format).lower())
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)


def _unescaped(text: str) -> str:
    """Excel stores a character that XML cannot hold as `_x000D_`, and openpyxl leaves it so."""
    from openpyxl.utils.escape import unescape

    return unescape(text)


def _number(value: float, number_format: str) -> str:
    """Keep the zeros and the percent sign that a format adds.

    >>> _number(501, "00000"), _number(0.15, "0%"), _number(2.5, "0.00"), _number(0.125, "0.0")
    ('00501', '15%', '2.50', '0.125')
    """
    if number_format == "General":
        return str(value) if isinstance(value, int) else _plain(value)
    if "%" in _FORMAT_TEXT.sub("", number_format):
        return _number(value * 100, number_format.replace("%", "")) + "%"
    code = number_format.replace("\\", "")
    text = _plain(value)
    if re.fullmatch(r"0[0 -]*0", code) and text.isdigit() and len(text) <= code.count("0"):
        digits = iter(text.zfill(code.count("0")))
        return "".join(next(digits) if mark == "0" else mark for mark in code)
    if decimals := re.search(r"0\.(0+)(?![0E])", code):
        padded = f"{value:.{len(decimals[1])}f}"
        return padded if float(padded) == float(text) else text
    return text


def _plain(value: float) -> str:
    """Excel keeps 15 digits, which hides the noise of binary fractions."""
    return str(int(value)) if float(value).is_integer() else f"{value:.15g}"


def _moment(value: datetime | time, codes: str) -> str:
    precision = "seconds" if "s" in codes else "minutes"
    if isinstance(value, time):
        return value.isoformat(precision)
    if "h" not in codes and "s" not in codes:
        return value.date().isoformat()
    return value.isoformat(" ", precision)
