"""Cutting text into words, emoji and marks, each in one spelling and with its offsets.

Text is first cut at spaces. The chunks between them repeat so often that each is analysed once.

`knowledge.corpus_terms` has a plainer tokenizer of its own, on purpose. This one depends on the
lexicon, splits "don't", hyphens and hashtags, and respells words. That one must find the words that
no lexicon lists yet, as they are written, and stored values depend on its counts.
"""

import functools
import re
import unicodedata
from collections.abc import Container, Iterator
from dataclasses import dataclass

import regex

from affectkg.core import markup
from affectkg.core.grammar import Role
from affectkg.core.terms import has_dotless_i, normalise

Token = tuple[str, int, int]
"""A canonical spelling, with the start and end of what was written."""

TEXT_END = "\n\n\n"
PARAGRAPH = "\n\n"
ADDRESS = "@"  # the spelling of every web address, mail address and mention
# These two stand for the unlisted words that suggest another language. No token has a space.
FOREIGN_WORD = "foreign word"
FOREIGN_SCRIPT = "foreign script"
_SENTENCE = Role.SENTENCE_END | Role.BREAK
MARKS = {
    TEXT_END: _SENTENCE | Role.PARAGRAPH_END | Role.TEXT_END,
    PARAGRAPH: _SENTENCE | Role.PARAGRAPH_END,
    ADDRESS: Role.MUTED,
    FOREIGN_WORD: Role.FOREIGN_WORD,
    FOREIGN_SCRIPT: Role.FOREIGN_SCRIPT,
    **dict.fromkeys(".!?", _SENTENCE),
    **dict.fromkeys([*",;:()[]-", "..."], Role.BREAK),
    "\u201c": Role.OPENING_QUOTE,
    "\u201d": Role.CLOSING_QUOTE,
    "\u2018": Role.OPENING_QUOTE | Role.SINGLE_QUOTE,
    "\u2019": Role.CLOSING_QUOTE | Role.SINGLE_QUOTE,
}
"""The spellings of punctuation and other tokens that are no words, with their roles."""

_LETTER = r"[\p{L}\p{N}\p{M}]"
_APOSTROPHE = "['\u2019\u02bc\u00b4`]"
_TOKEN = regex.compile(
    rf"""
    (?P<emoji>(?=[\p{{Extended_Pictographic}}\p{{Regional_Indicator}}])\X)
    |(?P<face>(?:[:;=]-?(?:\)+|\(+|[DPp/|])|</?3+)(?!{_LETTER}))
    |\#(?P<tag>\p{{L}}(?:{_LETTER}|_)*)
    |(?P<clitic>(?i:n{_APOSTROPHE}t|(?<={_LETTER}){_APOSTROPHE}(?:s|re|ve|ll|d|m))(?!{_LETTER}))
    |(?P<dotted>(?i:(?:\p{{L}}\.){{2,}}|\d+(?:[.,:]\d+)+))
    |(?P<word>(?:(?!(?i:n{_APOSTROPHE}t\b|\u02bc)){_LETTER}[\u00ad\u200b]?)+)
    |(?P<joint>(?<={_LETTER})(?:[-\u2010\u2011]|{_APOSTROPHE})(?={_LETTER}))
    |(?P<dots>\.{{2,}}|\u2026)
    |(?P<end>[.!?\u3002\uff01\uff1f]+)
    |(?P<quote>''|``|["\u201c-\u201e\u00ab\u00bb]|['`\u2018\u2019])
    |(?P<dash>[-\u2010-\u2015\u2022]+)
    |(?P<mark>[,;:()\[\]])
    """,
    regex.VERBOSE,
)
_ADDRESS_OR_TOKEN = regex.compile(
    f"(?P<address>{markup.ADDRESS.pattern})|{_TOKEN.pattern}", regex.VERBOSE
)
_SIGN_OF_AN_ADDRESS = re.compile(r"[@.]\w|://")  # the search for one is slow
_WORD_AND_MARK = re.compile(r"(?P<word>[a-zA-Z]+|[0-9]+(?:[.,][0-9]+)*)(?P<mark>[.,!?:;]?)")
# Text is often wrapped, so one line break ends a clause only before a capital or a bullet.
_RUN_OR_BREAK = re.compile(
    r"\S+|(?P<paragraph>\n\s*\n|\r\r|\u2029)|(?P<line>(?<=\w)\r?\n(?=[A-Z][a-z]|\*))"
)
_NEGATION_WITHOUT_APOSTROPHE = re.compile(
    "(is|are|was|were|do|does|did|has|have|had|ca|wo|ai|could|would|should|must|need)nt"
)
_TAG_PART = regex.compile(
    r"\p{Lu}+(?!\p{Ll})|\p{Lu}?[^\p{Lu}\p{N}_]+|\p{N}+"
)  # "BBC", "News", "24"
_EMOJI_STYLES_AND_SKIN_TONES = dict.fromkeys([0xFE0E, 0xFE0F, *range(0x1F3FB, 0x1F400)])
# An ASCII sign other than - ' . and the comma; or one of those at the start, before no letter.
_SYMBOL = regex.compile(r"[!-&(-+/:-@\[-^{-~]|^[-'.,][^\p{L}]")
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")  # "soooo"
_CLOSING_MARKS = "\u201d\u2019)]"
_ONE_SPELLING = {"address": ADDRESS, "dots": "...", "dash": "-"}
# Of the hashtags that are searched for words that were run together.
_SHORTEST_TAG = 6
_LONGEST_TAG = 40
_RARITY_OF_A_SPLIT = 100  # each further word makes a way to split a hashtag this much less likely


@dataclass(frozen=True)
class Tokenizer:
    """Splits by the conventions of European scripts, and by what a lexicon lists."""

    known: Container[str]
    """Spellings that are kept whole, such as "c++" and "can-do", or that decide a reading."""
    abbreviations: Container[str]
    language: str

    def split(self, chunk: str) -> list[Token]:
        """Analyse a text, or any part of it that begins and ends at white space."""
        plain = _WORD_AND_MARK.fullmatch(chunk)  # a shortcut for nine chunks in ten
        if plain and not (plain["mark"] and chunk.lower() in self.known):
            written, mark = plain.groups()
            word = self._lower_case(written) if "I" in written else written.lower()
            end = len(written)
            if not mark or (mark == "." and self._is_abbreviation(word)):
                return self._word(word, 0, end)
            return [*self._word(word, 0, end), (mark, end, end + 1)]
        if chunk.startswith(("@", "http")) and markup.ADDRESS.fullmatch(chunk):
            return [(ADDRESS, 0, len(chunk))]
        tokens: list[Token] = []
        for run in _RUN_OR_BREAK.finditer(chunk):
            if run.lastgroup:
                tokens.append((PARAGRAPH if run["paragraph"] else ",", *run.span()))
            else:
                offset = run.start()
                for form, start, end in self._split_run(run[0]):
                    tokens.append((form, offset + start, offset + end))
        return tokens

    def is_surely_one_token(self, chunk: str) -> bool:
        """Tell, far sooner than `split` can, that it would not divide a plain word."""
        return chunk.isascii() and chunk.isalpha() and not chunk.lower().endswith("nt")

    def _split_run(self, run: str) -> list[Token]:
        """Split characters with no white space between them."""
        for symbol in (run, run.rstrip(".,!?")):
            if symbol.lower() in self.known and (is_symbolic(symbol) or "-" in symbol[1:]):
                end = len(symbol)
                marks = [(form, end, len(run)) for form, _, _ in self._split_run(run[end:])]
                return [(symbol.lower(), 0, end), *marks]
        tokens: list[Token] = []
        pattern = _ADDRESS_OR_TOKEN if _SIGN_OF_AN_ADDRESS.search(run) else _TOKEN
        for found in pattern.finditer(run):
            for token in self._tokens(found, tokens[-1] if tokens else None):
                form, _, end = token
                if form in _CLOSING_MARKS and tokens and tokens[-1][0] in ".!?":
                    # The sentence ends after its closing marks.
                    stop, stop_start, _ = tokens.pop()
                    tokens += [token, (stop, stop_start, end)]
                else:
                    tokens.append(token)
        return tokens

    def _tokens(self, found: regex.Match[str], previous: Token | None) -> list[Token]:
        """Spell one match of `_TOKEN`."""
        kind = str(found.lastgroup)
        written = found[0]
        start, end = found.span()
        if kind == "word":
            word = self._lower_case(written)
            if previous and found.string[start - 1] == "-" and f"-{word}" in self.known:
                return [(f"-{word}", start, end)]  # a suffix, as in "trouble-free"
            return self._word(word, start, end)
        if kind == "tag":
            return list(self._hashtag(written[1:], start + 1))
        if kind == "joint":
            return []
        if written == "." and previous:
            previous_form, _, previous_end = previous
            if previous_end == start and self._is_abbreviation(previous_form):
                return []
        return [(_spelling(kind, found), start, end)]

    def _lower_case(self, written: str) -> str:
        """Lower a word. A Turkish "I" has no dot, unless the word is listed only with one."""
        word = normalise(written, self.language)
        if has_dotless_i(self.language) and word not in self.known:
            dotted = normalise(written)
            return dotted if dotted in self.known else word
        return word

    def _is_abbreviation(self, word: str) -> bool:
        is_initial = len(word) == 1 and word.isalpha() and word != "i"
        return is_initial or word in self.abbreviations

    def _word(self, word: str, start: int, end: int) -> list[Token]:
        if word.endswith("nt") and _NEGATION_WITHOUT_APOSTROPHE.fullmatch(word):
            return [(word[:-2], start, end - 2), ("n't", end - 2, end)]
        if word not in self.known and _DRAWN_OUT.search(word):
            word = self._shortened(word)
        return [(word, start, end)]

    def _shortened(self, drawn_out: str) -> str:
        """Find the listed word with two, or else one, of each repeated letter."""
        for letters in (r"\1\1", r"\1"):
            word = _DRAWN_OUT.sub(letters, drawn_out)
            if len(word) > 1 and word in self.known:
                return word
        return drawn_out

    def _hashtag(self, tag: str, offset: int) -> Iterator[Token]:
        """Split at capitals, digits and underscores, and then into the likeliest words."""
        for part in _TAG_PART.finditer(tag):
            word = self._lower_case(part[0])
            start = offset + part.start()
            offsets_hold = len(word) == len(part[0])
            if word in self.known or not offsets_hold or len(word) > _LONGEST_TAG:
                yield from self._word(word, start, offset + part.end())
                continue
            for piece in _likeliest_words(word, self.language):
                yield from self._word(piece, start, start + len(piece))
                start += len(piece)


def is_symbolic(term: str) -> bool:
    """Tell whether a term is more than words and emoji, as ":-)" and "c++" are."""
    return term not in MARKS and bool(_SYMBOL.search(term))


def _spelling(kind: str, found: regex.Match[str]) -> str:
    """Give the one spelling of a token that is no word."""
    written = found[0]
    if kind == "quote":
        return _quotation_mark(found)
    if kind == "emoji":
        return normalise(written.translate(_EMOJI_STYLES_AND_SKIN_TONES))
    if kind == "clitic":
        return re.sub(_APOSTROPHE, "'", written.lower())
    if kind == "face":
        return re.sub(r"(.)\1+", r"\1", written.lower())
    if kind == "end":
        return unicodedata.normalize("NFKC", written[-1]).replace("\u3002", ".")
    return _ONE_SPELLING.get(kind) or written.lower()


def _quotation_mark(found: regex.Match[str]) -> str:
    """Spell a quotation mark as a curly one. Its neighbours tell whether it opens or closes."""
    written = found[0]
    before = found.string[: found.start()][-1:]
    after = found.string[found.end() :][:1]
    follows_text = before != "" and before not in "([:\"'\u201c"
    looks_closing = written in "\u201d\u2019\u00bb"
    closes = (follows_text and not after.isalnum()) or (looks_closing and not after)
    if written in "'`\u2018\u2019":
        return "\u2019" if closes else "\u2018"
    return "\u201d" if closes else "\u201c"


@functools.lru_cache(maxsize=100_000)
def _likeliest_words(letters: str, language: str) -> list[str]:
    """Find the words in a hashtag such as "rudestaff", by how frequent they are."""
    from wordfreq import available_languages, get_frequency_dict

    if len(letters) < _SHORTEST_TAG or language not in available_languages():
        return [letters]
    frequency = get_frequency_dict(language)
    if letters in frequency:
        return [letters]
    # For each number of letters, the likeliest way to split so many: its chance, and its words.
    best: list[tuple[float, list[str]]] = [(1.0, [])]
    for end in range(1, len(letters) + 1):
        ways = []
        for start, (chance, words) in enumerate(best):
            last = letters[start:end]
            ways.append((chance * frequency.get(last, 0) / _RARITY_OF_A_SPLIT, [*words, last]))
        best.append(max(ways))
    chance, words = best[-1]
    return words if chance else [letters]
