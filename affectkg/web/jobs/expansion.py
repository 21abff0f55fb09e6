"""An expansion that runs while the server goes on answering."""

import threading
from contextlib import closing

from affectkg._support.progress import Progress
from affectkg.web.child_process import ChildProcess
from affectkg.web.jobs.messages import ExpansionRequest, Outcome
from affectkg.web.uploads import Uploads

_ONE_AT_A_TIME = threading.Lock()  # each may need gigabytes
_DIED = Outcome(error="The expansion stopped. Memory may have run out.")


class ExpansionJob:
    """Follows the process that calls `Store.expand`."""

    def __init__(self, request: ExpansionRequest, typed: dict[str, str], uploads: Uploads) -> None:
        self.request = request
        self.uploads = uploads
        """The files that the request names. They are deleted when the job ends."""
        self.typed = typed
        """The form's fields, to fill it in again after a failure."""
        self.steps: list[str] = []
        self.outcome: Outcome | None = None

    def start(self, location: str) -> None:
        """Begin to expand into a store."""
        threading.Thread(target=self._run, args=(location,), daemon=True).start()

    def _run(self, location: str) -> None:
        outcome = _DIED
        try:
            with self.uploads, _ONE_AT_A_TIME:
                outcome = self._follow_process(location)
        finally:
            self.outcome = outcome

    def _follow_process(self, location: str) -> Outcome:
        with closing(ChildProcess("affectkg.web.jobs.expansion_process")) as process:
            process.send((location, self.request))
            while isinstance(message := process.receive(), Progress):
                if message.kind in ("note", "started"):
                    self.steps.append(message.text)
            return message or _DIED
