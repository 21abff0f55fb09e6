"""`affectkg import`."""

from pathlib import Path
from typing import Annotated

import typer

from affectkg.cli.common import (
    EncodingOption,
    LanguageOption,
    NameOption,
    SheetOption,
    StoreOption,
    name_after,
    report_stored,
)
from affectkg.cli.rating_file_options import (
    ColumnsOption,
    LicenceOption,
    MemberOption,
    ScalesOption,
    TitleOption,
    named_columns,
    named_scales,
)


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
    from affectkg.exchange import importing
    from affectkg.lexicons.service import open_database

    about = language, title, licence, member, encoding, sheet
    source = importing.Source(file, file_format, named_columns(column), named_scales(scale), *about)
    database = open_database(store)
    report_stored(importing.import_lexicon(database, source, name or name_after(file)))
