"""Commands on whole lexicons."""

import sys
from dataclasses import astuple
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from affectkg.cli.common import (
    FormatOption,
    OutOption,
    StoreOption,
    output_stream,
    show,
    tell,
)
from affectkg.table import Table

if TYPE_CHECKING:
    from affectkg.graph.catalog import Version


def validate(
    target: Annotated[str, typer.Argument(help="A lexicon, or an RDF file.")],
    engine: Annotated[str, typer.Option(help="fast, or pyshacl for the reference.")] = "fast",
    table_format: FormatOption = None,
    store: StoreOption = None,
) -> None:
    """Check a lexicon or RDF file against the SHACL shapes."""
    from affectkg.library import operations

    report = operations.validate(operations.open_database(store), target, engine)
    if report.violations or table_format:
        columns = ["node", "message", "constraint", "value"]
        show(Table(columns, [astuple(violation) for violation in report.violations]), table_format)
    say = tell if report.violations or table_format else typer.echo
    if not report.nodes_checked and not report.violations:
        say(f"{target} does not conform: it holds no lexicon, so 0 nodes were checked.")
    else:
        say(
            f"{target} {'conforms' if report.conforms else 'does not conform'}: "
            f"{report.nodes_checked:,} nodes checked, {len(report.violations):,} violations."
        )
    raise typer.Exit(0 if report.conforms else 1)


def list_lexicons(
    versions: Annotated[bool, typer.Option("--versions", help="List every version.")] = False,
    table_format: FormatOption = None,
    store: StoreOption = None,
) -> None:
    """List the stored lexicons."""
    from affectkg.library import operations

    show(operations.listing(operations.open_database(store), versions=versions), table_format)


def backup(
    file: Annotated[
        Path | None, typer.Argument(help="A .nq or .nq.gz file. Default: --out.")
    ] = None,
    out: OutOption = None,
    store: StoreOption = None,
) -> None:
    """Write every version of every lexicon, with its reviews, as N-Quads."""
    from affectkg.library import operations, safekeeping

    with output_stream(file or out) as stream:
        versions = safekeeping.back_up(operations.open_database(store), stream, file or out)
    tell(f"Backed up {_counted(versions)}.")


def restore(
    file: Annotated[Path, typer.Argument(help="A backup.")], store: StoreOption = None
) -> None:
    """Add the lexicons of a backup to a store."""
    from affectkg.library import operations, safekeeping

    versions = safekeeping.restore(operations.open_database(store), file)
    typer.echo(f"Restored {_counted(versions)}." if versions else "The store has it all already.")


def _counted(versions: "list[Version]") -> str:
    names = sorted({version.name for version in versions})
    return f"{len(versions):,} version{'s' * (len(versions) > 1)} of {', '.join(names)}"


def remove(
    lexicon: Annotated[str, typer.Argument(help="NAME for all versions, or NAME@VERSION.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask on a terminal.")] = False,
    store: StoreOption = None,
) -> None:
    """Delete a lexicon, or one version of it."""
    from affectkg.library import operations

    database = operations.open_database(store)
    database.snapshot().catalog.find(lexicon)
    if sys.stdin.isatty() and not yes:
        typer.confirm(f"Delete {lexicon} for good?", abort=True, err=True)
    typer.echo(f"Removed {', '.join(map(str, operations.remove(database, lexicon)))}.")
