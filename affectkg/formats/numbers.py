"""Columns of numbers, with a decimal point or a decimal comma."""

import polars as pl

from affectkg.errors import InputError
from affectkg.formats.columns import BLANKS
from affectkg.formats.frames import unnamed_text

_CONVENTIONS = ((".", ","), (",", "."))
"""The decimal mark, and the mark that groups thousands."""
_NUMBER = (
    r"^[-+]?(?:(?:[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{3}})+|[0-9]+)(?:[{point}][0-9]*)?"
    r"|[{point}][0-9]+)(?:e[-+]?[0-9]{{1,2}})?$"
)


def read_numbers(column: pl.Series, source: str) -> pl.Series:
    """Read a column in the one convention that fits all of it. An empty cell becomes null."""
    if column.dtype.is_numeric():
        return column.alias("").cast(pl.Float64).fill_nan(None)
    cells = _bare_numbers(column)
    fits = []
    readings = []
    for point, group in _CONVENTIONS:
        fits.append(cells.str.contains(_NUMBER.format(point=point, group=group)))
        if fits[-1].all():
            readings.append(cells.str.replace_many({group: "", point: "."}).cast(pl.Float64))
    if not readings:
        odd = column.filter(~max(fits, key=lambda fit: fit.sum()))[0]
        raise InputError(f"{source}: {odd!r} in the column {column.name!r} is not a number.")
    if readings[0].equals(readings[-1]):
        return readings[0]
    # Three digits follow each mark. Beside whole numbers in the hundreds, it is for thousands.
    same = readings[0] == readings[-1]
    if (readings[0].filter(same).abs() >= 100).any():
        return max(readings, key=lambda numbers: numbers.abs().sum())
    if not same.any() or not cells.str.contains(",").any():
        return readings[0]
    raise InputError(
        f"{source}: {column.filter(~same)[0]!r} in the column {column.name!r} can be read in two "
        "ways. Write decimals with a point, and thousands with no mark."
    )


def _bare_numbers(column: pl.Series) -> pl.Series:
    """Drop spaces, currency and percent signs, and make the cells that say nothing null."""
    cells = unnamed_text(column).str.normalize("NFKC").str.to_lowercase()
    cells = cells.str.replace_all("[\\s'%$\u20ac\u00a3]", "").str.replace("\u2212", "-")
    return cells.set(cells.is_in(["", "na", "nan", "null", *BLANKS]).fill_null(False), None)
