"""Running SPARQL on a snapshot, without reaching the network unless that is asked for."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import pyoxigraph as ox

from affectkg.core.table import Table
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.rdf.iris import BASE, Iris
from affectkg.rdf.vocabulary import PREFIXES, XSD
from affectkg.storage.snapshot import Snapshot, named

MAX_LENGTH = 1_000_000
MAX_NESTING = 100  # the parser recurses, and would crash the process some way beyond this
_CONVERSIONS: dict[str, Any] = {
    XSD.iri + "integer": int,
    XSD.iri + "boolean": lambda value: value == "true",
    **{XSD.iri + name: float for name in ("double", "float", "decimal")},
}
_FROM_VERSION = re.compile(rf"(?i:FROM)\s*<({re.escape(BASE)}[^>]*)>")
_GRAPH_VERSION = re.compile(rf"(?i:GRAPH)\s*<({re.escape(BASE)}[^>]*)>")
_ORDER, _LIMIT = re.compile("ORDER BY .*"), re.compile(r"LIMIT \d+ *$", re.MULTILINE)
_PREFIX_USED = re.compile(r"([a-z]+):")

Result = ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples


@dataclass(frozen=True)
class Dataset:
    """What a query sees. By default GRAPH sees all versions, and the rest the current ones."""

    versions: Sequence[Version] = ()
    default_graphs: Sequence[str] = ()
    named_graphs: Sequence[str] = ()
    federate: bool = False
    """Whether SERVICE may ask other endpoints."""


def run(snapshot: Snapshot, sparql: str, dataset: Dataset) -> Table:
    """Run a query, and give its result as plain values."""
    with result_of(snapshot, sparql, dataset) as result:
        return table_of(result)


def run_apart(snapshot: Snapshot, sparql: str, versions: Sequence[Version]) -> Table:
    """Run a named query on each lexicon alone, and then order and limit all the rows.

    Over a list of graphs, the engine looks each pattern up in every one of them.
    """
    rows, names = [], ""
    for version in versions:
        with result_of(snapshot, sparql, Dataset([version])) as found:
            result: Any = found
            names = " ".join(map(str, result.variables))
            rows += [
                " ".join("UNDEF" if term is None else str(term) for term in row) for row in result
            ]
    modifiers = [*_ORDER.findall(sparql)[-1:], *_LIMIT.findall(sparql)]
    values = "".join(f"({row})" for row in rows)
    return table_of(
        ox.Store().query(
            f"SELECT {names} {{ VALUES ({names}) {{ {values} }} }} {' '.join(modifiers)}"
        )
    )


@contextmanager
def result_of(snapshot: Snapshot, sparql: str, dataset: Dataset) -> Iterator[Result]:
    """Start a query. Its result must be read in this thread, within the block."""
    _check_size(sparql)
    prefixes = {name: PREFIXES[name] for name in _PREFIX_USED.findall(sparql) if name in PREFIXES}
    try:
        if not dataset.federate and _has_keyword(sparql, "service"):
            raise InputError(
                "The query uses SERVICE, or has a syntax error. SERVICE is not allowed, so that "
                "no term leaves this machine. The command line allows it with --federate."
            )
        store, sparql, arguments = _prepared(snapshot, sparql, dataset)
        yield store.query(sparql, prefixes=prefixes, base_iri=BASE, **arguments)
    except SyntaxError as error:
        reason = re.sub(r"expected one of (.{120}).*", r"expected \1...", error.msg, flags=re.S)
        if "Prefix not found" in error.msg:
            reason = f"{error.msg.partition(': ')[0]}: a prefix is not declared."
        raise InputError(
            f"The query is not a valid SELECT, ASK, CONSTRUCT or DESCRIBE: {reason}"
        ) from error
    except (OSError, RuntimeError, ValueError) as error:
        raise InputError(f"The query failed: {error}") from error


def table_of(result: Result) -> Table:
    """Read a result into a table."""
    if isinstance(result, ox.QueryBoolean):
        return Table(["answer"], [(bool(result),)])
    if isinstance(result, ox.QueryTriples):
        rows = [(str(t.subject), str(t.predicate), str(t.object)) for t in result]
        return Table(["subject", "predicate", "object"], rows)
    columns = [variable.value for variable in result.variables]
    return Table(columns, [tuple(map(_plain, solution)) for solution in result])


def _prepared(
    snapshot: Snapshot, sparql: str, dataset: Dataset
) -> tuple[ox.Store, str, dict[str, Any]]:
    """Choose the database and the graphs. A version's IRI stands for all of its graphs."""
    catalog = snapshot.catalog

    def whole(graph: str) -> list[str]:
        versions = [v for v in catalog.versions if Iris(v.name).graph(v.number) == graph]
        return catalog.graphs_of(versions) or [graph]

    for graph in [*_GRAPH_VERSION.findall(sparql), *dataset.named_graphs]:
        if len(whole(graph)) > 1:
            raise InputError(
                f"Reviews have spread <{graph}> over several graphs, so GRAPH would see only a "
                "part. Name it after FROM."
            )
    if dataset.default_graphs or dataset.named_graphs:
        default = {part: None for graph in dataset.default_graphs for part in whole(graph)}
        chosen = {"default_graph": named(default), "named_graphs": named(dataset.named_graphs)}
        return snapshot.store, sparql, chosen
    if _has_keyword(sparql, "from"):
        if dataset.versions:
            raise InputError("The query has FROM, or a syntax error. With FROM, name no lexicon.")
        sparql = _FROM_VERSION.sub(lambda m: " ".join(f"FROM <{g}>" for g in whole(m[1])), sparql)
        return snapshot.store, sparql, {}
    if dataset.versions:
        graphs = snapshot.graphs(dataset.versions)
        return (
            snapshot.holding(dataset.versions),
            sparql,
            {"default_graph": graphs, "named_graphs": graphs},
        )
    needed = catalog.versions if "graph" in sparql.lower() else catalog.current.values()
    return snapshot.holding(needed), sparql, snapshot.usual_dataset


def _check_size(sparql: str) -> None:
    if len(sparql) > MAX_LENGTH:
        raise InputError(f"The query is longer than the limit of {MAX_LENGTH:,} characters.")
    if sum(map(sparql.count, "{([")) > MAX_NESTING:
        steps = ((mark in "{([") - (mark in "})]") for mark in re.findall(r"[{}()\[\]]", sparql))
        if max(accumulate(steps)) > MAX_NESTING:
            raise InputError(f"The query nests brackets deeper than the limit of {MAX_NESTING}.")


def _has_keyword(sparql: str, keyword: str) -> bool:
    """Ask the parser: misspelling a word breaks a query only where it is a keyword.

    A query that is broken anyway also counts as having the keyword.
    """
    if keyword not in sparql.lower():
        return False
    misspell = re.compile(f"(?<={keyword[:2]})(?={keyword[2:]})", re.IGNORECASE)
    try:
        ox.Store().query(misspell.sub("q", sparql), prefixes=PREFIXES, base_iri=BASE)
    except SyntaxError:
        return True
    return False


def _plain(term: Any) -> Any:
    if isinstance(term, ox.Literal):
        try:
            return _CONVERSIONS.get(term.datatype.value, str)(term.value)
        except ValueError:  # an ill-formed number
            return term.value
    if isinstance(term, ox.NamedNode):
        return term.value
    return None if term is None else str(term)
