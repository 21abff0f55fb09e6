"""What the commands on scoring share."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from affectkg.errors import InputError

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


def given_texts(files: list[Path], texts: list[str]) -> list[Path] | list[str]:
    if files and texts:
        raise InputError("Give files or --text, not both.")
    for file in files:
        if str(file) != "-" and not (len(str(file)) < 255 and file.exists()):
            raise InputError(f"There is no file {str(file)[:100]!r}. To score a text, use --text.")
    if not files and not texts and sys.stdin.isatty():
        raise InputError("Give a file, a text with --text, or texts on standard input.")
    return texts or files or [Path("-")]


def chosen_format(named: str | None, out: Path | None, inputs: list[Path]) -> str:
    from affectkg.scoring.batches import output_format

    on_terminal = not out and sys.stdout.isatty()
    if not out and (named or ("table" if on_terminal else "")).lower() == "table":
        return "table"
    if (chosen := output_format(named, out, inputs)) == "parquet" and on_terminal:
        raise InputError("Parquet is not for a terminal. Name a file with --out.")
    return chosen
