"""Taking the arguments of `Store` in the forms that callers give them."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, TypeAlias

from affectkg.errors import InputError
from affectkg.formats.examples.label_reading import LabelReading
from affectkg.formats.tables.sources import is_frame, is_series

Pairs: TypeAlias = Mapping[str, str] | Sequence[str] | str | None
"""A mapping or, as on the command line, one or several `NAME=VALUE`."""


def as_list(items: Any) -> list[Any]:
    """Take one item or several. A string, a path, a mapping or a data frame is one item.

    >>> as_list("rude"), as_list(("rude", "kind")), as_list(None)
    (['rude'], ['rude', 'kind'], [])
    """
    if items is None:
        return []
    is_table = is_frame(items) and not is_series(items)
    if is_table or isinstance(items, str | PathLike | Mapping) or not isinstance(items, Iterable):
        return [items]
    return list(items)


def as_mapping(
    pairs: Pairs | Mapping[str, Any], *, usual_name: str | None = None
) -> dict[str, Any]:
    """Take `Pairs`. A value may stand alone only if there is a `usual_name` for it.

    >>> as_mapping(["stars", "text=body"], usual_name="label")
    {'label': 'stars', 'text': 'body'}
    """
    if isinstance(pairs, Mapping):
        return dict(pairs)
    found = {}
    for pair in map(str, as_list(pairs)):
        if "=" in pair:
            name, value = pair.split("=", 1)
            found[name] = value
        elif usual_name is not None:
            found[usual_name] = pair
        else:
            raise InputError(f"Write {pair!r} as NAME=VALUE.")
    return found


def as_scales(scales: Pairs) -> dict[str, str]:
    """Take scales by dimension. One that stands alone is for all, and is put under ""."""
    return {name.lower(): scale for name, scale in as_mapping(scales, usual_name="").items()}


def as_rating_columns(columns: Pairs) -> dict[str, str]:
    """Take the columns of ratings by dimension. One that stands alone keeps its name."""
    if isinstance(columns, Mapping):
        return dict(columns)
    return as_mapping([name if "=" in name else f"{name}={name}" for name in as_list(columns)])


def as_label_reading(
    columns: Pairs, scales: Pairs, *, encoding: str | None, sheet: str | None
) -> LabelReading:
    """Take what describes labelled texts. A column that stands alone is that of the labels."""
    return LabelReading(
        scales=as_scales(scales),
        columns=as_mapping(columns, usual_name="label"),
        encoding=encoding,
        sheet=sheet,
    )
