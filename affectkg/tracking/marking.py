"""Marking words in a sentence as it was written, though it was scored without its brands' names."""

import difflib
import re
from collections.abc import Iterable
from itertools import accumulate, groupby
from typing import NamedTuple

_TOKEN = re.compile(r"\w+|\W")


class Word(NamedTuple):
    """A term that adds to a score, with its place in the text that was scored."""

    term: str
    start: int
    end: int
    amount: float


class Piece(NamedTuple):
    """A stretch of a sentence, and the word that it is, if it is marked."""

    text: str
    word: Word | None


def marked(written: str, scored: str, words: Iterable[Word]) -> list[Piece]:
    """Cut a sentence into pieces. Of words that overlap, the first is marked.

    >>> pieces = marked("Best Buy is best.", "it is best.", [Word("best", 6, 10, 0.5)])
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
    scored_tokens, written_tokens = _tokens(scored), _tokens(written)
    scored_starts = [0, *accumulate(map(len, scored_tokens))]
    written_starts = [0, *accumulate(map(len, written_tokens))]
    places = {}
    matcher = difflib.SequenceMatcher(None, scored_tokens, written_tokens)
    for _, first, end, written_first, written_end in matcher.get_opcodes():
        stretch = written[written_starts[written_first] : written_starts[written_end]]
        searched = 0
        # The rest of a hashtag, such as "sucks" in #AcmeSucks, lies inside a written token.
        for number in range(first, end):
            token = scored_tokens[number]
            found = stretch.find(token, searched)
            if found >= 0:
                shift = written_starts[written_first] + found - scored_starts[number]
                for place in range(scored_starts[number], scored_starts[number + 1]):
                    places[place] = place + shift
                searched = found + len(token)
    return places


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)
