"""Grammar lists: tables of terms and their roles."""

from collections.abc import Iterator
from pathlib import Path

from affectkg._support import bundled
from affectkg.core.grammar import FACTORS, LISTED_ROLES, Role, Rule
from affectkg.core.terms import normalise
from affectkg.errors import InputError, unknown
from affectkg.formats.columns import ROLES
from affectkg.formats.tables.layout import body, find_header
from affectkg.formats.tables.reading import read_rows
from affectkg.formats.tables.rows import Row

_HEADINGS = {name for name, role in ROLES.items() if role == "term"} | {"role", "factor"}
_LARGEST_FACTOR = 10


def built_in_grammars() -> dict[str, Path]:
    """Find the lists that ship with affectkg, by their language."""
    return {path.stem: path for path in (bundled.DATA / "grammar").glob("*.csv")}


def read_grammar(path: Path) -> Iterator[Rule]:
    """Read the columns `term`, `role` and, for modifiers, `factor`."""
    rows = read_rows(path, _HEADINGS)
    header = find_header(rows, _HEADINGS)
    names = [] if header is None else [ROLES.get(name, name) for name in rows[header].names]
    if header is None or not {"term", "role"} <= set(names):
        raise InputError(f"{path} needs the columns 'term' and 'role', such as: pas,negator")
    columns = [names.index(name) if name in names else None for name in ("term", "role", "factor")]
    for row in body(rows, header):
        term, name, factor = (normalise(row.cell(column)) for column in columns)
        if not term:
            raise InputError(f"{row.place}: the term is missing.")
        role = LISTED_ROLES.get(name) or LISTED_ROLES.get(name.removesuffix("s"))
        if role is None:
            raise InputError(f"{row.place}: {unknown('role', name, LISTED_ROLES)}")
        yield Rule(term, role, _factor(row, role, factor) if factor else FACTORS.get(role, 1.0))


def _factor(row: Row, role: Role, written: str) -> float:
    try:
        factor = float(written.replace(",", "."))
    except ValueError:
        factor = 0
    if role not in FACTORS or not 0 < factor <= _LARGEST_FACTOR:
        raise InputError(
            f"{row.place}: {written!r} cannot be a factor. Intensifiers and downtoners alone "
            f"take one, above 0 and up to {_LARGEST_FACTOR}."
        )
    return factor
