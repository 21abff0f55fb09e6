"""Taking in forms, and keeping changes to the local user's own pages."""

import os
import re
import secrets
import shutil
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from affectkg.errors import InputError
from affectkg.web.request_context import RequestContext
from affectkg.web.settings import MAX_BODY

_NOTICES_KEPT = 100


@dataclass(frozen=True)
class Form:
    """What was posted."""

    data: FormData

    def __getitem__(self, name: str) -> str:
        value = self.data.get(name)
        return value.replace("\r\n", "\n") if isinstance(value, str) else ""

    def whole_number(self, name: str) -> int:
        """Read a field that may be empty."""
        if not re.fullmatch("[0-9]{0,9}", self[name].strip()):
            raise InputError(f"The {name} must be a whole number.")
        return int(self[name].strip() or 0)

    def saved(self, name: str, folder: Path) -> Path | None:
        """Put an uploaded file into a folder, under a harmless form of its name."""
        upload = self.data.get(name)
        if not isinstance(upload, UploadFile) or not upload.filename:
            return None
        path = folder / (re.sub(r"[^\w.-]+", "-", upload.filename[-60:]).lstrip(".-") or name)
        with path.open("wb") as stream:
            shutil.copyfileobj(upload.file, stream)
        return path


def without_folder(message: str, folder: str) -> str:
    """Name an uploaded file in a message as its sender knows it."""
    return message.replace(folder + os.sep, "")


def local(request: Request) -> RequestContext:
    """Refuse anybody but the user of the server's own machine."""
    if not (visit := RequestContext(request)).site.can_change:
        raise HTTPException(403, "This server is public, so it allows only reading.")
    return visit


def posted(
    handler: Callable[[RequestContext, Form], Response], *, anyone: bool = False
) -> Callable[[Request], Awaitable[Response]]:
    """Make the route for a form. Unless it is for `anyone`, it must have the server's token."""

    async def route(request: Request) -> Response:
        visit = RequestContext(request) if anyone else local(request)
        async with request.form(max_files=2, max_fields=30, max_part_size=MAX_BODY) as data:
            form = Form(data)
            if not anyone and not secrets.compare_digest(
                form["token"].encode(), visit.site.token.encode()
            ):
                raise HTTPException(
                    403, "The form is out of date or from elsewhere. Reload its page."
                )
            return await run_in_threadpool(handler, visit, form)

    return route


def go(visit: RequestContext, address: str, notice: str = "") -> Response:
    """Send the browser on to a page of this server, which will show a notice."""
    parts = urlsplit(address if re.match(r"/(?![/\\])[!-~]*$", address) else "/")
    query = [(name, value) for name, value in parse_qsl(parts.query) if name != "notice"]
    if notice:
        notices, key = visit.shared.notices, secrets.token_hex(6)
        notices[key] = notice
        for old in list(notices)[:-_NOTICES_KEPT]:
            notices.pop(old, None)
        query.append(("notice", key))
    return RedirectResponse(parts._replace(query=urlencode(query)).geturl(), 303)
