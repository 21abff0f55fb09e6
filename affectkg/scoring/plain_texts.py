"""A batch of texts without their markup, and the way back to the offsets that users know."""

from collections.abc import Sequence

import numpy as np

from affectkg.core.markup import PlainText, may_have_markup
from affectkg.scoring.matching import Tokens
from affectkg.scoring.tokens import TEXT_END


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
        if not self._marked_up:
            return tokens
        ends = (place + 1 for place, form in enumerate(tokens.forms) if form == TEXT_END)
        first_tokens = [0, *ends]
        spans = np.column_stack([tokens.start, tokens.end])
        for row, plain in self._marked_up.items():
            own = slice(first_tokens[row], first_tokens[row + 1])
            spans[own] = [plain.given_span(start, end) for start, end in spans[own].tolist()]
        return Tokens(tokens.forms, spans[:, 0], spans[:, 1])
