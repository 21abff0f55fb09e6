"""What can be seen of a file or a built-in model before it is used."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class EncodingSample:
    """Some of a file's words, as they read in one encoding."""

    encoding: str
    label: str
    text: str


@dataclass(frozen=True, kw_only=True)
class FilePreview:
    """The start of a file, and the choices that there are in reading it."""

    columns: list[str] = field(default_factory=list)
    """Empty if it is not a table. Each row is then one line."""
    rows: list[list[str]] = field(default_factory=list)
    """The first few, with long cells shortened."""
    row_count: int = 0
    is_counted: bool = True
    """Whether all rows were counted. A very large file has more than `row_count`."""
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    """The one that is shown."""
    members: list[str] = field(default_factory=list)
    """The data files of a zip. The first is shown, unless another was asked for."""
    is_text: bool = False
    """Whether it has an encoding, as a workbook has not."""
    samples: list[EncodingSample] = field(default_factory=list)
    """If it cannot be read in its supposed encoding: how it reads in others."""
    problem: str = ""
    """Why no rows are shown."""


@dataclass(frozen=True, kw_only=True)
class ModelDescription:
    """A built-in model, for somebody who must choose one."""

    name: str
    title: str
    description: str
    dimensions: list[str]
