"""A batch of texts without their markup, and the way back to the offsets that users know."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from affectkg._support.arrays import Ints
from affectkg.core.markup import PlainText, may_have_markup
from affectkg.scoring.matching import Tokens

_TEXT_DISTANCE = 2**32


class PlainTexts:
    """`texts` is what is matched, parsed and encoded."""

    def __init__(self, given: Sequence[str]) -> None:
        self._marked_up = {
            row: PlainText.of(text) for row, text in enumerate(given) if may_have_markup(text)
        }
        self.texts = list(given)
        for row, plain in self._marked_up.items():
            self.texts[row] = plain.text

    def with_given_offsets(self, tokens: Tokens) -> Tokens:
        """Let the tokens of the plain texts point into the texts as they were given."""
        # The offsets of each text are set far apart from the others', so one search serves all.
        replacements = [
            [row * _TEXT_DISTANCE + offset for offset in replacement]
            for row, plain in self._marked_up.items()
            for replacement in plain.replacements
        ]
        if not replacements:
            return tokens
        text_starts = np.arange(len(self.texts)) * _TEXT_DISTANCE
        shifts = np.repeat(text_starts, np.diff(tokens.first_of_text))
        table = np.array(replacements)
        start, _ = _given_characters(tokens.start + shifts, table)
        _, end = _given_characters(tokens.end - 1 + shifts, table)
        end = np.where(tokens.end > tokens.start, end, start)
        return replace(tokens, start=start - shifts, end=end - shifts)


def _given_characters(offsets: Ints, replacements: Ints) -> tuple[Ints, Ints]:
    """Find the start and the end of what was given for each character of the plain texts."""
    last = replacements[:, 2].searchsorted(offsets, side="right") - 1
    start, end, plain_start, plain_end = replacements[last].T
    follows_markup = (last >= 0) & (plain_start // _TEXT_DISTANCE == offsets // _TEXT_DISTANCE)
    is_replaced = follows_markup & (offsets < plain_end)
    moved = offsets + (end - plain_end) * follows_markup
    return np.where(is_replaced, start, moved), np.where(is_replaced, end, moved + 1)
