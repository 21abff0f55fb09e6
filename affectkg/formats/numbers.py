"""Columns of numbers, with a decimal point or a decimal comma."""

import polars as pl

from affectkg.errors import InputError
from affectkg.formats.columns import BLANKS
from affectkg.formats.frames import unnamed_text

_NUMBER = (
    r"^[-+]?(?:(?:[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+|\d+)(?:[{point}]\d*)?|[{point}]\d+)"
    r"(?:e[-+]?\d{{1,2}})?$"
)


def read_numbers(column: pl.Series, source: str) -> pl.Series:
    """Read a column in the one convention that fits all of it. An empty cell becomes null."""
    if column.dtype.is_numeric():
        return column.alias("").cast(pl.Float64).fill_nan(None)
    cells = (
        unnamed_text(column)
        .str.normalize("NFKC")
        .str.to_lowercase()
        .str.replace_all("[\\s'%$\u20ac\u00a3]", "")
    )
    cells = cells.str.replace("\u2212", "-")
    cells = cells.set(cells.is_in(["", "na", "nan", "null", *BLANKS]).fill_null(False), None)
    fitting = {
        point: cells.str.contains(_NUMBER.format(point=point, group=group).replace(r"\d", "[0-9]"))
        for point, group in (".,", ",.")
    }
    readings = [
        cells.str.replace_many({group: "", point: "."}).cast(pl.Float64)
        for point, group in (".,", ",.")
        if fitting[point].all()
    ]
    if not readings:
        odd = column.filter(~max(fitting.values(), key=lambda fits: fits.sum()))[0]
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
