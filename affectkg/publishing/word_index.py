"""How a published site's words are found: from A to Z, and by the search script's index."""

import itertools
import json
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from affectkg._support.spelling import signed
from affectkg.core.colours import pole_colour
from affectkg.core.model import Model
from affectkg.publishing.site import static_path
from affectkg.rdf import iris

_WORDS_PER_PAGE = 150
_KEYS_PER_FILE = 1500
_MOST_LETTERS = 60  # more, as in Chinese, would not fit on a screen
_NO_LETTER = "#"
_PAGE_LABEL_LENGTH = 4


class Word(NamedTuple):
    """A word in a list."""

    key: str
    term: str
    values: list[tuple[str, str]]
    """Each value as it is printed, with its colour. The strongest comes first."""


class IndexPage(NamedTuple):
    """Some words with the same first letter."""

    number: int
    letter: str
    words: list[Word]

    @property
    def label(self) -> str:
        """How its first word starts."""
        return self.words[0].term[:_PAGE_LABEL_LENGTH]


def search_key(text: str) -> str:
    """Leave out case and accents. `keyOf` in search.js must do the same.

    >>> search_key("Naïve"), search_key("ΟΔΌΣ") == search_key("οδοσ")
    ('naive', True)
    """
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text)
        text = "".join(one for one in decomposed if unicodedata.category(one)[0] != "M")
    return (
        text.lower()
        .replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
        .replace("\N{GREEK SMALL LETTER FINAL SIGMA}", "\N{GREEK SMALL LETTER SIGMA}")
    )


def listed_words(model: Model, table: pl.DataFrame) -> list[Word]:
    """List the words of a table like `Overview.words`, in alphabetical order."""
    dimensions = {dimension.name: dimension for dimension in model.dimensions}
    rows = table.select("term", "dimension", "score", "pole").rows()
    values = defaultdict(list)
    for term, dimension, score, pole in sorted(rows, key=lambda row: (-abs(row[2]), row[1])):
        text = f"{pole or dimension} {signed(score)}"
        values[term].append((text, str(pole_colour(dimensions[dimension], score))))
    return sorted(Word(search_key(term), term, own) for term, own in values.items())


def index_pages(words: list[Word]) -> list[IndexPage]:
    """Divide words by their first letter, and then into pages."""
    initials = Counter(word.key[:1] for word in words if word.key[:1].isalpha())
    letters = {letter for letter, _ in initials.most_common(_MOST_LETTERS)}
    by_letter = defaultdict(list)
    for word in words:
        by_letter[word.key[0] if word.key[:1] in letters else _NO_LETTER].append(word)
    pages: list[IndexPage] = []
    for letter in sorted(by_letter, key=lambda letter: (letter == _NO_LETTER, letter)):
        own = by_letter[letter]
        for start in range(0, len(own), _WORDS_PER_PAGE):
            pages.append(
                IndexPage(len(pages) + 1, letter.upper(), own[start : start + _WORDS_PER_PAGE])
            )
    return pages or [IndexPage(1, _NO_LETTER, [])]


def search_files(lexicon: str, words: list[Word]) -> Iterator[tuple[str, str]]:
    """Give the name and the content of each file of the search index.

    They are scripts, since a page that was opened from disk may load nothing else. `index.js` has
    the first key of each numbered file, so a search loads only the one or two that it needs.
    """
    keyed = [(key, word) for word in words for key in _keys_of(word)]
    keyed.sort(key=lambda pair: pair[0].encode("utf-16-be"))  # as JavaScript compares
    starts = range(0, len(keyed), _KEYS_PER_FILE)
    names = iris.Iris(lexicon)
    for number, start in enumerate(starts):
        rows = [
            (
                key,
                word.term,
                static_path(names.entry(word.term).removeprefix(iris.BASE)),
                word.values,
            )
            for key, word in keyed[start : start + _KEYS_PER_FILE]
        ]
        yield f"{number}.js", _script(rows)
    yield "index.js", _script([keyed[start][0] for start in starts])


def _keys_of(word: Word) -> Iterator[str]:
    """A phrase is also found by each of its later words."""
    yield word.key
    for position, (before, letter) in enumerate(itertools.pairwise(word.key), 1):
        if before in " -" and letter.isalnum():
            yield word.key[position:]


def _script(content: object) -> str:
    spelled = json.dumps(content, separators=(",", ":")).replace("<", r"\u003c")
    return f"document.currentScript.content = {spelled};\n"
