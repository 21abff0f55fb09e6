"""Calling a function in a new interpreter, for a forked process that cannot run it safely.

A pool of `multiprocessing` or loky will not do: a forked worker waits for those before it exits.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from typing import Any

from affectkg.errors import ResourceError


class FreshProcess:
    """Holds a function, which must be picklable. It ends when the process that made it does."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        )
        _send(function, self._process.stdin)

    def call(self, *arguments: Any) -> Any:
        """Give the function's result, or raise what it raised."""
        try:
            _send(arguments, self._process.stdin)
            result, error = pickle.load(self._process.stdout)
        except (BrokenPipeError, EOFError) as fault:
            message = "A worker process died. The machine may be out of memory."
            raise ResourceError(message) from fault
        if error:
            raise error
        return result


def _send(message: Any, stream: Any) -> None:
    stream.write(pickle.dumps(message))
    stream.flush()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it, and closes our input
    requests: Any = sys.stdin.buffer
    answers = sys.stdout.buffer
    sys.stdout = sys.stderr
    function = pickle.load(requests)
    while requests.peek(1):
        arguments = pickle.load(requests)
        try:
            result = function(*arguments)
        except Exception as error:
            _send((None, error), answers)
        else:
            _send((result, None), answers)


if __name__ == "__main__":
    _serve()
