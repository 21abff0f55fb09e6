"""Files and folders of texts as one table, and its column of text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import polars as pl

from affectkg.core.terms import normalise
from affectkg.errors import InputError, unknown, warn
from affectkg.formats.decoding import BLOCK_BYTES
from affectkg.formats.texts.common_columns import CommonColumns
from affectkg.formats.texts.files import FORMATS as FORMATS
from affectkg.formats.texts.files import Advance, TextFile
from affectkg.formats.texts.tables import TEXT_NAMES, Reading

_UNITS = ("line", "paragraph", "file")


def files_in(path: Path) -> list[Path]:
    """List a file, or the readable files under a folder in the order of their names."""
    if not path.is_dir():
        return [path]
    visible = sorted(
        file
        for file in path.rglob("*")
        if file.is_file() and not _is_hidden(file.relative_to(path))
    )
    files = [file for file in visible if file.suffix.lower() in FORMATS]
    if skipped := sorted({file.suffix or file.name for file in {*visible} - {*files}}):
        warn(f"{path}: left out files of a kind that is not read: {', '.join(skipped)}.")
    return files


def _is_hidden(path: Path) -> bool:
    """Tell the files that programs keep for themselves, such as `_SUCCESS` and Excel's locks."""
    return any(part.startswith((".", "_", "~$")) for part in path.parts)


def find_column(names: Sequence[str], wanted: str, source: str) -> str:
    """Find a column by its name, in any letter case."""
    if found := [name for name in names if normalise(name) == normalise(wanted)]:
        return wanted if wanted in names else found[0]
    raise InputError(f"{source}: {unknown('column', wanted, (name[:40] for name in names))}")


def text_column(names: Sequence[str], wanted: str | None, source: str) -> str:
    """Find the named column, else `text`, else the only one that it can be."""
    if wanted:
        return find_column(names, wanted, source)
    usual = [name for name in names if normalise(name) in TEXT_NAMES]
    for candidates in ([name for name in usual if normalise(name) == "text"], usual, names):
        if len(candidates) == 1:
            return candidates[0]
    raise InputError(
        f"{source}: name the column of text with --text-column. The columns are: "
        f"{', '.join(name[:40] for name in names[:20])}. If that is no header, add --no-header."
    )


class Documents:
    """Files and folders as one table. With several files, a column `file` tells them apart."""

    def __init__(self, paths: Sequence[Path], reading: Reading) -> None:
        if reading.per not in (None, *_UNITS):
            raise unknown("unit of text", str(reading.per), _UNITS)
        self.reading = reading
        self.text_files = [
            TextFile(file, str(file), reading.per or ("file" if path.is_dir() else "line"))
            for path in paths
            for file in files_in(path)
        ]
        if not self.text_files:
            raise InputError(f"{paths[0]} has no text, CSV, XLSX, JSON or Parquet files.")
        self.files = [file.path for file in self.text_files]
        self.names_files = len(self.files) > 1 or paths[0].is_dir()
        self.size = sum(file.stat().st_size for file in self.files if file.is_file()) or None

    def frames(self, advance: Advance) -> Iterator[tuple[pl.DataFrame, str]]:
        """Give at least one frame, each with the same columns and the name of its text."""
        readers = [file.frames(self.reading, advance) for file in self.text_files]
        columns = None
        if self.names_files:
            schemas = []
            for index, file in enumerate(self.text_files):
                if file.path.is_file():
                    schemas.append(file.schema(self.reading))
                else:  # a pipe can be read only once
                    first = next(readers[index])
                    readers[index] = chain([first], readers[index])
                    schemas.append(first.schema)
            columns = self.common_columns(schemas)
        yield from frames_of_files(self.text_files, readers, self.reading, columns)

    def common_columns(self, schemas: Sequence[pl.Schema]) -> CommonColumns:
        """Unite the columns that the files were found to have."""
        texts = [
            text_column(schema.names(), self.reading.text_column, file.title)
            for schema, file in zip(schemas, self.text_files, strict=True)
        ]
        return CommonColumns.of(schemas, texts)


def frames_of_files(
    files: Sequence[TextFile],
    readers: Sequence[Iterator[pl.DataFrame]],
    reading: Reading,
    columns: CommonColumns | None,
) -> Iterator[tuple[pl.DataFrame, str]]:
    """Give the frames of each file's reader with the name of their text, in any common columns."""
    found = (
        (frame, text_column(frame.columns, reading.text_column, file.title), file.name)
        for file, reader in zip(files, readers, strict=True)
        for frame in reader
    )
    if columns is None:
        return ((frame, text) for frame, text, _ in found)
    return _joined((columns.fit(frame, text, name), columns.text) for frame, text, name in found)


def read_frames(
    path: Path, per: str, reading: Reading, advance: Advance = lambda _bytes: None
) -> Iterator[pl.DataFrame]:
    """Read one file, or standard input, as one or more frames."""
    return TextFile(path, str(path), per).frames(reading, advance)


def _joined(frames: Iterable[tuple[pl.DataFrame, str]]) -> Iterator[tuple[pl.DataFrame, str]]:
    """Join small frames, since each costs a round of scoring and writing."""
    waiting: list[pl.DataFrame] = []
    size = 0.0
    text = ""
    for frame, text in frames:
        waiting.append(frame)
        size += frame.estimated_size()
        if size >= BLOCK_BYTES or pl.Object in frame.dtypes:  # the size of objects is unknown
            yield pl.concat(waiting, rechunk=True), text
            waiting = []
            size = 0
    if waiting:
        yield pl.concat(waiting, rechunk=True), text
