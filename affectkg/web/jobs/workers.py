"""The server's end of the processes that do jobs, of which one is kept ready."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from affectkg._support.progress import Progress
from affectkg.web.child_process import ChildProcess
from affectkg.web.private_folder import PrivateFolder, delete_item

_SECONDS_KEPT_READY = 600


@dataclass(frozen=True)
class Task:
    """What a worker is sent."""

    request: bytes
    """A pickled `JobRequest`. The worker unpickles it where it can report a failure."""
    home: Path


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What a worker sends last. `Job` explains the fields."""

    error: str = ""
    is_mistake: bool = False
    details: str = ""
    warnings: list[str] = field(default_factory=list)


class Worker:
    """One process, with a folder for temporary files that goes with it even if it is killed."""

    def __init__(self, store_location: str, folder: PrivateFolder) -> None:
        self._scratch = folder.new_item("scratch")
        environment = {"TMPDIR": str(self._scratch)}
        self.process = ChildProcess("affectkg.web.jobs.worker", environment=environment)
        self.process.send(store_location)

    def run(self, task: Task, on_progress: Callable[[Progress], None]) -> Outcome | None:
        """Have a task done. None means that the process ended first."""
        self.process.send(task)
        while isinstance(message := self.process.receive(), Progress):
            on_progress(message)
        return message if isinstance(message, Outcome) else None

    def close(self) -> None:
        """End the process."""
        self.process.close()
        delete_item(self._scratch)


class Workers:
    """Gives out workers. A spare one has its libraries loaded, and often its models too."""

    def __init__(self, store_location: str, folder: PrivateFolder) -> None:
        self._store_location = store_location
        self._folder = folder
        self.keeps_spare = False
        """Only a server that will call `close` may keep one."""
        self._lock = threading.Lock()
        self._spare: Worker | None = None
        self._dismissal: threading.Timer | None = None

    def warm_up(self) -> None:
        """Have a spare, since a job is likely to come soon."""
        if self.keeps_spare and self._spare is None:
            with suppress(OSError):  # the job itself will say what is wrong
                self.give_back(Worker(self._store_location, self._folder))

    def take(self) -> Worker:
        """Give the spare, or else a new worker."""
        if spare := self._take_spare():
            if spare.process.is_alive:
                return spare
            spare.close()
        return Worker(self._store_location, self._folder)

    def give_back(self, worker: Worker) -> None:
        """Keep a worker as the spare for some time, unless there is one."""
        with self._lock:
            if self.keeps_spare and self._spare is None:
                self._spare = worker
                self._dismissal = threading.Timer(_SECONDS_KEPT_READY, self._dismiss)
                self._dismissal.daemon = True
                self._dismissal.start()
                return
        worker.close()

    def close(self) -> None:
        """End the spare, and keep none from now on."""
        self.keeps_spare = False
        self._dismiss()

    def _dismiss(self) -> None:
        if spare := self._take_spare():
            spare.close()

    def _take_spare(self) -> Worker | None:
        with self._lock:
            spare, self._spare = self._spare, None
            if self._dismissal:
                self._dismissal.cancel()
            return spare
