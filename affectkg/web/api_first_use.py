"""Growing a built-in model when the local user's program first asks the JSON API for it."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse, Response

from affectkg.store import Store
from affectkg.web.jobs.kinds import JobKind, JobRequest
from affectkg.web.jobs.records import Job
from affectkg.web.request_context import RequestContext

_LONGEST_WAIT_SECONDS = 600


def grow_on_first_use(context: RequestContext) -> None:
    """Wait for the lexicon that the path names. A job grows it, so the server stays small."""
    name = context.request.path_params["lexicon"]
    # A link on another site must not start a download.
    is_own = context.request.headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    if not (context.client.is_local and is_own and context.store.needs_growing(name)):
        return
    jobs = context.server.jobs
    job = jobs.start(
        JobRequest(_GROWING, {"name": name}),
        title=f"Prepare the built-in model {name}",
        lexicon=name,
        form=None,
        form_path="/",
    )
    jobs.wait(job, _LONGEST_WAIT_SECONDS)
    if job.state != "done":
        reason = job.error or f"Its job is {job.state}: see {job.address}."
        raise HTTPException(503, f"The built-in model {name!r} is not ready. {reason}")


def _grow(store: Store, _folder: Path, *, name: str) -> None:
    store.grow(name)


def _show(context: RequestContext, _job: Job) -> Response:
    return RedirectResponse(context.site.overview(context.lexicon.name), 303)


_GROWING = JobKind(work=_grow, show=_show, stores_lexicon=True)
