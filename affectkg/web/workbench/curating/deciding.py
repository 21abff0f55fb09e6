"""Storing the decision of any page's form, and remembering who signs it."""

from collections.abc import Sequence
from pathlib import Path

from starlette.responses import Response
from starlette.routing import Route

from affectkg.core.reviews import Decision
from affectkg.curation.reviewing import ReviewSheet, StoredReviews, repeats_expansion
from affectkg.curation.wording import Wording
from affectkg.errors import InputError, collected_warnings
from affectkg.formats.reviews import read_score
from affectkg.store import Store
from affectkg.web.jobs.kinds import JobKind
from affectkg.web.jobs.records import Job
from affectkg.web.messages import in_form_terms
from affectkg.web.request_context import RequestContext
from affectkg.web.reviewer import remember_reviewer
from affectkg.web.workbench.forms import Form, form_route, redirect
from affectkg.web.workbench.job_pages import start_job


def decide(context: RequestContext, form: Form) -> Response:
    """Store one decision, and go back to the page that it was made on."""
    lexicon = context.lexicon
    requests = [_request(form)]
    author = form["author"]
    if lexicon.is_current and repeats_expansion(lexicon, requests):
        title = f"Grow {lexicon.name} again without a review that steered it"
        return start_reviewing(context, form, requests, title=title)
    with collected_warnings() as warnings:
        stored = context.store.store_reviews(
            context.request.path_params["lexicon"], requests, author=author, reason=form["reason"]
        )
    lines = [_summary(context.store, stored), *map(in_form_terms, warnings)]
    response = redirect(context, form["back"], notice="\n".join(filter(None, lines)))
    return remember_reviewer(response, author)


def name_reviewer(context: RequestContext, form: Form) -> Response:
    """Remember who reviews in this browser."""
    return remember_reviewer(redirect(context, form["back"]), form["author"])


def start_reviewing(
    context: RequestContext, form: Form, requests: Sequence[Decision] | ReviewSheet, *, title: str
) -> Response:
    """Store decisions in a job, since they are many or have the lexicon grown again."""
    name = context.lexicon.name
    response = start_job(
        context,
        _REVIEWING,
        title=title,
        arguments={
            "lexicon": name,
            "requests": requests,
            "author": form["author"],
            "reason": form["reason"],
            "back": form["back"] or context.site.workbench("history", name),
        },
        form=form if isinstance(requests, ReviewSheet) else None,
        lexicon=name,
    )
    return remember_reviewer(response, form["author"])


def _request(form: Form) -> Decision:
    verdict = form["decision"]
    if verdict == "accept" and form["value"]:
        raise InputError("Accept keeps the present value. Press Set for the new one, or clear it.")
    dimension = form["dimension"]
    is_set = verdict == "set"
    edge_start, _, edge_end = form["edge"].partition("\t")
    return Decision.requested(
        verdict,
        form["term"],
        values={dimension: read_score(form["value"])} if is_set else None,
        dimensions=[dimension] if dimension and not is_set else [],
        synset=edge_start or form["synset"],
        other=edge_end,
        number=form.whole_number("number") or 0,
    )


def _summary(store: Store, stored: StoredReviews) -> str:
    decisions = stored.decisions
    if not decisions:
        return ""
    if len(decisions) == 1:
        [decision] = decisions
        what = f"“{decision.term}”: {Wording(store.open(stored.version)).deed(decision)}"
    else:
        what = f"Stored {len(decisions):,} reviews"
    summary = f"{what}. This is now version {stored.version.number}."
    if any(decision.other for decision in decisions):
        summary += " A block takes effect when you grow the lexicon again, under Seeds."
    return summary


def _review(
    store: Store,
    _folder: Path,
    *,
    lexicon: str,
    requests: Sequence[Decision] | ReviewSheet,
    author: str,
    reason: str,
    back: str,
) -> tuple[str, str]:
    stored = store.store_reviews(lexicon, requests, author=author, reason=reason)
    return _summary(store, stored), back


def _show(context: RequestContext, job: Job) -> Response:
    summary, back = job.result()
    return redirect(context, back, notice=job.report(summary).strip())


_REVIEWING = JobKind(work=_review, show=_show, stores_lexicon=True)

ROUTES = [
    Route("/-/reviews/{lexicon}", form_route(decide), methods=["POST"]),
    Route("/-/reviewer", form_route(name_reviewer), methods=["POST"]),
]
