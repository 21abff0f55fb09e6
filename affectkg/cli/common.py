"""Options and output that the commands share."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from affectkg.errors import InputError
from affectkg.formats import output
from affectkg.table import Table


class Format(StrEnum):
    """How a table is printed."""

    TABLE = "table"
    CSV = "csv"
    JSON = "json"


LexiconArgument = Annotated[str, typer.Argument(help="A lexicon: NAME, or NAME@VERSION.")]
StoreOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The store. Default: $AFFECTKG_STORE, else your data folder."),
]
FormatOption = Annotated[
    Format | None,
    typer.Option("--format", case_sensitive=False, help="Default: table on a terminal, else csv."),
]
OutOption = Annotated[
    Path | None, typer.Option("--out", "--output", "-o", help="Default: standard output.")
]
EncodingOption = Annotated[
    str | None, typer.Option(help="The file's encoding, if not UTF-8, UTF-16 or Windows-1252.")
]
SheetOption = Annotated[str | None, typer.Option(help="The sheet of a workbook with several.")]


def pairs(options: list[str] | None) -> dict[str, str]:
    """Read the values of a repeated NAME=VALUE option."""
    for option in options or ():
        if "=" not in option:
            raise InputError(f"Write {option!r} as NAME=VALUE.")
    return dict(option.split("=", 1) for option in options or ())


def show(table: Table, table_format: Format | None) -> None:
    """Print a result table."""
    chosen = table_format or (Format.TABLE if sys.stdout.isatty() else Format.CSV)
    if chosen is Format.CSV:
        output.write_csv(table, sys.stdout)
    elif chosen is Format.JSON:
        output.write_json(table, sys.stdout)
    else:
        from rich.console import Console

        Console(width=None if sys.stdout.isatty() else 160).print(output.pretty(table))


def tell(message: str) -> None:
    """Say something that is not a result."""
    sys.stderr.write(output.printable(message) + "\n")
