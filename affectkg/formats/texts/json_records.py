"""The records of a JSON array, of an object that wraps one, or of JSON Lines."""

import json
import re
from collections.abc import Container, Iterator
from typing import Any

from affectkg.errors import InputError
from affectkg.formats.decoding import MAX_BYTES

_TOKEN_START = re.compile(r"[^\s,]")
_SHORT_VALUE = 10_000
"""A value of up to this many characters is cheap to parse again."""
_WRAPPERS = ("data", "results", "items", "records", "rows")
_DECODER = json.JSONDecoder(strict=False)


def read_json(
    blocks: Iterator[str], source: str, headings: Container[str], *, lines: bool
) -> Iterator[list[dict[str, Any]]]:
    """Give a list of records for each block of text. A bare string is a record's `text`."""
    text = ""
    line = 1
    in_array = False
    while (block := next(blocks, None)) is not None or text:
        text += block or ""
        values = []
        position = 0
        while (position := _next_token(text, position)) < len(text):
            if text[position] == ("]" if in_array else "["):
                position += 1
                in_array = not in_array
                continue
            try:
                value, position = _DECODER.raw_decode(text, position)
            except json.JSONDecodeError as error:
                unread = len(text) - position
                if block is not None and unread <= MAX_BYTES:
                    text += _as_much_again(blocks, unread)
                    break  # the value may go on in the next block
                raise InputError(
                    f"{source}, line {line + error.lineno - 1}: not valid JSON ({error.msg})."
                ) from error
            except (RecursionError, ValueError):
                raise InputError(f"{source} is nested too deeply, or has a huge number.") from None
            values += [value] if lines or in_array else _unwrapped(value, source, headings)
        line += text.count("\n", 0, position)
        text = text[position:]
        yield [value if isinstance(value, dict) else {"text": value} for value in values]
    if in_array:
        raise InputError(f"{source}, line {line}: not valid JSON (it ends inside its array).")


def _next_token(text: str, position: int) -> int:
    found = _TOKEN_START.search(text, position)
    return found.start() if found else len(text)


def _as_much_again(blocks: Iterator[str], length: int) -> str:
    """Doubling keeps a value of many blocks from being parsed once for each."""
    more = ""
    while len(more) < length - _SHORT_VALUE and (block := next(blocks, None)) is not None:
        more += block
    return more


def _unwrapped(value: Any, source: str, headings: Container[str]) -> list[Any]:
    """Give the records in an outermost value, which may be a record itself."""
    if not isinstance(value, dict):
        return [value]
    named = [item for name, item in value.items() if name.lower() in headings]
    if named and (records := _from_columns(value)) is not None:
        return records
    lists = {name: item for name, item in value.items() if isinstance(item, list)}
    of_texts = [name for name, items in lists.items() if _has_texts(items, headings)]
    wrappers = [name for name in lists if name.lower() in _WRAPPERS]
    has_own_text = any(isinstance(item, str) for item in named)
    if len(of_texts) > 1 or (has_own_text and of_texts and of_texts[0] not in wrappers):
        raise InputError(
            f"{source} has texts both under {of_texts[-1]!r} and beside it. Save the list that "
            "you mean by itself. If each line is one record, give --input-format jsonl."
        )
    candidates = of_texts or wrappers or ([] if has_own_text else list(lists))
    if len(candidates) == 1 and (lists[candidates[0]] or not has_own_text):
        return lists[candidates[0]]
    return [value]


def _has_texts(items: list[Any], headings: Container[str]) -> bool:
    return any(
        name.lower() in headings for item in items if isinstance(item, dict) for name in item
    )


def _from_columns(value: dict[str, Any]) -> list[dict[str, Any]] | None:
    """Read a list for each column, or a mapping from row numbers as pandas writes it."""
    columns = []
    for cells in value.values():
        if isinstance(cells, dict) and all(map(str.isdigit, cells)):
            cells = list(cells.values())
        if not isinstance(cells, list) or any(isinstance(cell, dict) for cell in cells):
            return None
        columns.append(cells)
    if len(set(map(len, columns))) > 1:
        return None
    return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
