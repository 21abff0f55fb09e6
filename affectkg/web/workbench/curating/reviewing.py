"""Deciding, undoing and rolling back."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg.core.reviews import Decision, in_force
from affectkg.core.version import Version
from affectkg.curation.reviewing import ReviewSheet
from affectkg.errors import InputError, collected_warnings
from affectkg.expansion.settings import METHODS
from affectkg.formats.reviews import read_score
from affectkg.web.request_context import RequestContext
from affectkg.web.reviewer import remember_reviewer
from affectkg.web.uploads import Uploads
from affectkg.web.workbench.attachments import attachment, spreadsheet_csv
from affectkg.web.workbench.forms import Form, form_route, in_form_terms, redirect
from affectkg.web.workbench.paging import Paging

_SUGGESTIONS = 200


def log(request: Request) -> Response:
    """List the reviews, newest first."""
    context = RequestContext.of_local_user(request)
    decisions = context.lexicon.decisions
    paging = Paging(context, len(decisions))
    return context.lexicon_page(
        "reviews.html",
        decisions=decisions[::-1][paging.rows],
        page_links=paging.links,
        numbers_in_force={decision.number for decision in in_force(decisions)},
        can_expand_again=context.lexicon.method in METHODS,
    )


def suggestions(request: Request) -> Response:
    """Give a spreadsheet to fill in."""
    context = RequestContext.of_local_user(request)
    suggested = context.store.suggest(context.lexicon.version, _SUGGESTIONS)
    return attachment(spreadsheet_csv(suggested), "text/csv", "to-review.csv")


def decide(context: RequestContext, form: Form) -> Response:
    """Store the decision of a form, or those of an uploaded spreadsheet."""
    with Uploads() as uploads, collected_warnings() as warnings:
        try:
            stored = context.store.store_reviews(
                context.lexicon.name,
                _requests(form, uploads),
                author=form["author"],
                reason=form["reason"],
            )
        except InputError as error:
            raise InputError(in_form_terms(uploads.without_folder(str(error)))) from None
    lines = [uploads.without_folder(warning) for warning in warnings]
    if stored.decisions:
        lines.insert(0, _stored_message(stored.version, stored.decisions))
    response = redirect(context, form["back"], notice="\n".join(lines))
    return remember_reviewer(response, form["author"])


def name_reviewer(context: RequestContext, form: Form) -> Response:
    """Remember who reviews in this browser."""
    return remember_reviewer(redirect(context, form["back"]), form["author"])


def roll_back(context: RequestContext, _form: Form) -> Response:
    """Make the version in the path the current one again."""
    old = context.lexicon.version
    new = context.store.rollback(old)
    changes = context.site.workbench("diff", new.name)
    return redirect(context, changes, notice=f"{old} is back, as {new}.")


def _requests(form: Form, uploads: Uploads) -> ReviewSheet | list[Decision]:
    if form.file:
        return ReviewSheet(uploads.save(form.file), encoding=form.optional("encoding"))
    verdict = form["decision"]
    if not verdict:
        raise InputError("Choose a file of decisions.")
    if verdict == "accept" and form["value"]:
        raise InputError("Accept keeps the present value. Press Set for the new one, or clear it.")
    dimension = form["dimension"]
    is_set = verdict == "set"
    edge_start, _, edge_end = form["edge"].partition("\t")
    decision = Decision.requested(
        verdict,
        form["term"],
        values={dimension: read_score(form["value"])} if is_set else None,
        dimensions=[dimension] if dimension and not is_set else [],
        synset=edge_start or form["synset"],
        other=edge_end,
        number=form.whole_number("number") or 0,
    )
    return [decision]


def _stored_message(version: Version, decisions: list[Decision]) -> str:
    first = decisions[0]
    what = f'"{first.term}": {first}' if len(decisions) == 1 else f"{len(decisions):,} reviews"
    message = f"{what}. Stored as {version}."
    if any(decision.other for decision in decisions):  # an edge is blocked
        message += " It takes effect when you expand again."
    return message


ROUTES = [
    Route("/-/reviews/{lexicon}", log),
    Route("/-/reviews/{lexicon}", form_route(decide), methods=["POST"]),
    Route("/-/reviewer", form_route(name_reviewer), methods=["POST"]),
    Route("/-/suggestions/{lexicon}", suggestions),
    Route("/-/rollback/{lexicon}", form_route(roll_back), methods=["POST"]),
]
