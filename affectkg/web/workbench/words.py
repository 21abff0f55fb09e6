"""The page of any word, whether it is stored or not."""

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from affectkg.web.request_context import RequestContext


def word(request: Request) -> Response:
    """Lead to a word in the list."""
    context = RequestContext(request)
    words = context.site.word_list(request.path_params["lexicon"])
    return RedirectResponse(f"{words}?{request.url.query.replace('term=', 'q=')}")


ROUTES = [Route("/-/word/{lexicon}", word)]
