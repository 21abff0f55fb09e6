"""The option of `expand` and `evaluate` that names the columns of labelled texts."""

from typing import Annotated

import typer

from affectkg.cli.common import pairs

LabelColumnsOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="ROLE=NAME",
        help="The file's name for a dimension, or for text or label. Repeatable.",
    ),
]


def label_columns(options: list[str] | None) -> dict[str, str]:
    """Read `--column`, where a name alone is that of the labels."""
    return pairs([option if "=" in option else f"label={option}" for option in options or ()])
