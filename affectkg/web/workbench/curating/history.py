"""The History page, the list of all reviews, and going back to an earlier version."""

from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg.core.reviews import in_force
from affectkg.core.version import Version
from affectkg.curation.diff import count_changes, visible_changes
from affectkg.curation.history import Rollback, local_time, steps
from affectkg.curation.wording import Wording
from affectkg.errors import InputError
from affectkg.lexicons.stored import StoredLexicon
from affectkg.store import Store
from affectkg.web.jobs.kinds import JobKind
from affectkg.web.jobs.records import Job
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.curating.lists import requested_download
from affectkg.web.workbench.forms import Form, form_routes, redirect
from affectkg.web.workbench.job_pages import start_job
from affectkg.web.workbench.paging import Paging

_STEPS_PER_PAGE = 15


def history(request: Request) -> Response:
    """List the versions, newest first, with each day's reviews as one step."""
    context = RequestContext(request)
    lexicon = context.lexicon
    if chosen := request.query_params.get("from"):
        return _go_to_version(context, context.open(chosen))
    all_steps = steps(lexicon)
    paging = Paging(context, len(all_steps), page_size=_STEPS_PER_PAGE)
    return context.lexicon_page(
        "curating/history.html",
        steps=all_steps[paging.rows],
        versions=lexicon.history,
        page_links=paging.links,
        **_review_variables(context),
    )


def review_list(request: Request) -> Response:
    """List all reviews, newest first."""
    context = RequestContext(request)
    version = context.lexicon.version
    if "download" in request.query_params:
        table = context.store.reviews(version)
        if download := requested_download(context, table, "reviews"):
            return download
    # An undo shows in the review that it takes back, so the rows stay where they are.
    decisions = [decision for decision in context.lexicon.decisions[::-1] if not decision.undoes]
    paging = Paging(context, len(decisions))
    return context.lexicon_page(
        "curating/reviews.html",
        decisions=decisions[paging.rows],
        count=len(decisions),
        page_links=paging.links,
        **_review_variables(context),
    )


def ask_to_roll_back(context: RequestContext, form: Form) -> Response:
    """Say what going back to the version in the path would take out."""
    earlier = context.lexicon
    if earlier.is_current:
        notice = f"Version {earlier.version.number} is the current one."
        return redirect(context, context.site.workbench("history", earlier.name), notice=notice)
    current = earlier.open(earlier.name)
    changes = visible_changes(context.store.diff(current.version, earlier.version))
    rollback = Rollback.to(earlier)
    paging = Paging(context, len(rollback.reviews_lost))
    return context.lexicon_page(
        "curating/rollback.html",
        problem=form.problem,
        current=current.version,
        rollback=rollback,
        reviews_shown=rollback.reviews_lost[paging.rows],
        page_links=paging.links,
        counts=count_changes(changes),
        wording=Wording(current),
        local_time=local_time,
    )


def roll_back(context: RequestContext, form: Form) -> Response:
    """Go back, unless the lexicon has changed since the question was asked."""
    earlier = context.lexicon
    if form.whole_number("current") != earlier.open(earlier.name).version.number:
        raise InputError("The lexicon has changed meanwhile. Read again what would be taken out.")
    return start_job(
        context,
        _ROLLING_BACK,
        title=f"Roll {earlier.name} back to version {earlier.version.number}",
        arguments={"earlier": earlier.version},
        lexicon=earlier.name,
    )


def _go_to_version(context: RequestContext, chosen: StoredLexicon) -> Response:
    """Answer a menu of versions."""
    if "roll_back" not in context.request.query_params:
        return redirect(context, context.site.overview(chosen.reference))
    if chosen.name != context.lexicon.name:
        raise InputError(f"To roll {context.lexicon.name} back, choose one of its own versions.")
    return redirect(context, context.site.workbench("rollback", str(chosen)))


def _review_variables(context: RequestContext) -> dict[str, Any]:
    """Give what a table of reviews needs."""
    lexicon = context.lexicon
    decisions = lexicon.decisions
    return {
        "wording": Wording(lexicon),
        "local_time": local_time,
        "numbers_in_force": {decision.number for decision in in_force(decisions)},
        "undoings": {decision.undoes: decision for decision in decisions if decision.undoes},
    }


def _roll_back(store: Store, _folder: Path, *, earlier: Version) -> Version:
    return store.rollback(earlier)


def _show(context: RequestContext, job: Job) -> Response:
    new = job.result()
    summary = f"Version {job.arguments['earlier'].number} is back, as version {new.number}."
    history_page = context.site.workbench("history", new.name)
    return redirect(context, history_page, notice=job.report(summary))


_ROLLING_BACK = JobKind(work=_roll_back, show=_show, stores_lexicon=True)

ROUTES = [
    Route("/-/history/{lexicon}", history),
    Route("/-/reviews/{lexicon}", review_list),
    *form_routes("/-/rollback/{lexicon}", page=ask_to_roll_back, submit=roll_back),
]
