"""How long work tells of its progress: through one callback, which by default shows it."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    import rich.progress


@dataclass(frozen=True)
class Progress:
    """One event in a long call: a note, or a step that has started, advanced or ended."""

    kind: Literal["note", "started", "advanced", "ended"]
    """What happened."""
    text: str
    """The note, or the step's name."""
    done: float = 0
    """How much of the step is done."""
    total: float | None = None
    """The size of a step, in the same unit as `done`, if that is known."""
    in_bytes: bool = False
    """Whether that unit is the byte, as in a download."""


ProgressCallback = Callable[[Progress], None]


class _ProgressPrinter:
    """Shows a step on standard error: as a bar on a terminal, and as one line in a log."""

    def __init__(self) -> None:
        self._bars: dict[str, rich.progress.Progress] = {}

    def __call__(self, event: Progress) -> None:
        if bar := self._bars.get(event.text):
            bar.update(bar.task_ids[0], completed=event.done)
            if event.kind == "ended":
                self._bars.pop(event.text).stop()
        elif event.kind == "note":
            self._write(event.text)
        elif event.kind == "started" and sys.stderr.isatty() and not _is_quiet():
            self._bars[event.text] = _start_bar(event)
        elif event.kind == "started":
            self._write(f"{event.text}...")

    def _write(self, line: str) -> None:
        if not _is_quiet():
            sys.stderr.write("".join(filter(str.isprintable, line)) + "\n")


_DEFAULT_CALLBACK = _ProgressPrinter()
_callback: ContextVar[ProgressCallback] = ContextVar("progress", default=_DEFAULT_CALLBACK)


@contextmanager
def report_progress(callback: ProgressCallback) -> Iterator[None]:
    """Send the progress of this thread's calls to a callback, and not to standard error.

    >>> events = []
    >>> with report_progress(events.append), progress("Counting", total=2) as advance:
    ...     advance(2)
    >>> [(event.kind, event.done) for event in events]
    [('started', 0), ('advanced', 2), ('ended', 2)]
    """
    token = _callback.set(callback)
    try:
        yield
    finally:
        _callback.reset(token)


def note(message: str) -> None:
    """Say something about the work that is neither a result nor a warning."""
    _callback.get()(Progress("note", message))


@contextmanager
def progress(
    description: str, total: float | None = None, *, in_bytes: bool = False
) -> Iterator[Callable[[float], None]]:
    """Report a long step. Yields a function that advances it by some amount."""
    callback = _callback.get()
    latest = Progress("started", description, total=total, in_bytes=in_bytes)

    def advance(amount: float) -> None:
        nonlocal latest
        latest = replace(latest, kind="advanced", done=latest.done + amount)
        callback(latest)

    callback(latest)
    try:
        yield advance
    finally:
        callback(replace(latest, kind="ended"))


def _is_quiet() -> bool:
    return bool(os.environ.get("AFFECTKG_QUIET"))


def _start_bar(step: Progress) -> "rich.progress.Progress":
    import rich.progress
    from rich.console import Console
    from rich.markup import escape

    console = Console(stderr=True)
    bar = rich.progress.Progress(console=console, transient=True, redirect_stdout=False)
    bar.add_task(escape(step.text), total=step.total)
    bar.start()
    return bar
