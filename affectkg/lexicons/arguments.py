"""Taking the arguments of `Store` in the forms that callers give them."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from affectkg.formats.tables.sources import is_frame, is_series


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
