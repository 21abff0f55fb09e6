"""The process in which jobs run, one after another. When it ends, all its memory is given back."""

import importlib
import os
import pickle
import queue
import sys
import threading
import time
import traceback
from pathlib import Path

from affectkg._support.garbage import collect_garbage_rarely
from affectkg._support.progress import Progress, report_progress
from affectkg.errors import AffectError, InputError, collected_warnings
from affectkg.store import Store
from affectkg.web.child_process import receive_from_parent, send_to_parent, terminate_group
from affectkg.web.jobs.kinds import JobRequest
from affectkg.web.jobs.records import FILES, RESULT
from affectkg.web.jobs.workers import Outcome, Task

_LOADED_WHILE_IDLE = ("affectkg.web.workbench", "affectkg.scoring.scorer", "scipy.sparse")
_SECONDS_BETWEEN_ADVANCES = 0.1
_VISIBLE_SHARE = 0.005


def main() -> None:
    """Do each `Task` that the parent sends. Send it `Progress` events, then an `Outcome`."""
    collect_garbage_rarely()
    location = receive_from_parent()
    tasks: queue.SimpleQueue[Task] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[tasks], daemon=True).start()
    for module in _LOADED_WHILE_IDLE:
        if tasks.empty():
            importlib.import_module(module)
    store = Store(location)
    while True:
        send_to_parent(_attempt(store, tasks.get()))


def _listen(tasks: queue.SimpleQueue[Task]) -> None:
    """Pass tasks on. When the server has gone, however it went, nobody wants the work."""
    while (task := receive_from_parent()) is not None:
        tasks.put(task)
    terminate_group(os.getpid())


def _attempt(store: Store, task: Task) -> Outcome:
    with report_progress(_ProgressSender()), collected_warnings() as warnings:
        try:
            _do(store, pickle.loads(task.request), task.home)
        except InputError as error:
            return Outcome(error=str(error), is_mistake=True, warnings=warnings)
        except (AffectError, OSError) as error:
            return Outcome(error=str(error), warnings=warnings)
        except MemoryError:
            return Outcome(error="The machine ran out of memory.", warnings=warnings)
        except Exception:
            error_text = "It failed in a way that affectkg did not expect."
            return Outcome(error=error_text, details=traceback.format_exc(), warnings=warnings)
    return Outcome(warnings=warnings)


def _do(store: Store, request: JobRequest, home: Path) -> None:
    (home / FILES).mkdir(exist_ok=True)
    result = request.kind.work(store, home / FILES, **request.arguments)
    (home / RESULT).write_bytes(pickle.dumps(result))


class _ProgressSender:
    """Sends events to the server, but no more advances than a page could show."""

    def __init__(self) -> None:
        self._last_time = 0.0
        self._last_done = 0.0

    def __call__(self, event: Progress) -> None:
        if event.kind == "ended" and sys.exception() is not None:
            return  # the step broke off, and must not be shown as complete
        if event.kind != "advanced" or self._is_news(event):
            self._last_time = time.monotonic()
            self._last_done = event.done
            send_to_parent(event)

    def _is_news(self, event: Progress) -> bool:
        """By time alone, a download that stalls would be shown far short of where it is."""
        if event.total and abs(event.done - self._last_done) >= _VISIBLE_SHARE * event.total:
            return True
        return time.monotonic() - self._last_time >= _SECONDS_BETWEEN_ADVANCES


if __name__ == "__main__":
    main()
