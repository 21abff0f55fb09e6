"""`affectkg translate`."""

from typing import Annotated

import typer

from affectkg.cli import common
from affectkg.cli.attribution_options import CreatorOption, LicenceOption
from affectkg.cli.common import LanguageOption, WordnetOption, open_store


def translate(
    lexicon: common.LexiconArgument,
    name: Annotated[str, typer.Option(help="What to call the new lexicon.")],
    wordnet: WordnetOption = None,
    language: LanguageOption = None,
    creator: CreatorOption = None,
    licence: LicenceOption = None,
    store: common.StoreOption = None,
) -> None:
    """Carry a lexicon to another language or release of a wordnet, through ILI."""
    version = open_store(store).translate(
        lexicon, name=name, wordnet=wordnet, language=language, creator=creator, licence=licence
    )
    common.report_stored(version)
