"""Finding the texts of a batch that are not English, at next to no cost for those that are."""

import functools
from collections.abc import Sequence

import numpy as np

from affectkg._support.arrays import Flags, Ints
from affectkg.core.grammar import Role
from affectkg.scoring.languages import CommonWords, LanguageGuesser
from affectkg.scoring.matching import Matcher, Units
from affectkg.scoring.rules import quoted

_FEWEST_FOREIGN_WORDS = 2
_FOREIGN_TO_FUNCTION_WORDS = 0.75


class ForeignTextFinder:
    """Picks suspects by the roles of their units, and has only those read word by word."""

    def __init__(self, common_words: CommonWords, matcher: Matcher) -> None:
        self._common_words = common_words
        self._matcher = matcher

    @functools.cached_property
    def _guesser(self) -> LanguageGuesser:
        return LanguageGuesser(self._common_words)

    def find(self, texts: Sequence[str], units: Units) -> dict[int, str]:
        """Give the likely language of each text that is not English, by its number."""
        suspects = _suspects(units)
        if not suspects:
            return {}
        own, quotations = self._words([texts[row] for row in suspects])
        languages = zip(suspects, map(self._guesser.other_language, own, quotations), strict=True)
        return {row: language for row, language in languages if language}

    def _words(self, texts: list[str]) -> tuple[list[list[str]], list[list[str]]]:
        """List each text's words as they are written: outside quotation marks, and inside."""
        units, tokens = self._matcher.units(texts), self._matcher.tokens(texts)
        unit = units.unit_of_each_token()
        rows = units.sentence_text[units.sentence[unit]]
        columns = (part.tolist() for part in (rows, tokens.start, tokens.end, quoted(units, unit)))
        own: list[list[str]] = [[] for _ in texts]
        quotations: list[list[str]] = [[] for _ in texts]
        for form, row, start, end, is_quoted in zip(tokens.forms, *columns, strict=True):
            if form[:1].isalpha():
                (quotations if is_quoted else own)[row].append(texts[row][start:end])
        return own, quotations


def _suspects(units: Units) -> list[int]:
    """Find the texts that have another script, or several words of other languages."""
    foreign = units.having(Role.FOREIGN_WORD)
    other_script = units.having(Role.FOREIGN_SCRIPT)
    if np.count_nonzero(foreign) < _FEWEST_FOREIGN_WORDS and not other_script.any():
        return []
    text_starts = np.append(0, np.flatnonzero(units.having(Role.TEXT_END))[:-1] + 1)

    def by_text(flags: Flags) -> Ints:
        return np.add.reduceat(flags, text_starts, dtype=np.int32)

    # Other languages share some function words with English, such as "in" and "a".
    least = by_text(units.having(Role.FUNCTION_WORD) & ~foreign) * _FOREIGN_TO_FUNCTION_WORDS
    has_foreign_words = by_text(foreign) >= np.maximum(least, _FEWEST_FOREIGN_WORDS)
    suspects: list[int] = np.flatnonzero(has_foreign_words | (by_text(other_script) > 0)).tolist()
    return suspects
