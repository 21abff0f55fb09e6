"""The options that `score` and `track` share."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from affectkg.errors import InputError

_STANDARD_INPUT = Path("-")

TextColumnOption = Annotated[str | None, typer.Option(help="The column of text. Default: text.")]

HeaderOption = Annotated[bool, typer.Option(help="Without one, columns are numbered from 1.")]

InputFormatOption = Annotated[
    str | None,
    typer.Option(help="text, csv, tsv, json, jsonl, xlsx or parquet. Default: by the ending."),
]

ModeOption = Annotated[
    str | None, typer.Option(help="lexical (fastest), syntactic, or contextual (the default).")
]
TextLanguageOption = Annotated[
    str | None, typer.Option(metavar="TAG", help="The texts' language, if not the lexicon's.")
]
GrammarOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="FILE|LANGUAGE", help="Grammar lists, in place of the built-in. Repeatable."
    ),
]

SkipQuotesOption = Annotated[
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


def given_texts(files: list[Path], texts: list[str]) -> list[Path] | list[str]:
    """Take the texts or the files from the command line, or else standard input."""
    if files and texts:
        raise InputError("Give files or --text, not both.")
    for file in files:
        # Unlike `Path.exists`, this accepts a text that is too long for a file's name.
        if file != _STANDARD_INPUT and not os.path.exists(file):  # noqa: PTH110
            raise InputError(f"There is no file {str(file)[:100]!r}. To score a text, use --text.")
    if not files and not texts and sys.stdin.isatty():
        raise InputError("Give a file, a text with --text, or texts on standard input.")
    return texts or files or [_STANDARD_INPUT]


def chosen_format(named: str | None, out: Path | None) -> str:
    """Choose `table` for a terminal or where it is asked for, and else a format of files."""
    from affectkg.scoring.output import choose_format  # defers polars

    on_terminal = not out and sys.stdout.isatty()
    wants_table = named.lower() == "table" if named else on_terminal
    if wants_table and not out:
        return "table"
    chosen = choose_format(named, out)
    if chosen == "parquet" and on_terminal:
        raise InputError("Parquet is not for a terminal. Name a file with --out.")
    return chosen
