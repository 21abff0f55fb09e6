"""Telling that a text which is given as English is in another language.

The matcher marks other languages' commonest words, and words in other scripts, as it looks them up.
Only the few texts that have some are then read word by word.
"""

import functools
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import regex

from affectkg import resources
from affectkg.errors import warn

ENGLISH = "en"
# Of languages that share most of their commonest words, only one is listed.
_LANGUAGES = "de fr es it pt nl pl sv da fi cs sh ro hu tr id fil vi ca ru uk bg ar fa"
_COMMON_WORDS = 2000  # of each other language
_COMMON_ENGLISH_WORDS = 5000
_TELLING_RATIO = 30  # a word tells a language if it is this much more frequent than in English
_LEAD_OVER_ENGLISH = 2  # words
_LEAST_TELLING_SHARE = 0.05  # of the different words; a long list of names has a few by chance
_WEIGHT_OF_A_NAME = 0.5  # a word with a capital may also be a German noun
_FEWEST_WORDS = 4
_FEWEST_LETTERS = 4  # in another script
_ABBREVIATION = regex.compile("[b-df-hj-np-tv-xz]+")  # with no vowel, it may be of any language
# The most used language of each script. Japanese has Han characters too, so it comes first.
_LANGUAGE_BY_SCRIPT = {
    "Hiragana": "ja",
    "Katakana": "ja",
    "Hangul": "ko",
    "Han": "zh",
    "Cyrillic": "ru",
    "Arabic": "ar",
    "Greek": "el",
    "Hebrew": "he",
    "Devanagari": "hi",
    "Bengali": "bn",
    "Tamil": "ta",
    "Thai": "th",
}
_UNKNOWN_LANGUAGE = "und"
OTHER_SCRIPT = regex.compile(r"[^\P{L}\p{Latin}\p{Common}]")
"""A letter that is not Latin."""
_NAME_PARTICLES = {"al", "da", "de", "del", "der", "di", "du", "el", "la", "le", "van", "von"}
_MOST_NAMED = 3
_CACHE_FORMAT = 1  # raise it when other words would be chosen

CommonWords = dict[str, dict[str, list[str]]]
"""For each language: its common words that are `telling`, and those `shared` with English."""


@functools.cache
def common_words() -> CommonWords:
    """Give the commonest words of each language. Every lexicon needs them, so they are cached."""
    from importlib.metadata import version

    def save(folder: Path) -> None:
        (folder / "words.json").write_text(json.dumps(_common_words_of_wordfreq()))

    folder = resources.cached(f"common-words{_CACHE_FORMAT}+wordfreq-{version('wordfreq')}", save)
    lists: CommonWords = json.loads((folder / "words.json").read_bytes())
    return lists


def _common_words_of_wordfreq() -> CommonWords:
    english = _frequencies(ENGLISH, most=None)
    common_english = dict.fromkeys(list(english)[:_COMMON_ENGLISH_WORDS])
    lists = {ENGLISH: {"telling": list(common_english), "shared": []}}
    for language in _LANGUAGES.split():
        lists[language] = {"telling": [], "shared": []}
        for word, frequency in _frequencies(language, most=_COMMON_WORDS).items():
            is_word = len(word) > 1 and not _ABBREVIATION.fullmatch(word)
            if is_word and frequency >= _TELLING_RATIO * english.get(word, 0):
                lists[language]["telling"].append(word)
            elif word in common_english:
                lists[language]["shared"].append(word)
    return lists


def telling_words(lists: CommonWords) -> set[str]:
    """Gather the words that tell any language other than English."""
    return set().union(*(words["telling"] for name, words in lists.items() if name != ENGLISH))


class LanguageGuesser:
    """Gives English the benefit of any doubt."""

    def __init__(self, lists: CommonWords) -> None:
        self._english = set(lists[ENGLISH]["telling"]) - telling_words(lists)
        others = {name: words for name, words in lists.items() if name != ENGLISH}
        self._telling = {name: set(words["telling"]) for name, words in others.items()}
        self._shared = {name: set(words["shared"]) for name, words in others.items()}

    def other_language(self, own: Sequence[str], quoted: Sequence[str]) -> str | None:
        """Give the language of a text, if it is not English.

        Args:
            own: Its words outside quotation marks, as they are written.
            quoted: Those inside them. They count unless the others are English.
        """
        own_language = self._other_language(own)
        if own_language or not quoted or self._english.intersection(map(str.casefold, own)):
            return own_language
        return self._other_language([*own, *quoted])

    def _other_language(self, written: Sequence[str]) -> str | None:
        words = {word.casefold() for word in written}
        language = max(self._telling, key=lambda name: len(words & self._telling[name]))
        telling = words & self._telling[language]
        english = (words & self._english) - self._shared[language]

        letters = "".join(written)
        other_letters = len(OTHER_SCRIPT.findall(letters))
        if (
            other_letters >= max(_FEWEST_LETTERS, len(letters) / 2)
            and len(english) < len(words) / 2
        ):
            is_told = any(map(OTHER_SCRIPT.match, telling))
            return language if is_told else _language_of_script(letters)

        names = telling & _names(written)
        evidence = len(telling - names) + _WEIGHT_OF_A_NAME * len(names)
        least = max(len(english) + _LEAD_OVER_ENGLISH, _LEAST_TELLING_SHARE * len(words))
        is_clear = len(words) >= _FEWEST_WORDS and telling != names and evidence >= least
        return language if is_clear else None


def report_other_languages(languages: Mapping[str, int]) -> None:
    """Warn of the texts that were not scored, given how many each language has."""
    counts = Counter(languages)
    if not counts:
        return
    commonest = counts.most_common(_MOST_NAMED)
    likely = ", ".join(f"{language} ({count:,})" for language, count in commonest)
    warn(
        f"Texts that are not in English, and so have no scores: {counts.total():,}. "
        f"Likely language: {likely}. To read them, give --language {commonest[0][0]}."
    )


def _frequencies(language: str, *, most: int | None) -> dict[str, float]:
    """Give a language's words, the commonest first, without wordfreq keeping them in memory."""
    from wordfreq import available_languages, cB_to_freq, read_cBpack

    frequencies: dict[str, float] = {}
    for centibels, words in enumerate(read_cBpack(available_languages("small")[language])):
        frequencies |= dict.fromkeys(filter(str.isalpha, words), cB_to_freq(-centibels))
        if most and len(frequencies) >= most:
            break
    return frequencies


def _names(written: Sequence[str]) -> set[str]:
    """Find the words that have a capital within the text, and the "de la" that leads to one."""
    names = set()
    is_in_name = False
    for word in reversed(written[1:]):
        is_in_name = word.istitle() or (is_in_name and word in _NAME_PARTICLES)
        if is_in_name:
            names.add(word.casefold())
    return names


def _language_of_script(letters: str) -> str:
    for script, language in _LANGUAGE_BY_SCRIPT.items():
        if regex.search(rf"\p{{{script}}}", letters):
            return language
    return _UNKNOWN_LANGUAGE
