"""Running."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from affectkg.core.table import Table
from affectkg.errors import InputError, unknown
from affectkg.rdf.vocabulary import LIME
from affectkg.storage import sparql
from affectkg.storage.database import Database
from affectkg.storage.named_queries import find_query, named_queries

if TYPE_CHECKING:
    pass


_FEW = 3


def query(
    database: Database,
    source: str | Path,
    parameters: Mapping[str, str | float],
    lexicons: Sequence[str] = (),
    *,
    federate: bool = False,
) -> Table:
    """Run a named query, a query file or SPARQL text, on all lexicons or on some."""
    snapshot = database.snapshot()
    versions = list({str(v): v for v in map(snapshot.catalog.find, lexicons)}.values())
    if len({version.name for version in versions}) < len(versions):
        raise InputError("Name one version of each lexicon. GRAPH can compare two versions.")
    asked = versions or snapshot.catalog.current.values() if "term" in parameters else []
    text = find_query(source).bind(
        parameters, {snapshot.root(v).text(LIME.language) for v in asked}
    )
    if source in named_queries() and "dimension" in parameters:
        dimensions = {d for v in versions or snapshot.catalog.versions for d in v.dimensions}
        if (name := str(parameters["dimension"]).lower()) not in dimensions:
            raise unknown("dimension", name, dimensions)
    chosen = versions or list(snapshot.catalog.current.values())
    if (
        source in named_queries()
        and len(chosen) > _FEW
        and (versions or "default_graph" in snapshot.usual_dataset)
    ):
        return sparql.run_apart(snapshot, text, chosen)
    return sparql.run(snapshot, text, sparql.Dataset(versions, federate=federate))
