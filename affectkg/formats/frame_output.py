"""Writing a stream of data frames, each as soon as it comes.

`output.py` writes plain tables, for the commands that must not wait for polars to load. Both take
their rule on formulas from there.
"""

import json
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

import polars as pl

from affectkg.formats.frames import as_text, unnamed_text
from affectkg.formats.output import FORMULA, HARMLESS


def write_csv(frames: Iterable[pl.DataFrame], stream: BinaryIO) -> None:
    """Write CSV. An apostrophe goes before text that a spreadsheet would run as a formula."""

    def guarded(column: pl.Series) -> pl.Series:
        if column.dtype.is_numeric() or column.dtype in (pl.Boolean, pl.Date, pl.Datetime):
            return column
        text = unnamed_text(column)
        risky = text.str.contains(f"^{FORMULA}")
        if risky.any():
            risky &= ~text.str.contains(f"^(?:{HARMLESS})$")
            text = ("'" + text).zip_with(risky.fill_null(False), text)
        return text.replace("", None)  # which is written without quotes

    for index, frame in enumerate(frames):
        safe = pl.DataFrame([guarded(column).alias(column.name) for column in frame])
        safe.columns = guarded(pl.Series(frame.columns)).fill_null("").to_list()
        stream.write(safe.write_csv(include_header=index == 0, float_scientific=False).encode())


def write_json_lines(frames: Iterable[pl.DataFrame], stream: BinaryIO) -> None:
    """Write an object on each line."""
    for frame in frames:
        stream.write(_json_lines(frame))


def write_json(frames: Iterable[pl.DataFrame], stream: BinaryIO) -> None:
    """Write one array of objects."""
    is_empty = True
    for lines in filter(None, map(_json_lines, frames)):
        stream.write(b"[\n" if is_empty else b",\n")
        stream.write(lines.rstrip().replace(b"\n", b",\n"))
        is_empty = False
    stream.write(b"[]\n" if is_empty else b"\n]\n")


def write_parquet(frames: Iterable[pl.DataFrame], stream: BinaryIO) -> None:
    """Write Parquet, by way of temporary parts, so that memory stays flat."""
    with tempfile.TemporaryDirectory() as folder:
        parts: list[Path] = []
        for frame in frames:
            parts.append(Path(folder) / f"{len(parts)}.parquet")
            columns = [as_text(column) if column.dtype == pl.Object else column for column in frame]
            pl.DataFrame(columns).write_parquet(parts[-1], compression="lz4")
        pl.scan_parquet(parts, glob=False).sink_parquet(stream)


def _json_lines(frame: pl.DataFrame) -> bytes:
    if pl.Object not in frame.dtypes and pl.Binary not in frame.dtypes:
        return frame.write_ndjson().encode()
    lines = (
        json.dumps(row, ensure_ascii=False, separators=(",", ":"), default=str) + "\n"
        for row in frame.iter_rows(named=True)
    )
    return "".join(lines).encode(errors="replace")
