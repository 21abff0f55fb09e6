"""`affectkg query`."""

import signal
from typing import Annotated

import typer

from affectkg.cli.common import (
    FormatOption,
    StoreOption,
    pairs,
    show,
)
from affectkg.core.table import Table


def query(
    query: Annotated[
        str | None,
        typer.Argument(help="SPARQL text, a .rq file or a query's name. Leave out to list names."),
    ] = None,
    param: Annotated[
        list[str] | None, typer.Option("--param", "-p", metavar="NAME=VALUE", help="Repeatable.")
    ] = None,
    lexicon: Annotated[
        list[str] | None,
        typer.Option("--lexicon", "-l", help="NAME or NAME@VERSION. Repeatable. Default: all."),
    ] = None,
    federate: Annotated[
        bool, typer.Option("--federate", help="Let SERVICE send parts of the query to others.")
    ] = False,
    table_format: FormatOption = None,
    store: StoreOption = None,
) -> None:
    """Run a SPARQL query."""
    from affectkg.lexicons.service import open_database
    from affectkg.querying import running
    from affectkg.storage.named_queries import named_queries

    if query is None:
        rows = [(name, ", ".join(q.parameters), q.summary) for name, q in named_queries().items()]
        show(Table(["name", "parameters", "gives"], list(rows)), table_format)
        return
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the engine never hands control back to Python
    database = open_database(store)
    show(
        running.query(database, query, pairs(param), lexicon or (), federate=federate),
        table_format,
    )
