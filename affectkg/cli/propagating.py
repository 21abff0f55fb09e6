"""Commands that work over a whole wordnet."""

from pathlib import Path
from typing import Annotated

import typer

from affectkg.cli import common, exchange
from affectkg.cli.common import LanguageOption, WordnetOption


def propagate(
    labels: Annotated[Path, typer.Argument(help="Many rated words, senses or synsets.")],
    name: common.NameOption = None,
    method: Annotated[str, typer.Option(help="kernel, or hsse for the paper's.")] = "kernel",
    wordnet: WordnetOption = None,
    language: LanguageOption = None,
    encoder: Annotated[
        str | None, typer.Option(help="A multilingual model, for what ILI does not reach.")
    ] = None,
    column: exchange.ColumnsOption = None,
    scale: exchange.ScalesOption = None,
    title: exchange.TitleOption = None,
    licence: exchange.LicenceOption = None,
    member: exchange.MemberOption = None,
    table_format: common.FormatOption = None,
    encoding: common.EncodingOption = None,
    sheet: common.SheetOption = None,
    store: common.StoreOption = None,
) -> None:
    """Label a whole wordnet from many ratings, and report how well that works."""
    from affectkg.library import estimating, importing, operations, propagating

    about = language, title, licence, member, encoding, sheet
    source = importing.Source(
        labels, None, exchange.named_columns(column), exchange.named_scales(scale), *about
    )
    database = operations.open_database(store)
    version = propagating.propagate(
        database,
        source,
        name or common.name_after(labels),
        method=method,
        wordnet=wordnet,
        encoder=encoder,
    )
    common.show(estimating.evaluate(database, str(version), None, {}), table_format)
    common.report_stored(version, aside=True)


def translate(
    lexicon: common.LexiconArgument,
    name: Annotated[str, typer.Option(help="What to call the new lexicon.")],
    wordnet: WordnetOption = None,
    language: LanguageOption = None,
    store: common.StoreOption = None,
) -> None:
    """Carry a lexicon to another language or release of a wordnet, through ILI."""
    from affectkg.library import operations, propagating

    database = operations.open_database(store)
    common.report_stored(propagating.translate(database, lexicon, name, wordnet, language))
