"""Commands that move lexicons in and out of the store."""

from pathlib import Path
from typing import Annotated

import typer

from affectkg.cli.common import (
    BaseOption,
    EncodingOption,
    LanguageOption,
    LexiconArgument,
    NameOption,
    OutOption,
    SheetOption,
    StoreOption,
    name_after,
    output_stream,
    pairs,
    report_stored,
)

ColumnsOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="[DIMENSION=]NAME", help="Read only this column, perhaps renamed. Repeatable."
    ),
]
ScalesOption = Annotated[
    list[str] | None,
    typer.Option(metavar="[DIMENSION=]LOW..HIGH", help="The file's scale, if not within -1..1."),
]
TitleOption = Annotated[str | None, typer.Option(help="What the source is called.")]
LicenceOption = Annotated[
    str | None, typer.Option("--licence", "--license", metavar="IRI", help="The source's licence.")
]
MemberOption = Annotated[str | None, typer.Option(help="The file to take from a zip with several.")]


def named_columns(options: list[str] | None) -> dict[str, str]:
    """Read `--column`, where a name alone keeps its name."""
    return pairs([option if "=" in option else f"{option}={option}" for option in options or ()])


def named_scales(options: list[str] | None) -> dict[str, str]:
    """Read `--scale`, where a scale alone is for every dimension."""
    named = pairs([option if "=" in option else f"={option}" for option in options or ()])
    return {name.lower(): scale for name, scale in named.items()}


def import_lexicon(
    file: Annotated[
        Path, typer.Argument(help="A table, a well-known lexicon or RDF, zipped or not.")
    ],
    name: NameOption = None,
    file_format: Annotated[
        str | None, typer.Option("--format", help="Default: by the content.")
    ] = None,
    column: ColumnsOption = None,
    scale: ScalesOption = None,
    language: LanguageOption = None,
    title: TitleOption = None,
    licence: LicenceOption = None,
    member: MemberOption = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    store: StoreOption = None,
) -> None:
    """Store somebody else's lexicon, or an export."""
    from affectkg.library import importing, operations

    about = language, title, licence, member, encoding, sheet
    source = importing.Source(file, file_format, named_columns(column), named_scales(scale), *about)
    database = operations.open_database(store)
    report_stored(importing.import_lexicon(database, source, name or name_after(file)))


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
    from affectkg.library import exporting, operations

    database = operations.open_database(store)
    wanted = exporting.Export(lexicon, file_format, words, base, dimension, with_private)
    chosen = wanted.checked_format(database, out)
    with output_stream(out) as stream:
        wanted.write(database, stream, chosen)
