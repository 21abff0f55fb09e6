"""The queue, with real worker processes."""

import shutil
import time
from pathlib import Path

import pytest

from affectkg import Store
from affectkg.errors import InputError
from affectkg.web.jobs.job_queue import JobQueue
from affectkg.web.jobs.kinds import JobRequest
from affectkg.web.private_folder import PrivateFolder
from tests import job_kinds as kinds
from tests.servers import ROOT

PATIENCE = 180


def new_queue():
    store = Store()
    return JobQueue(store, PrivateFolder(store.location))


@pytest.fixture
def jobs(tmp_path, monkeypatch):
    monkeypatch.setenv("AFFECTKG_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))  # for the workers to find `kinds`
    queue = new_queue()
    yield queue
    queue.close()


def start(jobs, kind, lexicon=None, **arguments):
    request = JobRequest(kind, arguments)
    return jobs.start(request, title="A job", lexicon=lexicon, form=None, form_path="/")


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def processes_when_waiting(job):
    until(lambda: not job.is_active or any(step.done == 1 for step in job.steps))
    assert job.is_active, job.details
    return job.steps[-2].text.split()


def has_gone(process):
    try:
        return ") Z " in Path(f"/proc/{process}/stat").read_text()  # it only waits to be reaped
    except OSError:
        return True


def test_results_outlast_the_server_and_a_worker_is_used_again(jobs):
    jobs.workers.keeps_spare = True
    for text in ("one", "two"):
        jobs.wait(start(jobs, kinds.QUICK, text=text), PATIENCE)
    second, first = new_queue().finished(kinds.QUICK)
    assert (second.folder / "out.txt").read_text() == "two"
    assert second.warnings == ["Mind out.txt. Try “Brands”."]
    assert first.result() == second.result()
    jobs.close()
    assert has_gone(first.result())
    jobs.delete(first)
    assert [job.key for job in jobs.all()] == [second.key]


def test_queueing_and_cancelling_leave_no_process_and_a_true_record(jobs, tmp_path):
    ratings = tmp_path / "ratings.csv"
    ratings.write_text("term,valence\ngut,1\nschlecht,-1\n")
    running = start(jobs, kinds.STORING, "de", ratings=ratings, name="de")
    waiting = start(jobs, kinds.STORING, "other", name="other")
    assert start(jobs, kinds.STORING, "other", name="other") is waiting
    processes = processes_when_waiting(running)
    assert (waiting.state, running.steps[-1].total) == ("queued", 4)
    assert new_queue().get(running.key).state == "running"
    with pytest.raises(InputError, match="Cancel it first"):
        jobs.delete(running)

    # What a killed server leaves: the record, and nobody holding its lock.
    left = shutil.copytree(running.home, running.home.with_name("0" * 16))
    interrupted = new_queue().get(left.name)
    assert (interrupted.state, interrupted.stored) == ("interrupted", ["de@1"])

    for job in (waiting, running):
        jobs.cancel(job)
    assert (waiting.state, waiting.stored, waiting.steps) == ("cancelled", [], [])
    assert (running.state, running.stored) == ("cancelled", ["de@1"])
    assert not running.folder.exists()
    until(lambda: all(map(has_gone, processes)))
    assert Store().open("de").terms() == ["gut", "schlecht"]


def test_a_worker_ends_with_its_children_when_the_server_has_gone(jobs):
    job = start(jobs, kinds.ENDLESS)
    processes = processes_when_waiting(job)
    jobs._active[job.key]._worker.process._process.stdin.close()  # as the system would
    until(lambda: all(map(has_gone, processes)))


def test_a_process_that_dies_fails_its_job(jobs):
    job = start(jobs, kinds.CRASH)
    jobs.wait(job, PATIENCE)
    assert job.state == "failed" and "ended unexpectedly" in job.error and not job.is_mistake
