"""`affectkg backup`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from affectkg.cli.common import (
    OutOption,
    StoreOption,
    output_stream,
    tell,
)

if TYPE_CHECKING:
    pass
from affectkg.cli.backup_summary import versions_summary


def backup(
    file: Annotated[
        Path | None, typer.Argument(help="A .nq or .nq.gz file. Default: --out.")
    ] = None,
    out: OutOption = None,
    store: StoreOption = None,
) -> None:
    """Write every version of every lexicon, with its reviews, as N-Quads."""
    from affectkg.housekeeping import backups
    from affectkg.lexicons.service import open_database

    with output_stream(file or out) as stream:
        versions = backups.back_up(open_database(store), stream, file or out)
    tell(f"Backed up {versions_summary(versions)}.")
