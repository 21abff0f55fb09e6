"""Cutting a text into the word pieces that the affect encoder reads, in training and in use."""

import unicodedata
from enum import IntEnum
from pathlib import Path
from typing import Any

import numpy as np
import regex

from affectkg._support.arrays import Ints
from affectkg.core.markup import ADDRESS

ID, SHAPE, START, END = range(4)
"""The columns of a table of pieces. The offsets are in the text."""

_SYMBOL = "(?!\u2581)\\p{So}"  # but not the one that SentencePiece writes for a space
_EMOJI_STYLES = regex.compile("[\ufe0e\ufe0f\u200d\U0001f3fb-\U0001f3ff]")


class Shape(IntEnum):
    """How a piece was written, which a lower-case vocabulary would lose."""

    LOWER = 0
    CAPITALISED = 1
    UPPER = 2
    EMOJI = 3


class PieceTokenizer:
    """A model's own tokenizer, which also leaves addresses out and reads emoji by their names."""

    def __init__(self, path: Path, prefix: str = "") -> None:
        from tokenizers import Regex, Tokenizer, pre_tokenizers

        self._tokenizer = tokenizer = Tokenizer.from_file(str(path))
        tokenizer.no_padding()
        tokenizer.no_truncation()
        symbols_apart = pre_tokenizers.Split(Regex(_SYMBOL), "isolated")
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence([tokenizer.pre_tokenizer, symbols_apart])
        *opening, closing = tokenizer.encode(prefix).ids
        self._opening = _table([(piece, Shape.LOWER, 0, 0) for piece in opening])
        self._closing = _table([(closing, Shape.LOWER, 0, 0)])

    def pieces(self, text: str) -> Ints:
        """Give a row for each piece of a text."""
        text = _readable(text)
        encoding = self._encode(text)
        rows = []
        for piece, (start, end) in zip(encoding.ids, encoding.offsets, strict=True):
            written = text[start:end].strip()
            if len(written) == 1 and unicodedata.category(written) == "So":
                name = self._encode(unicodedata.name(written).lower())
                rows += [(part, Shape.EMOJI, start, end) for part in name.ids]
            elif written:
                rows.append((piece, _shape(written), start, end))
        return _table(rows)

    def framed(self, pieces: Ints) -> Ints:
        """Add the pieces that the model expects before and after a text. They span no text."""
        return np.concatenate([self._opening, pieces, self._closing])

    def _encode(self, text: str) -> Any:
        return self._tokenizer.encode(text, add_special_tokens=False)


def _readable(text: str) -> str:
    """Blank out what should not be read, so that all offsets stay."""

    def blank(found: regex.Match[str]) -> str:
        kept = "@" if found[0].startswith("@") else ""  # that somebody is addressed still matters
        return kept.ljust(len(found[0]))

    text = text.encode(errors="replace").decode()  # the tokenizer refuses lone surrogates
    return _EMOJI_STYLES.sub(" ", ADDRESS.sub(blank, text)).replace("\u2019", "'")


def _shape(written: str) -> Shape:
    if written.isupper() and len(written) > 1:
        return Shape.UPPER
    return Shape.CAPITALISED if written[0].isupper() else Shape.LOWER


def _table(rows: list[tuple[int, Shape, int, int]]) -> Ints:
    return np.array(rows, np.int64).reshape(-1, 4)
