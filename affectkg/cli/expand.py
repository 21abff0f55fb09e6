"""`affectkg expand`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from affectkg._support.repeated_work import keeping_readings
from affectkg.cli.attribution_options import CreatorOption, LicenceOption
from affectkg.cli.common import (
    EncodingOption,
    FormatOption,
    LanguageOption,
    NameOption,
    SheetOption,
    StoreOption,
    WordnetOption,
    name_after,
    open_store,
    report_stored,
)
from affectkg.cli.diff import show_changes
from affectkg.cli.label_options import LabelColumnsOption
from affectkg.cli.rating_file_options import ScalesOption
from affectkg.errors import InputError

_ALWAYS_ALLOWED = ("seeds", "again", "creator", "licence", "store")
_ONLY_WITH_AGAIN = ("without", "with_seeds", "dry_run")
_ONLY_WITH_DRY_RUN = ("least", "table_format")


def expand(
    context: typer.Context,
    seeds: Annotated[
        str,
        typer.Argument(
            help="A CSV, TSV, XLSX or YAML file, a stored lexicon, or a built-in model: "
            "brand-personality, broadcaster, hourglass, plutchik, sentiment, vad."
        ),
    ],
    name: NameOption = None,
    again: Annotated[
        bool, typer.Option("--again", help="Repeat a stored lexicon's run, steered by its reviews.")
    ] = False,
    without: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SEED|SOURCE",
            help="With --again: leave out a seed, as [DIMENSION:]TERM, or corpus, examples, "
            "conceptnet, wikidata, sense-ratings or wordnet (its edges). Repeatable.",
        ),
    ] = None,
    with_seeds: Annotated[
        list[str] | None,
        typer.Option(
            "--with",
            metavar="FILE|SEED",
            help="With --again: add a file's seeds, or one as [DIMENSION:]TERM=VALUE. Repeatable.",
        ),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="With --again: print the diff, and store nothing.")
    ] = False,
    least: Annotated[
        float, typer.Option(min=0, help="With --dry-run: leave out smaller changes.")
    ] = 0,
    table_format: FormatOption = None,
    size: Annotated[
        int | None, typer.Option(help="Keep this many entries. Default: all confident ones.")
    ] = None,
    corpus: Annotated[
        list[Path] | None,
        typer.Option(help="Texts from your domain: a file or folder. Repeatable."),
    ] = None,
    text_column: Annotated[str | None, typer.Option(help="The corpus's column of text.")] = None,
    corpus_words_only: Annotated[
        bool,
        typer.Option("--corpus-words-only", help="Keep only seeds and words that the corpus has."),
    ] = False,
    examples: Annotated[
        Path | None,
        typer.Option(help="Texts that you have labelled: the columns text, and label or numbers."),
    ] = None,
    scale: ScalesOption = None,
    column: LabelColumnsOption = None,
    source: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME[=FILE|URL]",
            help="Draw on conceptnet or wikidata. Repeatable. A URL, or wikidata alone, sends "
            "terms to that service. wordnet leaves out the graphs that you added.",
        ),
    ] = None,
    method: Annotated[
        str, typer.Option(help="diffusion, or proximity for the paper's.")
    ] = "diffusion",
    senses: Annotated[
        str | None,
        typer.Option(help="How to pick a seed's senses: agreement, cluster, fixed or all."),
    ] = None,
    vectors: Annotated[
        Path | None, typer.Option(help="A word2vec, GloVe or fastText file.")
    ] = None,
    encoder: Annotated[
        str | None, typer.Option(help="A transformers model's name or folder.")
    ] = None,
    wordnet: WordnetOption = None,
    language: LanguageOption = None,
    setting: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="A parameter of the method."),
    ] = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    creator: CreatorOption = None,
    licence: LicenceOption = None,
    store: StoreOption = None,
) -> None:
    """Grow seeds into a validated, stored lexicon."""
    _refuse_misplaced_options(context)
    opened = open_store(store)
    if dry_run:
        changes = opened.diff_again(
            seeds, without=without or (), with_seeds=with_seeds or (), least=least
        )
        show_changes(changes, table_format, "Nothing was stored. There would be")
        return
    if again:
        version = opened.expand_again(
            seeds,
            without=without or (),
            with_seeds=with_seeds or (),
            creator=creator,
            licence=licence,
        )
        report_stored(version)
        return
    # Both the expansion and the evaluation score the examples.
    with keeping_readings() if examples else nullcontext():
        version = opened.expand(
            seeds,
            name=name or name_after(seeds),
            size=size,
            method=method,
            senses=senses,
            settings=setting,
            sheet=sheet,
            encoding=encoding,
            sources=source or (),
            corpus=corpus,
            text_column=text_column,
            corpus_words_only=corpus_words_only,
            examples=examples,
            scales=scale,
            columns=column,
            vectors=vectors,
            encoder=encoder,
            wordnet=wordnet,
            language=language,
            creator=creator,
            licence=licence,
        )
        report_stored(version)
        if examples:
            typer.echo(opened.evaluation(version).summary)


def _refuse_misplaced_options(context: typer.Context) -> None:
    for option in context.command.params:
        value = context.params.get(option.name or "")
        if not value or value == option.default or option.name in _ALWAYS_ALLOWED:
            continue
        flag = option.opts[0]
        if option.name in _ONLY_WITH_DRY_RUN:
            if not context.params["dry_run"]:
                raise InputError(f"{flag} is for the table that --again --dry-run prints.")
        elif option.name in _ONLY_WITH_AGAIN:
            if not context.params["again"]:
                raise InputError(
                    f"{flag} is for a lexicon that is stored. Write: expand NAME --again {flag}"
                )
        elif context.params["again"]:
            raise InputError(
                f"--again takes all from the lexicon's record, so it has no {flag}. "
                "Change seeds and sources with --with and --without, or expand the seeds afresh."
            )
