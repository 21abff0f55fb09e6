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
from affectkg.querying.examples import QueryExample, examples_for
from affectkg.querying.links import with_links
from affectkg.querying.results import as_preview, as_table, serialise
from affectkg.querying.templates import Parameters, QueryTemplate, find_query, named_queries
from affectkg.storage.sparql import Dataset, Result, result_of, result_of_named
from affectkg.storage.sparql_base import ShownBase

if TYPE_CHECKING:
    import polars as pl


class QueryingService(Service):
    """Querying the store."""

    def query(
        self,
        query: str | Path,
        /,
        parameters: Parameters | None = None,
        *,
        lexicon: str | Version | Sequence[str | Version] = (),
        federate: bool = False,
        term: str | None = None,
        text: str | None = None,
        synset: str | None = None,
        seed: str | None = None,
        source: str | None = None,
        dimension: str | None = None,
        sign: int | None = None,
        below: float | None = None,
        tolerance: float | None = None,
        limit: int | None = None,
    ) -> "pl.DataFrame":
        """Run a named query, a `.rq` file or SPARQL text, on every lexicon or on those named.

        The options from `term` on are the named queries' parameters. Each query takes only its own.

        Args:
            query: A named query, such as "strongest", a file, or the text itself.
            parameters: Values for the parameters of your own query, by name.
            lexicon: One or several. By default the current version of each.
            federate: Let SERVICE send parts of the query to other endpoints.
            term: The word or phrase to look up.
            text: What `search` looks for within terms.
            synset: A WordNet 3.0 id, such as "01148283-a".
            seed: The seed whose shares `from-seed` lists.
            source: The source whose shares `from-source` lists.
            dimension: Only this dimension.
            sign: 1 for the positive pole alone, -1 for the negative one.
            below: The confidence under which `weak-evidence` lists an entry.
            tolerance: The largest gap that `unbalanced-shares` takes for rounding.
            limit: The most rows, for a query that has a LIMIT on a line of its own.

        Raises:
            InputError: The query has a mistake, which the message shows in its line.
        """
        options = {
            "term": term,
            "text": text,
            "synset": synset,
            "seed": seed,
            "source": source,
            "dimension": dimension,
            "sign": sign,
            "below": below,
            "tolerance": tolerance,
            "limit": limit,
        }
        given = {name: value for name, value in options.items() if value is not None}
        parameters = parameters or {}
        if twice := given.keys() & parameters.keys():
            raise InputError(f"The parameter {min(twice)!r} is given twice.")
        values = {**parameters, **given}
        return self.query_table(query, values, lexicon=lexicon, federate=federate).to_frame()

    def query_table(
        self,
        query: str | Path,
        parameters: Parameters,
        *,
        lexicon: str | Version | Sequence[str | Version] = (),
        federate: bool = False,
    ) -> Table:
        """Do as `query` does, but give plain rows, without loading polars.

        Args:
            query: A named query, such as "strongest", a file, or the text itself.
            parameters: Values for the query's parameters, by name.
            lexicon: One or several. By default the current version of each.
            federate: Let SERVICE send parts of the query to other endpoints.
        """
        lexicons = as_list(lexicon)
        state = self.state(*lexicons)
        opened = map(state.open, lexicons)
        versions = list({str(one): one.version for one in opened}.values())
        if len({version.name for version in versions}) < len(versions):
            raise InputError("Name one version of each lexicon. GRAPH can compare two versions.")
        return _run(state, query, parameters, Dataset(versions=versions, federate=federate))

    @staticmethod
    def named_queries() -> dict[str, QueryTemplate]:
        """Give the queries that ship with affectkg, each with `summary`, `parameters`, `sparql`."""
        return dict(named_queries())

    def query_examples(self, lexicon: str | Version) -> list[QueryExample]:
        """Fill in the named queries with a lexicon's own words, and give those that find rows.

        Args:
            lexicon: The one that they are to run on.
        """
        return examples_for(self.open(lexicon), run_named_query)

    def answer_sparql(
        self,
        sparql: str,
        *,
        base: str,
        results: str | None,
        graphs: str | None,
        default_graphs: Sequence[str] = (),
        named_graphs: Sequence[str] = (),
        lexicon: str | None = None,
    ) -> SerialisedResult:
        """Answer a request of the SPARQL protocol.

        Args:
            sparql: The query.
            base: The address that the store's IRIs are under, in the request and in the answer.
            results: The file ending of the format for SELECT and ASK, `SPREADSHEET` or `WORKBOOK`.
            graphs: The same for CONSTRUCT and DESCRIBE.
            default_graphs: The protocol's `default-graph-uri`.
            named_graphs: The protocol's `named-graph-uri`.
            lexicon: The only lexicon or version to ask.

        Raises:
            InputError: The query is refused, or fails.
            NoAcceptableFormatError: The format for its kind of result is None.
            ResultTooLargeError: The answer would pass the limit.
        """
        state = self.state()
        with _result_under(base, state, sparql, lexicon, default_graphs, named_graphs) as result:
            return serialise(result, base=base, results=results, graphs=graphs)

    def preview_sparql(
        self, sparql: str, *, base: str, most: int, skip: int = 0, lexicon: str | None = None
    ) -> ResultPreview:
        """Give a page of a query's rows, with IRIs as they are stored.

        Args:
            sparql: The query.
            base: The address that the store's IRIs are under in the query.
            most: How many rows to give.
            skip: How many rows come before them.
            lexicon: The only lexicon or version to ask.
        """
        state = self.state()
        with _result_under(base, state, sparql, lexicon) as result:
            preview = as_preview(result, skip=skip, most=most)
        return with_links(preview, state, lexicon)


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
    lexicon: str | None,
    default_graphs: Sequence[str] = (),
    named_graphs: Sequence[str] = (),
) -> AbstractContextManager[Result]:
    """Start a request that spells the store's IRIs under another base."""
    shown = ShownBase(base, state.current)
    dataset = Dataset(
        versions=[state.open(lexicon).version] if lexicon else (),
        default_graphs=list(map(shown.stored, default_graphs)),
        named_graphs=list(map(shown.stored, named_graphs)),
        base=shown,
    )
    return result_of(state.snapshot, sparql, dataset)
