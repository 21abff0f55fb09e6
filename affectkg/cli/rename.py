"""`affectkg rename`."""

from typing import Annotated

import typer

from affectkg.cli.common import StoreOption, open_store


def rename(
    lexicon: Annotated[str, typer.Argument(help="The lexicon's present name.")],
    new_name: Annotated[str, typer.Argument(help="A name that no lexicon has.")],
    store: StoreOption = None,
) -> None:
    """Rename a lexicon, with all of its versions and reviews. Its IRIs change."""
    version = open_store(store).rename(lexicon, new_name)
    typer.echo(f"Renamed {lexicon} to {version.name}. Its IRIs have changed with its name.")
