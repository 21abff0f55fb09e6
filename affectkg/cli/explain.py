"""`affectkg explain`."""

import json
import shutil
import sys
import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from affectkg.cli.common import Format, LexiconArgument, StoreOption, open_store, show
from affectkg.cli.text_options import ModeOption, TextLanguageOption
from affectkg.errors import InputError
from affectkg.formats.output import printable

if TYPE_CHECKING:
    from affectkg.core.accounts import Branch


def explain(
    lexicon: LexiconArgument,
    term: Annotated[list[str], typer.Argument(help="A word, a phrase or a synset's id.")],
    unfold: Annotated[bool, typer.Option("--all", help="List every share.")] = False,
    unstored: Annotated[
        bool | None,
        typer.Option(help="Compute what is not stored. Default: only for a term with no entry."),
    ] = None,
    text: Annotated[str | None, typer.Option(help="Also say what it adds to this text.")] = None,
    mode: ModeOption = None,
    language: TextLanguageOption = None,
    table_format: Annotated[
        Format | None, typer.Option("--format", help="A table of shares instead of the tree.")
    ] = None,
    nested: Annotated[
        bool, typer.Option("--nested", help="One JSON object with the reasons and all totals.")
    ] = False,
    store: StoreOption = None,
) -> None:
    """Show why a term has its values, whether or not the lexicon stores it."""
    if nested and table_format not in (None, Format.JSON):
        raise InputError(f"--nested gives JSON, not {table_format}.")
    if text is not None and table_format and not nested:
        raise InputError("A table of shares has no place for --text. Use --nested, or no --format.")
    explanation = open_store(store).explain(
        lexicon, " ".join(term), unstored=unstored, text=text, mode=mode, language=language
    )
    if nested:
        typer.echo(json.dumps(explanation.as_dict(), indent=2))
    elif table_format:
        show(explanation.table(), table_format)
    else:
        _print_tree(explanation.tree(unfold=unfold))


def _print_tree(tree: "Branch") -> None:
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    for indent, wrapped_indent, text in tree.lines():
        wrapped = textwrap.fill(
            printable(text), width, initial_indent=indent, subsequent_indent=wrapped_indent
        )
        typer.echo(wrapped)
