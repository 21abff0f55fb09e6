"""`affectkg remove`."""

import sys
from typing import Annotated

import typer

from affectkg.cli.common import StoreOption, open_store


def remove(
    lexicon: Annotated[str, typer.Argument(help="NAME for all versions, or NAME@VERSION.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask on a terminal.")] = False,
    store: StoreOption = None,
) -> None:
    """Delete a lexicon, or one version of it."""
    opened = open_store(store)
    opened.state().open(lexicon)  # a wrong name is reported before the question
    if sys.stdin.isatty() and not yes:
        typer.confirm(f"Delete {lexicon} for good?", abort=True, err=True)
    removed = opened.remove(lexicon)
    typer.echo(f"Removed {', '.join(map(str, removed))}.")
