"""Data frames as temporary files, for the readers that tell a format by a file's content."""

import csv
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from affectkg.errors import InputError, collected_warnings, warn
from affectkg.formats.tables.reading import read_rows
from affectkg.formats.tables.sources import TableSource, source_name


@contextmanager
def as_file(source: TableSource) -> Iterator[Path]:
    """Give a file as it is, and a frame as a CSV file that messages call a data frame."""
    if isinstance(source, str | PathLike):
        yield Path(source)
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "data frame.csv"
        _write(path, [row.cells for row in read_rows(source, ())])
        try:
            with collected_warnings() as warnings:
                yield path
        except InputError as error:
            raise InputError(str(error).replace(str(path), source_name(source))) from error
        for warning in warnings:
            warn(warning.replace(str(path), source_name(source)))


def _write(path: Path, rows: Sequence[list[str]]) -> None:
    width = max(map(len, rows), default=0)
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(cells + [""] * (width - len(cells)) for cells in rows)
