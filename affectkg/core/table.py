"""Tabular results."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class Table:
    """Rows of plain values. Commands print these, and so never wait for a data frame library."""

    columns: list[str]
    """The columns' names."""
    rows: list[tuple[Any, ...]]
    """Each has a value for each column."""

    def __repr__(self) -> str:
        return f"<Table of {len(self.rows):,} rows: {', '.join(self.columns)}>"

    def _repr_html_(self) -> str:
        return self.to_frame()._repr_html_()

    def to_frame(self) -> "pl.DataFrame":
        """Make a polars data frame. A column that mixes kinds of value becomes text."""
        import polars as pl

        columns = zip(*self.rows, strict=True) if self.rows else [()] * len(self.columns)
        return pl.DataFrame(
            [
                pl.Series(name, values, strict=False)
                for name, values in zip(self.columns, columns, strict=True)
            ]
        )


def table_of(frame: "pl.DataFrame") -> Table:
    """Take the rows of a polars data frame."""
    return Table(frame.columns, frame.rows())
