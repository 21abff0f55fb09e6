"""Where a table's header is, and which rows are its data."""

import re
from collections.abc import Container, Iterator

from affectkg.errors import InputError, warn
from affectkg.formats.cells import parse_number
from affectkg.formats.tables.rows import Row

OPENING_ROWS = 200
"""How many rows are looked at to find a table's layout."""


def find_header(rows: list[Row], headings: Container[str]) -> int | None:
    """Find the row that names known headings and has only titles above it.

    A cell of data can be a heading by chance, so one heading does not make a header of a row
    that stands under others like it.
    """
    opening = rows[:OPENING_ROWS]
    counts = [count_headings(row, headings) for row in opening]
    named = [index for index, count in enumerate(counts) if count]
    wide = [
        index
        for index in named
        if opening[index].is_wide and (counts[index] > 1 or is_under_titles(opening, index))
    ]
    if wide:
        # "Date,3 May" can be a title, above a wider header that has more headings.
        later = [
            index
            for index in wide
            if is_under_titles(opening, index) and not has_number(opening[index])
        ]
        return max([wide[0], *later], key=counts.__getitem__)
    if named and not any(row.is_wide for row in opening[: named[0] + 1]):
        return named[0] if reads_as_title(opening[: named[0] + 1]) else None
    return None


def count_headings(row: Row, headings: Container[str]) -> int:
    """Count the different headings in a row."""
    return len({name for name in row.names if name in headings})


def has_number(row: Row) -> bool:
    """Tell whether a cell is a number, as is rare in a header."""
    return any(parse_number(cell) is not None for cell in row.cells)


def is_under_titles(rows: list[Row], header: int) -> bool:
    """Tell whether each row above is narrower, half empty, a `# ` comment or a "Label: "."""
    return all(
        len(row.cells) < len(rows[header].cells)
        or 2 * row.filled <= rows[header].filled
        or row.is_comment
        or re.search(r":( |$)", row.cells[0])
        for row in rows[:header]
    )


def is_set_apart(rows: list[Row], header: int) -> bool:
    """Tell whether a row is the first, or stands under an empty row or only `# ` comments."""
    return rows[header].after_gap or all(row.is_comment for row in rows[:header])


def reads_as_title(rows: list[Row]) -> bool:
    """Tell whether all rows but the last look like a title: set apart, or in whole phrases."""
    *above, header = rows
    first_cells = (next(filter(None, row.cells)) for row in above)
    return header.after_gap or all(re.search("[ :]", cell) for cell in first_cells)


def body(rows: list[Row], header: int, *, has_texts: bool = False) -> Iterator[Row]:
    """Give the rows under a header, less comments, totals and repeats of a wide header.

    A text may start as a comment does, so in a table that `has_texts` a comment has one cell.
    """
    names = rows[header].names
    for row in without_totals(rows[header + 1 :]):
        is_comment = row.is_comment and not (has_texts and row.is_wide)
        if is_comment or (len(names) > 1 and row.cells == rows[header].cells):
            continue
        if len(row.cells) > len(names):
            raise InputError(
                f"{row.place}: {row.cells[-1]!r} is in no column of the header on line "
                f"{rows[header].line}. Name its column, or quote cells that hold the separator."
            )
        yield row


def without_totals(rows: list[Row]) -> list[Row]:
    """Leave out a last row of totals, and say so."""
    if rows and _is_totals(rows[-1], rows[:-1]):
        warn(f"{rows[-1].place}: left out, as it is a row of totals.")
        return rows[:-1]
    return rows


def _is_totals(last: Row, above: list[Row]) -> bool:
    """Tell totals from the word "total" by a number that is the sum of several above it."""
    if last.names[0] not in ("total", "totals", "sum", "grand total"):
        return False
    for column, total in enumerate(map(parse_number, last.cells)):
        numbers = [number for row in above if (number := parse_number(row.cell(column)))]
        if total is not None and len(numbers) > 1 and abs(sum(numbers) - total) < 1e-6:
            return True
    return False
