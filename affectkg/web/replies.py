"""Whole replies as plain data, which a query process can send and the endpoint can remember."""

from typing import NamedTuple

HIDDEN_FAILURE = "The server cannot read its store or resources."
"""What the public is told of a failure, since the details name folders."""


class Reply(NamedTuple):
    """An HTTP response."""

    status: int
    media_type: str
    body: bytes


def plain_reply(status: int, message: str) -> Reply:
    """Make a reply that is one line of text."""
    return Reply(status, "text/plain; charset=utf-8", f"{message}\n".encode(errors="replace"))
