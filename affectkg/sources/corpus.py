"""Reading a domain corpus as a list of documents."""

import re
from collections import defaultdict
from pathlib import Path

import polars as pl

from affectkg.errors import InputError
from affectkg.formats.decoding import read_text
from affectkg.formats.texts.documents import FORMATS, files_in, find_column, read_frames
from affectkg.formats.texts.tables import TEXT_NAMES, Reading

MAX_CHARACTERS = 200_000_000
_LETTER = re.compile(r"[^\W\d]")
_EMPTY_LINE = re.compile(r"\n\s*\n")
_BREAK_BETWEEN_TEXTS = re.compile(r"\n(?![a-z])")  # a line in lower case continues the last one


def read_corpus(path: Path, column: str | None = None, encoding: str | None = None) -> list[str]:
    """Read a file, or the files of a folder, as distinct documents in sorted order."""
    documents = set()
    size = 0
    for file in files_in(path):
        is_plain = FORMATS.get(file.suffix.lower(), "text") == "text"
        found = _paragraphs(file, encoding) if is_plain else _text_cells(file, column, encoding)
        for document in found:
            documents.add(" ".join(document.split()))
            size += len(document)
        if size > MAX_CHARACTERS:
            raise InputError(
                f"{path} has more than the limit of {MAX_CHARACTERS:,} characters. Give a sample."
            )
    with_words = sorted(text for text in documents if _LETTER.search(text))
    if not with_words:
        raise InputError(f"{path} has no text. Give text, CSV, JSON, JSON Lines or Parquet.")
    return with_words


def _paragraphs(path: Path, encoding: str | None) -> list[str]:
    """Split plain text at its empty lines or, if it has none, into lines."""
    text = "\n".join(read_text(path, encoding).splitlines()).strip()
    paragraphs = _EMPTY_LINE.split(text)
    return paragraphs if len(paragraphs) > 1 else _BREAK_BETWEEN_TEXTS.split(text)


def _text_cells(path: Path, column: str | None, encoding: str | None) -> list[str]:
    """Take the named column, else one with a usual name, else the one with most text."""
    by_column: dict[str, list[str]] = defaultdict(list)
    mean_size = 0  # of the columns, so the largest is at least as long
    reading = Reading(column, encoding=encoding, every_row_counts=False)
    for frame in read_frames(path, "file", reading):
        if column:
            names = [find_column(frame.columns, column, str(path))]
        else:
            usual = [name for name in frame.columns if name.strip().lower() in TEXT_NAMES]
            names = usual or frame.columns
        for name in names:
            if frame[name].dtype in (pl.String, pl.Object):
                cells = [cell for cell in frame[name].to_list() if isinstance(cell, str)]
                by_column[name] += cells
                mean_size += sum(map(len, cells)) // len(names)
        if mean_size > MAX_CHARACTERS:
            break  # the caller refuses it, so the rest need not be read
    return max(by_column.values(), key=lambda cells: sum(map(len, cells)), default=[])
