"""Commands that ask a lexicon something."""

import shutil
import signal
import sys
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from affectkg.cli.common import (
    EncodingOption,
    Format,
    FormatOption,
    LexiconArgument,
    SheetOption,
    StoreOption,
    pairs,
    show,
)
from affectkg.formats.output import printable
from affectkg.table import Table


def rate(
    lexicon: LexiconArgument,
    file: Annotated[Path, typer.Argument(help="A table with a term or synset column, or a list.")],
    table_format: FormatOption = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    store: StoreOption = None,
) -> None:
    """Give values for any terms or synsets, in the lexicon or not."""
    from affectkg.formats.terms import read_terms
    from affectkg.library import estimating, operations

    items = read_terms(file, encoding=encoding, sheet=sheet)
    show(estimating.rate(operations.open_database(store), lexicon, items), table_format)


def explain(
    lexicon: LexiconArgument,
    term: Annotated[list[str], typer.Argument(help="A word or phrase.")],
    table_format: Annotated[
        Format | None, typer.Option("--format", help="A table of shares instead of the tree.")
    ] = None,
    store: StoreOption = None,
) -> None:
    """Show how each of a term's values came from the seeds."""
    from affectkg.library import operations

    explanation = operations.explain(operations.open_database(store), lexicon, " ".join(term))
    if table_format:
        show(explanation.table(), table_format)
        return
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    for guide, rail, text in explanation.tree().lines():
        wrapped = textwrap.fill(
            printable(text), width, initial_indent=guide, subsequent_indent=rail
        )
        typer.echo(wrapped)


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
    from affectkg.graph.queries import named_queries
    from affectkg.library import operations

    if query is None:
        rows = [(name, ", ".join(q.parameters), q.summary) for name, q in named_queries().items()]
        show(Table(["name", "parameters", "gives"], list(rows)), table_format)
        return
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the engine never hands control back to Python
    database = operations.open_database(store)
    show(
        operations.query(database, query, pairs(param), lexicon or (), federate=federate),
        table_format,
    )
