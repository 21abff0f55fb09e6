"""Scoring a typed text, and showing how its score adds up."""

import functools
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from affectkg.errors import InputError
from affectkg.scoring import picture
from affectkg.scoring.encoder_languages import ENCODER_LANGUAGES
from affectkg.scoring.results import Score
from affectkg.store import Store
from affectkg.web.api import MAX_CHARACTERS, score_within_limits
from affectkg.web.jobs.kinds import JobKind
from affectkg.web.jobs.records import Job
from affectkg.web.messages import in_form_terms
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.forms import Form, form_route, opened_form
from affectkg.web.workbench.job_pages import start_job
from affectkg.web.workbench.texts import choices
from affectkg.web.workbench.texts.choices import Choice

_ADDRESS = "/-/score"


class Origin(NamedTuple):
    """Where a text that was not typed comes from."""

    title: str
    note: str
    list_label: str
    list_address: str


def empty_form(request: Request) -> Response:
    """Ask for a text."""
    context = RequestContext(request)
    return _page(context, opened_form(context))


async def posted(request: Request) -> Response:
    """Take a text by POST, to keep it out of logs. Where it may start a job, check the token."""
    return await form_route(_score, for_anyone=not request.state.client.is_local)(request)


def explained(context: RequestContext, choice: Choice, text: str, origin: Origin) -> Response:
    """Show the picture of a text from a file, with a form in which to try changes to it."""
    form = choice.form().with_values(text=text)
    try:
        return _page(context, form, _scored(context, choice, text), origin)
    except InputError as error:
        return _page(context, _with_problem(form, error), origin=origin)


def _score(context: RequestContext, form: Form) -> Response:
    try:
        choice = Choice.of(context, form)
        text = form["text"]
        if not text.strip():
            raise InputError("Type or paste a text.")
        if _takes_long(context, choice):
            _check_length(context, text)
            return start_job(
                context,
                _FIRST_USE,
                title=f"Prepare {choice.lexicon}, and score a text",
                arguments={"choice": choice, "text": text},
                form=form,
                lexicon=choice.lexicon,
            )
        return _page(context, form, _scored(context, choice, text))
    except InputError as error:
        response = _page(context, _with_problem(form, error))
        response.status_code = 400
        return response


def _scored(context: RequestContext, choice: Choice, text: str) -> Score:
    _check_length(context, text)
    return score_within_limits(context, choice.lexicon, [text], choice.mode, choice.language)[0]


def _takes_long(context: RequestContext, choice: Choice) -> bool:
    from affectkg.scoring.downloads import needs_download

    if not context.client.is_local:
        return False
    if choice.needs_growing(context):
        return True
    return needs_download(context.open(choice.lexicon), choice.options)


def _check_length(context: RequestContext, text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        advice = " Score it as a file instead." if context.client.is_local else ""
        raise InputError(
            f"The text has {len(text):,} characters, and up to {MAX_CHARACTERS:,} can be "
            f"explained.{advice}"
        )


def _with_problem(form: Form, error: InputError) -> Form:
    return replace(form, problem=in_form_terms(str(error), choices.LABELS))


def _page(
    context: RequestContext, form: Form, score: Score | None = None, origin: Origin | None = None
) -> Response:
    drawn = negation_notice = ""
    if score:
        lexicon = context.open(score.lexicon)
        negation_notice = choices.negation_notice(lexicon)
        drawn = score.to_html(link=functools.partial(context.site.word, lexicon.reference))
    return context.page(
        "texts/score.html",
        menus=choices.menus(context, form),
        form=form,
        problem=form.problem,
        picture=drawn,
        negation_notice=negation_notice,
        other_language=ENCODER_LANGUAGES.get(score.other_language or "") if score else None,
        origin=origin,
    )


def _score_first_text(store: Store, _folder: Path, *, choice: Choice, text: str) -> Score:
    return store.scorer(choice.lexicon, mode=choice.mode, language=choice.language)(text)


def _show_first_text(context: RequestContext, job: Job) -> Response:
    return _page(context, Form(job.form or {}), job.result())


_FIRST_USE = JobKind(
    work=_score_first_text, show=_show_first_text, labels=choices.LABELS, stores_lexicon=True
)

ROUTES = [
    Route(_ADDRESS, empty_form),
    Route(_ADDRESS, posted, methods=["POST"]),
    Route(f"{_ADDRESS}/picture.css", lambda _request: FileResponse(picture.STYLE_SHEET)),
]
