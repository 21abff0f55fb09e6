"""The options of `import` and `propagate` that describe a file of ratings."""

from typing import Annotated

import typer

ColumnsOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="[DIMENSION=]NAME", help="Read only this column, perhaps renamed. Repeatable."
    ),
]

ScalesOption = Annotated[
    list[str] | None,
    typer.Option(metavar="[DIMENSION=]LOW..HIGH", help="The file's scale, if not within -1..1."),
]

TitleOption = Annotated[str | None, typer.Option(help="What the source is called.")]

MemberOption = Annotated[
    str | None, typer.Option(help="The one file to take from a zip or folder.")
]
