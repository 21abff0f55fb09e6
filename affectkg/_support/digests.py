"""Short names for things that are too long, or too odd, to be a file name or part of an IRI."""

import hashlib


def short_digest(text: str) -> str:
    """Make a name of 16 hexadecimal digits from any text. The same text gives the same name."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
