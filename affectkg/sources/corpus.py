"""Reading a domain corpus as a list of documents."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

import polars as pl

from affectkg.errors import InputError
from affectkg.formats.decoding import read_text
from affectkg.formats.frames import to_polars
from affectkg.formats.tables.sources import TableSource, is_frame, source_name
from affectkg.formats.texts.documents import files_in, find_column, read_frames
from affectkg.formats.texts.files import FORMATS
from affectkg.formats.texts.tables import TEXT_NAMES, Reading

MAX_CHARACTERS = 200_000_000
_LETTER = re.compile(r"[^\W\d]")
_FILE_ENDING = re.compile(r"\.\w+$")
_EMPTY_LINE = re.compile(r"\n\s*\n")
_BREAK_BETWEEN_TEXTS = re.compile(r"\n(?![a-z])")  # a line in lower case continues the last one


def read_corpus(
    source: TableSource, column: str | None = None, encoding: str | None = None
) -> list[str]:
    """Read a frame, a file or the files of a folder, as distinct documents in sorted order."""
    name = source_name(source)
    documents = set()
    size = 0
    for found in _texts_by_file(source, column, encoding):
        for document in found:
            documents.add(" ".join(document.split()))
            size += len(document)
        if size > MAX_CHARACTERS:
            raise InputError(
                f"{name} has more than the limit of {MAX_CHARACTERS:,} characters. Give a sample."
            )
    with_words = sorted(text for text in documents if _LETTER.search(text))
    if not with_words:
        raise InputError(f"{name} has no text. Give text, CSV, JSON, JSON Lines or Parquet.")
    return with_words


def _texts_by_file(
    source: TableSource, column: str | None, encoding: str | None
) -> Iterator[list[str]]:
    if is_frame(source):
        yield _text_cells([to_polars(source, index="")], column, source_name(source))
        return
    if not isinstance(source, str | PathLike) or _is_text(source):
        raise InputError(
            "Give a corpus as files, folders or data frames. Put a list of texts into a data "
            "frame or a series."
        )
    reading = Reading(column, encoding=encoding, every_row_counts=False)
    for file in files_in(Path(source)):
        if FORMATS.get(file.suffix.lower(), "text") == "text":
            yield _paragraphs(file, encoding)
        else:
            yield _text_cells(read_frames(file, "file", reading), column, str(file))


def _is_text(source: str | PathLike[str]) -> bool:
    """Tell a sentence that was given in the place of a file's name."""
    is_sentence = isinstance(source, str) and " " in source and not _FILE_ENDING.search(source)
    # Unlike `Path.exists`, this accepts a text that is too long for a file's name.
    return is_sentence and not os.path.exists(source)  # noqa: PTH110


def _paragraphs(path: Path, encoding: str | None) -> list[str]:
    """Split plain text at its empty lines or, if it has none, into lines."""
    text = "\n".join(read_text(path, encoding).splitlines()).strip()
    paragraphs = _EMPTY_LINE.split(text)
    return paragraphs if len(paragraphs) > 1 else _BREAK_BETWEEN_TEXTS.split(text)


def _text_cells(frames: Iterable[pl.DataFrame], column: str | None, source: str) -> list[str]:
    """Take the named column, else one with a usual name, else the one with most text."""
    by_column: dict[str, list[str]] = defaultdict(list)
    mean_size = 0  # of the columns, so the largest is at least as long
    for frame in frames:
        if column:
            names = [find_column(frame.columns, column, source)]
        else:
            usual = [name for name in frame.columns if name.strip().lower() in TEXT_NAMES]
            names = usual or frame.columns
        for name in names:
            if frame[name].dtype in (pl.String, pl.Object, pl.Categorical, pl.Enum):
                cells = [cell for cell in frame[name].to_list() if isinstance(cell, str)]
                by_column[name] += cells
                mean_size += sum(map(len, cells)) // len(names)
        if mean_size > MAX_CHARACTERS:
            break  # the caller refuses it, so the rest need not be read
    return max(by_column.values(), key=lambda cells: sum(map(len, cells)), default=[])
