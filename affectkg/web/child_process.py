"""Running one of our modules in a process of its own, and exchanging objects with it."""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import IO, Any, cast

from affectkg._support import pipes


class ChildProcess:
    """The parent's end. The module uses `receive_from_parent` and `send_to_parent`."""

    def __init__(self, module: str, *, environment: Mapping[str, str]) -> None:
        self._process = subprocess.Popen(
            pipes.module_command(module),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, **environment},
            start_new_session=True,  # so that `terminate` reaches the processes that it starts
        )

    @property
    def is_alive(self) -> bool:
        """Whether it has not ended yet."""
        return self._process.poll() is None

    def send(self, message: object) -> None:
        """Send an object. If the process has died, the next `receive` tells."""
        with suppress(OSError):
            pipes.send(message, cast(IO[bytes], self._process.stdin))

    def receive(self) -> Any:
        """Wait for the next object. None means that the process has ended."""
        return pipes.receive(cast(IO[bytes], self._process.stdout))

    def terminate(self) -> None:
        """End the process at once, with all that it has started. Any thread may call this."""
        if self._process.returncode is None:  # afterwards, its number may be another's
            terminate_group(self._process.pid)

    def close(self) -> None:
        """End the process, close the pipes, and wait until it has gone."""
        self.terminate()
        with suppress(OSError), self._process:
            pass


class AsyncChildProcess:
    """The same for an event loop, where a thread for each process would cost more than a query."""

    def __init__(self, module: str) -> None:
        self._starting = asyncio.create_task(
            asyncio.create_subprocess_exec(
                *pipes.module_command(module),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        )

    @property
    def pid(self) -> int:
        """The number of a process that has answered."""
        return self._starting.result().pid

    async def exchange(self, message: object) -> Any:
        """Send an object, and wait for one. None means that the process ended, or never began."""
        try:
            process = await asyncio.shield(self._starting)
            requests = cast(asyncio.StreamWriter, process.stdin)
            answers = cast(asyncio.StreamReader, process.stdout)
            if requests.is_closing():
                return None
            requests.write(pipes.framed(message))
            length = int.from_bytes(await answers.readexactly(pipes.LENGTH_BYTES))
            return pickle.loads(await answers.readexactly(length))
        except (OSError, asyncio.IncompleteReadError):
            return None

    async def kill(self) -> None:
        """End the process at once, and wait until it has gone."""
        with suppress(OSError):  # it never began, or has ended by itself
            process = await self._starting
            process.kill()
            await process.wait()


def receive_from_parent() -> Any:
    """Wait for the next object. None means that the parent has gone."""
    return pipes.receive(sys.stdin.buffer)


def send_to_parent(message: object) -> None:
    """Send an object. Nothing else in the process may write to standard output."""
    pipes.send(message, sys.stdout.buffer)


def terminate_group(leader: int) -> None:
    """End a `ChildProcess`, and its own children where the system groups them."""
    with suppress(OSError):  # it has just ended
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)
        else:
            os.killpg(leader, signal.SIGTERM)
