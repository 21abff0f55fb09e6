"""What a user can say about a table of labelled texts."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class LabelReading:
    """How to read labelled texts. docs/examples.md explains each choice."""

    scales: Mapping[str, str] = field(default_factory=dict)
    """By dimension, or under "" for all."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The table's name for a dimension, or for `label` or `text`."""
    encoding: str | None = None
    sheet: str | None = None
