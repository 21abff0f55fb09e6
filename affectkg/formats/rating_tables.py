"""Tables of ratings on any scale: long, wide, or laid out like a seed file."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import polars as pl

from affectkg.core.scales import SCHEMA, Listing, Scale
from affectkg.core.terms import normalise, synset_id
from affectkg.errors import InputError, unknown, warn
from affectkg.formats.columns import BLANKS, KEY_HEADINGS, POLES, ROLES
from affectkg.formats.seed_records import MAX_TERM_LENGTH, POS_NAMES, dimension_name, parse_number
from affectkg.formats.seed_tables import HEADINGS, column_roles, table_records
from affectkg.formats.sheets import Row, body, find_header, read_rows

Rating = tuple[str, str, str, str, str, str]
"""As written: term, synset, part of speech, dimension, value and place."""

_VAD = ("valence", "arousal", "dominance")
_NORMS = {
    "warriner": dict(zip(_VAD, ("v.mean.sum", "a.mean.sum", "d.mean.sum"), strict=True)),
    "glasgow": dict(zip(_VAD, ("val", "arou", "dom"), strict=True)),
}
_ASIDE = re.compile(
    r"annotator|rater|participant|respondent|worker|user|subject|length|frequency|n$|sd$"
)
_OWN_EXPORT = ["term", "dimension", "value", "confidence", "origin"]


def read_table(
    path: Path, columns: Mapping[str, str], *, encoding: str | None, sheet: str | None
) -> Listing:
    """Read ratings. `columns` picks and names dimensions: the file's name for each."""
    rows = read_rows(path, HEADINGS | {"entry"}, encoding=encoding, sheet=sheet)
    rows = [row for row in rows if not row.cells[0].startswith("# ")]
    if not rows:
        raise InputError(f"{path} is empty.")
    header = find_header(rows, KEY_HEADINGS)
    if header is not None and any(parse_number(cell) is not None for cell in rows[header].cells):
        header = None  # a row of data that has the word "term" or "word"
    if header is None:
        return Listing(listed(_without_keys(rows, path), columns), "table")
    names = rows[header].names
    for norms, known in _NORMS.items():
        if set(known.values()) <= set(names) and not columns:
            # Glasgow's second line of header is wider than its first.
            rows = [replace(r, cells=r.cells[: len(names)]) for r in rows if any(r.cells[:2])]
            table = listed(_by_row(rows, header, known), {})
            return Listing(table, norms, dict.fromkeys(_VAD, Scale(1, 5, 9)))
    if names[:5] == _OWN_EXPORT:
        return Listing(listed(_exported(rows), columns), "affectkg")
    is_wide = "value" not in map(ROLES.get, names)
    return Listing(listed(_by_row(rows, header, columns), {} if is_wide else columns), "table")


def listed(ratings: Iterable[Rating], columns: Mapping[str, str]) -> pl.DataFrame:
    """Check and normalise ratings. A pole such as "negative" gives its sign to its dimension."""
    names = ["term", "synset", "pos", "dimension", "original", "place"]
    table = pl.DataFrame(list(ratings), dict.fromkeys(names, pl.String), orient="row")
    if table.is_empty():
        return pl.DataFrame(schema=SCHEMA)

    def mapped(
        name: str, function: object, fault: str, kind: type[pl.DataType] = pl.String
    ) -> pl.Series:
        written = table[name].unique()
        read = pl.Series(list(map(function, written)), dtype=kind)  # type: ignore[call-overload]
        column = table[name].replace_strict(written, read, return_dtype=kind)
        for cell, place in table.filter(column.is_null()).select(name, "place").head(1).rows():
            raise InputError(f"{place}: {cell[:60]!r} {fault}.")
        return column

    terms = mapped("term", _term, f"is longer than {MAX_TERM_LENGTH} characters")
    written = mapped("dimension", lambda name: dimension_name(name)[:100], "")
    is_id = terms.str.contains(r"^\d{6,8}-[nvasr]$") & (table["synset"] == "")
    table = table.with_columns(
        term=terms.set(is_id, ""), synset=terms.zip_with(is_id, table["synset"])
    )
    poles = {name: POLES.get(name, (name, 1)) for name in written.unique()} | {"neutral": ("", 0)}
    renamed = {dimension_name(own): dimension_name(name) for name, own in columns.items()}
    if strays := renamed.keys() - poles.keys():
        raise unknown("dimension or column", min(strays), written.unique().head(40))
    if renamed:
        table, written = (
            table.filter(written.is_in(renamed)),
            written.filter(written.is_in(renamed)),
        )
        poles = {own: (name, 1) for own, name in renamed.items()}
    unnamed = (
        "desirability"
        if {name for name, _ in poles.values()} <= {"", "desirability"} and "desired" in poles
        else "valence"
    )
    number = mapped("original", _number, "is not a number. Give one such as -0.5", pl.Float64)
    sign = written.replace_strict(
        {own: sign for own, (_, sign) in poles.items()}, return_dtype=pl.Float64
    )
    table = table.with_columns(
        synset=mapped(
            "synset", lambda cell: cell and synset_id(cell), "is not a synset id such as 01148283-a"
        ),
        pos=mapped(
            "pos", lambda pos: POS_NAMES.get(normalise(pos).rstrip(".")), "is not a part of speech"
        ),
        dimension=written.replace_strict(
            {own: name or unnamed for own, (name, _) in poles.items()}, return_dtype=pl.String
        ),
        number=(number.abs() * sign).zip_with(sign < 1, number),
    )
    for (place,) in table.filter(term="", synset="").select("place").head(1).rows():
        raise InputError(f"{place}: the row has no term. Add one, or delete the row.")
    # Under a pole, a zero is a box that was not ticked.
    return table.filter((number != 0) | ~written.is_in(POLES)).select(list(SCHEMA))


def _term(written: str) -> str | None:
    return normalise(written) if len(written) <= MAX_TERM_LENGTH else None


def _number(written: str) -> float | None:
    pole = POLES.get(normalise(written))
    return (
        0.0 if written.lower() == "neutral" else float(pole[1]) if pole else parse_number(written)
    )


def _without_keys(rows: list[Row], path: Path) -> Iterable[Rating]:
    """Read a table with no header, or with a column for each category."""
    cells = rows[0].cells
    if len(cells) > 2 and synset_id(cells[0]) and parse_number(cells[2]) is not None:
        return ((row.cell(1), row.cells[0], "", "", row.cell(2), row.place) for row in rows)
    if len(cells) == 2 and _number(cells[1]) is not None and rows[0].names[0] not in POLES:
        return ((row.cells[0], "", "", "", ",".join(row.cells[1:]), row.place) for row in rows)
    return (
        (
            r.term,
            r.synset,
            r.pos,
            r.dimension or r.category,
            "1" if r.value is None else r.value,
            r.place,
        )
        for r in table_records(rows, path.stem)
    )


def _by_row(rows: list[Row], header: int, columns: Mapping[str, str]) -> Iterable[Rating]:
    heading, roles = rows[header], column_roles(rows[header])
    data = list(body(rows, header))
    keys = [[row.cell(roles.get(role)) for role in ("term", "synset", "pos")] for row in data]
    names = heading.names
    if "value" not in roles and (wide := _rating_columns(heading, data, columns)):
        return (
            (*key, name, cell, row.place)  # type: ignore[misc]
            for row, key in zip(data, keys, strict=True)
            for column, name in wide.items()
            if (cell := row.cell(column)) and cell.lower() not in (*BLANKS, "na")
        )
    if not {"value", "dimension", "category"} & roles.keys():
        raise InputError(
            f"{heading.place}: no column has numbers. The columns are: {', '.join(names[:20])}."
        )
    axis, value = roles.get("dimension", roles.get("category")), roles.get("value")
    return (
        (*key, row.cell(axis), "1" if value is None else row.cell(value), row.place)  # type: ignore[misc]
        for row, key in zip(data, keys, strict=True)
    )


def _rating_columns(heading: Row, data: list[Row], columns: Mapping[str, str]) -> dict[int, str]:
    """Find the columns that are dimensions: those asked for, else those that are mostly numbers."""
    names = heading.names
    if strays := [own for own in columns.values() if normalise(own) not in names]:
        raise InputError(f"{heading.place}: {unknown('column', strays[0], heading.cells)}")
    if columns:
        return {names.index(normalise(own)): name for name, own in columns.items()}
    wide, left_out = {}, []
    for column, name in enumerate(names):
        if name and ROLES.get(name) in (None, "category"):
            cells = [
                cell
                for row in data[:200]
                if (cell := row.cell(column)) and cell.lower() not in (*BLANKS, "na")
            ]
            numeric = 2 * sum(parse_number(cell) is not None for cell in cells) >= len(cells)
            if numeric and not _ASIDE.match(name):
                wide[column] = (
                    "valence" if name in ("polarity", "sentiment") else heading.cells[column]
                )
            elif name not in ROLES and not _ASIDE.match(name):
                left_out.append(heading.cells[column])
    if left_out:
        warn(f"{heading.place}: these columns are not read: {', '.join(left_out)}.")
    return wide


def _exported(rows: list[Row]) -> Iterable[Rating]:
    """Read our own CSV, in which each sense also gives its word's value."""
    words = {}
    for row in body(rows, 0):
        cells = dict(zip(rows[0].names, row.cells, strict=False))
        term, dimension = cells["term"], cells["dimension"]
        words[term, dimension] = cells.get("word value") or cells.get("value", ""), row.place
        if cells.get("ili"):  # a synset's own id means something else in another release
            yield term, cells["ili"], "", dimension, cells["value"], row.place
    yield from ((term, "", "", dimension, *rest) for (term, dimension), rest in words.items())
