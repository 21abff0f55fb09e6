"""What measuring a lexicon gives."""

from dataclasses import dataclass

from affectkg.core.table import Table


@dataclass(frozen=True)
class Evaluation:
    """Each table has `columns`, `rows` and `to_frame()`. Only texts give more than `figures`."""

    figures: Table
    confusion: Table | None = None
    """A row for each label, which counts its texts by the class that they were given."""
    mistakes: Table | None = None
    """The texts that are furthest from their labels, worst first."""
    summary: str = ""
    """The main figures in a sentence, with how they were measured."""
