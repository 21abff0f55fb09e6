"""Starting one of our modules as a process, and passing objects through its pipes."""

import pickle
import sys
from typing import IO, Any

LENGTH_BYTES = 8
"""Each pickled object follows its length."""


def module_command(module: str) -> list[str]:
    """Give the command that runs a module in a new interpreter."""
    # -P keeps files in the working folder from being imported in place of libraries.
    return [sys.executable, "-P", "-m", module]


def framed(message: object) -> bytes:
    """Give an object as it goes through a pipe."""
    pickled = pickle.dumps(message)
    return len(pickled).to_bytes(LENGTH_BYTES) + pickled


def send(message: object, pipe: IO[bytes]) -> None:
    """Write an object."""
    pipe.write(framed(message))
    pipe.flush()


def receive(pipe: IO[bytes]) -> Any:
    """Wait for the next object. None means that the other end has gone."""
    length = int.from_bytes(pipe.read(LENGTH_BYTES))
    try:
        return pickle.loads(pipe.read(length))
    except (EOFError, pickle.UnpicklingError):  # the latter if the sender died part of the way
        return None
