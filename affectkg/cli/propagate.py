"""`affectkg propagate`."""

from pathlib import Path
from typing import Annotated

import typer

from affectkg.cli import common, rating_file_options
from affectkg.cli.attribution_options import CreatorOption, LicenceOption
from affectkg.cli.common import LanguageOption, WordnetOption, open_store


def propagate(
    labels: Annotated[Path, typer.Argument(help="Many rated words, senses or synsets.")],
    name: common.NameOption = None,
    method: Annotated[str, typer.Option(help="kernel, or hsse for the paper's.")] = "kernel",
    wordnet: WordnetOption = None,
    language: LanguageOption = None,
    encoder: Annotated[
        str | None, typer.Option(help="A multilingual model, for what ILI does not reach.")
    ] = None,
    column: rating_file_options.ColumnsOption = None,
    scale: rating_file_options.ScalesOption = None,
    title: rating_file_options.TitleOption = None,
    creator: CreatorOption = None,
    licence: LicenceOption = None,
    member: rating_file_options.MemberOption = None,
    table_format: common.FormatOption = None,
    encoding: common.EncodingOption = None,
    sheet: common.SheetOption = None,
    store: common.StoreOption = None,
) -> None:
    """Label a whole wordnet from many ratings, and report how well that works."""
    opened = open_store(store)
    version = opened.propagate(
        labels,
        name=name or common.name_after(labels),
        method=method,
        wordnet=wordnet,
        language=language,
        encoder=encoder,
        columns=column,
        scales=scale,
        title=title,
        creator=creator,
        licence=licence,
        member=member,
        encoding=encoding,
        sheet=sheet,
    )
    common.show(opened.evaluation(version).figures, table_format)
    common.report_stored(version, aside=True)
