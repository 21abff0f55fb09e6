"""The option of `expand` and `evaluate` that names the columns of labelled texts."""

from typing import Annotated

import typer

LabelColumnsOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="ROLE=NAME",
        help="The file's name for a dimension, or for text or label. Repeatable.",
    ),
]
