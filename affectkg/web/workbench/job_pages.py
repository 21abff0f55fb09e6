"""Starting a job, following it to its result, and the list of all jobs and uploads."""

import copy
from collections.abc import Mapping
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from affectkg.errors import InputError
from affectkg.web.jobs.kinds import JobKind, JobRequest
from affectkg.web.jobs.records import Job
from affectkg.web.private_folder import BYTES_KEPT, DAYS_KEPT
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.forms import Form, form_route, redirect
from affectkg.web.workbench.paging import Paging

_LIST = "/-/jobs"
_SECONDS_FOR_A_QUICK_JOB = 1.0
"""A job that ends in this time goes straight to its result."""
_SECONDS_BETWEEN_UPDATES = 0.5


def start_job(
    context: RequestContext,
    kind: JobKind,
    *,
    title: str,
    arguments: Mapping[str, Any],
    form: Form | None = None,
    form_address: str | None = None,
    lexicon: str | None = None,
) -> Response:
    """Queue a job, and send the browser to its page.

    Args:
        context: The local user's request.
        kind: What to do, and how to show the result.
        title: What the list of jobs calls it.
        arguments: The keywords for the kind's `work`.
        form: What was filled in, to return to after a mistake.
        form_address: The page that shows the form. By default, the one that was posted to.
        lexicon: The name or version that the job reads, or the name that it stores.
    """
    if not context.client.is_local:
        raise HTTPException(403, "This server is public, so it starts no jobs.")
    job = context.server.jobs.start(
        JobRequest(kind, dict(arguments)),
        title=title,
        lexicon=lexicon,
        form=None if form is None else {k: v for k, v in form.fields.items() if k != "token"},
        form_path=form_address or context.request.scope["raw_path"].decode("latin-1"),
    )
    return _follow(context, job)


def finished_job(context: RequestContext, kind: JobKind) -> Job:
    """Find the job that the path names, which must be of this kind and have ended well."""
    job = _job(context)
    if job.kind_name != kind.name or job.state != "done":
        raise HTTPException(404, "That job has no such result.")
    _require_own_lexicon(context, job)
    return job


def job_page(request: Request) -> Response:
    """Show how far a job is, and then what came of it."""
    context = RequestContext.of_local_user(request)
    job = copy.copy(_job(context))  # or it could end while its page is being filled in
    if job.state == "failed" and job.is_mistake and job.form is not None and not job.stored:
        return redirect(context, job.form_address)
    if job.state != "done":
        return context.page("jobs/job.html", job=job)
    try:
        _require_own_lexicon(context, job)
        if job.lexicon:
            request.path_params["lexicon"] = job.lexicon
        response: Response = job.request.kind.show(context, job)
    except (HTTPException, InputError) as error:  # as when its lexicon has since been deleted
        reason = error.detail if isinstance(error, HTTPException) else str(error)
        if job.lexicon_identity and job.lexicon_name not in context.store.state().current:
            reason = f"The lexicon {job.lexicon_name} has since been renamed or deleted."
        return context.page("jobs/job.html", job=job, obstacle=reason, files=_file_names(job))
    return response


def job_progress(request: Request) -> Response:
    """Give the part of a job's page that changes, or nothing once the job has ended."""
    context = RequestContext.of_local_user(request)
    job = _job(context)
    context.server.jobs.wait(job, _SECONDS_BETWEEN_UPDATES)
    if not job.is_active:
        return Response(status_code=204)
    return context.page("jobs/progress.html", job=job)


def job_file(request: Request) -> Response:
    """Give one of a job's files, to save."""
    job = _job(RequestContext.of_local_user(request))
    name = request.path_params["name"]
    if job.state != "done" or name not in _file_names(job):
        raise HTTPException(404, "That job has no such file.")
    return FileResponse(job.folder / name, filename=name)


def job_list(request: Request) -> Response:
    """List the jobs, and the files that are kept."""
    context = RequestContext.of_local_user(request)
    jobs = context.server.jobs.all()
    past = [job for job in jobs if not job.is_active]
    paging = Paging(context, len(past))
    return context.page(
        "jobs/list.html",
        active=[job for job in reversed(jobs) if job.is_active],
        past=past[paging.rows],
        page_links=paging.links,
        uploads=context.server.uploads.all(),
        size=context.server.private_folder.size(),
        days_kept=DAYS_KEPT,
        bytes_kept=BYTES_KEPT,
    )


def cancel(context: RequestContext, form: Form) -> Response:
    """Stop a job."""
    job = _job(context)
    context.server.jobs.cancel(job)
    return redirect(context, form["back"] or job.address)


def retry(context: RequestContext, _form: Form) -> Response:
    """Do a job again, just as it was asked for."""
    job = _job(context)
    was_new = job.stores_lexicon and job.form is not None and not job.earlier_version
    if was_new and job.lexicon in context.store.state().current:
        return redirect(context, job.form_address)  # which asks what to do about the name
    return _follow(context, context.server.jobs.retry(job))


def delete(context: RequestContext, form: Form) -> Response:
    """Delete one job or one upload, or all that are not in use."""
    jobs = context.server.jobs
    uploads = context.server.uploads
    if "all" in form:
        every_job = jobs.all()
        if any(job.is_active for job in every_job):
            raise InputError("A job is under way, and may need its files. Cancel it, or wait.")
        for job in every_job:
            jobs.delete(job)
        for kept in uploads.all():
            uploads.delete(kept.key)
        return redirect(context, _LIST, notice="Deleted all jobs, results and uploaded files.")
    if chosen := jobs.get(form["job"]):
        jobs.delete(chosen)
    uploads.delete(form["upload"])
    return redirect(context, form["back"] or _LIST)


def _follow(context: RequestContext, job: Job) -> Response:
    context.server.jobs.wait(job, _SECONDS_FOR_A_QUICK_JOB)
    return redirect(context, job.address)


def _job(context: RequestContext) -> Job:
    key = context.request.path_params["job"]
    job = context.server.jobs.get(key) if context.client.is_local else None
    if job is None:
        raise HTTPException(
            404, f"There is no such job. Jobs are kept for {DAYS_KEPT} days, unless deleted."
        )
    return job


def _require_own_lexicon(context: RequestContext, job: Job) -> None:
    if context.server.jobs.is_displaced(job):
        raise InputError(f"It worked on an earlier lexicon that was called {job.lexicon_name}.")


def _file_names(job: Job) -> list[str]:
    return sorted(file.name for file in job.folder.glob("*") if file.is_file())


ROUTES = [
    Route(_LIST, job_list),
    Route("/-/jobs/delete", form_route(delete), methods=["POST"]),
    Route("/-/jobs/{job}", job_page),
    Route("/-/jobs/{job}/progress", job_progress),
    Route("/-/jobs/{job}/files/{name}", job_file),
    Route("/-/jobs/{job}/cancel", form_route(cancel), methods=["POST"]),
    Route("/-/jobs/{job}/retry", form_route(retry), methods=["POST"]),
]
