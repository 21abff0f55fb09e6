"""The layouts of seed tables: a row for each seed, or a column for each category."""

import re
from collections.abc import Container, Iterator
from dataclasses import replace

from affectkg.errors import InputError, warn
from affectkg.formats.cells import BULLET, dimension_name, parse_number, without_bullet
from affectkg.formats.columns import (
    ABOUT,
    BLANKS,
    JUDGEMENTS,
    KEY_HEADINGS,
    OPPOSITES,
    POLES,
    ROLES,
    SEED_KINDS,
    is_relevance,
)
from affectkg.formats.seeds.records import SeedRecord
from affectkg.formats.tables.layout import body, reads_as_title
from affectkg.formats.tables.rows import Row

HEADINGS = KEY_HEADINGS | POLES.keys()
_MOST_TITLE_ROWS = 20


def table_records(
    rows: list[Row], default_dimension: str, *, dimensions: Container[str] = ()
) -> Iterator[SeedRecord]:
    """Read the seeds of a table. A bare list of terms goes to `default_dimension`.

    `dimensions` are names that are known to head a column, and so are no seeds.
    """
    rows = [row for row in rows if not row.is_comment or _is_header(row)]
    if not any(row.is_wide and _is_header(row) for row in rows[:_MOST_TITLE_ROWS]):
        rows = list(map(_with_bullet_joined, rows))
    if not rows:
        return
    if all(len(row.cells) == 1 and without_bullet(row.cells[0]) != row.cells[0] for row in rows):
        for row in rows:
            yield from _terms_in_cell(row, row.cells[0], default_dimension)
        return
    if len({row.names[0] for row in rows}) > 1 and all(row.names[0] in SEED_KINDS for row in rows):
        for row in rows:  # a row for each pole
            yield from _terms_in_cell(row, ",".join(row.cells[1:]), row.names[0])
        return
    # Titles are mostly lone cells, so the table starts no sooner than the first wider row.
    start = next((index for index, row in enumerate(rows) if row.is_wide), 0)
    header = _header_from(rows, start)
    if not _is_header(rows[start]) and len(rows[start].cells) > 1 and _is_data(rows[start:]):
        yield from _headerless(rows[start:])
    elif KEY_HEADINGS.intersection(rows[header].names):
        yield from _by_row(rows, header, default_dimension)
    else:
        _require_categories(rows, header, dimensions)
        yield from _by_column(rows, header)


def _header_from(rows: list[Row], start: int) -> int:
    """Find a header under any titles. Without one, the row at `start` has to serve."""
    for index in range(start, min(start + _MOST_TITLE_ROWS, len(rows))):
        if _is_header(rows[index]) and _is_preamble(rows, start, index):
            return index
    return start


def _with_bullet_joined(row: Row) -> Row:
    """A word processor puts a tab after a bullet, which makes it a cell."""
    if len(row.cells) == 2 and BULLET.fullmatch(row.cells[0]):
        return replace(row, cells=[" ".join(row.cells)])
    return row


def _require_categories(rows: list[Row], header: int, dimensions: Container[str]) -> None:
    """Refuse one or two lists whose first row looks just like the seeds under it."""
    heading = rows[header]
    cells = [cell for cell in heading.cells if cell]
    seeds = [cell for row in rows[header + 1 :] for cell in row.cells if cell]
    if len(cells) > 2 or any(parse_number(seed) is not None for seed in seeds):
        return
    if set(filter(None, heading.names)) in map(set, OPPOSITES):
        return
    for cell in cells:
        name = _category(dimension_name(cell))
        is_known = name in SEED_KINDS or name in dimensions
        is_capitalised = cell[0].isupper() and not all(seed[0].isupper() for seed in seeds)
        if is_known or is_capitalised or cell.endswith(":"):
            return
    header_to_add = "term" if len(cells) == 1 else "desired,undesired"
    raise InputError(
        f"{heading.place}: {', '.join(cells)[:60]!r} can be seeds or the header. Above seeds, add "
        f"the header {header_to_add!r}. In a header, end a name with a colon: '{cells[0][:30]}:'."
    )


def _is_preamble(rows: list[Row], start: int, header: int) -> bool:
    """Tell whether the rows above a likely header can be passed over without losing seeds."""
    names = set(rows[header].names)
    surely_a_header = len({ROLES[name] for name in names & ROLES.keys()}) > 1 or (
        header == start + 1 and len(names & SEED_KINDS) > 1
    )
    return surely_a_header or reads_as_title(rows[start : header + 1])


def _is_header(row: Row) -> bool:
    """Tell a header from a row of data, which may hold "word" or "positive" as well."""
    names = [name for name in row.names if name]
    if any(parse_number(name) is not None for name in names):
        return False
    if KEY_HEADINGS.intersection(names):
        return True
    poles = [name for name in map(_category, names) if name in SEED_KINDS]
    if names == [ABOUT]:  # as likely a title
        return False
    return bool(poles) and len(poles) >= min(2, len(names))


def _is_data(rows: list[Row]) -> bool:
    """Tell whether the rows each end in a value or pole from the very first one."""
    return all(
        parse_number(row.cells[-1]) is not None
        or row.names[-1] in SEED_KINDS
        or (len(row.cells) == 3 and row.names[-1] in JUDGEMENTS)
        for row in rows[:3]
    )


def _category(name: str) -> str:
    """Read a heading such as "Desired words" as its pole."""
    first, _, rest = name.partition(" ")
    return (
        first if first in SEED_KINDS and (rest in KEY_HEADINGS or rest == "associations") else name
    )


def _headerless(rows: list[Row]) -> Iterator[SeedRecord]:
    for row in rows:
        match [cell for cell in row.cells if cell]:
            case [term, value]:
                yield SeedRecord(row.place, term, value=value)
            case [term, dimension, value]:
                yield SeedRecord(row.place, term, dimension=dimension, value=value)
            case _:
                raise InputError(
                    f"{row.place}: without a header, a row is 'term,value' or "
                    "'term,dimension,value'. Add a header that names the columns."
                )


def column_roles(heading: Row) -> dict[str, int]:
    """Find the column of each role. One that has the role's own name beats its synonyms."""
    names = heading.names
    roles = {}
    for role in dict.fromkeys(ROLES[name] for name in names if name in ROLES):
        exact = [column for column, name in enumerate(names) if name == role]
        synonyms = [column for column, name in enumerate(names) if ROLES.get(name) == role]
        first, *rivals = exact or synonyms
        if role != "note" and rivals:
            raise InputError(
                f"{heading.place}: {heading.cells[first]!r} and {heading.cells[rivals[0]]!r} "
                f"could both be the {role} column. Rename or delete one."
            )
        roles[role] = first
    roles.pop("note", None)
    return roles


def _by_row(rows: list[Row], header: int, default_dimension: str) -> Iterator[SeedRecord]:
    """Read a table that has a column of terms or synsets."""
    heading = rows[header]
    roles = column_roles(heading)
    others = {
        column: heading.cells[column]
        for column, name in enumerate(heading.names)
        if name and name not in ROLES and not is_relevance(name, heading.names)
    }
    says_dimension = bool(roles.keys() & {"dimension", "category"})
    if others and (says_dimension or "value" in roles):
        warn(f"{heading.place}: these columns are not read: {', '.join(others.values())}.")
    for row in body(rows, header):
        cells = {role: row.cell(column) for role, column in roles.items()}
        if says_dimension and not (cells.get("dimension") or cells.get("category")):
            raise InputError(f"{row.place}: the dimension or category is empty. Fill it in.")
        if says_dimension or "value" in roles:
            yield SeedRecord(row.place, **cells)
        elif not others:
            yield SeedRecord(row.place, **cells, dimension=default_dimension)
        elif values := list(_values(row, others)):
            for dimension, value in values:
                yield SeedRecord(row.place, **cells, dimension=dimension, value=value)
        else:
            warn(f"{row.place}: left out, as the row has no value.")


def _values(row: Row, dimensions: dict[int, str]) -> Iterator[tuple[str, str]]:
    """Read the cells of a row that has a column for each dimension."""
    for column, name in dimensions.items():
        value = row.cell(column)
        unticked = name.lower() in SEED_KINDS and parse_number(value) == 0
        if value and value.lower() not in {*BLANKS, "na"} and not unticked:
            yield name, value


def _by_column(rows: list[Row], header: int) -> Iterator[SeedRecord]:
    """Read a table that has a column of terms for each category."""
    heading = rows[header]
    names = [_category(name) for name in heading.names]
    filled = set()
    if len(names) == 1 and names[0] not in SEED_KINDS:
        warn(
            f"{heading.place}: {names[0]!r} is read as a category. "
            "If it is a seed, put 'term' above it."
        )
    for row in body(rows, header):
        if len(names) == 1 and _starts_next_list(names[0], _category(row.names[0])):
            names = [_category(row.names[0])]  # another list, under the first
            continue
        for column, (name, term) in enumerate(zip(names, row.cells, strict=False)):
            if not term or ROLES.get(name) == "note" or (not name and term.isdigit()):
                continue
            if not name or parse_number(term) is not None:
                raise InputError(
                    f"{row.place}: {term!r} is not a term under a category. Name the column of "
                    f"terms 'term' on line {heading.line}, or give each category a column."
                )
            filled.add(column)
            yield from _terms_in_cell(row, term, name)
    for column, name in enumerate(heading.names):
        if name and column not in filled and ROLES.get(name) != "note":
            raise InputError(f"{heading.place}: the column {name!r} has no seed. Add at least one.")


def _terms_in_cell(row: Row, cell: str, category: str) -> Iterator[SeedRecord]:
    """Read a cell under a category, which may list several terms."""
    for term in map(str.strip, re.split(r"[,;\n]", cell)):
        if term and term.lower() not in BLANKS:
            yield SeedRecord(row.place, term, category=category)


def _starts_next_list(first: str, second: str) -> bool:
    """Tell whether a cell in the list `first` is the heading of the opposite pole or the topic."""
    if ABOUT in (first, second):
        return first != second and {first, second} <= SEED_KINDS
    if first not in POLES:
        return False
    dimension, sign = POLES[first]
    return POLES.get(second) == (dimension, -sign)
