"""Commands that apply a lexicon to texts."""

import sys
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import typer

from affectkg.cli.common import (
    EncodingOption,
    Format,
    LexiconArgument,
    OutOption,
    QuotedCellsOption,
    SheetOption,
    StoreOption,
    output_stream,
    pairs,
    show,
)
from affectkg.errors import InputError
from affectkg.scoring.options import Options
from affectkg.table import Table

TextColumnOption = Annotated[str | None, typer.Option(help="The column of text. Default: text.")]
HeaderOption = Annotated[bool, typer.Option(help="Without one, columns are numbered from 1.")]
InputFormatOption = Annotated[
    str | None,
    typer.Option(help="text, csv, tsv, json, jsonl, xlsx or parquet. Default: by the ending."),
]
GrammarOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="FILE|LANGUAGE", help="Grammar lists, in place of the built-in. Repeatable."
    ),
]
QuotesOption = Annotated[
    bool, typer.Option("--skip-quotes", help="Leave out what is in quotation marks.")
]
ResultFormatOption = Annotated[
    str | None,
    typer.Option(
        "--format",
        help="table, csv, json, jsonl, parquet or, for scores, turtle. "
        "Default: by --out, else table on a terminal, else csv.",
    ),
]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Work on the Dask cluster at this address.")
]


def score(
    lexicon: LexiconArgument,
    files: Annotated[
        list[Path] | None,
        typer.Argument(help="Files or folders of texts. Default: standard input."),
    ] = None,
    text: Annotated[
        list[str] | None, typer.Option("--text", "-t", help="A text to score. Repeatable.")
    ] = None,
    text_column: TextColumnOption = None,
    mode: Annotated[
        str | None, typer.Option(help="lexical (fastest), syntactic, or contextual (the default).")
    ] = None,
    by: Annotated[str, typer.Option(help="A row for each text, sentence or match.")] = "text",
    result_format: ResultFormatOption = None,
    out: OutOption = None,
    reasoning: Annotated[
        bool | None, typer.Option(help="Rate words that the lexicon lacks. Default: if contextual.")
    ] = None,
    lemmas: Annotated[bool, typer.Option(help="Match inflected forms.")] = True,
    rules: Annotated[bool, typer.Option(help="Apply negation, modifiers and contrast.")] = True,
    skip_quotes: QuotesOption = False,
    grammar: GrammarOption = None,
    encoder: Annotated[
        str | None, typer.Option(help="A transformers model for the contextual mode.")
    ] = None,
    per: Annotated[
        str | None, typer.Option(help="In plain text, a text is a line, a paragraph or a file.")
    ] = None,
    header: HeaderOption = True,
    quotes: QuotedCellsOption = None,
    input_format: InputFormatOption = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    scheduler: SchedulerOption = None,
    store: StoreOption = None,
) -> None:
    """Score texts on each of a lexicon's dimensions."""
    from affectkg.formats.documents import Reading
    from affectkg.library import batches, operations

    reading = Reading(
        text_column=text_column,
        input_format=input_format,
        per=per,
        header=header,
        encoding=encoding,
        sheet=sheet,
        quotes=quotes,
    )
    texts = batches.Texts(_given(files or [], text or []), reading)
    chosen = _format(result_format, out, texts.files)
    options = Options(mode, reasoning, lemmas, rules, skip_quotes, grammar or (), encoder)
    scorer = operations.scorer(operations.open_database(store), lexicon, options)
    scoring = batches.Scoring(scorer, texts, by, scheduler)
    if chosen == "table":
        from affectkg.cli.highlighting import show_scores

        scores: Iterable[Any] = chain.from_iterable(scoring.scores())
        if by == "sentence":
            scores = (one for s in scores for one in scorer.explain(scorer.sentences([s.text])[1]))
        show_scores(scores, with_matches=by == "match" or not texts.files)
    else:
        with output_stream(out) as stream:
            scoring.write(stream, chosen)


def _given(files: list[Path], texts: list[str]) -> list[Path] | list[str]:
    if files and texts:
        raise InputError("Give files or --text, not both.")
    for file in files:
        if str(file) != "-" and not (len(str(file)) < 255 and file.exists()):
            raise InputError(f"There is no file {str(file)[:100]!r}. To score a text, use --text.")
    if not files and not texts and sys.stdin.isatty():
        raise InputError("Give a file, a text with --text, or texts on standard input.")
    return texts or files or [Path("-")]


def track(
    lexicon: LexiconArgument,
    files: Annotated[list[Path], typer.Argument(help="Files or folders of dated texts.")],
    date_column: Annotated[str, typer.Option(help="The column of dates.")] = "date",
    text_column: TextColumnOption = None,
    brand: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME[=OTHER,...]", help="A brand and its other names. Repeatable."),
    ] = None,
    brand_column: Annotated[
        str | None, typer.Option(help="The column that says which brand each text is about.")
    ] = None,
    period: Annotated[
        str | None,
        typer.Option("--period", "--by", help="day, week or month. Default: by the span."),
    ] = None,
    sentiment: Annotated[
        str | None, typer.Option(help="The lexicon for sentiment. Default: the built-in model.")
    ] = None,
    dimension: Annotated[
        str | None, typer.Option(help="The dimension of associations. Default: desirability.")
    ] = None,
    counts_as: Annotated[
        str | None,
        typer.Option(help="Whether the dimension is desired or undesired. Default: by its words."),
    ] = None,
    indicators: Annotated[
        Path | None, typer.Option(help="A table of dates and other measures, such as visits.")
    ] = None,
    weight: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=WEIGHT", help="Of association (2), sentiment (1) or an indicator."
        ),
    ] = None,
    chart: Annotated[Path | None, typer.Option(help="Draw an .html, .png or .svg file.")] = None,
    drivers: Annotated[
        bool, typer.Option("--drivers", help="List the terms and sentences behind each period.")
    ] = False,
    result_format: ResultFormatOption = None,
    out: OutOption = None,
    mode: Annotated[str, typer.Option(help="lexical, syntactic or contextual.")] = "lexical",
    skip_quotes: QuotesOption = False,
    grammar: GrammarOption = None,
    date_order: Annotated[
        str | None, typer.Option(help="dmy, mdy or ymd, for dates like 01/02/2024.")
    ] = None,
    header: HeaderOption = True,
    quotes: QuotedCellsOption = None,
    input_format: InputFormatOption = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    scheduler: SchedulerOption = None,
    store: StoreOption = None,
) -> None:
    """Measure communication success over time, brands side by side."""
    from affectkg.formats.documents import Reading
    from affectkg.library import batches, charts, operations, tracking
    from affectkg.scoring.success import DRIVER_COLUMNS

    reading = Reading(
        text_column=text_column,
        input_format=input_format,
        header=header,
        encoding=encoding,
        sheet=sheet,
        other_headings=(date_column,),
        quotes=quotes,
    )
    texts = batches.Texts(_given(files, []), reading)
    chosen = _format(result_format, out, [*texts.files, *filter(None, [indicators])])
    if chosen == "turtle":
        raise InputError("Turtle is for `score`. Choose table, csv, json, jsonl or parquet.")
    if chart:
        charts.chart_format(chart)
    plan = tracking.Plan(
        date_column=date_column,
        brands=brand or (),
        brand_column=brand_column,
        period=period,
        sentiment=sentiment,
        dimension=dimension,
        counts_as=counts_as,
        indicators=indicators,
        weights=pairs(weight),
        date_order=date_order,
        scheduler=scheduler,
        encoding=encoding,
    )
    options = Options(mode, skip_quotes=skip_quotes, grammar=grammar or ())
    result = tracking.track(operations.open_database(store), lexicon, texts, plan, options)
    table = result.drivers if drivers else result.table
    if chosen == "table":
        table = table.drop(list(DRIVER_COLUMNS), strict=False)
        show(Table(table.columns, table.rows()), Format.TABLE)
    else:
        with output_stream(out) as stream:
            batches.WRITERS[chosen]([table], stream)
    if chart:
        result.save_chart(chart)


def _format(named: str | None, out: Path | None, inputs: list[Path]) -> str:
    from affectkg.library.batches import output_format

    on_terminal = not out and sys.stdout.isatty()
    if not out and (named or ("table" if on_terminal else "")).lower() == "table":
        return "table"
    if (chosen := output_format(named, out, inputs)) == "parquet" and on_terminal:
        raise InputError("Parquet is not for a terminal. Name a file with --out.")
    return chosen
