"""Running SPARQL on a snapshot, without reaching the network unless that is asked for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import pyoxigraph as ox

from affectkg.core.query_mistakes import QuerySyntaxError
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.rdf.iris import BASE, Iris
from affectkg.storage import sparql_text
from affectkg.storage.catalog import Catalog
from affectkg.storage.snapshot import Snapshot, named
from affectkg.storage.sparql_base import ShownBase
from affectkg.storage.sparql_mistakes import first_wrong_token, mistake_in
from affectkg.storage.sparql_tokens import tokens_of

Result = ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples

_FEW_LEXICONS = 3
"""Up to so many, one query over all is as quick as one query for each."""
_SERVICE_REFUSED = (
    "The query uses SERVICE, which is not allowed, so that no term leaves this machine. "
    "The command line allows it with --federate."
)
_FROM_REFUSED = "The query chooses its own lexicons with FROM. Run it on all lexicons, not on one."


@dataclass(frozen=True, kw_only=True)
class Dataset:
    """What a query sees. By default GRAPH sees all versions, and the rest the current ones."""

    versions: Sequence[Version] = ()
    default_graphs: Sequence[str] = ()
    named_graphs: Sequence[str] = ()
    federate: bool = False
    """Whether SERVICE may ask other endpoints."""
    base: ShownBase | None = None
    """Where the query takes the store's IRIs to be, if not as stored."""


class _EngineCall(NamedTuple):
    store: ox.Store
    sparql: str
    graph_arguments: dict[str, Any]


@contextmanager
def result_of(snapshot: Snapshot, sparql: str, dataset: Dataset) -> Iterator[Result]:
    """Start a query. Its result must be read in this thread, within the block."""
    sparql_text.check_size(sparql)
    base = dataset.base
    try:
        as_stored = base.rewritten(sparql) if base else sparql
        if not dataset.federate:
            _refuse_keyword(as_stored, "service", _SERVICE_REFUSED)
        call = _engine_call(snapshot, as_stored, dataset)
        yield call.store.query(
            call.sparql,
            prefixes=sparql_text.prefixes_used(sparql),
            base_iri=BASE,
            custom_functions=base.functions if base else None,
            **call.graph_arguments,
        )
    except SyntaxError as error:
        raise QuerySyntaxError(mistake_in(sparql, error.msg)) from None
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
    if dataset.versions:
        _refuse_keyword(sparql, "from", _FROM_REFUSED)
        graphs = snapshot.graphs(dataset.versions)
        arguments = {"default_graph": graphs, "named_graphs": graphs}
        return _EngineCall(snapshot.holding(dataset.versions), sparql, arguments)
    if sparql_text.error_if_misspelt(sparql, "from"):
        expanded = sparql_text.expand_from(sparql, lambda iri: _graphs_of(catalog, iri))
        return _EngineCall(snapshot.store, expanded, {})
    needed = catalog.versions if sparql_text.may_use_graph(sparql) else catalog.current.values()
    return _EngineCall(snapshot.holding(needed), sparql, snapshot.usual_dataset)


def _graphs_of(catalog: Catalog, iri: str) -> list[str]:
    """A version's IRI stands for all of its graphs, and any other IRI for itself."""
    versions = [one for one in catalog.versions if Iris(one.name).graph(one.number) == iri]
    return catalog.graphs_of(versions) or [iri]


def _refuse_keyword(sparql: str, keyword: str, refusal: str) -> None:
    """Raise if a query has a keyword, or `SyntaxError` if it has the word and is broken."""
    if error := sparql_text.error_if_misspelt(sparql, keyword):
        tokens = tokens_of(sparql)
        words = (token.text.lower() for token in tokens if token.kind in ("word", "name"))
        has_keyword = any(word.startswith(keyword) for word in words)
        if has_keyword and first_wrong_token(sparql, tokens) is None:
            raise InputError(refusal)
        raise error
