"""Rating terms: this feature's part of `Store`.

The modules that load polars or scipy are imported by the methods that need them.
"""

import math
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeGuard

from affectkg.core.table import Table
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.formats.tables.sources import TableSource, is_frame, is_series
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
        terms: "Iterable[str | None] | TableSource" = (),
        *,
        synsets: Iterable[str | None] = (),
    ) -> "pl.DataFrame":
        """Give a value on each dimension for any terms, in the lexicon or not, in their order.

        Args:
            lexicon: What rates them.
            terms: One term, or a list or series of them; each item gets a row, an empty one too.
                Or a data frame or `Path`, with a `term` column, a `synset` one or both.
            synsets: WordNet 3.0 synsets to rate. Beside terms, each pair is one sense.
        """
        import polars as pl

        from affectkg.formats.terms import read_terms
        from affectkg.formats.texts.file_names import is_file_name

        if isinstance(terms, str) and is_file_name(terms):
            raise InputError(
                f"{terms!r} looks like a file's name, but a string is always a term. To read it, "
                f"give pathlib.Path({terms!r}). To rate the name itself, put it in a list."
            )
        if not _is_table(terms):
            items = _as_table(_cells(terms), _cells(synsets))
        elif as_list(synsets):
            raise InputError("Put the synsets into the table, as its column 'synset'.")
        else:
            items = read_terms(terms)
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
        """Rate the terms in a file, and give plain rows.

        Args:
            lexicon: What rates them.
            path: A list of terms, or a table with a `term` column, a `synset` one or both.
            encoding: The file's encoding, if not UTF-8 or UTF-16.
            sheet: The sheet of a workbook that has several.
        """
        from affectkg.formats.terms import read_terms

        items = read_terms(path, encoding=encoding, sheet=sheet)
        return estimates.rate(self.open(lexicon), items)


def _is_table(terms: Any) -> TypeGuard[TableSource]:
    """Tell a table from a list of terms. A series of numbers may have the terms as its index."""
    if is_series(terms):
        from affectkg.formats.frame_columns import columns_of

        *index, values = columns_of(terms, index="term")
        return bool(index) and values.dtype.is_numeric()
    return isinstance(terms, PathLike) or is_frame(terms)


def _cells(items: Any) -> list[str | None]:
    """List texts. What pandas has for an empty cell is taken as None."""
    if is_series(items):
        from affectkg.formats.frame_columns import columns_of

        (items,) = columns_of(items)
    listed = list(items) if isinstance(items, Mapping) else as_list(items)
    cells = [None if isinstance(item, float) and math.isnan(item) else item for item in listed]
    if not all(cell is None or isinstance(cell, str) for cell in cells):
        raise InputError("Give terms and synsets as strings, in a list or a data frame.")
    return cells


def _as_table(terms: list[str | None], synsets: list[str | None]) -> Table:
    if not synsets:
        return Table(["term"], [(term,) for term in terms])
    if not terms:
        return Table(["synset"], [(synset,) for synset in synsets])
    if len(terms) != len(synsets):
        raise InputError("Give as many synsets as terms: each pair is one sense.")
    return Table(["term", "synset"], list(zip(terms, synsets, strict=True)))
