"""Options and output that the commands share."""

import re
import sys
from contextlib import AbstractContextManager, nullcontext
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from affectkg.core.table import Table
from affectkg.core.version import Version
from affectkg.formats import output

if TYPE_CHECKING:
    from affectkg.store import Store


_LONGEST_NAME = 64
_WIDTH_WITHOUT_TERMINAL = 160


class Format(StrEnum):
    """How a table is printed."""

    TABLE = "table"
    CSV = "csv"
    JSON = "json"


LexiconArgument = Annotated[str, typer.Argument(help="A lexicon: NAME, or NAME@VERSION.")]
StoreOption = Annotated[
    str | None,
    typer.Option(
        metavar="DIR|URL", help="The store. Default: $AFFECTKG_STORE, else your data folder."
    ),
]
FormatOption = Annotated[
    Format | None,
    typer.Option("--format", case_sensitive=False, help="Default: table on a terminal, else csv."),
]
OutOption = Annotated[
    Path | None, typer.Option("--out", "--output", "-o", help="Default: standard output.")
]
NameOption = Annotated[
    str | None, typer.Option(help="What to call the lexicon. Default: the file's name.")
]
BaseOption = Annotated[
    str | None,
    typer.Option(metavar="IRI", help="Put the IRIs under this address. Default: $AFFECTKG_BASE."),
]
LanguageOption = Annotated[str | None, typer.Option(help="A language tag, such as en or pl.")]
WordnetOption = Annotated[
    str | None,
    typer.Option(help="A WN-LMF or OMW .tab file, a database folder, or a lexicon that wn has."),
]
EncodingOption = Annotated[
    str | None, typer.Option(help="The file's encoding, such as cp1252, if not UTF-8 or UTF-16.")
]
QuotedCellsOption = Annotated[
    bool | None,
    typer.Option(help="Whether quotation marks enclose cells or are text. Default: as it shows."),
]
SheetOption = Annotated[str | None, typer.Option(help="The sheet of a workbook with several.")]


def open_store(location: str | None) -> "Store":
    """Open the store. It is imported only now, so that `--help` stays quick."""
    from affectkg.store import Store

    return Store(location)


def name_after(path: str | Path) -> str:
    """Name a lexicon after the file that it comes from."""
    stem = Path(re.sub(r"\.(gz|bz2|xz)$", "", str(path))).stem
    return re.sub(r"[^\w.-]+", "-", stem).strip(".-")[:_LONGEST_NAME]


def report_stored(version: Version, *, aside: bool = False) -> None:
    """Say what a write added; with `aside`, on standard error."""
    typer.echo(
        f"Stored {version}: {version.entries:,} entries on "
        f"{output.printable(', '.join(version.dimensions))}, in {version.triples:,} valid triples.",
        err=aside,
    )


def output_stream(out: Path | None) -> AbstractContextManager[BinaryIO]:
    """Open a file that appears only when it is whole, or standard output."""
    from affectkg._support.atomic_files import replacing  # defers portalocker

    return replacing(out) if out else nullcontext(sys.stdout.buffer)


def show(table: Table, table_format: Format | None) -> None:
    """Print a result table."""
    chosen = table_format or (Format.TABLE if sys.stdout.isatty() else Format.CSV)
    if chosen is Format.CSV:
        output.write_csv(table, sys.stdout)
    elif chosen is Format.JSON:
        output.write_json(table, sys.stdout)
    else:
        from rich.console import Console

        width = None if sys.stdout.isatty() else _WIDTH_WITHOUT_TERMINAL
        Console(width=width).print(output.pretty(table))


def tell(message: str) -> None:
    """Say something that is not a result, on standard error."""
    sys.stderr.write(output.printable(message) + "\n")
