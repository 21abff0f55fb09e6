"""The rows of a table, each of which remembers its line."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from affectkg.core.terms import normalise

_PROTECTED = re.compile(r"^'(?=[=+\-@])")  # the apostrophe that keeps a formula sign as text


@dataclass(frozen=True)
class Row:
    """A row that is not empty, with its cells trimmed."""

    source: str
    line: int
    cells: list[str]
    after_gap: bool = False
    """Whether the row above is empty."""

    @property
    def place(self) -> str:
        """The file and line, for messages."""
        return f"{self.source}, line {self.line}"

    @property
    def names(self) -> list[str]:
        """The cells, read as column names."""
        return [normalise(cell).strip(":#* ") for cell in self.cells]

    @property
    def filled(self) -> int:
        """How many cells are not empty."""
        return sum(map(bool, self.cells))

    @property
    def is_wide(self) -> bool:
        """Whether more than one cell is filled."""
        return self.filled > 1

    @property
    def is_comment(self) -> bool:
        """Whether it starts with `# `. Without the space, "#win" is a term."""
        return self.cells[0].startswith("# ")

    def cell(self, column: int | None) -> str:
        """Get a cell; one that is not there is empty."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Records:
    """A stretch of a table as it was written, empty rows included."""

    source: str
    lines: list[int] = field(default_factory=list)
    cells: list[list[str]] = field(default_factory=list)

    def rows(self) -> Iterator[Row]:
        """Give the rows that are not empty."""
        return make_rows(self.source, zip(self.lines, self.cells, strict=True))


def make_rows(source: str, records: Iterable[tuple[int, Iterable[object]]]) -> Iterator[Row]:
    """Trim numbered records into rows, leaving out the empty ones."""
    after_gap = False
    for line, record in records:
        cells = ["" if cell is None else _PROTECTED.sub("", str(cell).strip()) for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(source, line, cells, after_gap)
        after_gap = not cells
