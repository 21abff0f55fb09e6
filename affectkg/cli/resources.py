"""`affectkg resources`: the downloads in the cache.

They belong to no store, so these commands call the package's functions and not `Store`.
"""

from pathlib import Path
from typing import Annotated

import typer

from affectkg.cli.common import FormatOption, show, tell

app = typer.Typer(rich_markup_mode=None)

_NAME_HELP = "A name that `affectkg resources` lists."


@app.callback(invoke_without_command=True)
def _list_by_default(context: typer.Context, table_format: FormatOption = None) -> None:
    """List, download, check or delete WordNet, the embeddings and other graphs."""
    if context.invoked_subcommand is None:
        list_resources(table_format)


@app.command("list")
def list_resources(table_format: FormatOption = None) -> None:
    """List the resources, and whether each is in the cache."""
    from affectkg.housekeeping import managing_resources

    show(managing_resources.resource_table(), table_format)
    tell(f"The cache is {managing_resources.cache_location()}")


@app.command()
def add(
    name: Annotated[
        str | None, typer.Argument(help=f"{_NAME_HELP} Default: all that a default run needs.")
    ] = None,
    source: Annotated[
        Path | None, typer.Argument(help="A file, archive or folder to use instead of a download.")
    ] = None,
    language: Annotated[
        list[str] | None,
        typer.Option(help="For conceptnet, index this language as well as English."),
    ] = None,
) -> None:
    """Download resources, or take one from this machine."""
    from affectkg.housekeeping import managing_resources

    for title in managing_resources.add_resource(name, source, languages=language or ()):
        typer.echo(f"{title} is in the cache.")


@app.command()
def verify() -> None:
    """Check the cached resources against their checksums."""
    from affectkg.housekeeping import managing_resources

    for title in managing_resources.verify_resources():
        typer.echo(f"{title} is intact.")


@app.command()
def remove(name: Annotated[str, typer.Argument(help=_NAME_HELP)]) -> None:
    """Delete a resource from the cache, with all that was computed from it."""
    from affectkg.housekeeping import managing_resources

    managing_resources.remove_resource(name)
    typer.echo(f"Removed {name} from the cache.")
