"""`affectkg backup`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from affectkg.cli.backup_summary import versions_summary
from affectkg.cli.common import OutOption, StoreOption, open_store, tell


def backup(
    file: Annotated[
        Path | None, typer.Argument(help="A .nq or .nq.gz file. Default: --out.")
    ] = None,
    out: OutOption = None,
    store: StoreOption = None,
) -> None:
    """Write every version of every lexicon, with its reviews, as N-Quads."""
    versions = open_store(store).backup(file or out or sys.stdout.buffer)
    tell(f"Backed up {versions_summary(versions)}.")
