"""Querying the store: this feature's part of `Store`."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from affectkg.core.sparql_results import ResultPreview, SerialisedResult
from affectkg.core.table import Table
from affectkg.core.version import Version
from affectkg.errors import InputError, unknown
from affectkg.lexicons.arguments import as_list
from affectkg.lexicons.service import Service
from affectkg.lexicons.state import StoreState
from affectkg.lexicons.stored import StoredLexicon
from affectkg.querying.results import as_preview, as_table, serialise
from affectkg.querying.templates import Parameters, QueryTemplate, find_query, named_queries
from affectkg.rdf import iris
from affectkg.storage.sparql import Dataset, Result, result_of, result_of_named

if TYPE_CHECKING:
    import polars as pl


class QueryingService(Service):
    """Querying the store."""

    def query(
        self,
        query: str | Path,
        /,
        *,
        lexicon: str | Version | Sequence[str] = (),
        federate: bool = False,
        **parameters: str | float,
    ) -> "pl.DataFrame":
        """Run a named query, a `.rq` file or SPARQL text, on every lexicon or on those named.

        Args:
            query: A name from `named_queries`, a file, or the text itself.
            lexicon: One or several. By default the current version of each.
            federate: Let SERVICE send parts of the query to other endpoints.
            parameters: The values for the query's parameters, such as `term="rude"`.
        """
        return self.query_table(query, parameters, lexicon=lexicon, federate=federate).to_frame()

    def query_table(
        self,
        query: str | Path,
        parameters: Parameters,
        *,
        lexicon: str | Version | Sequence[str] = (),
        federate: bool = False,
    ) -> Table:
        """Do as `query` does, but give plain rows, without loading polars."""
        state = self.state()
        opened = map(state.open, as_list(lexicon))
        versions = list({str(one): one.version for one in opened}.values())
        if len({version.name for version in versions}) < len(versions):
            raise InputError("Name one version of each lexicon. GRAPH can compare two versions.")
        return _run(state, query, parameters, Dataset(versions=versions, federate=federate))

    @staticmethod
    def named_queries() -> dict[str, QueryTemplate]:
        """Give the queries that ship with affectkg, each with `summary`, `parameters`, `sparql`."""
        return dict(named_queries())

    def answer_sparql(
        self,
        sparql: str,
        *,
        base: str,
        results: str | None,
        graphs: str | None,
        default_graphs: Sequence[str] = (),
        named_graphs: Sequence[str] = (),
    ) -> SerialisedResult:
        """Answer a request of the SPARQL protocol.

        Args:
            sparql: The query.
            base: The address that the store's IRIs are under, in the request and in the answer.
            results: The file ending of the format for SELECT and ASK, or `SPREADSHEET`.
            graphs: The same for CONSTRUCT and DESCRIBE.
            default_graphs: The protocol's `default-graph-uri`.
            named_graphs: The protocol's `named-graph-uri`.

        Raises:
            InputError: The query is refused, or fails.
            NoAcceptableFormatError: The format for its kind of result is None.
            ResultTooLargeError: The answer would pass the limit.
        """
        with _result_under(base, self.state(), sparql, default_graphs, named_graphs) as result:
            media_type, body = serialise(result, results=results, graphs=graphs)
        return SerialisedResult(media_type, body.replace(iris.BASE.encode(), base.encode()))

    def preview_sparql(self, sparql: str, *, base: str, most: int) -> ResultPreview:
        """Give the first rows of a query whose IRIs are under `base`, with IRIs as stored."""
        with _result_under(base, self.state(), sparql) as result:
            return as_preview(result, most)


def run_named_query(lexicon: StoredLexicon, name: str, parameters: Parameters) -> Table:
    """Run a named query on one open lexicon, for the features that build on its rows."""
    return _run(StoreState(lexicon.snapshot), name, parameters, Dataset(versions=[lexicon.version]))


def _run(state: StoreState, query: str | Path, parameters: Parameters, dataset: Dataset) -> Table:
    languages = set()
    if "term" in parameters:
        languages = {state.open(one).language for one in dataset.versions or state.current.values()}
    sparql = find_query(query).bind(parameters, languages=languages)
    is_named = query in named_queries()
    if is_named and "dimension" in parameters:
        _require_dimension(str(parameters["dimension"]).lower(), dataset.versions or state.versions)
    start = result_of_named if is_named else result_of
    with start(state.snapshot, sparql, dataset) as result:
        return as_table(result)


def _require_dimension(name: str, versions: Sequence[Version]) -> None:
    dimensions = {dimension for version in versions for dimension in version.dimensions}
    if name not in dimensions:
        raise unknown("dimension", name, dimensions)


def _result_under(
    base: str,
    state: StoreState,
    sparql: str,
    default_graphs: Sequence[str] = (),
    named_graphs: Sequence[str] = (),
) -> AbstractContextManager[Result]:
    """Start a request that spells the store's IRIs under another base."""

    def as_stored(text: str) -> str:
        return iris.to_stored(text, base, state.current) if base in text else text

    dataset = Dataset(
        default_graphs=[as_stored(graph) for graph in default_graphs],
        named_graphs=[as_stored(graph) for graph in named_graphs],
    )
    return result_of(state.snapshot, as_stored(sparql), dataset)
