"""The Review page: the words most worth a review, one after another."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from affectkg.core.reviews import Decision, Verdict
from affectkg.curation.browsing import BY_PRIORITY
from affectkg.curation.cards import ReviewCard
from affectkg.curation.standing import requests_to_reach, standings
from affectkg.errors import InputError, collected_warnings, unknown
from affectkg.explaining.stored import explain_stored
from affectkg.formats.reviews import read_score
from affectkg.web.messages import in_form_terms
from affectkg.web.request_context import RequestContext
from affectkg.web.reviewer import remember_reviewer
from affectkg.web.workbench.curating.lists import SteadyList
from affectkg.web.workbench.forms import Form, form_route
from affectkg.web.workbench.paging import Paging

_WORDS_PER_PAGE = 20
_VERDICTS = Verdict.ACCEPT, Verdict.REJECT, Verdict.SET, Verdict.UNDO
_FIELDS = "term", "dimension", "decision", "value", "reason", "author"


def queue(request: Request) -> Response:
    """Show a page of words. Script shows them one at a time, and fetches the next pages ahead."""
    context = RequestContext.of_local_user(request)
    lexicon = context.lexicon
    steady = SteadyList(context)
    words = context.store.find_words(steady.version, order=BY_PRIORITY).words
    paging = Paging(context, len(words), page_size=_WORDS_PER_PAGE)
    keys = words[paging.rows].select("term", "dimension").rows()
    unreviewed = lexicon.open(steady.version)
    cards = [
        ReviewCard.of(explanation, dimension)
        for term, dimension in keys
        if (explanation := explain_stored(unreviewed, term, private=True))
    ]
    return context.lexicon_page(
        "curating/queue.html",
        cards=list(zip(cards, standings(lexicon, keys), strict=True)),
        first_position=paging.rows.start + 1,
        total=len(words),
        has_corpus=any(record.name == "corpus" for record in lexicon.resources),
        last_review=lexicon.last_review_number,
        back=steady.address,
        page_links=steady.page_links(paging),
    )


def save(context: RequestContext, form: Form) -> Response:
    """Store what the script has gathered: the one decision, or none, that each word is to have."""
    lexicon = context.lexicon
    try:
        wanted = _wanted(form)
        after_review = form.whole_number("after_review") or 0
        requests = requests_to_reach(lexicon, wanted, after_review=after_review)
        with collected_warnings() as warnings:
            version = lexicon.version
            if requests:
                reference = context.request.path_params["lexicon"]
                version = context.store.store_reviews(reference, requests, author="").version
    except InputError as error:
        return JSONResponse({"problem": in_form_terms(str(error))}, 400)
    response = JSONResponse({"version": version.number, "notes": [*map(in_form_terms, warnings)]})
    return remember_reviewer(response, form["author"])


def _wanted(form: Form) -> list[Decision]:
    columns = [form.all(name) for name in _FIELDS]
    if len(set(map(len, columns))) != 1:
        raise InputError(f"Each decision needs the fields {', '.join(_FIELDS)}.")
    wanted = []
    for term, dimension, verdict, value, reason, author in zip(*columns, strict=True):
        if verdict not in _VERDICTS:
            raise unknown("decision", verdict, _VERDICTS)
        scores = {dimension: read_score(value) if verdict == Verdict.SET else 0.0}
        wanted.append(Decision(Verdict(verdict), term, scores=scores, author=author, reason=reason))
    return wanted


ROUTES = [
    Route("/-/review/{lexicon}", queue),
    Route("/-/review/{lexicon}", form_route(save), methods=["POST"]),
]
