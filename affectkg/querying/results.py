"""Reading the engine's result: as a table, as some rows for a page, or as bytes."""

import io
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

import pyoxigraph as ox

from affectkg.core.sparql_results import (
    MAX_RESULT_BYTES,
    MOST_ROWS_COUNTED,
    SPREADSHEET,
    WORKBOOK,
    Cell,
    NoAcceptableFormatError,
    ResultPreview,
    ResultTooLargeError,
    SerialisedResult,
)
from affectkg.core.table import Table
from affectkg.formats import workbook_output
from affectkg.formats.output import spreadsheet_csv
from affectkg.rdf.iris import BASE
from affectkg.rdf.vocabulary import PREFIXES, XSD

Result = ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples

_ASK_COLUMNS = ("answer",)
_TRIPLE_COLUMNS = ("subject", "predicate", "object")
_CONVERSIONS: dict[str, Callable[[str], object]] = {
    XSD.iri + "integer": int,
    XSD.iri + "boolean": lambda value: value == "true",
    XSD.iri + "double": float,
    XSD.iri + "float": float,
    XSD.iri + "decimal": float,
}


def as_table(result: Result) -> Table:
    """Read all rows as Python values. The terms of triples are spelt as in N-Triples."""
    columns, rows = _columns_and_rows(result)
    convert = str if isinstance(result, ox.QueryTriples) else _python_value
    return Table(columns, [tuple(map(convert, row)) for row in rows])


def as_preview(result: Result, *, skip: int, most: int) -> ResultPreview:
    """Read some rows, count a limited number after them, and leave the rest of the query undone."""
    columns, all_rows = _columns_and_rows(result)
    rows = iter(all_rows)
    skipped = sum(1 for _ in islice(rows, skip))
    shown = [tuple(map(_cell, row)) for row in islice(rows, most)]
    _check_size(sum(len(cell.value) for row in shown for cell in row if cell))
    later = sum(1 for _ in islice(rows, MOST_ROWS_COUNTED))
    return ResultPreview(
        columns,
        shown,
        is_graph=isinstance(result, ox.QueryTriples),
        counted=skipped + len(shown) + later,
        is_counted_whole=next(rows, None) is None,
    )


def serialise(
    result: Result, *, base: str, results: str | None, graphs: str | None
) -> SerialisedResult:
    """Write a result whole, so that a failure is never the tail of a reply that looked fine."""
    is_graph = isinstance(result, ox.QueryTriples)
    ending = graphs if is_graph else results
    if ending is None:
        raise NoAcceptableFormatError("The result cannot be given in any format that is accepted.")
    body = _LimitedBuffer()
    if ending == SPREADSHEET:
        body.write(spreadsheet_csv(_table_under(base, result)))
        return SerialisedResult("text/csv; charset=utf-8", body.getvalue())
    if ending == WORKBOOK:
        workbook_output.write_workbook({"results": _table_under(base, result)}, body)
        return SerialisedResult(workbook_output.MEDIA_TYPE, body.getvalue())
    syntax: Any = (ox.RdfFormat if is_graph else ox.QueryResultsFormat).from_extension(ending)
    if isinstance(result, ox.QueryTriples):
        ox.serialize(result, body, syntax, prefixes=PREFIXES if ending == "ttl" else None)
    else:
        result.serialize(body, syntax)
    return SerialisedResult(
        syntax.media_type, body.getvalue().replace(BASE.encode(), base.encode())
    )


def _table_under(base: str, result: Result) -> Table:
    table = as_table(result)
    rows = [
        tuple(cell.replace(BASE, base) if isinstance(cell, str) else cell for cell in row)
        for row in table.rows
    ]
    return Table(table.columns, rows)


class _LimitedBuffer(io.BytesIO):
    """Stops a query as soon as its result has grown too large."""

    def write(self, content: Any) -> int:
        _check_size(self.tell() + len(content))
        return super().write(content)


def _check_size(size: int) -> None:
    if size > MAX_RESULT_BYTES:
        raise ResultTooLargeError(
            f"The result is larger than the limit of {MAX_RESULT_BYTES // 10**6} MB. Add a LIMIT."
        )


def _columns_and_rows(result: Result) -> tuple[list[str], Iterable[Any]]:
    if isinstance(result, ox.QueryBoolean):
        return list(_ASK_COLUMNS), [(ox.Literal(bool(result)),)]
    if isinstance(result, ox.QueryTriples):
        return list(_TRIPLE_COLUMNS), result
    return [variable.value for variable in result.variables], result


def _python_value(term: object) -> object:
    if isinstance(term, ox.Literal):
        try:
            return _CONVERSIONS.get(term.datatype.value, str)(term.value)
        except ValueError:  # an ill-formed number
            return term.value
    if isinstance(term, ox.NamedNode):
        return term.value
    return None if term is None else str(term)


def _cell(term: object) -> Cell | None:
    if isinstance(term, ox.Literal):
        is_number = type(_python_value(term)) in (int, float)
        return Cell(term.value, language=term.language, is_number=is_number)
    if isinstance(term, ox.NamedNode):
        return Cell(term.value, is_iri=True)
    return None if term is None else Cell(str(term))
