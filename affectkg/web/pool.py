"""The server's query processes: handing them work, and replacing those that overrun or die."""

import asyncio
import marshal
import os
import subprocess
import sys
from collections import deque
from contextlib import suppress
from typing import Any

from affectkg.web.settings import BATCH_TIME, LONG_QUERY, MAX_WAITING, Settings
from affectkg.web.worker import TEXT, Query, Reply

_Job = tuple[Query, "asyncio.Future[Reply]"]
_KEPT_READY = 2
_BATCH = 8


class Pool:
    """Long queries may take half of the workers, so that quick ones are always answered.

    Waking a process costs as much as a point query, so queries that come together go together.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.long: set[_Worker] = set()
        self._all: set[_Worker] = set()
        self._idle: list[_Worker] = []
        self._waiting: deque[_Job] = deque()
        self._closed = False

    def ask(self, query: Query) -> "asyncio.Future[Reply]":
        """Have a worker call `worker.answer`."""
        loop = asyncio.get_running_loop()
        reply: asyncio.Future[Reply] = loop.create_future()
        if len(self._waiting) >= MAX_WAITING:
            reply.set_result(_refusal(503, "Too many queries are waiting. Try again shortly."))
            return reply
        if not self._waiting:
            loop.call_soon(self._hand_out)
        self._waiting.append((query, reply))
        return reply

    def take_back(self, jobs: list[_Job]) -> None:
        """Give queries to other workers, one each, since more of them may be slow."""
        self._waiting.extendleft(reversed(jobs))
        self._hand_out(1)

    def _hand_out(self, most: int = _BATCH) -> None:
        while self._waiting and self._idle:
            count = min(most, len(self._waiting))
            self._idle.pop().begin([self._waiting.popleft() for _ in range(count)])
        if self._waiting:
            self.grow()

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
        self._idle.append(worker)
        self._hand_out()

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

    async def close(self) -> None:
        """Stop every worker, and give their processes a moment to let go of the store."""
        self._closed = True
        exits = [worker.exited for worker in self._all if worker.ready]
        for worker in list(self._all):
            worker.stop(_refusal(503, "The server is stopping."))
        if exits:
            await asyncio.wait(exits, timeout=1)


class _Worker(asyncio.SubprocessProtocol):
    def __init__(self, pool: Pool) -> None:
        self.ready = False
        self._pool, self._loop, self._received = pool, asyncio.get_running_loop(), bytearray()
        self._replies: deque[asyncio.Future[Reply]] = deque()
        self._kept: list[_Job] = []
        self._timer: asyncio.TimerHandle | None = None
        self._process: Any = None
        self._stopped = False
        self.exited: asyncio.Future[None] = self._loop.create_future()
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

    def process_exited(self) -> None:
        self.exited.set_result(None)

    def begin(self, jobs: list[_Job]) -> None:
        self._replies, self._kept = deque(reply for _, reply in jobs), jobs
        self._timer = self._loop.call_later(2 * BATCH_TIME, self._holds_up)
        batch = marshal.dumps([tuple(query) for query, _ in jobs])
        self._process.get_pipe_transport(0).write(len(batch).to_bytes(4) + batch)

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self._received += data
        while not self._stopped and len(self._received) >= (
            end := 4 + int.from_bytes(self._received[:4])
        ):
            reply, is_last = marshal.loads(memoryview(self._received)[4:end])
            del self._received[:end]
            if self in self._pool.long:  # it has been made slow, and may hold much memory
                self.stop(reply)
            elif not is_last:
                _settle(self._replies.popleft(), reply)
            else:
                self._finish(reply)
                self._pool.free(self)
                if not self.ready:
                    self.ready = True
                    self._pool.grow()

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if fd == 1:  # every earlier reply has been read, so the next query is the one to blame
            limit = f"{self._pool.settings.memory:,} MB"
            self.stop(_refusal(500, f"The query crashed, or needed more than {limit} of memory."))

    def stop(self, reply: Reply) -> None:
        if not self._stopped:
            self._stopped = True
            if self._process:
                self._process.close()  # which kills it
            self._pool.lose(self)
            self._finish(reply)

    def _holds_up(self) -> None:
        self._share()
        self._timer = self._loop.call_later(
            min(LONG_QUERY, self._pool.settings.timeout), self._runs_long
        )

    def _share(self) -> None:
        """Let others answer the queries behind the present one. The first answer counts."""
        behind, self._kept = self._kept[len(self._kept) - len(self._replies) + 1 :], []
        if behind:
            self._pool.take_back(behind)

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
        if self._replies:
            _settle(self._replies[0], reply)
        self._share()
        self._replies.clear()


def _settle(future: "asyncio.Future[Reply]", reply: Reply) -> None:
    if not future.done():
        future.set_result(reply)


def _refusal(status: int, message: str) -> Reply:
    return status, TEXT, f"{message}\n".encode()
