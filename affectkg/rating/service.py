"""Rating terms: this feature's part of `Store`.

The modules that load polars or scipy are imported by the methods that need them.
"""

import math
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from affectkg.core.table import Table
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.lexicons.arguments import as_list
from affectkg.lexicons.service import Service
from affectkg.rating import estimates

if TYPE_CHECKING:
    import polars as pl


class RatingService(Service):
    """Rating terms."""

    def rate(
        self,
        lexicon: str | Version,
        terms: Iterable[str | None] = (),
        *,
        synsets: Iterable[str] = (),
    ) -> "pl.DataFrame":
        """Give a value on each dimension for any terms, in the lexicon or not, in their order.

        With `synsets`, rate WordNet 3.0 synsets; with both, each pair is one sense.
        """
        import polars as pl

        items = _as_table(_cells(terms), _cells(synsets))
        frame = estimates.rate(self.open(lexicon), items).to_frame()
        # A column with no value at all would have no type.
        return frame.cast(
            {name: pl.String if name in items.columns else pl.Float64 for name in frame.columns}
        )

    def rate_file(
        self,
        lexicon: str | Version,
        path: str | PathLike[str],
        *,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> Table:
        """Rate a list of terms, or a table with a term or synset column, and give plain rows."""
        from affectkg.formats.terms import read_terms

        items = read_terms(Path(path), encoding=encoding, sheet=sheet)
        return estimates.rate(self.open(lexicon), items)


def _cells(items: Iterable[Any]) -> list[str | None]:
    """List texts. NaN, which pandas has for an empty cell, is taken as None."""
    cells = [
        None if isinstance(item, float) and math.isnan(item) else item for item in as_list(items)
    ]
    if not all(cell is None or isinstance(cell, str) for cell in cells):
        raise InputError("Give terms and synsets as strings, in a list or one column of a frame.")
    return cells


def _as_table(terms: list[str | None], synsets: list[str | None]) -> Table:
    if not synsets:
        return Table(["term"], [(term,) for term in terms])
    if not terms:
        return Table(["synset"], [(synset,) for synset in synsets])
    if len(terms) != len(synsets):
        raise InputError("Give as many synsets as terms: each pair is one sense.")
    return Table(["term", "synset"], list(zip(terms, synsets, strict=True)))
