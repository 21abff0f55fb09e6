"""The records of a JSON array, of an object that wraps one, or of JSON Lines."""

import json
import re
from collections.abc import Container, Iterator
from typing import Any

from affectkg.errors import InputError
from affectkg.formats.text import MAX_BYTES

_BETWEEN = re.compile(r"[\s,]*")
_DECODER = json.JSONDecoder(strict=False)


def read_json(
    blocks: Iterator[str], source: str, headings: Container[str], *, lines: bool
) -> Iterator[list[dict[str, Any]]]:
    """Give a list of records for each block of text. A bare string is a record's `text`."""
    text, line, depth = "", 1, 0
    while (block := next(blocks, None)) is not None or text:
        text += block or ""
        values, at = [], 0
        while (at := _BETWEEN.match(text, at).end()) < len(text):  # type: ignore[union-attr]
            if text[at] == "[]"[depth]:
                at, depth = at + 1, 1 - depth
                continue
            try:
                value, at = _DECODER.raw_decode(text, at)
            except json.JSONDecodeError as error:
                if block is not None and len(text) - at <= MAX_BYTES:
                    text += _as_much_again(blocks, len(text) - at)
                    break  # the value may go on in the next block
                raise InputError(
                    f"{source}, line {line + error.lineno - 1}: not valid JSON ({error.msg})."
                ) from error
            except (RecursionError, ValueError):
                raise InputError(f"{source} is nested too deeply, or has a huge number.") from None
            values += [value] if lines or depth else _unwrapped(value, headings)
        line, text = line + text.count("\n", 0, at), text[at:]
        yield [value if isinstance(value, dict) else {"text": value} for value in values]
    if depth:
        raise InputError(f"{source}, line {line}: not valid JSON (it ends inside its array).")


def _as_much_again(blocks: Iterator[str], length: int) -> str:
    """Doubling keeps a value of many blocks from being parsed once for each."""
    more = ""
    while len(more) < length - 10_000 and (block := next(blocks, None)) is not None:
        more += block
    return more


def _unwrapped(value: Any, headings: Container[str]) -> list[Any]:
    if isinstance(value, dict) and not any(name.lower() in headings for name in value):
        lists = [item for item in value.values() if isinstance(item, list)]
        return lists[0] if len(lists) == 1 else [value]
    return [value]
