"""`affectkg query`."""

import signal
from typing import Annotated

import typer

from affectkg.cli.common import FormatOption, StoreOption, open_store, show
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
    from affectkg.lexicons.arguments import as_mapping  # late, so that `--help` stays quick

    opened = open_store(store)
    if query is None:
        rows = [
            (name, ", ".join(template.parameters), template.summary)
            for name, template in opened.named_queries().items()
        ]
        show(Table(["name", "parameters", "gives"], rows), table_format)
        return
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the engine never hands control back to Python
    table = opened.query_table(query, as_mapping(param), lexicon=lexicon or (), federate=federate)
    show(table, table_format)
