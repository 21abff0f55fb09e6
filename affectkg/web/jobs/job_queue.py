"""All jobs of a store: starting them in turn, finding them again, and stopping them."""

import pickle
import threading

from affectkg.errors import InputError
from affectkg.store import Store
from affectkg.web.jobs.active_job import ActiveJob, lexicon_identity, load_job
from affectkg.web.jobs.kinds import JobKind, JobRequest
from affectkg.web.jobs.records import Job, State
from affectkg.web.jobs.workers import Workers
from affectkg.web.private_folder import PrivateFolder, delete_item

RUNNING_AT_ONCE = 2
_MOST_WAITING = 20
_SECTION = "jobs"
_SECONDS_TO_STOP = 10


class JobQueue:
    """The jobs that this server runs, and the records of all earlier ones."""

    def __init__(self, store: Store, folder: PrivateFolder) -> None:
        self.workers = Workers(store.location, folder)
        self._store = store
        self._folder = folder
        self._lock = threading.RLock()
        self._active: dict[str, ActiveJob] = {}
        """In the order in which they were asked for."""

    def start(
        self,
        request: JobRequest,
        *,
        title: str,
        lexicon: str | None,
        form: dict[str, list[str]] | None,
        form_path: str,
    ) -> Job:
        """Queue a job. If the very same one is under way, as after a double click, give that."""
        with self._lock:
            for active in self._active.values():
                if active.task.request == pickle.dumps(request):
                    return active.job
            if len(self._active) >= _MOST_WAITING:
                raise InputError(
                    f"There are {_MOST_WAITING} jobs under way, which is the limit. "
                    "Wait for one, or cancel one on the page Jobs."
                )
            job = Job(
                home=self._folder.new_item(_SECTION),
                title=title,
                kind_name=request.kind.name,
                lexicon=lexicon,
                stores_lexicon=request.kind.stores_lexicon,
                form=form,
                form_path=form_path,
            )
            self._active[job.key] = ActiveJob(job, request, self._store)
            self._give_turns()
        return job

    def retry(self, job: Job) -> Job:
        """Queue a job like an earlier one."""
        return self.start(
            job.request,
            title=job.title,
            lexicon=job.lexicon,
            form=job.form,
            form_path=job.form_path,
        )

    def get(self, key: str) -> Job | None:
        """Find a job by a key that came with a request."""
        if active := self._active.get(key):
            return active.job
        home = self._folder.item(_SECTION, key)
        return load_job(home, self._store) if home else None

    def all(self) -> list[Job]:
        """List the jobs, the newest first."""
        found = (self.get(home.name) for home in self._folder.items(_SECTION))
        return sorted(filter(None, found), key=lambda job: job.created_at, reverse=True)

    def finished(self, kind: JobKind, lexicon: str | None = None) -> list[Job]:
        """List the jobs of a kind that ended well, the newest first."""
        done = [job for job in self.all() if job.state == "done" and job.kind_name == kind.name]
        if lexicon is None:
            return done
        return [job for job in done if job.lexicon_name == lexicon and not self.is_displaced(job)]

    def is_displaced(self, job: Job) -> bool:
        """Tell whether another lexicon now has the name of the one that a job worked on."""
        if not job.lexicon_identity:
            return False
        return self._present_identity(job) not in ("", job.lexicon_identity)

    def of_lexicon(self, name: str) -> list[Job]:
        """List the jobs that have worked on a lexicon, under its present or an earlier name."""
        identity = lexicon_identity(self._store, name)
        return [
            job
            for job in self.all()
            if job.lexicon_identity == identity
            # A twin of it, made in the same second, keeps its own.
            and (job.lexicon_name == name or identity != self._present_identity(job))
        ]

    def _present_identity(self, job: Job) -> str:
        return lexicon_identity(self._store, job.lexicon_name)

    def wait(self, job: Job, seconds: float) -> None:
        """Return when a job has ended, or after some time."""
        if active := self._active.get(job.key):
            active.ended.wait(seconds)

    def cancel(self, job: Job) -> None:
        """Stop a job, and wait until its process has gone."""
        if active := self._active.get(job.key):
            self._stop([active], "cancelled")
        elif job.is_active:
            raise InputError("Another server of this store runs that job. Cancel it there.")

    def delete(self, job: Job) -> None:
        """Delete a job's record and files. What it stored in the store stays."""
        if job.is_active:
            raise InputError(f"“{job.title}” is still under way. Cancel it first.")
        delete_item(job.home)

    def prune(self) -> None:
        """Keep to the private folder's limits, unless a job may be using its files."""
        with self._lock:
            if not self._active:
                self._folder.prune()

    def close(self) -> None:
        """Stop all processes, since the server is stopping."""
        self.workers.close()
        self._stop(list(self._active.values()), "interrupted")

    def _stop(self, jobs: list[ActiveJob], state: State) -> None:
        with self._lock:
            for active in jobs:
                active.stop(state)
                if not active.has_turn:
                    self._begin(active)  # which now only records its end
        for active in jobs:
            active.ended.wait(_SECONDS_TO_STOP)

    def _give_turns(self) -> None:
        for active in self._active.values():
            running = [other.job for other in self._active.values() if other.has_turn]
            is_storing = any(job.stores_lexicon for job in running)
            must_wait = len(running) >= RUNNING_AT_ONCE or (
                is_storing and active.job.stores_lexicon
            )
            if not active.has_turn and not must_wait:
                self._begin(active)

    def _begin(self, active: ActiveJob) -> None:
        active.has_turn = True
        threading.Thread(target=self._run, args=[active], daemon=True).start()

    def _run(self, active: ActiveJob) -> None:
        try:
            active.run(self.workers)
        finally:
            with self._lock:
                del self._active[active.job.key]
                self._give_turns()
            active.ended.set()
        self.prune()
