"""`affectkg import`."""

from pathlib import Path
from typing import Annotated

import typer

from affectkg.cli.attribution_options import CreatorOption, LicenceOption
from affectkg.cli.common import (
    EncodingOption,
    LanguageOption,
    NameOption,
    SheetOption,
    StoreOption,
    name_after,
    open_store,
    report_stored,
)
from affectkg.cli.rating_file_options import (
    ColumnsOption,
    MemberOption,
    ScalesOption,
    TitleOption,
)
from affectkg.errors import InputError


def import_lexicon(
    files: Annotated[
        list[Path],
        typer.Argument(
            help="A table, a well-known lexicon or RDF, zipped or not. "
            "Or the files, or the folder, of one lexicon."
        ),
    ],
    name: NameOption = None,
    file_format: Annotated[
        str | None, typer.Option("--format", help="Default: by the content.")
    ] = None,
    column: ColumnsOption = None,
    scale: ScalesOption = None,
    language: LanguageOption = None,
    title: TitleOption = None,
    creator: CreatorOption = None,
    licence: LicenceOption = None,
    member: MemberOption = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    store: StoreOption = None,
) -> None:
    """Store somebody else's lexicon, or an export."""
    if len(files) > 1 and not name:
        raise InputError("Give the lexicon of these files a name with --name.")
    version = open_store(store).import_lexicon(
        files,
        name=name or name_after(files[0].absolute()),
        format=file_format,
        columns=column,
        scales=scale,
        language=language,
        title=title,
        creator=creator,
        licence=licence,
        member=member,
        encoding=encoding,
        sheet=sheet,
    )
    report_stored(version)
