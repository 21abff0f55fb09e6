"""`affectkg review`."""

from pathlib import Path
from typing import Annotated

import typer

from affectkg.cli import common
from affectkg.cli.common import FormatOption, LexiconArgument, StoreOption, show, tell
from affectkg.errors import InputError
from affectkg.formats.output import printable

_SHOWN = 5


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
    from affectkg.curation import reviewing
    from affectkg.formats.reviews import read_score
    from affectkg.lexicons.service import open_database

    database, typed = open_database(store), " ".join(term or ())
    chosen = {"accept": accept, "reject": reject, "set": values, "block": block, "undo": undo}
    verdicts = [name for name, given in chosen.items() if given]
    if len(verdicts) + bool(file) + bool(suggest) > 1 or (not verdicts and (typed or synset)):
        raise InputError(
            "Give a term with one of --accept, --reject, --set, --block and --undo; or --file or "
            "--suggest alone."
        )
    if not verdicts and not file:
        show(
            reviewing.suggest(database, lexicon, suggest)
            if suggest
            else reviewing.log(database, lexicon),
            table_format,
        )
        return
    if file:
        requests = reviewing.read_sheet(database, lexicon, file, encoding=encoding, sheet=sheet)
    else:
        unnamed = dimension[0] if dimension and len(dimension) == 1 else ""
        scores = {
            name or unnamed: read_score(value)
            for name, _, value in (one.rpartition("=") for one in values or ())
        }
        requests = [
            reviewing.request(
                verdicts[0], typed, synset, scores or dimension or (), block or "", number
            )
        ]
    version, made = reviewing.review(database, lexicon, requests, author=author, reason=reason)
    if not made:
        return
    for decision in made[:_SHOWN]:
        typer.echo(printable(f'"{decision.term}": {decision}'))
    count = "1 more review" if len(made) == 1 else f"{len(made):,} more reviews"
    typer.echo(f"Stored {version} with {count}.")
    if any(decision.other for decision in made):
        tell(f"A block takes effect with `affectkg expand {version.name} --again`.")
