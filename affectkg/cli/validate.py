"""`affectkg validate`."""

from dataclasses import astuple
from typing import Annotated

import typer

from affectkg.cli.common import FormatOption, StoreOption, open_store, show, tell
from affectkg.core.table import Table


def validate(
    target: Annotated[str, typer.Argument(help="A lexicon, or an RDF file.")],
    engine: Annotated[str, typer.Option(help="fast, or pyshacl for the reference.")] = "fast",
    table_format: FormatOption = None,
    store: StoreOption = None,
) -> None:
    """Check a lexicon or RDF file against the SHACL shapes."""
    report = open_store(store).validate(target, engine=engine)
    shows_table = bool(report.violations or table_format)
    if shows_table:
        columns = ["node", "message", "constraint", "value"]
        show(Table(columns, [astuple(violation) for violation in report.violations]), table_format)
    say = tell if shows_table else typer.echo
    if not report.nodes_checked and not report.violations:
        say(f"{target} does not conform: it holds no lexicon, so 0 nodes were checked.")
    else:
        say(
            f"{target} {'conforms' if report.conforms else 'does not conform'}: "
            f"{report.nodes_checked:,} nodes checked, {len(report.violations):,} violations."
        )
    raise typer.Exit(0 if report.conforms else 1)
