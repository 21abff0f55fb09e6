"""`affectkg score`."""

from collections.abc import Iterable
from itertools import chain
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
    output_stream,
)
from affectkg.cli.text_options import (
    GrammarOption,
    HeaderOption,
    InputFormatOption,
    QuotesOption,
    ResultFormatOption,
    SchedulerOption,
    TextColumnOption,
    chosen_format,
    given_texts,
)
from affectkg.scoring.options import Options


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
    from affectkg.lexicons.service import open_database
    from affectkg.scoring import batches, scorers

    reading = Reading(
        text_column=text_column,
        input_format=input_format,
        per=per,
        header=header,
        encoding=encoding,
        sheet=sheet,
        quotes=quotes,
    )
    texts = batches.Texts(given_texts(files or [], text or []), reading)
    chosen = chosen_format(result_format, out, texts.files)
    options = Options(mode, reasoning, lemmas, rules, skip_quotes, grammar or (), encoder)
    scorer = scorers.scorer(open_database(store), lexicon, options)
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
