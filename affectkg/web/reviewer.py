"""The name that signs reviews. Each browser remembers its own, in a cookie."""

import os
from urllib.parse import quote, unquote

from starlette.requests import Request
from starlette.responses import Response

_COOKIE = "affectkg-reviewer"
_REMEMBERED_SECONDS = 365 * 24 * 60 * 60
_MAX_NAME = 200


def remembered_reviewer(request: Request) -> str:
    """Give the name that this browser last gave, even if empty, or else `AFFECTKG_AUTHOR`."""
    if _COOKIE in request.cookies:
        return unquote(request.cookies[_COOKIE])
    return os.environ.get("AFFECTKG_AUTHOR", "")


def remember_reviewer(response: Response, name: str) -> Response:
    """Have the browser keep a name."""
    response.set_cookie(
        _COOKIE,
        quote(name.strip()[:_MAX_NAME], safe=""),
        max_age=_REMEMBERED_SECONDS,
        httponly=True,
    )
    return response
