"""`affectkg review`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from affectkg._support.spelling import counted
from affectkg.cli.common import (
    EncodingOption,
    FormatOption,
    LexiconArgument,
    SheetOption,
    StoreOption,
    open_store,
    show,
    tell,
)
from affectkg.core.table import table_of
from affectkg.errors import InputError
from affectkg.formats.output import printable

if TYPE_CHECKING:
    from affectkg.curation.reviewing import StoredReviews

_MOST_DECISIONS_SHOWN = 5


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
    author: Annotated[str | None, typer.Option(help="Who. Default: $AFFECTKG_AUTHOR.")] = None,
    file: Annotated[Path | None, typer.Option(help="A spreadsheet of decisions.")] = None,
    suggest: Annotated[
        int | None, typer.Option(min=1, metavar="COUNT", help="List what to review next.")
    ] = None,
    table_format: FormatOption = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    store: StoreOption = None,
) -> None:
    """Accept, reject or correct entries, or block edges. With no decision, list the reviews."""
    from affectkg.core.reviews import Decision
    from affectkg.curation.reviewing import ReviewSheet

    typed = " ".join(term or ())
    options = {"accept": accept, "reject": reject, "set": values, "block": block, "undo": undo}
    verdicts = [verdict for verdict, given in options.items() if given]
    tasks = [task for task in (*verdicts, file, suggest) if task]
    if len(tasks) > 1 or (not verdicts and (typed or synset)):
        raise InputError(
            "Give a term with one of --accept, --reject, --set, --block and --undo; or --file or "
            "--suggest alone."
        )
    opened = open_store(store)
    if verdicts:
        request = Decision.requested(
            verdicts[0],
            typed,
            values=_read_values(values, dimension or []) if values else None,
            dimensions=dimension or (),
            synset=synset,
            other=block or "",
            number=number,
        )
        _report(opened.store_reviews(lexicon, [request], author=author, reason=reason))
    elif file:
        requests = ReviewSheet(file, encoding=encoding, sheet=sheet)
        _report(opened.store_reviews(lexicon, requests, author=author, reason=reason))
    elif suggest:
        suggestions = opened.suggest(lexicon, suggest)
        show(table_of(suggestions), table_format)
    else:
        show(opened.reviews_table(lexicon), table_format)


def _read_values(options: list[str], dimensions: list[str]) -> dict[str, float]:
    """Read the values of `--set`. One with no name is for the only `--dimension`, if given."""
    from affectkg.formats.reviews import read_score

    default = dimensions[0] if len(dimensions) == 1 else ""
    values = {}
    for option in options:
        name, _, value = option.rpartition("=")
        values[name or default] = read_score(value)
    return values


def _report(stored: "StoredReviews") -> None:
    made = stored.decisions
    if not made:
        return
    for decision in made[:_MOST_DECISIONS_SHOWN]:
        typer.echo(printable(f'"{decision.term}": {decision}'))
    typer.echo(f"Stored {stored.version} with {counted(len(made), 'more review')}.")
    if any(decision.other for decision in made):
        tell(f"A block takes effect with `affectkg expand {stored.version.name} --again`.")
