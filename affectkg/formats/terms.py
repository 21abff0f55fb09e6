"""Files of terms or synsets to rate."""

from affectkg.core.table import Table
from affectkg.core.terms import synset_id, synset_key
from affectkg.errors import InputError
from affectkg.formats.cells import without_bullet
from affectkg.formats.columns import KEY_HEADINGS, ROLES
from affectkg.formats.tables.layout import body, find_header, is_set_apart
from affectkg.formats.tables.reading import read_rows
from affectkg.formats.tables.sources import TableSource, is_frame


def read_terms(
    source: TableSource, *, encoding: str | None = None, sheet: str | None = None
) -> Table:
    """Read the `term` column, the `synset` column or both. A bare list is taken as terms."""
    rows = read_rows(source, KEY_HEADINGS, encoding=encoding, sheet=sheet)
    header = find_header(rows, KEY_HEADINGS)
    # Unlike a file's first line, the name of a frame's column is never a term.
    has_header = is_frame(source) and bool(rows) and rows[0].line == 1
    bare_list = all(len(row.cells) == 1 for row in rows)
    if bare_list and has_header and header != 0:
        rows, header = rows[1:], None
    if bare_list and header is None:
        terms = [row.cells[0] for row in rows]
        if all(without_bullet(term) != term for term in terms):
            terms = list(map(without_bullet, terms))
        is_synsets = terms and all(map(synset_key, terms))
        return Table(["synset" if is_synsets else "term"], [(term,) for term in terms])
    if bare_list and header and not is_set_apart(rows, header):
        raise InputError(
            f"{rows[header].place}: {rows[header].cells[0]!r} can be a term, or a header under a "
            "title. Put 'term' on the first line, or an empty line under the title."
        )
    if header is None:
        raise InputError(
            f"{rows[0].place}: no column is named 'term' or 'synset'. "
            f"The row has: {', '.join(rows[0].cells[:10])}."
        )
    names = rows[header].names
    roles = [ROLES.get(name) for name in names]
    columns = {
        role: names.index(role) if role in names else roles.index(role)
        for role in ("term", "synset")
        if role in roles
    }
    cells = []
    for row in body(rows, header):
        synset = row.cell(columns.get("synset"))
        if synset and not synset_id(synset):
            raise InputError(f"{row.place}: {synset!r} is not a synset id such as 01148283-a.")
        cells.append(tuple(map(row.cell, columns.values())))
    return Table(list(columns), cells)
