"""`affectkg export`."""

from typing import Annotated

import typer

from affectkg.cli.common import (
    BaseOption,
    LexiconArgument,
    OutOption,
    StoreOption,
    output_stream,
)


def export(
    lexicon: LexiconArgument,
    file_format: Annotated[
        str | None,
        typer.Option(
            "--format",
            help="turtle, ntriples, nquads, trig, jsonld, rdfxml, csv, xlsx, parquet, vader or "
            "dic. Default: by --out, else turtle.",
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
    from affectkg.exchange import exporting
    from affectkg.lexicons.service import open_database

    database = open_database(store)
    wanted = exporting.Export(lexicon, file_format, words, base, dimension, with_private)
    chosen = wanted.checked_format(database, out)
    with output_stream(out) as stream:
        wanted.write(database, stream, chosen)
