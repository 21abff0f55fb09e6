"""How terms, parts of speech and synset ids are spelt."""

import re
import unicodedata
from collections.abc import Collection

from affectkg.errors import InputError

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
Key = tuple[str, str]
"""A normalised term and a synset id, of which one may be empty."""

_PUNCTUATION = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-")
    | dict.fromkeys("\u00ad\u200b\ufeff", "")
)
_FACE = re.compile(r"\W*([^\s_])[\W_]*_[\W_]*(\1|\W|[0o])\W*")  # such as ^_^
_OTHER_ID = re.compile(r"i[0-9]+|[0-9]{8}-[a-z]|[A-Za-z][\w.-]{0,40}[-_][0-9]+[\w.-]{0,40}")
_SYNSET_ID = re.compile(r"([0-9]{1,8})-([nvasr])")
_TURKIC = ("tr", "az", "crh", "gag")  # languages in which "I" is the capital of a dotless letter
_DOTLESS_I = "\u0131"
_DOTTED_I = "i\u0307"  # what Python makes of a capital I with a dot, as stores of format 1 have it
_GREEK_ACCENTS = re.compile("(?<=[\u03b1-\u03c9])[\u0300-\u036f]+")
_LONGEST_STEM = 100
_SHORTEST_BARE_TERM = 3  # ":o" is a face, and not the letter with a stray mark


def normalise(text: str, language: str = "") -> str:
    """Give the spelling under which a term is stored and looked up.

    >>> normalise("  Well_Known "), normalise("\u0130Y\u0130")
    ('well known', 'iyi')
    """
    text = unicodedata.normalize("NFKC", text).translate(_PUNCTUATION)
    if language and has_dotless_i(language):
        text = text.replace("I", _DOTLESS_I)
    text = text.lower().replace(_DOTTED_I, "i")
    if "_" in text and not _FACE.fullmatch(text.strip()):
        text = text.replace("_", " ")
    return " ".join(text.split())


def language_tag(text: str) -> str:
    """Spell a language as its shortest tag, as the store does.

    >>> language_tag("pol"), language_tag("en-GB")
    ('pl', 'en')
    """
    import langcodes

    if not langcodes.tag_is_valid(text):
        raise InputError(f"{text!r} is not a language tag, such as en or pl.")
    tag = langcodes.standardize_tag(text).lower()
    return "en" if tag.startswith("en-") else tag


def synset_key(text: str) -> str | None:
    """Spell a synset id one way, with satellites as `-a`; None if it is not an id.

    >>> synset_key("1148283-S")
    '01148283-a'
    """
    match = _SYNSET_ID.fullmatch(normalise(text))
    return f"{match[1]:0>8}-{match[2].replace('s', 'a')}" if match else None


def synset_id(text: str) -> str | None:
    """Spell any wordnet's synset id, or an ILI id; None if it cannot be one.

    >>> synset_id("a01148283"), synset_id("odenet-12-n"), synset_id("happy")
    ('01148283-a', 'odenet-12-n', None)
    """
    plain = re.sub(r"^([nvasr])(\d{8})$", r"\2-\1", text.strip().lstrip("!"))
    return synset_key(plain) or (plain if _OTHER_ID.fullmatch(plain) else None)


def has_dotless_i(language: str) -> bool:
    """Tell whether a language has an i with a dot and one without, as Turkish does."""
    return language.partition("-")[0] in _TURKIC


def spellings(term: str) -> list[str]:
    """List a term as it is, then with hyphens and spaces exchanged, and without stray marks."""
    bare = term.strip("#*!?.,;:\"'()\u201c\u201d ")
    if len(bare) < _SHORTEST_BARE_TERM:
        bare = term
    variants = [term, bare, bare.replace("-", " "), bare.replace(" ", "-"), bare.replace("-", "")]
    return list(dict.fromkeys(variants))


class TermIndex:
    """Finds the listed term for a normalised word, also where the word was written in capitals.

    Capitals change some letters for good: the German sharp s, the Turkish i, Greek accents.

    >>> index = TermIndex({"gro\u00df", "lieb*"}, "de")
    >>> index.find(normalise("GROSS")) == "gro\u00df", index.wildcard("liebe")
    (True, 'lieb*')
    """

    def __init__(self, terms: Collection[str], language: str) -> None:
        self._terms = terms
        self._keeps_dotless_i = has_dotless_i(language)
        # Any other term is found as it is, so it needs no index.
        unusual = sorted(term for term in terms if not term.isascii() or term.endswith("*"))
        self._by_folded = {self._folded(term): term for term in unusual}
        self._by_unaccented = {_unaccented(key): term for key, term in self._by_folded.items()}
        self._by_stem = {
            _unaccented(self._folded(term[:-1])): term
            for term in unusual
            if term.endswith("*") and term[0].isalpha()  # ":-*" is a face
        }

    def find(self, word: str) -> str | None:
        """Give the listed spelling of a word.

        Greek capitals drop their accents, so either the word or the term may lack them. Two
        words with different accents stay apart.
        """
        if word in self._terms:
            return word
        folded = self._folded(word)
        if folded in self._terms:
            return folded
        return (
            self._by_folded.get(folded)
            or self._by_unaccented.get(folded)
            or self._by_folded.get(_unaccented(folded))
        )

    def wildcard(self, word: str) -> str | None:
        """Give the longest term such as "trust*" that covers a word."""
        if self._by_stem:
            key = _unaccented(self._folded(word))
            for length in range(min(len(key), _LONGEST_STEM), 0, -1):
                if key[:length] in self._by_stem:
                    return self._by_stem[key[:length]]
        return None

    def _folded(self, word: str) -> str:
        if word.isascii():
            return word
        folded = word.casefold().replace(_DOTTED_I, "i")
        return folded if self._keeps_dotless_i else folded.replace(_DOTLESS_I, "i")


def _unaccented(word: str) -> str:
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", _GREEK_ACCENTS.sub("", unicodedata.normalize("NFD", word)))
