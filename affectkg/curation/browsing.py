"""Looking through a lexicon before deciding: its words, and how its seeds were read."""

import functools
from dataclasses import dataclass

import polars as pl

from affectkg.core.lexicon import Entry, Origin
from affectkg.core.model import Seed
from affectkg.core.terms import normalise
from affectkg.curation.batch import MAX_TERM
from affectkg.curation.suggestions import by_priority
from affectkg.errors import unknown
from affectkg.lexicons.overview import overview_of
from affectkg.lexicons.stored import StoredLexicon

_SORT_KEYS = {
    "strongest": -pl.col("score").abs(),
    "highest": -pl.col("score"),
    "lowest": pl.col("score"),
    "least sure": pl.col("confidence"),
    "commonest": -pl.col("frequency"),
    "alphabetical": pl.col("term"),
}
_GIVEN = Origin.SEED, Origin.REVIEWED
_BY_PRIORITY = "worth a review"
WORD_ORDERS = [*_SORT_KEYS, _BY_PRIORITY]


@dataclass(frozen=True)
class FoundWords:
    """The result of a search of a lexicon's words."""

    words: pl.DataFrame
    """One row for each value, with the columns of `Overview.words`."""
    poles: list[str]
    """All of the lexicon's poles, to filter by."""
    unlisted: str
    """The term that was searched for, if no entry stands for it."""


class WordSearch:
    """The values of the entries that hold some text, or that it is a form of."""

    def __init__(self, lexicon: StoredLexicon, typed: str) -> None:
        typed = typed[:MAX_TERM]
        self._overview = overview_of(lexicon)
        self._text = normalise(typed, lexicon.language)
        self._headword = (lexicon.headwords.find(typed) or "") if self._text else ""
        term = pl.col("term")
        self._words = self._overview.words.filter(
            term.str.contains(self._text, literal=True) | (term == self._headword)
        )

    def keep(self, column: str, value: str) -> None:
        """Keep only the rows that have a value in a column. An empty value keeps all."""
        if value:
            self._words = self._words.filter(pl.col(column) == value)

    def in_order(self, order: str) -> FoundWords:
        """Give the result in one of `WORD_ORDERS`."""
        if order == _BY_PRIORITY:
            words = by_priority(self._words)
        elif order in _SORT_KEYS:
            headword_first = pl.col("term") != self._headword
            words = self._words.sort(headword_first, _SORT_KEYS[order], "term", "dimension")
        else:
            raise unknown("order", order, WORD_ORDERS)
        has_entry = self._headword and not self._headword.endswith("*")
        return FoundWords(words, self._overview.poles, unlisted="" if has_entry else self._text)


class SeedReading:
    """A seed, and the senses that it was read in. Its entry is read only when it is asked for."""

    def __init__(self, lexicon: StoredLexicon, seed: Seed) -> None:
        self.seed = seed
        self.pole = lexicon.model.dimension(seed.dimension).pole(seed.value)
        self._lexicon = lexicon

    @functools.cached_property
    def entry(self) -> Entry | None:
        """The entry that it was read as, with all senses."""
        if not self.seed.term:
            return None
        return self._lexicon.find_entry(self._lexicon.term_read_as(self.seed) or self.seed.term)

    @functools.cached_property
    def taken(self) -> set[str]:
        """The ids of the concepts in which it counts, by the run or by a later review."""
        taken = set()
        for sense in self.entry.senses if self.entry else ():
            value = sense.values.get(self.seed.dimension)
            if value is None:
                continue
            if self.seed.about:  # it has no side, so only a share tells
                counts = any(share.seed == self.seed for share in value.shares)
            else:
                counts = value.origin in _GIVEN and value.score * self.seed.value > 0
            if counts:
                taken.add(sense.concept.id)
        return taken
