"""The options that name a new lexicon's creator and licence."""

from typing import Annotated

import typer

CreatorOption = Annotated[
    str | None,
    typer.Option(metavar="NAME|IRI", help="Who makes the lexicon. Later versions inherit it."),
]

LicenceOption = Annotated[
    str | None,
    typer.Option(
        "--licence",
        "--license",
        metavar="NAME|IRI",
        help="Its licence, such as CC-BY-4.0. Later versions inherit it.",
    ),
]
