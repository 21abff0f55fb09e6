"""The server's query processes: handing them work, and replacing those that overrun or die."""

import asyncio
import os
from collections import deque
from contextlib import suppress
from typing import Any

from affectkg.web.child_process import AsyncChildProcess
from affectkg.web.replies import plain_reply
from affectkg.web.settings import ServerSettings
from affectkg.web.sparql.messages import Answer, QueryRequest, WorkerSetup

_MAX_WAITING = 256
_LONG_QUERY_SECONDS = 0.5
_LONG_QUERY_NICENESS = 15
_KEPT_FOR_QUICK_QUERIES = 2


class QueryPool:
    """Runs each query in a process that can be killed.

    Long queries may take only half of the processes, so that quick ones are always answered.
    """

    def __init__(self, location: str, settings: ServerSettings) -> None:
        self._settings = settings
        self._setup = WorkerSetup(location, megabytes=settings.memory, seconds=settings.timeout)
        self._places = asyncio.Semaphore(settings.workers)
        self._waiting = 0
        self._workers: set[_Worker] = set()
        self._idle: deque[_Worker] = deque()
        self._on_long_queries: set[_Worker] = set()
        self._is_closed = False

    async def ask(self, request: QueryRequest) -> Answer:
        """Wait for a free process, and have it answer."""
        if self._waiting >= _MAX_WAITING:
            return plain_reply(503, "Too many queries are waiting. Try again shortly.")
        self._waiting += 1
        try:
            await self._places.acquire()
        finally:
            self._waiting -= 1
        try:
            return await self._ask_a_worker(request)
        finally:
            self._places.release()

    def start_spares(self) -> None:
        """Start processes ahead of need, so that a quick query does not wait for one to start."""
        wanted = len(self._on_long_queries) + _KEPT_FOR_QUICK_QUERIES
        while len(self._workers) < min(wanted, self._settings.workers) and not self._is_closed:
            self._idle.appendleft(self._start_worker())

    async def close(self) -> None:
        """Stop every process, and wait until they have let go of the store."""
        self._is_closed = True
        await asyncio.gather(*(worker.stop() for worker in self._workers))

    async def _ask_a_worker(self, request: QueryRequest) -> Answer:
        if self._is_closed:
            return plain_reply(503, "The server is stopping.")
        # The one that was used last has started already, and has the store open.
        worker = self._idle.pop() if self._idle else self._start_worker()
        is_reusable = False
        try:
            if not await worker.has_started:
                return plain_reply(500, "No query process could start.")
            answer = worker.ask(request)
            await asyncio.wait([answer], timeout=min(_LONG_QUERY_SECONDS, self._settings.timeout))
            if not answer.done():
                return await self._wait_for_long_query(worker, answer)
            is_reusable = answer.result() is not None
            return answer.result() or self._crash_reply()
        finally:
            if is_reusable:
                self._idle.append(worker)
            else:  # it has died, or has a low priority and may hold much memory
                self._replace(worker)

    async def _wait_for_long_query(
        self, worker: "_Worker", answer: "asyncio.Future[Answer | None]"
    ) -> Answer:
        limit = self._settings.timeout
        if limit > _LONG_QUERY_SECONDS:
            if len(self._on_long_queries) >= max(self._settings.workers // 2, 1):
                return plain_reply(503, "Too many long queries are running. Try again later.")
            self._on_long_queries.add(worker)
            worker.lower_priority()
            self.start_spares()
            await asyncio.wait([answer], timeout=limit - _LONG_QUERY_SECONDS)
        if answer.done():
            return answer.result() or self._crash_reply()
        return plain_reply(503, f"Timeout: the query was stopped at the time limit of {limit:g} s.")

    def _crash_reply(self) -> Answer:
        limit = f"{self._settings.memory:,} MB"
        return plain_reply(500, f"The query crashed, or needed more than {limit} of memory.")

    def _start_worker(self) -> "_Worker":
        worker = _Worker(self._setup)
        self._workers.add(worker)
        return worker

    def _replace(self, worker: "_Worker") -> None:
        if not self._is_closed:
            worker.stop()
            self._workers.remove(worker)
            self._on_long_queries.discard(worker)
            self.start_spares()


class _Worker:
    """A process that runs `worker.py`."""

    def __init__(self, setup: WorkerSetup) -> None:
        self._process = AsyncChildProcess("affectkg.web.sparql.worker")
        self.has_started = self.ask(setup)

    def ask(self, message: WorkerSetup | QueryRequest) -> "asyncio.Future[Any]":
        """Send a message. The result is the answer, or None if the process died."""
        return asyncio.create_task(self._process.exchange(message))

    def lower_priority(self) -> None:
        with suppress(AttributeError, OSError):  # only some systems can
            os.setpriority(os.PRIO_PROCESS, self._process.pid, _LONG_QUERY_NICENESS)

    def stop(self) -> "asyncio.Future[None]":
        """Kill the process. The future is done when it has gone."""
        return asyncio.create_task(self._process.kill())
