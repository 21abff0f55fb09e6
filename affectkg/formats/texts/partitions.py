"""Dividing files of texts into partitions, which other machines can read by themselves."""

import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from affectkg.formats.texts.common_columns import CommonColumns
from affectkg.formats.texts.documents import frames_of_files
from affectkg.formats.texts.files import Advance, TextFile, kind_of_file
from affectkg.formats.texts.tables import Reading


@dataclass(frozen=True)
class Partition:
    """Some small files, one larger file, or some rows of a Parquet file."""

    files: Sequence[TextFile]
    size: float
    """In bytes."""
    reading: Reading
    columns: CommonColumns | None = None
    """Those of the whole table, if it has several files."""

    def schemas(self) -> list[pl.Schema]:
        """Give each file's own columns."""
        return [file.schema(self.reading) for file in self.files]

    def frames(self, advance: Advance) -> Iterator[tuple[pl.DataFrame, str]]:
        """Give at least one frame, each with the name of its text."""
        readers = [file.frames(self.reading, advance) for file in self.files]
        return frames_of_files(self.files, readers, self.reading, self.columns)


def grouped(files: Sequence[TextFile], reading: Reading, size: int) -> Iterator[Partition]:
    """Put files together in their order, up to `size` bytes. A larger one is by itself."""
    group: list[TextFile] = []
    group_size = 0
    for file in files:
        file_size = file.path.stat().st_size
        if group and group_size + file_size > size:
            yield Partition(group, group_size, reading)
            group = []
            group_size = 0
        # Another machine has another working folder.
        group.append(replace(file, path=file.path.absolute()))
        group_size += file_size
    yield Partition(group, group_size, reading)


def cut_by_rows(partition: Partition, size: int) -> list[Partition]:
    """Cut a large Parquet file into parts of about `size` bytes. Leave anything else whole.

    In other formats, only a reader that began at the top knows where a row starts.
    """
    file = partition.files[0]
    if partition.size <= size or kind_of_file(file.path, partition.reading) != "parquet":
        return [partition]
    try:
        row_count = pl.scan_parquet(file.path, glob=False).select(pl.len()).collect().item()
    except pl.exceptions.PolarsError:
        return [partition]  # its reader says what is wrong
    step = max(math.floor(row_count * size / partition.size), 1)
    parts = [range(first, min(first + step, row_count)) for first in range(0, row_count, step)]
    return [
        replace(
            partition, files=[replace(file, rows=rows)], size=partition.size * len(rows) / row_count
        )
        for rows in parts
    ] or [partition]


def stamps(paths: Sequence[Path]) -> list[tuple[int, int]] | None:
    """Give what tells that two machines see the same files, or None if one cannot be read."""
    found = []
    for path in paths:
        if not (os.access(path, os.R_OK) and path.is_file()):
            return None
        status = path.stat()
        found.append((status.st_size, status.st_mtime_ns))
    return found
