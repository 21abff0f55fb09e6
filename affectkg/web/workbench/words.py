"""The page of any word, whether it is stored or not."""

from contextlib import nullcontext

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from affectkg.core.terms import normalise
from affectkg.curation.batch import MAX_TERM
from affectkg.errors import InputError
from affectkg.web.request_context import RequestContext


def word(request: Request) -> Response:
    """Explain a word. One that nothing rates has a page too, on which it can be given a value."""
    context = RequestContext(request)
    lexicon = context.lexicon
    typed = request.query_params.get("term", "").strip()
    if len(typed) > MAX_TERM:
        raise InputError(f"A word or phrase has at most {MAX_TERM} characters.")
    term = normalise(typed, lexicon.language)
    if not term:
        return context.lexicon_page("words/unrated.html", term="", cause="")
    unstored = True if request.query_params.get("unstored") else None
    needs_rating = unstored or not lexicon.headwords.find(typed)
    try:
        with context.server.heavy_work() if needs_rating else nullcontext():
            explanation = context.store.explain(lexicon.version, typed, unstored=unstored)
    except InputError as error:
        # The cause may be a resource that is missing, and then it names folders.
        cause = str(error) if context.client.is_local else ""
        return context.lexicon_page("words/unrated.html", term=term, cause=cause)
    return HTMLResponse(context.publication.word_page(lexicon, explanation))


ROUTES = [Route("/-/word/{lexicon}", word)]
