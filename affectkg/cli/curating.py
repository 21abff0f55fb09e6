"""Commands that check and correct a lexicon."""

from pathlib import Path
from typing import Annotated

import typer

from affectkg.cli import common
from affectkg.cli.common import FormatOption, LexiconArgument, StoreOption, show, tell
from affectkg.errors import InputError
from affectkg.formats.output import printable
from affectkg.table import Table

_SHOWN = 5


def audit(
    lexicon: LexiconArgument,
    replay: Annotated[
        bool, typer.Option("--replay", help="Also rerun the recorded run, and compare.")
    ] = False,
    html: Annotated[Path | None, typer.Option(help="Also write a report to this file.")] = None,
    table_format: Annotated[
        common.Format | None, typer.Option("--format", help="A table of all findings.")
    ] = None,
    store: StoreOption = None,
) -> None:
    """Check a lexicon's integrity, and advise on what to review."""
    from affectkg.library import auditing, operations

    result = auditing.audit(operations.open_database(store), lexicon, replay=replay)
    if html:
        from affectkg.pages.report import save_report

        save_report(result, html)
    if table_format:
        show(result.table(), table_format)
    else:
        for code, title, outcome in result.summary().rows:
            typer.echo(f"{code} {title}: {outcome}")
            for finding in result.of(code)[:_SHOWN]:
                typer.echo(printable(f"       {finding.subject}: {finding.message}"))
    tell(f"{result.lexicon} {'passes' if result.passed else 'FAILS'} the integrity checks.")
    raise typer.Exit(0 if result.passed else 1)


def review(
    lexicon: LexiconArgument,
    term: Annotated[list[str] | None, typer.Argument(help="A word or phrase.")] = None,
    accept: Annotated[bool, typer.Option("--accept", help="Keep its values as they are.")] = False,
    reject: Annotated[bool, typer.Option("--reject", help="Make it carry nothing.")] = False,
    values: Annotated[
        list[str] | None, typer.Option("--set", metavar="[DIMENSION=]VALUE", help="Repeatable.")
    ] = None,
    block: Annotated[
        str | None, typer.Option(metavar="WORD|SYNSET", help="Block its edge to this.")
    ] = None,
    undo: Annotated[
        bool, typer.Option("--undo", help="Undo the last review, or the term's last.")
    ] = False,
    number: Annotated[int, typer.Option(min=0, help="With --undo: the review to undo.")] = 0,
    synset: Annotated[str, typer.Option("--synset", "--sense", help="Only this sense.")] = "",
    dimension: Annotated[
        list[str] | None, typer.Option(help="Accept or reject only on this.")
    ] = None,
    reason: Annotated[str, typer.Option(help="Why.")] = "",
    author: Annotated[str, typer.Option(help="Who. Default: $AFFECTKG_AUTHOR.")] = "",
    file: Annotated[Path | None, typer.Option(help="A spreadsheet of decisions.")] = None,
    suggest: Annotated[
        int | None, typer.Option(min=1, metavar="COUNT", help="List what to review next.")
    ] = None,
    table_format: FormatOption = None,
    encoding: common.EncodingOption = None,
    sheet: common.SheetOption = None,
    store: StoreOption = None,
) -> None:
    """Accept, reject or correct entries, or block edges. With no decision, list the reviews."""
    from affectkg.formats.reviews import read_score
    from affectkg.library import curating, operations

    database, typed = operations.open_database(store), " ".join(term or ())
    chosen = {"accept": accept, "reject": reject, "set": values, "block": block, "undo": undo}
    verdicts = [name for name, given in chosen.items() if given]
    if len(verdicts) + bool(file) + bool(suggest) > 1 or (not verdicts and (typed or synset)):
        raise InputError(
            "Give a term with one of --accept, --reject, --set, --block and --undo; or --file or "
            "--suggest alone."
        )
    if not verdicts and not file:
        show(
            curating.suggest(database, lexicon, suggest)
            if suggest
            else curating.log(database, lexicon),
            table_format,
        )
        return
    if file:
        requests = curating.read_sheet(database, lexicon, file, encoding=encoding, sheet=sheet)
    else:
        unnamed = dimension[0] if dimension and len(dimension) == 1 else ""
        scores = {
            name or unnamed: read_score(value)
            for name, _, value in (one.rpartition("=") for one in values or ())
        }
        requests = [
            curating.request(
                verdicts[0], typed, synset, scores or dimension or (), block or "", number
            )
        ]
    version, made = curating.review(database, lexicon, requests, author=author, reason=reason)
    if not made:
        return
    for decision in made[:_SHOWN]:
        typer.echo(printable(f'"{decision.term}": {decision}'))
    count = "1 more review" if len(made) == 1 else f"{len(made):,} more reviews"
    typer.echo(f"Stored {version} with {count}.")
    if any(decision.other for decision in made):
        tell(f"A block takes effect with `affectkg expand {version.name} --again`.")


def diff(
    old: Annotated[
        str, typer.Argument(help="A lexicon. Alone, it is compared with its version before.")
    ],
    new: Annotated[str | None, typer.Argument(help="Another lexicon or version.")] = None,
    least: Annotated[float, typer.Option(min=0, help="Leave out smaller changes.")] = 0,
    table_format: FormatOption = None,
    store: StoreOption = None,
) -> None:
    """List the words that were added, removed or changed, and why."""
    from affectkg.library import comparing, operations

    snapshot = operations.open_database(store).snapshot()
    first, second = comparing.pair(snapshot, old, new)
    table = comparing.differences(snapshot, first, second, least)
    show(Table(table.columns, table.rows()), table_format)
    counts = (
        f"{(table['change'] == kind).sum():,} {kind}" for kind in ("added", "removed", "changed")
    )
    tell(f"From {first} to {second}: {', '.join(counts)}.")


def rollback(
    lexicon: Annotated[str, typer.Argument(help="NAME@VERSION.")], store: StoreOption = None
) -> None:
    """Make an earlier version the current one again, as a new version."""
    from affectkg.library import operations, versioning

    common.report_stored(versioning.roll_back(operations.open_database(store), lexicon))
