"""`affectkg score`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from affectkg.cli.common import (
    EncodingOption,
    LexiconArgument,
    OutOption,
    QuotedCellsOption,
    SheetOption,
    StoreOption,
    open_store,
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
    mode: ModeOption = None,
    language: TextLanguageOption = None,
    by: Annotated[str, typer.Option(help="A row for each text, sentence or match.")] = "text",
    result_format: ResultFormatOption = None,
    out: OutOption = None,
    reasoning: Annotated[
        bool | None,
        typer.Option(help="Rate words that the lexicon lacks. Default: if contextual or topical."),
    ] = None,
    lemmas: Annotated[bool, typer.Option(help="Match inflected forms.")] = True,
    rules: Annotated[bool, typer.Option(help="Apply negation, modifiers and contrast.")] = True,
    skip_quotes: SkipQuotesOption = False,
    grammar: GrammarOption = None,
    encoder: Annotated[
        str | None, typer.Option(help="A transformers model that chooses senses.")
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
    from affectkg.formats.frames import frame_of  # defers polars

    paths = given_texts(files or [], text or [])
    # In a frame, a text that looks like a file's name is not doubted: --text has said what it is.
    texts = frame_of({text_column or "text": text}) if text else paths
    chosen = chosen_format(result_format, out)
    options: dict[str, Any] = {
        "by": by,
        "scheduler": scheduler,
        "mode": mode,
        "language": language,
        "reasoning": reasoning,
        "lemmas": lemmas,
        "rules": rules,
        "skip_quotes": skip_quotes,
        "grammar": grammar,
        "encoder": encoder,
        "text_column": text_column,
        "input_format": input_format,
        "per": per,
        "header": header,
        "encoding": encoding,
        "sheet": sheet,
        "quotes": quotes,
    }
    if chosen == "table":
        from affectkg.cli.highlighting import show_scores  # defers rich

        scores = open_store(store).score_each(lexicon, texts, **options)
        show_scores(scores, with_matches=by == "match" or bool(text))
    else:
        target = out or sys.stdout.buffer
        open_store(store).score(lexicon, texts, out=target, format=chosen, **options)
