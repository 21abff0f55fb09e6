"""Rating, explaining and evaluating terms: this feature's part of `Store`."""

import builtins
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from affectkg.core.explanation import Explanation
from affectkg.core.table import Table
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.lexicons.arguments import as_list
from affectkg.lexicons.service import Service
from affectkg.rating import estimating, explaining

if TYPE_CHECKING:
    pass


class RatingService(Service):
    """Rating, explaining and evaluating terms."""

    def rate(
        self,
        lexicon: str | Version,
        terms: Iterable[str | None] = (),
        *,
        synsets: Iterable[str] = (),
    ) -> pl.DataFrame:
        """Give a value on each dimension for any terms, in the lexicon or not, in their order.

        With `synsets`, rate WordNet 3.0 synsets; with both, each pair is one sense.
        """
        given = {"term": _cells(terms), "synset": _cells(synsets)}
        if all(given.values()) and len(given["term"]) != len(given["synset"]):
            raise InputError("Give as many synsets as terms: each pair is one sense.")
        columns = {name: cells for name, cells in given.items() if cells} or {"term": []}
        items = Table(builtins.list(columns), builtins.list(zip(*columns.values(), strict=True)))
        frame = estimating.rate(self._database, str(lexicon), items).to_frame()
        return frame.cast({c: pl.String if c in columns else pl.Float64 for c in frame.columns})

    def evaluate(
        self,
        lexicon: str | Version,
        gold: str | PathLike[str] | None = None,
        *,
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> pl.DataFrame:
        """Measure each dimension against a gold file or, with none, by leaving seeds out.

        `columns` gives the gold file's name for a dimension, where that differs.
        """
        path = Path(gold) if gold else None
        return estimating.evaluate(
            self._database, str(lexicon), path, columns or {}, encoding=encoding, sheet=sheet
        ).to_frame()

    def explain(self, lexicon: str | Version, term: str) -> Explanation:
        """Give a term's senses, values, shares and paths to the seeds. Print it for a tree."""
        return explaining.explain(self._database, str(lexicon), term)


def _cells(items: Iterable[Any]) -> list[str | None]:
    """List texts. NaN, which pandas has for an empty cell, is taken as None."""
    cells = [None if isinstance(item, float) and item != item else item for item in as_list(items)]
    if not all(cell is None or isinstance(cell, str) for cell in cells):
        raise InputError("Give terms and synsets as strings, in a list or one column of a frame.")
    return cells
