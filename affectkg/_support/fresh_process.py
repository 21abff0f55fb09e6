"""Calling a function in a new interpreter, for a forked process that cannot run it safely.

A pool of `multiprocessing` or loky will not do: a forked worker waits for those before it exits.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, cast

from affectkg._support import pipes
from affectkg.errors import ResourceError


class FreshProcess:
    """Holds a function, which must be picklable. It ends when the process that made it does."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._process: Any = subprocess.Popen(
            pipes.module_command(__name__),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        )
        pipes.send(function, cast(IO[bytes], self._process.stdin))

    def call(self, *arguments: Any) -> Any:
        """Give the function's result, or raise what it raised."""
        with suppress(BrokenPipeError):  # it has died, which its missing answer tells
            pipes.send(arguments, self._process.stdin)
        answer = pipes.receive(self._process.stdout)
        if answer is None:
            raise ResourceError("A worker process died. The machine may be out of memory.")
        result, error = answer
        if error:
            raise error
        return result


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it, and closes our input
    requests = sys.stdin.buffer
    answers = sys.stdout.buffer
    sys.stdout = sys.stderr
    function = pipes.receive(requests)
    while (arguments := pipes.receive(requests)) is not None:
        try:
            result = function(*arguments)
        except Exception as error:
            pipes.send((None, error), answers)
        else:
            pipes.send((result, None), answers)


if __name__ == "__main__":
    _serve()
