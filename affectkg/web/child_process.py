"""Running one of our modules in a process of its own, and exchanging objects with it."""

import pickle
import subprocess
import sys
from contextlib import suppress
from typing import IO, Any, cast


class ChildProcess:
    """The parent's end. The module uses `receive_from_parent` and `send_to_parent`."""

    def __init__(self, module: str) -> None:
        # -P keeps files in the working folder from being imported in place of libraries.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.pid = self._process.pid

    def send(self, message: object) -> None:
        """Send an object. If the process has died, the next `receive` tells."""
        with suppress(OSError):
            _send(message, cast(IO[bytes], self._process.stdin))

    def receive(self) -> Any:
        """Wait for the next object. None means that the process has ended."""
        return _receive(cast(IO[bytes], self._process.stdout))

    def kill(self) -> None:
        """End the process at once. Another thread may be waiting in `receive`."""
        self._process.kill()

    def close(self) -> None:
        """Close the pipes, and wait for the process to end."""
        with suppress(OSError), self._process:
            pass


def receive_from_parent() -> Any:
    """Wait for the next object. None means that the parent has gone."""
    return _receive(sys.stdin.buffer)


def send_to_parent(message: object) -> None:
    """Send an object. Nothing else in the process may write to standard output."""
    _send(message, sys.stdout.buffer)


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> Any:
    try:
        return pickle.load(pipe)
    except (EOFError, pickle.UnpicklingError):  # the latter if the sender died part of the way
        return None
