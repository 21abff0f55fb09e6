"""Reading a domain corpus as a list of documents."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from affectkg.errors import InputError
from affectkg.formats.documents import FORMATS, files_in, find_column, read_frames
from affectkg.formats.text import read_text
from affectkg.formats.text_tables import TEXT_NAMES, Reading

MAX_CHARACTERS = 200_000_000


def read_corpus(path: Path, column: str | None = None, encoding: str | None = None) -> list[str]:
    """Read a file, or the files of a folder, as distinct documents in sorted order."""
    documents, size = set(), 0
    for file in files_in(path):
        for document in _documents(file, column, encoding):
            documents.add(" ".join(document.split()))
            size += len(document)
        if size > MAX_CHARACTERS:
            raise InputError(
                f"{path} has more than the limit of {MAX_CHARACTERS:,} characters. Give a sample."
            )
    if not (documents := {text for text in documents if re.search(r"[^\W\d]", text)}):
        raise InputError(f"{path} has no text. Give text, CSV, JSON, JSON Lines or Parquet.")
    return sorted(documents)


def _documents(path: Path, column: str | None, encoding: str | None) -> Sequence[str]:
    """Take the named column, else one with a usual name, else the one with most text."""
    if FORMATS.get(path.suffix.lower(), "text") == "text":
        paragraphs = re.split(r"\n\s*\n", "\n".join(read_text(path, encoding).splitlines()).strip())
        return paragraphs if len(paragraphs) > 1 else re.split(r"\n(?![a-z])", paragraphs[0])
    texts: dict[str, list[str]] = defaultdict(list)
    size = 0
    reading = Reading(column, encoding=encoding, every_row_counts=False)
    for frame in read_frames(path, "file", reading):
        usual = [name for name in frame.columns if name.strip().lower() in TEXT_NAMES]
        names = (
            [find_column(frame.columns, column, str(path))] if column else usual or frame.columns
        )
        for name in names:
            if frame[name].dtype in (pl.String, pl.Object):
                cells = [cell for cell in frame[name].to_list() if isinstance(cell, str)]
                texts[name] += cells
                size += sum(map(len, cells)) // len(names)
        if size > MAX_CHARACTERS:
            break
    return max(texts.values(), key=lambda cells: sum(map(len, cells)), default=[])
