"""`affectkg audit`."""

from pathlib import Path
from typing import Annotated

import typer

from affectkg.cli.common import Format, LexiconArgument, StoreOption, open_store, show, tell
from affectkg.formats.output import printable

_MOST_FINDINGS_SHOWN = 5


def audit(
    lexicon: LexiconArgument,
    replay: Annotated[
        bool, typer.Option("--replay", help="Also rerun the recorded run, and compare.")
    ] = False,
    html: Annotated[Path | None, typer.Option(help="Also write a report to this file.")] = None,
    table_format: Annotated[
        Format | None, typer.Option("--format", help="A table of all findings.")
    ] = None,
    store: StoreOption = None,
) -> None:
    """Check a lexicon's integrity, and advise on what to review."""
    result = open_store(store).audit(lexicon, replay=replay, html=html)
    if table_format:
        show(result.table(), table_format)
        tell(f"Checked: {', '.join(result.checked)}")
        for code, reason in result.not_run.items():
            tell(printable(f"{code} was not run, since {reason}."))
    else:
        typer.echo(f"Content hash: {result.content_hash}")
        for code, title, outcome in result.summary().rows:
            typer.echo(printable(f"{code} {title}: {outcome}"))
            for finding in result.of(code)[:_MOST_FINDINGS_SHOWN]:
                typer.echo(printable(f"       {finding.subject}: {finding.message}"))
    tell(result.verdict)
    raise typer.Exit(0 if result.passed else 1)
