"""`affectkg translate`."""

from typing import Annotated

import typer

from affectkg.cli import common
from affectkg.cli.common import LanguageOption, WordnetOption


def translate(
    lexicon: common.LexiconArgument,
    name: Annotated[str, typer.Option(help="What to call the new lexicon.")],
    wordnet: WordnetOption = None,
    language: LanguageOption = None,
    store: common.StoreOption = None,
) -> None:
    """Carry a lexicon to another language or release of a wordnet, through ILI."""
    from affectkg.lexicons.service import open_database
    from affectkg.propagation import propagating

    database = open_database(store)
    common.report_stored(propagating.translate(database, lexicon, name, wordnet, language))
