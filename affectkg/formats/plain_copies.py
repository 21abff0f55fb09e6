"""Copies of files that need no options, for a call that reads several but takes one of each."""

import warnings
from pathlib import Path

from affectkg.errors import unknown
from affectkg.formats.decoding import decode_blocks
from affectkg.formats.encoding_samples import can_decode


def plain_copy(path: Path, folder: Path, *, encoding: str | None, sheet: str | None) -> Path:
    """Give a file of the same name in UTF-8, or with just one sheet. It may be the file itself.

    One choice may be meant for several files, so a file that is Unicode already stays as it is.
    """
    suffix = path.suffix.lower()
    sheet = sheet if suffix == ".xlsx" else None
    is_legacy = encoding and suffix not in (".xlsx", ".parquet") and not can_decode(path, None)
    if not is_legacy and not sheet:
        return path
    folder.mkdir(exist_ok=True)
    copy = folder / path.name
    if sheet:
        _copy_sheet(path, sheet, copy)
        return copy
    with path.open("rb") as source, copy.open("w", encoding="utf-8", newline="") as target:
        target.writelines(decode_blocks(source, str(path), encoding))
    return copy


def _copy_sheet(path: Path, sheet: str, copy: Path) -> None:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # about features that we do not read
        book = openpyxl.load_workbook(path, data_only=True)
    if sheet not in book.sheetnames:
        raise unknown("sheet", sheet, book.sheetnames)
    book[sheet].sheet_state = "visible"  # a workbook must have one that is
    for other in set(book.sheetnames) - {sheet}:
        del book[other]
    book.active = 0
    book.save(copy)
