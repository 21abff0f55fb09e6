"""Scoring a pasted text."""

from collections.abc import Iterator, Mapping
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg.errors import InputError
from affectkg.scoring.options import MODES
from affectkg.scoring.results import Match, Score
from affectkg.web.api import score_within_limits
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.forms import Form, form_route


def empty_form(request: Request) -> Response:
    """Ask for a text."""
    return _page(RequestContext(request), request.query_params)


def score(context: RequestContext, form: Form) -> Response:
    """Mark a text's matches. It is posted, so that it stays out of histories and logs."""
    fields = {name: form[name] for name in ("lexicon", "mode", "text")}
    lexicon = context.open(form["lexicon"])
    try:
        [result] = score_within_limits(context, str(lexicon), [form["text"]], form["mode"])
    except InputError as error:
        return _page(context, fields, status=400, problem=str(error))
    iris = context.site.iris_of(lexicon.name)
    return _page(context, fields, result=result, pieces=_pieces(result), iris=iris)


def _page(context: RequestContext, fields: Mapping[str, str], **variables: Any) -> Response:
    lexicons = sorted(context.store.state().current)
    return context.page("score.html", fields=fields, lexicons=lexicons, modes=MODES, **variables)


def _pieces(result: Score) -> Iterator[tuple[str, Match | None]]:
    """Cut the text into its matches, and what lies between them."""
    position = 0
    for match in result.matches:
        yield result.text[position : match.start], None
        yield match.phrase, match
        position = match.end
    yield result.text[position:], None


ROUTES = [
    Route("/-/score", empty_form),
    Route("/-/score", form_route(score, for_anyone=True), methods=["POST"]),
]
