"""Taking in forms, keeping changes to the local user's own pages, and answering them."""

import re
import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from urllib.parse import parse_qsl, urlencode, urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from affectkg.errors import InputError
from affectkg.web import messages, uploads
from affectkg.web.request_context import RequestContext
from affectkg.web.settings import MAX_REQUEST_BYTES

# Browsers take "//host" and "/\host" for other sites.
_OWN_ADDRESS = re.compile(r"/(?![/\\])[!-~]*")
_BETWEEN_TERMS = re.compile(r"[,;\t\n]")
_MOST_FIELDS = 10_000
_MOST_FILES = 200


@dataclass(frozen=True)
class Form:
    """What was filled in. A field that is missing is empty.

    A file that came in the field `NAME` has been kept, and the field `NAME.kept` has its key.
    """

    fields: Mapping[str, list[str]] = field(default_factory=dict)
    problem: str = ""
    """Why it is shown again."""
    is_new: bool = False
    """Whether nobody has sent it yet, so that a missing checkbox does not mean "no"."""

    def __getitem__(self, name: str) -> str:
        values = self.fields.get(name)
        return values[-1] if values else ""

    def __contains__(self, name: str) -> bool:
        return name in self.fields

    def all(self, name: str) -> list[str]:
        """Read a field that is repeated."""
        return list(self.fields.get(name, ()))

    def optional(self, name: str) -> str | None:
        """Read a field without the spaces around it, unless it is empty."""
        return self[name].strip() or None

    def whole_number(self, name: str, label: str | None = None) -> int | None:
        """Read a number, unless the field is empty."""
        written = self.optional(name)
        if written is None:
            return None
        if not re.fullmatch("[0-9]{1,9}", written):
            raise InputError(f"“{label or name.capitalize()}” must be a whole number.")
        return int(written)

    def with_values(self, **values: str | Sequence[str]) -> "Form":
        """Give a copy in which some fields are changed."""
        lists = {name: [one] if isinstance(one, str) else list(one) for name, one in values.items()}
        return replace(self, fields={**self.fields, **lists})


FormHandler = Callable[[RequestContext, Form], Response]


def form_routes(
    path: str, *, page: FormHandler, submit: FormHandler, labels: messages.Labels | None = None
) -> list[Route]:
    """Make the routes of a form that only the local user may fill in.

    `page` shows it: when it is opened, when a button named `refresh` asks for a preview, and with
    the message when `submit` raises an `InputError`.
    """

    def opened(request: Request) -> Response:
        context = RequestContext.of_local_user(request)
        context.server.jobs.workers.warm_up()
        return page(context, opened_form(context))

    def posted(context: RequestContext, form: Form) -> Response:
        if "refresh" in form and not form.problem:
            return page(context, form)
        try:
            _refuse_lost_files(form)
            return submit(context, form)
        except InputError as error:
            problem = messages.in_form_terms(str(error), labels)
            problem = messages.with_senses_in_words(problem, context.store)
            response = page(context, replace(form, problem=problem))
            response.status_code = 400
            return response

    return [Route(path, opened), Route(path, _posted_route(posted), methods=["POST"])]


def form_route(
    handler: FormHandler, *, for_anyone: bool = False
) -> Callable[[Request], Awaitable[Response]]:
    """Make the route for a form. By default, it must come from the local user's own page."""

    def posted(context: RequestContext, form: Form) -> Response:
        _refuse_lost_files(form)
        return handler(context, form)

    return _posted_route(posted, for_anyone=for_anyone)


def typed_terms(typed: str) -> list[str]:
    """Split what was typed or pasted into a box of words."""
    return [term.strip() for term in _BETWEEN_TERMS.split(typed) if term.strip()]


def opened_form(context: RequestContext) -> Form:
    """Fill in a form from its address: as it was for the job named there, or by the parameters."""
    parameters = context.request.query_params
    given = {name: parameters.getlist(name) for name in parameters}
    if "job" not in given or not context.client.is_local:
        return Form(given, is_new=True)
    job = context.server.jobs.get(parameters["job"])
    if job is None or job.form is None:
        return Form(given, is_new=True, problem="That job has been deleted, with its settings.")
    # A warning often holds the cause, such as the seeds that were left out.
    return Form(job.form | given, problem=job.report(job.error) if job.error else "")


def _posted_route(
    handler: FormHandler, *, for_anyone: bool = False
) -> Callable[[Request], Awaitable[Response]]:
    def answer(context: RequestContext, data: FormData) -> Response:
        form = _typed_fields(data)
        if not for_anyone:
            _check_token(context, form)
        if context.client.is_local and _has_token(context, form):
            form = _with_kept_files(context, form, data)
        return handler(context, form)

    async def route(request: Request) -> Response:
        context = RequestContext(request) if for_anyone else RequestContext.of_local_user(request)
        async with request.form(
            max_files=_MOST_FILES, max_fields=_MOST_FIELDS, max_part_size=MAX_REQUEST_BYTES
        ) as data:
            return await run_in_threadpool(answer, context, data)

    return route


def _typed_fields(data: FormData) -> Form:
    fields: dict[str, list[str]] = {}
    for name, value in data.multi_items():
        if isinstance(value, str):
            fields.setdefault(name, []).append(value.replace("\r\n", "\n"))
    return Form(fields)


def _with_kept_files(context: RequestContext, form: Form, data: FormData) -> Form:
    """Keep the files that were chosen, and forget those that a button has removed."""
    if form["refresh"].startswith("remove "):
        form = _with_new_file(form, form["refresh"].removeprefix("remove "), "")
    for name in data:
        files = [one for one in data.getlist(name) if isinstance(one, UploadFile) and one.filename]
        if not files:
            continue
        names = ", ".join(str(file.filename) for file in files)
        if sum(file.size or 0 for file in files) > uploads.MAX_UPLOAD_BYTES:
            limit = f"{uploads.MAX_UPLOAD_BYTES / 10**9:g} GB"
            form = replace(form, problem=f"{names} is larger than the limit of {limit}.")
            continue
        try:
            context.server.jobs.prune()
            form = _with_new_file(form, name, context.server.uploads.save(files))
        except OSError as error:
            form = replace(form, problem=f"{names} could not be kept: {error.strerror}.")
    return form


def _with_new_file(form: Form, name: str, key: str) -> Form:
    """What was chosen for one file, such as its sheet, does not hold for the next."""
    stale = [field for field in form.fields if field.startswith(f"{name}.")]
    cleared = dict.fromkeys(stale if form[f"{name}.kept"] else (), "")
    return form.with_values(**cleared | {f"{name}.kept": key})


def _refuse_lost_files(form: Form) -> None:
    if form.problem:
        raise InputError(form.problem)


def redirect(context: RequestContext, address: str, *, notice: str = "") -> Response:
    """Send the browser on to a page of this server, which will show a notice."""
    parts = urlsplit(address if _OWN_ADDRESS.fullmatch(address) else "/")
    query = [(name, value) for name, value in parse_qsl(parts.query) if name != "notice"]
    if notice:
        query.append(("notice", context.server.keep_notice(notice)))
    return RedirectResponse(parts._replace(query=urlencode(query)).geturl(), 303)


def _has_token(context: RequestContext, form: Form) -> bool:
    return secrets.compare_digest(form["token"].encode(), context.server.form_token.encode())


def _check_token(context: RequestContext, form: Form) -> None:
    if not _has_token(context, form):
        raise HTTPException(403, "The form is out of date or from elsewhere. Reload its page.")
