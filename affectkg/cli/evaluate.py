"""`affectkg evaluate`."""

import sys
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from affectkg.cli.common import (
    EncodingOption,
    Format,
    FormatOption,
    LexiconArgument,
    SheetOption,
    StoreOption,
    open_store,
    show,
    tell,
)
from affectkg.cli.label_options import LabelColumnsOption
from affectkg.cli.rating_file_options import ScalesOption
from affectkg.errors import InputError
from affectkg.evaluation.results import Evaluation
from affectkg.formats import output

_WIDTH_WITHOUT_TERMINAL = 120
_MISTAKES_SHOWN = 20


class Part(StrEnum):
    """The tables of an `Evaluation`."""

    FIGURES = "figures"
    CONFUSION = "confusion"
    MISTAKES = "mistakes"


def evaluate(
    lexicon: LexiconArgument,
    gold: Annotated[
        Path | None,
        typer.Argument(
            help="Terms with known values, or labelled texts. Without it, the lexicon's examples "
            "or else its seeds are left out in turn."
        ),
    ] = None,
    column: LabelColumnsOption = None,
    scale: ScalesOption = None,
    part: Annotated[
        Part | None, typer.Option("--show", case_sensitive=False, help="Give only this table.")
    ] = None,
    seeds: Annotated[
        bool, typer.Option("--seeds", help="Leave the seeds out, not the examples.")
    ] = False,
    mode: Annotated[str | None, typer.Option(help="The mode to score texts in.")] = None,
    language: Annotated[
        str | None, typer.Option(help="The texts' language, if it is not the lexicon's.")
    ] = None,
    table_format: FormatOption = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    store: StoreOption = None,
) -> None:
    """Measure a lexicon on gold terms or labelled texts, or by its own examples or seeds."""
    evaluation = open_store(store).evaluation(
        lexicon,
        gold,
        columns=column,
        scales=scale,
        seeds=seeds,
        encoding=encoding,
        sheet=sheet,
        mode=mode,
        language=language,
    )
    table = getattr(evaluation, part or Part.FIGURES)
    if table is None:
        raise InputError(f"--show {part} is for labelled texts. Give a file with a column `text`.")
    if evaluation.summary:
        tell(evaluation.summary)
    show(table, table_format)
    if part is None:
        is_for_reading = table_format is Format.TABLE or (not table_format and sys.stdout.isatty())
        _show_details(evaluation, aside=not is_for_reading)


def _show_details(evaluation: Evaluation, *, aside: bool) -> None:
    """Print the other tables; with `aside` on standard error, so that the output stays one."""
    from rich.console import Console

    console = Console(stderr=aside)
    if not console.is_terminal:
        console.width = _WIDTH_WITHOUT_TERMINAL
    if evaluation.confusion:
        console.print("\nConfusion", output.pretty(evaluation.confusion))
    if evaluation.mistakes and (rows := evaluation.mistakes.rows):
        title = "The worst mistakes"
        if len(rows) > _MISTAKES_SHOWN:
            title += f" ({_MISTAKES_SHOWN} of {len(rows):,}; --show mistakes gives all)"
        worst = replace(evaluation.mistakes, rows=rows[:_MISTAKES_SHOWN])
        console.print(f"\n{title}", output.pretty(worst))
