"""Running SPARQL on a snapshot, without reaching the network unless that is asked for."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import pyoxigraph as ox

from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.rdf.iris import BASE, Iris
from affectkg.storage import sparql_text
from affectkg.storage.catalog import Catalog
from affectkg.storage.snapshot import Snapshot, named

Result = ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples

_FEW_LEXICONS = 3
"""Up to so many, one query over all is as quick as one query for each."""
_LONG_LIST_OF_EXPECTED = re.compile(r"expected one of (.{120}).*", re.DOTALL)


@dataclass(frozen=True, kw_only=True)
class Dataset:
    """What a query sees. By default GRAPH sees all versions, and the rest the current ones."""

    versions: Sequence[Version] = ()
    default_graphs: Sequence[str] = ()
    named_graphs: Sequence[str] = ()
    federate: bool = False
    """Whether SERVICE may ask other endpoints."""


class _EngineCall(NamedTuple):
    store: ox.Store
    sparql: str
    graph_arguments: dict[str, Any]


@contextmanager
def result_of(snapshot: Snapshot, sparql: str, dataset: Dataset) -> Iterator[Result]:
    """Start a query. Its result must be read in this thread, within the block."""
    sparql_text.check_size(sparql)
    try:
        if not dataset.federate and sparql_text.has_keyword(sparql, "service"):
            raise InputError(
                "The query uses SERVICE, or has a syntax error. SERVICE is not allowed, so that "
                "no term leaves this machine. The command line allows it with --federate."
            )
        call = _engine_call(snapshot, sparql, dataset)
        prefixes = sparql_text.prefixes_used(sparql)
        yield call.store.query(
            call.sparql, prefixes=prefixes, base_iri=BASE, **call.graph_arguments
        )
    except SyntaxError as error:
        raise InputError(
            f"The query is not a valid SELECT, ASK, CONSTRUCT or DESCRIBE: {_syntax_fault(error)}"
        ) from error
    except (OSError, RuntimeError, ValueError) as error:
        raise InputError(f"The query failed: {error}") from error


@contextmanager
def result_of_named(snapshot: Snapshot, sparql: str, dataset: Dataset) -> Iterator[Result]:
    """Start a named query, each of whose rows is about one lexicon.

    Given a list of graphs, the engine looks each pattern up in every one of them. So many lexicons
    are asked one by one, and their rows are merged.
    """
    versions = dataset.versions or list(snapshot.catalog.current.values())
    has_list_of_graphs = dataset.versions or "default_graph" in snapshot.usual_dataset
    if len(versions) <= _FEW_LEXICONS or not has_list_of_graphs:
        with result_of(snapshot, sparql, dataset) as result:
            yield result
        return
    rows: list[tuple[object, ...]] = []
    for version in versions:
        with result_of(snapshot, sparql, Dataset(versions=[version])) as result:
            solutions: Any = result
            rows += map(tuple, solutions)
    yield ox.Store().query(sparql_text.merging_query(sparql, solutions.variables, rows))


def _engine_call(snapshot: Snapshot, sparql: str, dataset: Dataset) -> _EngineCall:
    """Choose the graphs: those of the request, else of FROM, else of the lexicons asked for."""
    catalog = snapshot.catalog
    for iri in [*sparql_text.iris_after_graph(sparql), *dataset.named_graphs]:
        if len(_graphs_of(catalog, iri)) > 1:
            raise InputError(
                f"Reviews have spread <{iri}> over several graphs, so GRAPH would see only a "
                "part. Name it after FROM."
            )
    if dataset.default_graphs or dataset.named_graphs:
        default = [graph for iri in dataset.default_graphs for graph in _graphs_of(catalog, iri)]
        arguments = {
            "default_graph": named(dict.fromkeys(default)),
            "named_graphs": named(dataset.named_graphs),
        }
        return _EngineCall(snapshot.store, sparql, arguments)
    if sparql_text.has_keyword(sparql, "from"):
        if dataset.versions:
            raise InputError("The query has FROM, or a syntax error. With FROM, name no lexicon.")
        expanded = sparql_text.expand_from(sparql, lambda iri: _graphs_of(catalog, iri))
        return _EngineCall(snapshot.store, expanded, {})
    if dataset.versions:
        graphs = snapshot.graphs(dataset.versions)
        arguments = {"default_graph": graphs, "named_graphs": graphs}
        return _EngineCall(snapshot.holding(dataset.versions), sparql, arguments)
    needed = catalog.versions if sparql_text.may_use_graph(sparql) else catalog.current.values()
    return _EngineCall(snapshot.holding(needed), sparql, snapshot.usual_dataset)


def _graphs_of(catalog: Catalog, iri: str) -> list[str]:
    """A version's IRI stands for all of its graphs, and any other IRI for itself."""
    versions = [one for one in catalog.versions if Iris(one.name).graph(one.number) == iri]
    return catalog.graphs_of(versions) or [iri]


def _syntax_fault(error: SyntaxError) -> str:
    if "Prefix not found" in error.msg:
        place = error.msg.partition(": ")[0]
        return f"{place}: a prefix is not declared."
    return _LONG_LIST_OF_EXPECTED.sub(r"expected \1...", error.msg)
