"""Emoji, slang and set phrases, each with the plain words that it counts as."""

import functools
import re

from affectkg._support import bundled

PARAPHRASES = "paraphrases.txt"
_EMOJI_STYLES = re.compile("[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]")  # variants and skin tones


@functools.cache
def paraphrases() -> dict[str, list[str]]:
    """Give the plain words for each term, the best first."""
    found: dict[str, list[str]] = {}
    for line in bundled.word_list(PARAPHRASES):
        plain_words, _, terms = line.partition(": ")
        found |= dict.fromkeys(terms.split(", "), plain_words.split())
    return found


def plain_words_for(term: str) -> list[str]:
    """List the plain words for a normalised term, if it has any."""
    return paraphrases().get(_EMOJI_STYLES.sub("", term), [])
