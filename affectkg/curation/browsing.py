"""Looking through a lexicon before deciding: searching, filtering and ordering its words."""

from dataclasses import dataclass

import polars as pl

from affectkg.core.terms import normalise
from affectkg.curation.batch import MAX_TERM
from affectkg.curation.suggestions import by_priority
from affectkg.errors import unknown
from affectkg.lexicons.stored import StoredLexicon
from affectkg.lexicons.word_table import words_of

_SORT_KEYS = {
    "strongest": -pl.col("score").abs(),
    "highest": -pl.col("score"),
    "lowest": pl.col("score"),
    "least sure": pl.col("confidence"),
    "commonest": -pl.col("frequency"),
    "alphabetical": pl.col("term"),
}
BY_PRIORITY = "worth a review"
WORD_ORDERS = [*_SORT_KEYS, BY_PRIORITY]


@dataclass(frozen=True)
class FoundWords:
    """The result of a search of a lexicon's words."""

    words: pl.DataFrame
    """One row for each value, with `term`, `dimension`, `score`, `confidence`, `origin`,
    `frequency`, `reviewed` and `pole`."""
    poles: list[str]
    """All of the lexicon's poles, to filter by."""
    unlisted: str
    """The term that was searched for, if no entry stands for it."""
    headword: str = ""
    """The entry that does stand for it, such as "delay" for "delays"."""

    def __repr__(self) -> str:
        return f"<FoundWords: {len(self.words):,} values>"


class WordSearch:
    """The values of the entries that hold some text, or that it is a form of."""

    def __init__(self, lexicon: StoredLexicon, typed: str) -> None:
        typed = typed[:MAX_TERM]
        self._lexicon = lexicon
        self._text = normalise(typed, lexicon.language)
        self._headword = (lexicon.headwords.find(typed) or "") if self._text else ""
        term = pl.col("term")
        self._words = words_of(lexicon).filter(
            term.str.contains(self._text, literal=True) | (term == self._headword)
        )

    def keep(self, column: str, value: str) -> None:
        """Keep only the rows that have a value in a column. An empty value keeps all."""
        if value:
            self._words = self._words.filter(pl.col(column) == value)

    def in_order(self, order: str) -> FoundWords:
        """Give the result in one of `WORD_ORDERS`."""
        if order == BY_PRIORITY:
            words = by_priority(self._words, self._lexicon.attested_terms())
        elif order in _SORT_KEYS:
            headword_first = pl.col("term") != self._headword
            words = self._words.sort(headword_first, _SORT_KEYS[order], "term", "dimension")
        else:
            raise unknown("order", order, WORD_ORDERS)
        has_entry = self._headword and not self._headword.endswith("*")
        unlisted = "" if has_entry else self._text
        return FoundWords(words, self._lexicon.model.pole_labels, unlisted, self._headword)
