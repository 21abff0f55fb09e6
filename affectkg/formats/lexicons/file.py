"""A lexicon's file, seen as text, lines or a table, whichever its format needs."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import dropwhile
from pathlib import Path
from typing import Any

from affectkg.errors import InputError
from affectkg.formats.decoding import read_text
from affectkg.formats.seeds.tables import HEADINGS
from affectkg.formats.tables.layout import body, without_totals
from affectkg.formats.tables.reading import read_rows
from affectkg.formats.tables.rows import Row

_OPENING_CHARACTERS = 50_000
_OPENING_ROWS = 50
_LINE_END = re.compile(r"\r\n|\r|\n")
_ENDS_IN_RATING = re.compile(r"[ ,;](-?[01]|-?\d\.\d+|\d\])\s*$")
_COMMENT = re.compile(r"#( |\s*$)")  # "#win" is a term


class UnknownFormatError(InputError):
    """A file has the syntax of a table, JSON or YAML, but does not look like a lexicon."""


@dataclass(frozen=True)
class LexiconFile:
    """A file that is not packed, with what the user says about it."""

    path: Path
    format: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """The dimensions to read, each with the file's name for it. Empty means all."""
    encoding: str | None = None
    sheet: str | None = None
    language: str | None = None
    """Its tag. It decides how capitals are lowered, which differs in Turkish."""

    @property
    def is_workbook(self) -> bool:
        """Whether it has no text to look at, only rows."""
        return self.path.suffix.lower() in (".xlsx", ".xls")

    @cached_property
    def text(self) -> str:
        """All of it, decoded."""
        return read_text(self.path, self.encoding)

    @property
    def has_text(self) -> bool:
        """Whether it can be decoded."""
        try:
            return bool(self.opening)
        except InputError:
            return False

    @cached_property
    def opening(self) -> str:
        """Its first lines, without blank ones, comments and trailing space."""
        lines = [] if self.is_workbook else _LINE_END.split(self.text[:_OPENING_CHARACTERS])
        return "".join(f"{line.rstrip()}\n" for line in lines if _has_content(line))

    @cached_property
    def rows(self) -> list[Row]:
        """Its rows as a table, without comments."""
        headings = HEADINGS | {"entry", "dicterm", "afraid"}
        rows = read_rows(self.path, headings, encoding=self.encoding, sheet=self.sheet)
        return [row for row in rows if not row.is_comment]

    @cached_property
    def json(self) -> Any:
        """Its JSON, with each object as a tuple of pairs, so that repeated terms show."""
        try:
            return json.loads(self.text, object_pairs_hook=tuple)
        except (RecursionError, ValueError) as error:
            raise UnknownFormatError(f"It is not valid JSON ({error}).") from error

    def lines(self) -> Iterator[tuple[str, str]]:
        """Give each line that is neither blank nor a comment, with its place."""
        source = str(self.path)
        return ((line, f"{source}, line {number}") for number, line in self._numbered_lines())

    def tabbed_lines(self, width: int) -> Iterator[tuple[list[str], str]]:
        """Split the lines under any title into at least `width` cells. Quotes are plain text."""
        for row in self._tabbed_rows:
            if len(row.cells) < width:
                raise InputError(
                    f"{row.place}: the line needs {width} cells, with tabs between them."
                )
            yield row.cells, row.place

    def header_with(self, *names: str) -> int | None:
        """Find the row near the top that has all of these column names."""
        opening = enumerate(self.rows[:_OPENING_ROWS])
        return next((index for index, row in opening if set(names) <= set(row.names)), None)

    def table_with(self, *names: str) -> tuple[Row, Iterator[Row]]:
        """Give the header that has these column names, and the rows under it."""
        header = self.header_with(*names)
        if header is None:
            raise InputError(f"{self.path} has no header with the columns {', '.join(names)}.")
        return self.rows[header], body(self.rows, header)

    @cached_property
    def _tabbed_rows(self) -> list[Row]:
        source = str(self.path)
        lines = dropwhile(lambda found: _is_title(found[1]), self._numbered_lines())
        rows = [Row(source, number, [*map(str.strip, line.split("\t"))]) for number, line in lines]
        return without_totals(rows)

    def _numbered_lines(self) -> Iterator[tuple[int, str]]:
        lines = enumerate(_LINE_END.split(self.text), 1)
        return ((number, line) for number, line in lines if _has_content(line))


def _is_title(line: str) -> bool:
    """Tell a title from a row, also from one that has lost its tabs."""
    return "\t" not in line.strip() and not _ENDS_IN_RATING.search(line)


def _has_content(line: str) -> bool:
    return bool(line.strip()) and not _COMMENT.match(line)
