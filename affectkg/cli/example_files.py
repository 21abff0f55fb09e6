"""`affectkg example-files`."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from affectkg._support.bundled import DATA
from affectkg.errors import warn


def example_files(
    folder: Annotated[Path, typer.Argument(help="Where to put them.")] = Path("data/examples"),
) -> None:
    """Write the seeds, texts and queries that the documentation's examples read."""
    folder.mkdir(parents=True, exist_ok=True)
    for example in sorted((DATA / "examples").iterdir()):
        copy = folder / example.name
        if not copy.exists():
            shutil.copyfile(example, copy)
        elif copy.read_bytes() != example.read_bytes():
            warn(f"{copy} differs from the example, and is left as it is.")
    typer.echo(f"The example files are in {folder}.")
