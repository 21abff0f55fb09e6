"""Asking a web service politely, and keeping its complete replies."""

import hashlib
import json
import os
import string
import time
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import quote

from affectkg import resources
from affectkg._support.atomic_files import replacing
from affectkg._version import __version__
from affectkg.errors import ResourceError

TIMEOUT = 70  # seconds; Wikidata gives a query 60
_TRIES = 3
_TEMPORARY_FAULTS = (429, 502, 503, 504)
_REFUSALS = (403, 429)
_LONGEST_WAIT = 300  # seconds


@dataclass(frozen=True)
class HttpReply:
    """What matters of a reply, whichever library received it."""

    status: int
    body: bytes = b""
    retry_after: str | None = None


def user_agent(library: str) -> str:
    """Name the client as Wikimedia's policy asks. `AFFECTKG_CONTACT` adds a way to reach you."""
    return f"affectkg/{__version__} ({contact() or 'affective lexicon builder'}) {library}"


def contact() -> str:
    """Give the user's address for a service's operators, spelt so that it fits into a header."""
    written = " ".join(os.environ.get("AFFECTKG_CONTACT", "").split())
    return quote(written, safe=string.punctuation + " ")


class JsonService:
    """A JSON service. Any failure raises, so that no lexicon is quietly thinner.

    Args:
        name: The resource whose cache holds the replies.
        limits: For some spans of seconds, how many requests are allowed in each.
        advice: What to do instead, for the message of a failure.
    """

    def __init__(self, name: str, limits: Mapping[float, int], advice: str) -> None:
        self._name = name
        self._limits = limits
        self._advice = advice
        self._request_times: deque[float] = deque(maxlen=max(limits.values()))

    def ask(self, key: str, send: Callable[[], HttpReply], read: Callable[[Any], Any]) -> Any:
        """Give `read` of the JSON reply to a request, from the cache if it was made before.

        A reply is cached only once `read` has accepted it.
        """
        name = hashlib.sha256(key.encode()).hexdigest()
        path = resources.cache_folder() / f"{self._name}-replies" / f"{name}.json"
        try:
            return read(json.loads(path.read_bytes()))
        except (OSError, ValueError):  # not cached, or damaged
            body = self._send(send)
        try:
            answer = read(json.loads(body))
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise self.failure(
                f"its reply is cut off, or is not what it should send ({error})"
            ) from error
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as stream:
            stream.write(body)
        return answer

    def failure(self, cause: str) -> ResourceError:
        """Make the error that stops a run."""
        return ResourceError(
            f"The source {self._name} failed: {cause}. Nothing was stored. The replies so far are "
            f"cached, so a later run goes on from here. {self._advice}"
        )

    def _send(self, send: Callable[[], HttpReply]) -> bytes:
        """Give the body of a successful reply, trying again after a temporary fault."""
        for attempt in range(1, _TRIES + 1):
            self._wait_for_turn()
            try:
                reply = send()
            except OSError as error:
                cause = f"no complete reply came ({type(error).__name__})"
                raise self.failure(cause) from error
            if reply.status not in _TEMPORARY_FAULTS or attempt == _TRIES:
                break
            wait = _seconds_to_wait(reply.retry_after, default=attempt)
            if wait > _LONGEST_WAIT:
                raise self.failure(f"it asks us to wait {wait:.0f} seconds{_contact_hint(reply)}")
            time.sleep(wait)
        if reply.status != 200:
            raise self.failure(
                f"it answered with the HTTP status {reply.status}{_contact_hint(reply)}"
            )
        return reply.body

    def _wait_for_turn(self) -> None:
        for seconds, requests in self._limits.items():
            if len(self._request_times) >= requests:
                allowed_from = self._request_times[-requests] + seconds
                time.sleep(max(0, allowed_from - time.monotonic()))
        self._request_times.append(time.monotonic())


def _contact_hint(reply: HttpReply) -> str:
    if reply.status not in _REFUSALS:
        return ""
    return (
        ". Services throttle or block clients that give no way to reach their user, and "
        f"AFFECTKG_CONTACT is {repr(contact()) if contact() else 'not set'}"
    )


def _seconds_to_wait(retry_after: str | None, default: float) -> float:
    """Read a Retry-After header, which is a number of seconds or a date."""
    if retry_after and retry_after.strip().isdecimal():
        return int(retry_after)
    try:
        return max(0, parsedate_to_datetime(retry_after or "").timestamp() - time.time())
    except ValueError:
        return default
