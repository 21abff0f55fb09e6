"""`affectkg export`."""

import sys
from typing import Annotated

import typer

from affectkg.cli.common import (
    BaseOption,
    LexiconArgument,
    OutOption,
    StoreOption,
    open_store,
)
from affectkg.exchange.export_formats import EXPORT_FORMATS


def export(
    lexicon: LexiconArgument,
    file_format: Annotated[
        str | None,
        typer.Option(
            "--format", help=f"One of {', '.join(EXPORT_FORMATS)}. Default: by --out, else turtle."
        ),
    ] = None,
    out: OutOption = None,
    words: Annotated[
        bool, typer.Option("--words", help="In a table, a row for each word, not each sense.")
    ] = False,
    dimension: Annotated[str | None, typer.Option(help="Outside RDF, only this dimension.")] = None,
    base: BaseOption = None,
    with_private: Annotated[
        bool,
        typer.Option("--with-private", help="Also write corpus sentences, reviewers and reasons."),
    ] = False,
    store: StoreOption = None,
) -> None:
    """Write a lexicon as RDF, as a table, or for another tool."""
    open_store(store).export(
        lexicon,
        out or sys.stdout.buffer,
        format=file_format,
        words=words,
        base=base,
        dimension=dimension,
        with_private=with_private,
    )
