"""How terms, parts of speech and synset ids are spelt, and English inflection."""

import re
import unicodedata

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
# Inflected ending, base ending, part of speech.
_ENDINGS = (
    *(("s", "", pos) for pos in "nv"),
    *(("ies", "y", pos) for pos in "nv"),
    *((stem + "es", stem, "n") for stem in ("s", "x", "z", "ch", "sh")),
    ("men", "man", "n"),
    ("es", "", "v"),
    *((ending, base, "v") for ending in ("ed", "ing") for base in ("e", "")),
    *((ending, base, "a") for ending in ("er", "est") for base in ("e", "")),
)


def normalise(text: str) -> str:
    """Give the spelling under which a term is stored and looked up.

    >>> normalise("  Well_Known ")
    'well known'
    """
    text = unicodedata.normalize("NFKC", text).translate(_PUNCTUATION).lower()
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


def lemma_in(language: str, word: str) -> str:
    """Undo inflection in a language other than English, if there is a dictionary for it."""
    import simplemma

    try:
        return simplemma.lemmatize(word, language.partition("-")[0]).lower()
    except ValueError:
        return word


def spellings(term: str) -> list[str]:
    """List a term as it is, then with hyphens and spaces exchanged, and without stray marks."""
    bare = term.strip("#*!?.,;:\"'()\u201c\u201d ")
    if len(bare) < 3:  # ":o" is a face, and not the letter
        bare = term
    variants = [term, bare, bare.replace("-", " "), bare.replace(" ", "-"), bare.replace("-", "")]
    return list(dict.fromkeys(variants))


def base_forms(word: str) -> list[tuple[str, str]]:
    """Undo regular endings. The caller checks which (form, part of speech) pairs exist.

    >>> ("delay", "v") in base_forms("delayed")
    True
    """
    return [
        (word.removesuffix(ending) + base, pos)
        for ending, base, pos in _ENDINGS
        if word.endswith(ending) and len(word) > len(ending) + 1
    ]
