"""Taking in forms, keeping changes to the local user's own pages, and answering them."""

import re
import secrets
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode, urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from affectkg.errors import InputError
from affectkg.web.request_context import RequestContext
from affectkg.web.settings import MAX_REQUEST_BYTES

# Browsers take "//host" and "/\host" for other sites.
_OWN_ADDRESS = re.compile(r"/(?![/\\])[!-~]*")


@dataclass(frozen=True)
class Form:
    """What was posted. A field that is missing is empty."""

    data: FormData

    def __getitem__(self, name: str) -> str:
        value = self.data.get(name)
        return value.replace("\r\n", "\n") if isinstance(value, str) else ""

    def optional(self, name: str) -> str | None:
        """Read a field without the spaces around it, unless it is empty."""
        return self[name].strip() or None

    def whole_number(self, name: str) -> int | None:
        """Read a number, unless the field is empty."""
        written = self.optional(name)
        if written is None:
            return None
        if not re.fullmatch("[0-9]{1,9}", written):
            raise InputError(f"The {name} must be a whole number.")
        return int(written)

    @property
    def file(self) -> UploadFile | None:
        """The file that was chosen, if one was."""
        upload = self.data.get("file")
        return upload if isinstance(upload, UploadFile) and upload.filename else None


def form_route(
    handler: Callable[[RequestContext, Form], Response], *, for_anyone: bool = False
) -> Callable[[Request], Awaitable[Response]]:
    """Make the route for a form. By default, it must come from the local user's own page."""

    async def route(request: Request) -> Response:
        context = RequestContext(request) if for_anyone else RequestContext.of_local_user(request)
        async with request.form(
            max_files=2, max_fields=30, max_part_size=MAX_REQUEST_BYTES
        ) as data:
            form = Form(data)
            if not for_anyone:
                _check_token(context, form)
            return await run_in_threadpool(handler, context, form)

    return route


def redirect(context: RequestContext, address: str, *, notice: str = "") -> Response:
    """Send the browser on to a page of this server, which will show a notice."""
    parts = urlsplit(address if _OWN_ADDRESS.fullmatch(address) else "/")
    query = [(name, value) for name, value in parse_qsl(parts.query) if name != "notice"]
    if notice:
        query.append(("notice", context.server.keep_notice(notice)))
    return RedirectResponse(parts._replace(query=urlencode(query)).geturl(), 303)


def in_form_terms(message: str, fields: Iterable[str] = ("encoding",)) -> str:
    """Name a form's fields where a message names the command's options."""
    for name in fields:
        option = "--brand" if name == "brands" else f"--{name.replace('_', '-')}"
        label = name.replace("_", " ").capitalize()
        message = re.sub(rf"{option}(?![\w-])", f"\u201c{label}\u201d", message)
    return message


def _check_token(context: RequestContext, form: Form) -> None:
    if not secrets.compare_digest(form["token"].encode(), context.server.form_token.encode()):
        raise HTTPException(403, "The form is out of date or from elsewhere. Reload its page.")
