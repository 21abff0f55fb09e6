"""Reading a user's file as text."""

import codecs
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import CharsetMatch, from_bytes

from affectkg.errors import InputError

MAX_BYTES = 100_000_000
BLOCK_BYTES = 2**20
_BEYOND_ASCII = bytes(range(128, 256))
_USUAL_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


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
    return str(_guess(content, name, encoding)).removeprefix("\ufeff")


def read_text(path: Path, encoding: str | None = None) -> str:
    """Read a text file."""
    return decode(read_bytes(path), str(path), encoding)


def decode_blocks(stream: BinaryIO, name: str, encoding: str | None = None) -> Iterator[str]:
    """Decode a stream of any length, in blocks of whole lines."""
    decoder, rest = None, ""
    while block := stream.read(BLOCK_BYTES):
        # Plain ASCII fits most encodings, so the first block with anything else decides.
        if decoder is None and (encoding or not block.isascii() or b"\0" in block):
            block += stream.read(BLOCK_BYTES)
            is_cut = len(block) == 2 * BLOCK_BYTES and b"\0" not in block
            sample = block.rstrip(_BEYOND_ASCII) if is_cut else block  # perhaps half a character
            decoder = codecs.getincrementaldecoder(_guess(sample, name, encoding).encoding)()
        try:
            text = (rest + (decoder.decode(block) if decoder else block.decode())).lstrip("\ufeff")
        except UnicodeError as error:
            raise _undecodable(name, encoding) from error
        end = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1
        if len(rest := text[end:]) > MAX_BYTES:
            raise InputError(f"{name} has a line longer than the limit of {MAX_BYTES // 10**6} MB.")
        if end:
            yield text[:end]
    if decoder and decoder.getstate()[0]:
        raise _undecodable(name, encoding)
    if rest:
        yield rest


def _guess(content: bytes, name: str, encoding: str | None) -> CharsetMatch:
    encodings = [encoding] if encoding else _USUAL_ENCODINGS
    fitting = from_bytes(content, cp_isolation=encodings, threshold=10, preemptive_behaviour=False)
    # Text that is valid UTF-8 is UTF-8, however odd a run of emoji may look.
    best = next((match for match in fitting if match.encoding == "utf_8"), fitting.best())
    if best is None or "\0" in str(best):
        raise _undecodable(name, encoding)
    return best


def _undecodable(name: str, encoding: str | None) -> InputError:
    return InputError(
        f"{name} is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. "
        "Save it as UTF-8, or name its encoding with --encoding."
    )
