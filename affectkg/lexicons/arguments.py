"""Taking the arguments of `Store` in the forms that callers give them."""

from collections.abc import Iterable
from typing import Any

from affectkg.core.version import Version


def as_list(items: Iterable[Any] | Version) -> list[Any]:
    """Take a lone string as one item, not as its letters."""
    return [items] if isinstance(items, str | Version) else list(items)
