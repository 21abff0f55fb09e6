"""`affectkg restore`."""

from pathlib import Path
from typing import Annotated

import typer

from affectkg.cli.backup_summary import versions_summary
from affectkg.cli.common import StoreOption, open_store


def restore(
    file: Annotated[Path, typer.Argument(help="A backup.")], store: StoreOption = None
) -> None:
    """Add the lexicons of a backup to a store."""
    versions = open_store(store).restore(file)
    typer.echo(
        f"Restored {versions_summary(versions)}." if versions else "The store has it all already."
    )
