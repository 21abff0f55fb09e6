"""The server's query processes: handing them work, and replacing those that overrun or die."""

import asyncio
import marshal
import os
import subprocess
import sys
from collections import deque
from contextlib import suppress
from typing import Any

from affectkg.web.settings import LONG_QUERY, MAX_WAITING, Settings
from affectkg.web.worker import TEXT, Reply

_Job = tuple[bytes, "asyncio.Future[Reply]"]
_KEPT_READY = 2


class Pool:
    """Long queries may take half of the workers, so that quick ones are always answered."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.long: set[_Worker] = set()
        self._all: set[_Worker] = set()
        self._idle: list[_Worker] = []
        self._waiting: deque[_Job] = deque()
        self._closed = False

    def ask(self, *request: Any) -> "asyncio.Future[Reply]":
        """Have a worker call `worker.answer`."""
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        if self._idle:
            self._idle.pop().begin(marshal.dumps(request), reply)
        elif len(self._waiting) >= MAX_WAITING:
            reply.set_result(_refusal(503, "Too many queries are waiting. Try again shortly."))
        else:
            self._waiting.append((marshal.dumps(request), reply))
            self.grow()
        return reply

    def grow(self) -> None:
        """Start a worker if one is wanted and none is starting."""
        wanted = self._waiting or len(self._all) - len(self.long) < _KEPT_READY
        starting = sum(not worker.ready for worker in self._all)
        if (
            wanted
            and starting < _KEPT_READY
            and len(self._all) < self.settings.workers
            and not self._closed
        ):
            self._all.add(_Worker(self))

    def free(self, worker: "_Worker") -> None:
        """Take a worker that is ready for more."""
        if self._waiting:
            worker.begin(*self._waiting.popleft())
        else:
            self._idle.append(worker)

    def lose(self, worker: "_Worker") -> None:
        """Forget a worker that is gone."""
        self._all.discard(worker)
        self.long.discard(worker)
        with suppress(ValueError):
            self._idle.remove(worker)
        if worker.ready:
            self.grow()
        elif not self._all:  # starting another at once would only fail again
            while self._waiting:
                _settle(self._waiting.popleft()[1], _refusal(500, "No query process could start."))

    def close(self) -> None:
        """Stop every worker."""
        self._closed = True
        for worker in list(self._all):
            worker.stop(_refusal(503, "The server is stopping."))


class _Worker(asyncio.SubprocessProtocol):
    def __init__(self, pool: Pool) -> None:
        self.ready = False
        self._pool, self._loop, self._received = pool, asyncio.get_running_loop(), bytearray()
        self._reply: asyncio.Future[Reply] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._process: Any = None
        self._stopped = False
        settings = pool.settings
        line = [
            sys.executable,
            "-P",
            "-m",
            "affectkg.web.worker",
            settings.store,
            str(settings.memory),
            str(settings.timeout),
        ]
        self._start = self._loop.create_task(
            self._loop.subprocess_exec(lambda: self, *line, stderr=subprocess.DEVNULL)
        )
        self._start.add_done_callback(self._started)

    def _started(self, task: "asyncio.Task[Any]") -> None:
        if task.cancelled() or task.exception():
            self._pool.lose(self)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._process = transport

    def begin(self, request: bytes, reply: "asyncio.Future[Reply]") -> None:
        self._reply = reply
        self._timer = self._loop.call_later(
            min(LONG_QUERY, self._pool.settings.timeout), self._runs_long
        )
        self._process.get_pipe_transport(0).write(len(request).to_bytes(4) + request)

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self._received += data
        if self._stopped or len(self._received) < 4 + int.from_bytes(self._received[:4]):
            return
        reply, self._received = marshal.loads(memoryview(self._received)[4:]), bytearray()
        if self in self._pool.long:  # it has been made slow, and may hold much memory
            self.stop(reply)
            return
        self._finish(reply)
        self._pool.free(self)
        if not self.ready:
            self.ready = True
            self._pool.grow()

    def process_exited(self) -> None:
        memory = self._pool.settings.memory
        self.stop(_refusal(500, f"The query crashed, or needed more than {memory:,} MB of memory."))

    def stop(self, reply: Reply) -> None:
        if not self._stopped:
            self._stopped = True
            self._finish(reply)
            if self._process:
                self._process.close()  # which kills it
            self._pool.lose(self)

    def _runs_long(self) -> None:
        pool, limit = self._pool, self._pool.settings.timeout
        if limit > LONG_QUERY and len(pool.long) >= max(pool.settings.workers // 2, 1):
            self.stop(_refusal(503, "Too many long queries are running. Try again later."))
            return
        pool.long.add(self)
        with suppress(AttributeError, OSError):
            os.setpriority(os.PRIO_PROCESS, self._process.get_pid(), 15)
        late = _refusal(503, f"Timeout: the query was stopped at the time limit of {limit:g} s.")
        self._timer = self._loop.call_later(max(limit - LONG_QUERY, 0), self.stop, late)
        pool.grow()

    def _finish(self, reply: Reply) -> None:
        if self._timer:
            self._timer.cancel()
        if self._reply:
            _settle(self._reply, reply)
        self._reply = self._timer = None


def _settle(future: "asyncio.Future[Reply]", reply: Reply) -> None:
    if not future.done():
        future.set_result(reply)


def _refusal(status: int, message: str) -> Reply:
    return status, TEXT, f"{message}\n".encode()
