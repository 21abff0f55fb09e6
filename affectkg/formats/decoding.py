"""Reading a user's file as text.

A file is Unicode unless its encoding is named. Legacy encodings are not detected: the same bytes
are valid in most of them, and a wrong guess changes words without a sign.
"""

import codecs
import io
import json
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from affectkg.errors import InputError

MAX_BYTES = 100_000_000
BLOCK_BYTES = 2**20
OPENING_CHARACTERS = 50_000
_FIX = (
    "Save it as UTF-8, or name its encoding with --encoding: cp1252 for Excel's plain CSV in "
    "Western Europe and America, cp1250 in Central Europe, mac-roman on an old Mac."
)


def read_bytes(path: Path) -> bytes:
    """Read a file or pipe, up to the size limit."""
    try:
        with path.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if len(content) > MAX_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_BYTES // 10**6} MB.")
    return content


def decode(content: bytes, name: str, encoding: str | None = None) -> str:
    """Turn a file's bytes into text."""
    return "".join(_decoded(io.BytesIO(content), name, encoding))


def read_text(path: Path, encoding: str | None = None) -> str:
    """Read a text file."""
    return decode(read_bytes(path), str(path), encoding)


def decode_blocks(stream: BinaryIO, name: str, encoding: str | None = None) -> Iterator[str]:
    """Decode a stream of any length, in blocks of whole lines."""
    rest = ""
    for piece in _decoded(stream, name, encoding):
        text = rest + piece
        # A carriage return at the very end may be half of a line end.
        end = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1
        rest = text[end:]
        if len(rest) > MAX_BYTES:
            raise InputError(f"{name} has a line longer than the limit of {MAX_BYTES // 10**6} MB.")
        if end:
            yield text[:end]
    if rest:
        yield rest


def take_opening(blocks: Iterator[str]) -> str:
    """Take enough blocks to tell a file's layout from."""
    opening = ""
    for block in blocks:
        opening += block
        if len(opening) >= OPENING_CHARACTERS:
            break
    return opening


def _decoded(stream: BinaryIO, name: str, encoding: str | None) -> Iterator[str]:
    first = stream.read(BLOCK_BYTES)
    encoding = encoding or json.detect_encoding(first)  # UTF-8, or UTF-16 or 32 by the first bytes
    chunks = chain([first], iter(partial(stream.read, BLOCK_BYTES), b""))
    fault = f"its encoding is not {encoding.upper().removesuffix('-SIG')}"
    lines = 0
    try:
        "".encode(encoding)  # refuses codecs that are not for text, such as zip
        for piece in codecs.iterdecode(chunks, encoding):
            if "\0" in piece:
                raise InputError(f"{name} is not text, or {fault}. {_FIX}")
            yield piece.removeprefix("\ufeff")
            lines += piece.count("\n")
    except LookupError:
        raise InputError(f"There is no encoding {encoding!r}. Try utf-8 or cp1252.") from None
    except UnicodeDecodeError as error:
        line = lines + len(error.object[: error.start + 1].splitlines())
        near = error.object[max(error.start - 20, 0) : error.end + 20].decode(encoding, "replace")
        raise InputError(f"{name}, line {line}: {fault} (near {near!r}). {_FIX}") from error
    except UnicodeError as error:
        raise InputError(f"{name}: {fault}. {_FIX}") from error
