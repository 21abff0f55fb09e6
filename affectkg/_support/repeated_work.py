"""Letting a caller say that the same texts will be read more than once."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

_KEPT: ContextVar[deque[Any]] = ContextVar("kept_readings")


@contextmanager
def keeping_readings() -> Iterator[None]:
    """Have the encoder remember all that this thread reads, until the block ends."""
    token = _KEPT.set(deque())
    try:
        yield
    finally:
        _KEPT.reset(token)


def kept_readings(*, otherwise: deque[Any]) -> deque[Any]:
    """Give the readings of the `keeping_readings` block that is open, if one is."""
    return _KEPT.get(otherwise)
