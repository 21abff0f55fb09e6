"""Finding a glossary's words and phrases in many texts at once."""

import functools
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from affectkg._support.arrays import Flags, Ints
from affectkg.core.grammar import Role
from affectkg.core.terms import TermIndex
from affectkg.scoring.compiled_lexicon import HASH_BASE, CompiledLexicon
from affectkg.scoring.tokens import TEXT_END, Splitter
from affectkg.sources.wordnet.morphology import lemma_in

_MOST_CHUNKS = 400_000  # remembered at a time, which keeps memory flat
_LONGEST_CHUNK = 100


class _Memory(dict[str, Any]):
    """Remembers a function's results. A hit costs far less than with `functools.lru_cache`."""

    def __init__(self, function: Callable[[str], Any]) -> None:
        self._function = function

    def __missing__(self, chunk: str) -> Any:
        result = self._function(chunk)
        if len(self) >= _MOST_CHUNKS:
            self.clear()
        if len(chunk) <= _LONGEST_CHUNK:
            self[chunk] = result
        return result


@dataclass(frozen=True)
class Tokens:
    """The spelling of every token of some texts, and its offsets in its own text."""

    forms: list[str]
    start: Ints
    end: Ints


@dataclass(frozen=True)
class Units:
    """Texts as one sequence of keys. A phrase is one unit, and a last unit closes each text."""

    keys: Ints
    roles: Ints
    first_token: Ints
    """One more than there are units, so that the next unit's gives each its end."""

    def having(self, roles: Role) -> Flags:
        """Tell which units have any of some roles."""
        flags: Flags = (self.roles & int(roles)) != 0
        return flags

    @functools.cached_property
    def sentence_ends(self) -> Ints:
        """The last unit of each sentence."""
        return np.flatnonzero(self.having(Role.SENTENCE_END))

    @functools.cached_property
    def sentence(self) -> Ints:
        """The sentence of each unit."""
        lengths = self.sentence_ends + 1
        lengths[1:] -= self.sentence_ends[:-1] + 1
        return np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)

    @functools.cached_property
    def sentence_text(self) -> Ints:
        """The text of each sentence."""
        closes = (self.roles[self.sentence_ends] & int(Role.TEXT_END)) != 0
        texts: Ints = closes.cumsum() - closes
        return texts

    def sentence_spans(self, tokens: Tokens) -> tuple[Ints, Ints, Ints, Ints]:
        """List the sentences that are not empty: their numbers, texts, starts and ends."""
        ends = self.sentence_ends
        firsts = self.first_token[np.append(0, ends[:-1] + 1)]
        lasts = self.first_token[ends] - self.having(Role.PARAGRAPH_END)[ends]
        rows = np.flatnonzero(lasts >= firsts)
        return rows, self.sentence_text[rows], tokens.start[firsts[rows]], tokens.end[lasts[rows]]


class Matcher:
    """Safe to share between threads."""

    def __init__(self, glossary: CompiledLexicon) -> None:
        self._glossary = glossary
        self._ids = dict(zip(glossary.words, range(len(glossary.words)), strict=True))
        self._index = TermIndex(self._ids, glossary.language)
        self._splitter = Splitter(self._ids, set(glossary.abbreviations), glossary.language)
        self._packed = _Memory(self._pack)
        self._split = _Memory(self._splitter.split)
        self._text_end = self._ids[TEXT_END].to_bytes(4, sys.byteorder)

    def units(self, texts: Sequence[str]) -> Units:
        """Match texts. Of overlapping phrases the first wins, and then the longest."""
        packed, join = self._packed.__getitem__, b"".join
        parts = [join(map(packed, text.split(" "))) for text in texts]
        words = np.frombuffer(self._text_end.join([*parts, b""]), np.int32)
        keys, begins = words.copy(), np.ones(len(words) + 1, bool)
        starts, ends, found = self._phrases(words)
        keys[starts] = found
        while len(starts):
            starts = starts + 1
            inside = starts < ends
            starts, ends = starts[inside], ends[inside]
            begins[starts] = False
        keys = keys[begins[:-1]]
        return Units(keys, self._glossary.key_roles[keys], np.flatnonzero(begins))

    def tokens(self, texts: Sequence[str]) -> Tokens:
        """Spell out the tokens that `units` counts."""
        forms: list[str] = []
        spans: list[int] = []
        for text in texts:
            at = 0
            for chunk in text.split(" "):
                for form, start, end in self._split[chunk]:
                    forms.append(form)
                    spans += at + start, at + end
                at += len(chunk) + 1
            forms.append(TEXT_END)
            spans += len(text), len(text)
        offsets = np.array(spans, np.int64)
        return Tokens(forms, offsets[::2], offsets[1::2])

    def _pack(self, chunk: str) -> bytes:
        ids = (
            self._ids.get(form) or self._other_form(form)
            for form, _, _ in self._splitter.split(chunk)
        )
        return b"".join([word.to_bytes(4, sys.byteorder) for word in ids])

    def _other_form(self, form: str) -> int:
        """Find the listed word that an unlisted one stands for, or give 0."""
        word = self._index.find(form) or self._index.wildcard(form)
        if not word and self._glossary.lemmatised and form.isalpha():
            word = self._index.find(lemma_in(self._glossary.language, form))
        return self._ids[word] if word else 0

    def _phrases(self, words: Ints) -> tuple[Ints, Ints, Ints]:
        """Give the start, end and key of each phrase."""
        glossary = self._glossary
        opened = glossary.opens_phrase[words[:-1]] & glossary.continues_phrase[words[1:]]
        starts = np.flatnonzero(opened)
        keys, lengths = np.zeros((2, len(starts)), np.int64)
        live, hashes, length = np.arange(len(starts)), words[starts].astype(np.uint64), 1
        while len(live):  # no phrase holds the unit that closes a text, so this stays in bounds
            hashes = hashes * np.uint64(HASH_BASE) + words[starts[live] + length].astype(np.uint64)
            rows = glossary.phrase_hashes.searchsorted(hashes)
            listed = glossary.phrase_hashes[rows] == hashes
            live, hashes, found = live[listed], hashes[listed], glossary.phrase_keys[rows[listed]]
            length += 1
            keys[live[found > 0]], lengths[live[found > 0]] = found[found > 0], length
        starts, ends, keys = starts[keys > 0], (starts + lengths)[keys > 0], keys[keys > 0]
        kept = _without_overlaps(starts, ends)
        return starts[kept], ends[kept], keys[kept]


def _without_overlaps(starts: Ints, ends: Ints) -> Flags:
    kept = np.ones(len(starts), bool)
    kept[1:] = starts[1:] >= np.maximum.accumulate(ends)[:-1]
    reach = 0
    for row in np.flatnonzero(~kept).tolist():  # few, and free again if their rival lost
        reach = ends[row - 1] if kept[row - 1] else reach
        kept[row] = starts[row] >= reach
    return kept
