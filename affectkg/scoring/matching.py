"""Finding a lexicon's words and phrases in many texts at once.

The lexical mode owes its speed to this module. Python touches each chunk between spaces only to
look up its words' numbers as ready bytes; all that follows works on whole arrays.
"""

import functools
import struct
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from affectkg._support.arrays import Flags, Ints
from affectkg.core.grammar import Role
from affectkg.core.terms import TermIndex
from affectkg.scoring.compiled_lexicon import HASH_BASE, CompiledLexicon
from affectkg.scoring.languages import OTHER_SCRIPT, telling_words
from affectkg.scoring.tokens import FOREIGN_SCRIPT, FOREIGN_WORD, TEXT_END, Tokenizer
from affectkg.sources.wordnet.morphology import lemma_in

_MOST_CHUNKS = 400_000  # remembered at a time, which keeps memory flat
_LONGEST_CHUNK = 100
_NUMBER_BYTES = 4  # of a word, as np.int32
_STEP = struct.Struct("=iii")  # how far to move on after a token, and its offsets in its chunk
_NO_TOKEN = -2  # the end of the one step of a chunk without tokens
_TEXT_END_STEP = _STEP.pack(0, -1, -1)  # the last chunk has moved one past the end of its text


class _ChunkCache(dict[str, Any]):
    """Remembers a function's results. A hit costs far less than with `functools.lru_cache`."""

    def __init__(self, function: Callable[[str], Any]) -> None:
        self._function = function

    def __missing__(self, chunk: str) -> Any:
        result = self._function(chunk)
        self.remember(chunk, result)
        return result

    def remember(self, chunk: str, result: Any) -> None:
        if len(self) >= _MOST_CHUNKS:
            self.clear()
        if len(chunk) <= _LONGEST_CHUNK:
            self[chunk] = result


@dataclass(frozen=True)
class Tokens:
    """The offsets of every token of some texts in its own text, and its spelling."""

    start: Ints
    end: Ints
    first_of_text: Ints
    """One more than there are texts, so that the next text's gives each its end."""
    spell: Callable[[], list[str]]

    @functools.cached_property
    def forms(self) -> list[str]:
        """The spellings, which take far longer to list than the offsets."""
        return self.spell()


class SentenceSpans(NamedTuple):
    """The number of each sentence and of its text, and its offsets in that text."""

    sentence: Ints
    text: Ints
    start: Ints
    end: Ints


@dataclass(frozen=True)
class Units:
    """Texts as one sequence of units: a unit is a token, or all tokens of a listed phrase.

    A unit of its own closes each text. So no rule reaches into the next text, and looking back
    from the very first unit, at index -1, finds such a closing unit too.
    """

    keys: Ints
    roles: Ints
    first_token: Ints
    """One more than there are units, so that the next unit's gives each its end."""

    def having(self, roles: Role) -> Flags:
        """Tell which units have any of some roles."""
        flags: Flags = (self.roles & int(roles)) != 0
        return flags

    def having_at(self, places: Ints, roles: Role) -> Flags:
        """Tell which of some units have any of some roles."""
        flags: Flags = (self.roles[places] & int(roles)) != 0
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
        ends_text = self.having_at(self.sentence_ends, Role.TEXT_END)
        texts: Ints = ends_text.cumsum() - ends_text
        return texts

    def unit_of_each_token(self) -> Ints:
        """Give the unit that each token belongs to."""
        return np.repeat(np.arange(len(self.keys)), np.diff(self.first_token))

    def sentence_spans(self, tokens: Tokens) -> SentenceSpans:
        """Find the sentences that are not empty."""
        ends = self.sentence_ends
        first_tokens = self.first_token[np.append(0, ends[:-1] + 1)]
        # A full stop is part of its sentence, but the end of a paragraph or text is not.
        last_tokens = self.first_token[ends] - self.having_at(ends, Role.PARAGRAPH_END)
        sentences = np.flatnonzero(last_tokens >= first_tokens)
        return SentenceSpans(
            sentence=sentences,
            text=self.sentence_text[sentences],
            start=tokens.start[first_tokens[sentences]],
            end=tokens.end[last_tokens[sentences]],
        )


class Matcher:
    """Turns texts into units. It is safe to share between threads."""

    def __init__(self, lexicon: CompiledLexicon) -> None:
        self._lexicon = lexicon
        self._numbers = dict(zip(lexicon.words, range(len(lexicon.words)), strict=True))
        self._index = TermIndex(self._numbers, lexicon.language)
        self._tokenizer = Tokenizer(self._numbers, set(lexicon.abbreviations), lexicon.language)
        self._foreign_words = telling_words(lexicon.common_words)
        self._bytes_by_chunk = _ChunkCache(self._word_bytes)
        self._bytes_by_form = _ChunkCache(self._form_bytes)
        self._tokens_by_chunk = _ChunkCache(self._tokenizer.split)
        self._steps_by_chunk = _ChunkCache(self._step_bytes)
        self._text_end = self._form_bytes(TEXT_END)

    def units(self, texts: Sequence[str]) -> Units:
        """Match texts. Of overlapping phrases the first wins, and then the longest."""
        words = self._words(texts)
        starts, ends, phrase_keys = self._phrases(words)
        keys = words.copy()
        keys[starts] = phrase_keys
        begins_unit = np.ones(len(words) + 1, bool)
        places = starts
        while len(places):  # step through all phrases together, a word at a time
            places = places + 1
            inside = places < ends
            places, ends = places[inside], ends[inside]
            begins_unit[places] = False
        keys = keys[begins_unit[:-1]]
        return Units(keys, self._lexicon.key_roles[keys], np.flatnonzero(begins_unit))

    def tokens(self, texts: Sequence[str]) -> Tokens:
        """Find the tokens that `units` counts."""
        look_up = self._steps_by_chunk.__getitem__
        parts = [b"".join(map(look_up, text.split(" "))) for text in texts]
        steps = np.frombuffer(_TEXT_END_STEP.join([*parts, b""]), np.int32).reshape(-1, 3)
        advance, start, end = steps.T
        # Offsets are first worked out as if each text followed the last, after one space.
        chunk_start = advance.cumsum(dtype=np.int64) - advance
        is_token = end != _NO_TOKEN
        start, end, chunk_start = start[is_token], end[is_token], chunk_start[is_token]
        first_of_text = np.append(0, np.flatnonzero(start < 0) + 1)
        text_start = np.append(0, chunk_start[first_of_text[1:] - 1])[:-1]
        chunk_start -= np.repeat(text_start, np.diff(first_of_text))
        spell = functools.partial(self._forms, texts)
        return Tokens(chunk_start + start, chunk_start + end, first_of_text, spell)

    def _forms(self, texts: Sequence[str]) -> list[str]:
        forms: list[str] = []
        for text in texts:
            for chunk in text.split(" "):
                forms += [form for form, _, _ in self._tokens_by_chunk[chunk]]
            forms.append(TEXT_END)
        return forms

    def _step_bytes(self, chunk: str) -> bytes:
        """Give a step for each token of a chunk. The last one moves on to the next chunk."""
        tokens = self._tokenizer.split(chunk)
        # Its words are asked for next, and splitting it again would double the work.
        if not chunk.isalpha():
            words = [self._bytes_by_form[form] for form, _, _ in tokens]
            self._bytes_by_chunk.remember(chunk, b"".join(words))
        spans = [span for _, *span in tokens] or [[0, _NO_TOKEN]]
        steps = [_STEP.pack(0, *span) for span in spans[:-1]]
        return b"".join([*steps, _STEP.pack(len(chunk) + 1, *spans[-1])])

    def _words(self, texts: Sequence[str]) -> Ints:
        """Give the number of each token's word."""
        look_up = self._bytes_by_chunk.__getitem__  # with `map`, the inner loop stays in C
        parts = [b"".join(map(look_up, text.split(" "))) for text in texts]
        return np.frombuffer(self._text_end.join([*parts, b""]), np.int32)

    def _word_bytes(self, chunk: str) -> bytes:
        by_form = self._bytes_by_form
        if chunk.isalpha() and chunk in self._numbers:  # spelt as the tokenizer would spell it
            number: bytes = by_form[chunk]
            return number
        return b"".join([by_form[form] for form, _, _ in self._tokenizer.split(chunk)])

    def _form_bytes(self, form: str) -> bytes:
        number = self._numbers.get(form) or self._stand_in(form)
        return number.to_bytes(_NUMBER_BYTES, sys.byteorder)

    def _stand_in(self, form: str) -> int:
        """Find what an unlisted one stands for, a sign that it is foreign, or 0."""
        word = self._index.find(form) or self._index.wildcard(form)
        if not word and self._lexicon.lemmatised and form.isalpha():
            word = self._index.find(lemma_in(self._lexicon.language, form))
        if word:
            return self._numbers[word]
        if not form.isascii() and OTHER_SCRIPT.search(form):
            return self._numbers[FOREIGN_SCRIPT]
        return self._numbers[FOREIGN_WORD] if form.casefold() in self._foreign_words else 0

    def _phrases(self, words: Ints) -> tuple[Ints, Ints, Ints]:
        """Give the start, end and key of each phrase.

        All candidates grow by a word at a time, for as long as some phrase begins as they do.
        """
        lexicon = self._lexicon
        starts = np.flatnonzero(
            lexicon.opens_phrase[words[:-1]] & lexicon.continues_phrase[words[1:]]
        )
        keys = np.zeros(len(starts), np.int64)
        lengths = np.zeros(len(starts), np.int64)
        growing = np.arange(len(starts))
        hashes = words[starts].astype(np.uint64)
        length = 1
        while len(growing):  # no phrase holds the unit that closes a text, so this stays in bounds
            next_words = words[starts[growing] + length].astype(np.uint64)
            hashes = hashes * np.uint64(HASH_BASE) + next_words
            length += 1
            rows = lexicon.phrase_hashes.searchsorted(hashes)
            is_listed = lexicon.phrase_hashes[rows] == hashes
            growing, hashes = growing[is_listed], hashes[is_listed]
            found_keys = lexicon.phrase_keys[rows[is_listed]]
            is_whole = found_keys > 0
            keys[growing[is_whole]] = found_keys[is_whole]
            lengths[growing[is_whole]] = length
        is_phrase = keys > 0
        starts, ends, keys = starts[is_phrase], (starts + lengths)[is_phrase], keys[is_phrase]
        kept = _without_overlaps(starts, ends)
        return starts[kept], ends[kept], keys[kept]


def windows(sentences: Ints, size: int) -> Ints:
    """Give the edges that cut a sorted run of sentence numbers by sentence, and by size."""
    place = np.arange(len(sentences)) - sentences.searchsorted(sentences)
    edges: Ints = np.append(np.flatnonzero(place % size == 0), len(sentences))
    return edges


def _without_overlaps(starts: Ints, ends: Ints) -> Flags:
    """Tell which spans start after the end of the last one that is kept."""
    kept = np.ones(len(starts), bool)
    kept[1:] = starts[1:] >= np.maximum.accumulate(ends)[:-1]
    # Few overlap an earlier span. They are kept after all if that one was dropped itself.
    last_end = 0
    for row in np.flatnonzero(~kept).tolist():
        if kept[row - 1]:
            last_end = ends[row - 1]
        kept[row] = starts[row] >= last_end
    return kept
