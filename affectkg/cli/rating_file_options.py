"""The options of `import` and `propagate` that describe a file of ratings."""

from typing import Annotated

import typer

from affectkg.cli.common import pairs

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


def named_columns(options: list[str] | None) -> dict[str, str]:
    """Read `--column`, where a name alone keeps its name."""
    return pairs([option if "=" in option else f"{option}={option}" for option in options or ()])


def named_scales(options: list[str] | None) -> dict[str, str]:
    """Read `--scale`, where a scale alone is for every dimension."""
    named = pairs([option if "=" in option else f"={option}" for option in options or ()])
    return {name.lower(): scale for name, scale in named.items()}
