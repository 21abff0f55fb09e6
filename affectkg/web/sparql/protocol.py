"""Reading the parameters of a request in the SPARQL 1.1 Protocol."""

from urllib.parse import parse_qs

from starlette.exceptions import HTTPException
from starlette.types import Receive, Scope

from affectkg.core.sparql_results import MAX_QUERY_CHARACTERS
from affectkg.web.access import RawHeaders

_FORM = "application/x-www-form-urlencoded"
_QUERY = "application/sparql-query"
_UPDATE = "application/sparql-update"
_READ_ONLY = "This endpoint is read-only, and takes no updates."
_MAX_BODY_BYTES = 4 * MAX_QUERY_CHARACTERS  # a character has up to four bytes in UTF-8

Parameters = dict[str, list[str]]


async def read_parameters(scope: Scope, receive: Receive, headers: RawHeaders) -> Parameters:
    """Read the query string and any body. A request that is refused raises `HTTPException`."""
    if scope["method"] not in ("GET", "HEAD", "POST"):
        raise HTTPException(405, "Send a query by GET or POST.")
    try:
        parameters = _parse_form(scope["query_string"])
        if scope["method"] == "POST":
            for name, values in (await _posted_parameters(receive, headers)).items():
                parameters.setdefault(name, []).extend(values)
    except UnicodeError:
        raise HTTPException(400, "The request is not percent-encoded UTF-8.") from None
    if "update" in parameters:
        raise HTTPException(403, _READ_ONLY)
    return parameters


async def _posted_parameters(receive: Receive, headers: RawHeaders) -> Parameters:
    content_type = headers.get(b"content-type", b"").decode("latin-1").lower()
    media_type, _, options = map(str.strip, content_type.partition(";"))
    if media_type == _UPDATE:
        raise HTTPException(403, _READ_ONLY)
    is_utf8 = "charset" not in options or "utf-8" in options
    if media_type not in (_FORM, _QUERY) or not is_utf8:
        raise HTTPException(415, f"POST a query in UTF-8, as {_QUERY} or {_FORM}.")
    body = await _read_body(receive)
    return _parse_form(body) if media_type == _FORM else {"query": [body.decode()]}


async def _read_body(receive: Receive) -> bytes:
    body = bytearray()
    while True:
        message = await receive()
        body += message.get("body", b"")
        if len(body) > _MAX_BODY_BYTES:
            raise HTTPException(
                413, f"The query is longer than the limit of {MAX_QUERY_CHARACTERS:,} characters."
            )
        if not message.get("more_body"):
            return bytes(body)


def _parse_form(encoded: bytes) -> Parameters:
    return parse_qs(encoded.decode(), keep_blank_values=True, errors="strict")
