"""A job from the moment that it is asked for until its record says how it ended."""

import pickle
import threading
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import portalocker

from affectkg._support.progress import Progress
from affectkg.errors import AffectError
from affectkg.store import Store
from affectkg.web.jobs.kinds import JobRequest
from affectkg.web.jobs.records import Job, State
from affectkg.web.jobs.workers import Outcome, Task, Worker, Workers
from affectkg.web.messages import in_form_terms, with_senses_in_words
from affectkg.web.private_folder import delete_item

_LEASE = "active.lock"
"""Locked for as long as a server has the job. The system frees it if that server is killed."""
_DIED = Outcome(error="Its process ended unexpectedly. The machine may have run out of memory.")


class ActiveJob:
    """A job that this server has queued or is running."""

    def __init__(self, job: Job, request: JobRequest, store: Store) -> None:
        self.job = job
        self.task = Task(pickle.dumps(request), job.home)
        self.has_turn = False
        self.ended = threading.Event()
        self._labels = request.kind.labels
        self._store = store
        self._lock = threading.Lock()
        self._worker: Worker | None = None
        self._stopped_as: State | None = None
        self._lease = (job.home / _LEASE).open("ab")
        portalocker.lock(self._lease, portalocker.LOCK_EX)
        job.save_request(request)
        job.save()

    def stop(self, state: State) -> None:
        """Break the work off. A write to the store is whole or not at all, so any moment does."""
        with self._lock:
            self._stopped_as = state
            if self._worker:
                self._worker.process.terminate()

    def run(self, workers: Workers) -> None:
        """Do the work, unless it was stopped first, and record how it ended."""
        outcome: Outcome | None = None
        try:
            if self._stopped_as is None:
                outcome = self._work(workers)
        except (AffectError, OSError) as error:
            outcome = Outcome(error=str(error))
        finally:
            with self._lease:
                self._record(outcome)

    def _work(self, workers: Workers) -> Outcome | None:
        job = self.job
        if job.stores_lexicon and (current := self._store.state().current.get(job.lexicon or "")):
            job.earlier_version = current.number
        job.state = "running"
        job.began_at = time.time()
        job.save()
        worker = workers.take()
        with self._lock:
            self._worker = worker
            if self._stopped_as:
                worker.process.terminate()
        outcome = None
        try:
            outcome = worker.run(self.task, self._note_progress)
        finally:
            with self._lock:
                self._worker = None
            is_sound = outcome and (outcome.is_mistake or not outcome.error)
            # Making a lexicon takes much memory, which only the end of the process gives back.
            if is_sound and not job.stores_lexicon and not self._stopped_as:
                workers.give_back(worker)
            else:
                worker.close()
        return outcome

    def _note_progress(self, event: Progress) -> None:
        self.job.note_progress(replace(event, text=self._worded(event.text)))
        if event.kind == "started":
            self.job.save()  # so that an interrupted job says where it was

    def _worded(self, message: str) -> str:
        return with_senses_in_words(in_form_terms(message, self._labels), self._store)

    def _record(self, outcome: Outcome | None) -> None:
        job = self.job
        state: State
        if outcome is None and self._stopped_as:
            state = self._stopped_as
        else:
            outcome = outcome or _DIED
            state = "failed" if outcome.error else "done"
            job.warnings = [self._worded(warning) for warning in outcome.warnings]
            job.error = self._worded(outcome.error)
            job.is_mistake = outcome.is_mistake
            job.details = outcome.details or (outcome.error if outcome.error != job.error else "")
        job.ended_at = time.time()
        _close_record(job, state, self._store)


def load_job(home: Path, store: Store) -> Job | None:
    """Read a record. If it says "running" though no server has the job, make it true."""
    job = Job.load(home)
    if job is None or not job.is_active:
        return job
    with suppress(OSError, portalocker.LockException), (home / _LEASE).open("ab") as lease:
        portalocker.lock(lease, portalocker.LOCK_EX | portalocker.LOCK_NB)
        job = Job.load(home)  # its server may have just finished it
        if job and job.is_active:
            _close_record(job, "interrupted", store)
    return job


def lexicon_identity(store: Store, name: str) -> str:
    """Tell a lexicon from any other that has had or will have its name. Renaming keeps this."""
    state = store.state()
    if name not in state.current:
        return ""
    first = state.open(name).history[0]
    return f"{first.created} {first.content_hash}"


def _close_record(job: Job, state: State, store: Store) -> None:
    if state != "done":
        delete_item(job.folder)  # half a result must not be taken for a whole one
        if job.stores_lexicon and job.began_at:
            job.stored = _stored_since(job, store)
    with suppress(AffectError):
        job.lexicon_identity = lexicon_identity(store, job.lexicon_name)
    job.state = state
    with suppress(OSError):  # the disk is full, or the cache was emptied
        job.save()


def _stored_since(job: Job, store: Store) -> list[str]:
    """Ask the store itself, since a process can be stopped between storing and saying so."""
    with suppress(AffectError):
        return [
            str(version)
            for version in store.versions()
            if version.name == job.lexicon
            and version.number > job.earlier_version
            and version.base_hash is None  # or a review made it
        ]
    return []
