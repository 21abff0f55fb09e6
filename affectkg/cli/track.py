"""`affectkg track`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from affectkg.cli.common import (
    EncodingOption,
    Format,
    LexiconArgument,
    OutOption,
    QuotedCellsOption,
    SheetOption,
    StoreOption,
    open_store,
    output_stream,
    show,
    tell,
)
from affectkg.cli.text_options import (
    GrammarOption,
    HeaderOption,
    InputFormatOption,
    ModeOption,
    ResultFormatOption,
    SchedulerOption,
    SkipQuotesOption,
    TextColumnOption,
    TextLanguageOption,
    chosen_format,
    given_texts,
)
from affectkg.core.table import table_of
from affectkg.errors import InputError

if TYPE_CHECKING:
    from affectkg.tracking.results import Tracking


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
        list[str] | None,
        typer.Option(help="A dimension to track. Repeatable. Default: desirability, or else all."),
    ] = None,
    report: Annotated[
        str | None,
        typer.Option(
            help="success, dimensions, or their summary over all periods. "
            "Default: dimensions if there are several."
        ),
    ] = None,
    counts_as: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[DIMENSION=]WAY",
            help="Whether a high score is desired or undesired. Repeatable. Default: by its words.",
        ),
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
    sentences: Annotated[
        bool, typer.Option("--sentences", help="List every sentence that counts, with its scores.")
    ] = False,
    result_format: ResultFormatOption = None,
    out: OutOption = None,
    mode: ModeOption = None,
    language: TextLanguageOption = None,
    skip_quotes: SkipQuotesOption = False,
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
    """Measure communication success and each dimension over time, brands side by side."""
    # These load polars.
    from affectkg.scoring.output import TABLE_WRITERS, TURTLE, refuse_to_overwrite
    from affectkg.tracking.results import chart_ending

    # What cannot be written is refused before the long work.
    texts = given_texts(files, [])
    refuse_to_overwrite(out, [*files, indicators] if indicators else files)
    chosen = chosen_format(result_format, out)
    if chosen == TURTLE:
        raise InputError("Turtle is for `score`. Choose table, csv, json, jsonl or parquet.")
    if drivers and sentences:
        raise InputError("Choose either --drivers or --sentences.")
    if chart:
        chart_ending(chart)

    result = open_store(store).track(
        lexicon,
        texts,
        date_column=date_column,
        brands=brand or (),
        brand_column=brand_column,
        period=period,
        sentiment=sentiment,
        dimension=dimension,
        report=report,
        counts_as=counts_as,
        indicators=indicators,
        weights=weight,
        keep_sentences=sentences,
        date_order=date_order,
        scheduler=scheduler,
        mode=mode,
        language=language,
        skip_quotes=skip_quotes,
        grammar=grammar,
        text_column=text_column,
        input_format=input_format,
        header=header,
        encoding=encoding,
        sheet=sheet,
        quotes=quotes,
    )
    table = result.drivers if drivers else result.table
    if sentences:
        table = result.sentences()
    if (indicators or weight) and result.report != "success":
        tell("Indicators and weights count towards success alone. See it with --report success.")
    if chosen == "table" and (drivers or sentences):
        show(table_of(table), Format.TABLE)
    elif chosen == "table":
        _show_report(result)
    else:
        with output_stream(out) as stream:
            TABLE_WRITERS[chosen]([table], stream)
    if chart:
        result.save_chart(chart)


def _show_report(result: "Tracking") -> None:
    from affectkg.tracking.terminal import terminal_tables

    if result.report == "dimensions":
        tell("Each dimension's mean, with its volume: the number of sentences about it.")
    for number, part in enumerate(terminal_tables(result)):
        if number:
            typer.echo()
        show(part, Format.TABLE)
