"""Marking words in a sentence as it was written, though it was scored without its brands' names."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple

import polars as pl

from affectkg.tracking.brands import NAME_STAND_IN

# As `without_names` puts it inside a hashtag, and elsewhere.
_STAND_IN = re.compile(rf"( {NAME_STAND_IN} #|\b{NAME_STAND_IN}\b)")


class Word(NamedTuple):
    """The place of a word in the text that was scored, and what it adds to the score."""

    start: int
    end: int
    amount: float


class Piece(NamedTuple):
    """A stretch of a sentence, and the word that it is, if it is marked."""

    text: str
    word: Word | None


def marked_rows(sentences: pl.DataFrame, words: pl.DataFrame) -> list[dict[str, Any]]:
    """Give the rows of some scored sentences, each with its `pieces`."""
    words_of = defaultdict(list)
    for number, *word in words.select("number", *Word._fields).rows():
        words_of[number].append(Word(*word))
    return [
        row | {"pieces": marked(row["text"], row["without_names"], words_of[row["number"]])}
        for row in sentences.to_dicts()
    ]


def marked(written: str, scored: str, words: Iterable[Word]) -> list[Piece]:
    """Cut a sentence into pieces. Of words that overlap, the first is marked.

    >>> pieces = marked("Best Buy is best.", "it is best.", [Word(6, 10, 0.5)])
    >>> [(piece.text, bool(piece.word)) for piece in pieces]
    [('Best Buy is ', False), ('best', True), ('.', False)]
    """
    places = _written_places(written, scored)
    word_at: dict[int, Word] = {}
    for word in words:
        own = [places[place] for place in range(word.start, word.end) if place in places]
        if own:
            word_at = dict.fromkeys(range(own[0], own[-1] + 1), word) | word_at
    stretches = groupby(range(len(written)), word_at.get)
    return [Piece("".join(written[place] for place in own), word) for word, own in stretches]


def _written_places(written: str, scored: str) -> dict[int, int]:
    """Find where each character of the scored text was written. A name's stand-in was not."""
    places: dict[int, int] = {}
    scored_start = searched = 0
    for number, stretch in enumerate(_STAND_IN.split(scored)):
        is_stand_in = number % 2 == 1
        found = -1 if is_stand_in else written.find(stretch, searched)
        if found >= 0:
            places.update(enumerate(range(found, found + len(stretch)), scored_start))
            searched = found + len(stretch)
        scored_start += len(stretch)
    return places
