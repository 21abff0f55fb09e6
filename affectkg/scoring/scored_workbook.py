"""A file's scores as an Excel workbook."""

from pathlib import Path

import polars as pl

from affectkg._support.atomic_files import replacing
from affectkg._support.progress import progress
from affectkg.core.table import Table
from affectkg.formats.frames import as_text
from affectkg.formats.workbook_output import write_workbook

_PLAIN_NUMBER = r"^(?:-?(?:0|[1-9][0-9]{0,8})(?:\.[0-9]{1,6})?)?$"


def write_scores_workbook(scores: pl.DataFrame, path: Path) -> None:
    """Write one sheet, or raise an `InputError` if a sheet cannot hold the scores."""
    with progress("Writing the Excel file", len(scores)) as advance, replacing(path) as stream:
        cells = zip(*(_for_workbook(column).to_list() for column in scores), strict=True)
        write_workbook({"scores": Table(scores.columns, list(cells))}, stream, advance=advance)


def _for_workbook(column: pl.Series) -> pl.Series:
    """A CSV file's numbers were read as text. Codes such as 007, and long ones, stay that."""
    column = column.alias("")
    if column.dtype.is_nested() or column.dtype in (pl.Object, pl.Binary):
        return as_text(column)
    if column.dtype == pl.String and column.str.contains(_PLAIN_NUMBER).all():
        return column.cast(pl.Float64, strict=False)
    return column
