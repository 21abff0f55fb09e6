"""The one error family, and the warning for what a run leaves out."""

import difflib
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_COLLECTED: ContextVar[list[str] | None] = ContextVar("warnings", default=None)


class AffectError(Exception):
    """Base of every error that affectkg raises on purpose. The message names the fix."""


class InputError(AffectError):
    """A file, query, name or option cannot be used as given."""


class ResourceError(AffectError):
    """A wordnet, model or other resource cannot be had."""


class StoreError(AffectError):
    """The store cannot be read or written. It is left as it was."""


class OutdatedError(StoreError):
    """Another writer changed a lexicon after it was read, so the write is to be made afresh."""


class ValidationError(AffectError):
    """A write broke the SHACL shapes, so nothing was stored."""


class AffectWarning(UserWarning):
    """Something was left out or merged without making the result wrong."""


def warn(message: str) -> None:
    """Report something that the run goes on without."""
    if (collected := _COLLECTED.get()) is None:
        warnings.warn(message, AffectWarning, stacklevel=2)
    else:
        collected.append(message)


@contextmanager
def collected_warnings() -> Iterator[list[str]]:
    """Gather this thread's warnings. The `warnings` module can only gather those of all."""
    token = _COLLECTED.set(collected := list[str]())
    try:
        yield collected
    finally:
        _COLLECTED.reset(token)


def unknown(kind: str, name: str, choices: Iterable[str]) -> InputError:
    """Make the error for a name that is not among the choices."""
    known = sorted(choices)
    message = f"There is no {kind} {name!r}."
    if close := difflib.get_close_matches(str(name), known, n=1):
        message += f" Did you mean {close[0]!r}?"
    return InputError(f"{message} Choose from: {', '.join(known) or '(none)'}.")
