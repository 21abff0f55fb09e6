"""Cutting text into words, emoji and marks, each in one spelling and with its offsets.

Text is first cut at spaces. The chunks between them repeat so often that each is analysed once.
"""

import functools
import re
import unicodedata
from collections.abc import Container, Iterator
from dataclasses import dataclass

import regex

from affectkg.core.grammar import Role
from affectkg.core.terms import has_dotless_i, normalise

Token = tuple[str, int, int]
"""A canonical spelling, with the start and end of what was written."""

TEXT_END, PARAGRAPH, ADDRESS = "\n\n\n", "\n\n", "@"
_SENTENCE = Role.SENTENCE_END | Role.BREAK
MARKS = {
    TEXT_END: _SENTENCE | Role.PARAGRAPH_END | Role.TEXT_END,
    PARAGRAPH: _SENTENCE | Role.PARAGRAPH_END,
    ADDRESS: Role.MUTED,
    **dict.fromkeys(".!?", _SENTENCE),
    **dict.fromkeys([*",;:()[]-", "..."], Role.BREAK),
    "\u201c": Role.OPENING_QUOTE,
    "\u201d": Role.CLOSING_QUOTE,
    "\u2018": Role.OPENING_QUOTE | Role.SINGLE_QUOTE,
    "\u2019": Role.CLOSING_QUOTE | Role.SINGLE_QUOTE,
}

_LETTER = r"[\p{L}\p{N}\p{M}]"
_APOSTROPHE = "['\u2019\u02bc\u00b4`]"
_TOKEN = regex.compile(
    rf"""
    (?P<address>(?i:https?://|www\.)\S*[^\s.,;:!?"')\u201d]|[\w.+-]{{0,64}}@\w+(?:\.\w+)*)
    |(?P<emoji>(?=[\p{{Extended_Pictographic}}\p{{Regional_Indicator}}])\X)
    |(?P<face>(?:[:;=]-?(?:\)+|\(+|[DPp/|])|</?3+)(?!{_LETTER}))
    |\#(?P<tag>\p{{L}}(?:{_LETTER}|_)*)
    |(?P<clitic>(?i:n{_APOSTROPHE}t|(?<={_LETTER}){_APOSTROPHE}(?:s|re|ve|ll|d|m))(?!{_LETTER}))
    |(?P<dotted>(?i:(?:\p{{L}}\.){{2,}}|\d+(?:[.,:]\d+)+|\w{{1,64}}\.(?:com|org|net|gov|edu)\b))
    |(?P<word>(?:(?!(?i:n{_APOSTROPHE}t\b|\u02bc)){_LETTER}[\u00ad\u200b]?)+)
    |(?P<joint>(?<={_LETTER})(?:[-\u2010\u2011]|{_APOSTROPHE})(?={_LETTER}))
    |(?P<dots>\.{{2,}}|\u2026)
    |(?P<end>[.!?\u3002\uff01\uff1f]+)
    |(?P<quote>''|``|["\u201c-\u201e\u00ab\u00bb]|['`\u2018\u2019])
    |(?P<dash>[-\u2010-\u2015]+)
    |(?P<mark>[,;:()\[\]])
    """,
    regex.VERBOSE,
)
_PLAIN = re.compile(r"([a-zA-Z]+|[0-9]+(?:[.,][0-9]+)*)([.,]?)")
_RUN = re.compile(r"\S+|\n\s*\n|\r\r|\u2029")
_BARE_NEGATION = re.compile(
    "(is|are|was|were|do|does|did|has|have|had|ca|wo|ai|could|would|should|must|need)nt"
)
_TAG_PART = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?[^\p{Lu}\p{N}_]+|\p{N}+")
_EMOJI_STYLE = dict.fromkeys([0xFE0E, 0xFE0F, *range(0x1F3FB, 0x1F400)])
_SYMBOL = regex.compile(r"[!-&(-+/:-@\[-^{-~]|^[-'.,][^\p{L}]")
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")
_LONGEST_WORD = 40


@dataclass(frozen=True)
class Splitter:
    """Splits by the conventions of European scripts, and by what a lexicon lists."""

    known: Container[str]
    """Spellings that are kept whole, such as "c++", or that decide between readings."""
    abbreviations: Container[str]
    language: str

    def split(self, chunk: str) -> list[Token]:
        """Analyse a text, or any part of it that begins and ends at white space."""
        if plain := _PLAIN.fullmatch(chunk):  # nine in ten are a word or number, and one mark
            word = self._lower_case(plain[1]) if "I" in chunk else plain[1].lower()
            end = plain.end(1)
            if not plain[2] or (plain[2] == "." and self._is_abbreviation(word)):
                return self._word(word, 0, end)
            return [*self._word(word, 0, end), (plain[2], end, end + 1)]
        tokens: list[Token] = []
        for run in _RUN.finditer(chunk):
            if run[0].isspace():
                tokens.append((PARAGRAPH, *run.span()))
            else:
                at = run.start()
                tokens += [(form, at + start, at + end) for form, start, end in self._run(run[0])]
        return tokens

    def _run(self, run: str) -> list[Token]:
        for whole in (run, run.rstrip(".,!?")):
            if whole.lower() in self.known and is_symbolic(whole):
                rest = [(f, len(whole), len(run)) for f, _, _ in self._run(run[len(whole) :])]
                return [(whole.lower(), 0, len(whole)), *rest]
        tokens: list[Token] = []
        for found in _TOKEN.finditer(run):
            for token in self._tokens(found, tokens):
                if token[0] in "\u201d\u2019)]" and tokens and tokens[-1][0] in ".!?":
                    # The sentence ends after its closing marks.
                    tokens[-1:] = [token, (*tokens[-1][:2], token[2])]
                else:
                    tokens.append(token)
        return tokens

    def _tokens(self, found: regex.Match[str], before: list[Token]) -> list[Token]:
        kind, (start, end), text = str(found.lastgroup), found.span(), found[0]
        previous, _, previous_end = before[-1] if before else ("", 0, -1)
        if kind == "word":
            word = self._lower_case(text)
            if start and found.string[start - 1] == "-" and f"-{word}" in self.known and before:
                return [(f"-{word}", start, end)]
            return self._word(word, start, end)
        if kind == "tag":
            return list(self._tag(text[1:], start + 1))
        if kind == "joint" or (
            text == "." and previous_end == start and self._is_abbreviation(previous)
        ):
            return []
        return [(_spelling(kind, found), start, end)]

    def _lower_case(self, written: str) -> str:
        """A Turkish "I" has no dot, unless the word is listed only with one."""
        word = normalise(written, self.language)
        if has_dotless_i(self.language) and word not in self.known:
            dotted = normalise(written)
            return dotted if dotted in self.known else word
        return word

    def _is_abbreviation(self, word: str) -> bool:
        return word in self.abbreviations or (len(word) == 1 and word.isalpha() and word != "i")

    def _word(self, word: str, start: int, end: int) -> list[Token]:
        if word.endswith("nt") and _BARE_NEGATION.fullmatch(word):
            return [(word[:-2], start, end - 2), ("n't", end - 2, end)]
        if word not in self.known and _DRAWN_OUT.search(word):
            shortened = (_DRAWN_OUT.sub(letters, word) for letters in (r"\1\1", r"\1"))
            word = next((short for short in shortened if short[1:] and short in self.known), word)
        return [(word, start, end)]

    def _tag(self, tag: str, at: int) -> Iterator[Token]:
        for part in _TAG_PART.finditer(tag):
            word, start = self._lower_case(part[0]), at + part.start()
            run_together = word not in self.known and len(word) == len(part[0]) <= _LONGEST_WORD
            for piece in _unjoin(word, self.language) if run_together else [word]:
                end = start + len(piece) if run_together else at + part.end()
                yield from self._word(piece, start, end)
                start = end


def is_symbolic(term: str) -> bool:
    """Tell whether a term is more than words and emoji, as ":-)" and "c++" are."""
    return term not in MARKS and bool(_SYMBOL.search(term))


def _spelling(kind: str, found: regex.Match[str]) -> str:
    text = found[0]
    if kind == "quote":
        before, after = found.string[: found.start()][-1:], found.string[found.end() :][:1]
        closes = bool(before) and before not in "([:\"'\u201c" and not after.isalnum()
        closes = closes or (not after and text in "\u201d\u2019\u00bb")
        return ("\u2018\u2019" if text in "'`\u2018\u2019" else "\u201c\u201d")[closes]
    if kind == "emoji":
        return normalise(text.translate(_EMOJI_STYLE))
    if kind == "clitic":
        return re.sub(_APOSTROPHE, "'", text.lower())
    if kind == "face":
        return re.sub(r"(.)\1+", r"\1", text.lower())
    if kind == "end":
        return unicodedata.normalize("NFKC", text[-1]).replace("\u3002", ".")
    return {"address": ADDRESS, "dots": "...", "dash": "-"}.get(kind) or text.lower()


@functools.lru_cache(maxsize=100_000)
def _unjoin(word: str, language: str) -> list[str]:
    """Find the likeliest words in a hashtag such as "rudestaff"."""
    from wordfreq import available_languages, get_frequency_dict

    if len(word) < 6 or language not in available_languages():
        return [word]
    frequency = get_frequency_dict(language)
    best: list[tuple[float, list[str]]] = [(1.0, [])]
    for end in range(1, len(word) + 1):
        best.append(
            max(
                (chance * frequency.get(word[start:end], 0) / 100, [*pieces, word[start:end]])
                for start, (chance, pieces) in enumerate(best)
            )
        )
    return best[-1][1] if best[-1][0] and word not in frequency else [word]
