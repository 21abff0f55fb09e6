"""`affectkg explain`."""

import shutil
import sys
import textwrap
from typing import Annotated

import typer

from affectkg.cli.common import Format, LexiconArgument, StoreOption, open_store, show
from affectkg.formats.output import printable


def explain(
    lexicon: LexiconArgument,
    term: Annotated[list[str], typer.Argument(help="A word or phrase.")],
    table_format: Annotated[
        Format | None, typer.Option("--format", help="A table of shares instead of the tree.")
    ] = None,
    store: StoreOption = None,
) -> None:
    """Show how each of a term's values came from the seeds."""
    explanation = open_store(store).explain(lexicon, " ".join(term))
    if table_format:
        show(explanation.table(), table_format)
        return
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    for indent, wrapped_indent, text in explanation.tree().lines():
        wrapped = textwrap.fill(
            printable(text), width, initial_indent=indent, subsequent_indent=wrapped_indent
        )
        typer.echo(wrapped)
