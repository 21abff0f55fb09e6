"""Where a table comes from: a file, or a frame of pandas or polars. This imports neither."""

import sys
from os import PathLike
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeGuard

if TYPE_CHECKING:
    import polars as pl


class PandasData(Protocol):
    """A DataFrame or Series of pandas, which need not be installed."""

    @property
    def iloc(self) -> Any:
        """What both have, and no other kind of argument."""


Frame: TypeAlias = "pl.DataFrame | pl.LazyFrame | pl.Series | PandasData"
TableSource: TypeAlias = "str | PathLike[str] | Frame"


def is_frame(data: object) -> TypeGuard[Frame]:
    """Tell whether this is a data frame, a lazy frame or a series."""
    return is_series(data) or _is_any_of(data, "DataFrame", "LazyFrame")


def is_series(data: object) -> bool:
    """Tell whether this is one column of a data frame."""
    return _is_any_of(data, "Series")


def source_name(source: object) -> str:
    """Name a file, a frame or other Python data in messages."""
    if isinstance(source, str | PathLike):
        return str(source)
    return "The data frame" if is_frame(source) else "The data"


def _is_any_of(data: object, *class_names: str) -> bool:
    # A library that has not been imported cannot have made the data.
    libraries = [sys.modules.get("pandas"), sys.modules.get("polars")]
    classes = [getattr(library, name, None) for library in libraries for name in class_names]
    return isinstance(data, tuple(filter(None, classes)))
