"""`affectkg restore`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from affectkg.cli.common import (
    StoreOption,
)

if TYPE_CHECKING:
    pass
from affectkg.cli.backup_summary import versions_summary


def restore(
    file: Annotated[Path, typer.Argument(help="A backup.")], store: StoreOption = None
) -> None:
    """Add the lexicons of a backup to a store."""
    from affectkg.housekeeping import backups
    from affectkg.lexicons.service import open_database

    versions = backups.restore(open_database(store), file)
    typer.echo(
        f"Restored {versions_summary(versions)}." if versions else "The store has it all already."
    )
