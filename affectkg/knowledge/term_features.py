"""Vectors and frequencies for terms, whether or not any table lists them whole."""

import functools
import re
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from affectkg._support.arrays import Flags, Floats, unit_rows
from affectkg.embeddings import WordVectors

COMMON = 3.0
"""The Zipf frequency of a common word: once in a million words. 4 is ten times."""
_NEED_TOKENISER = ("ja", "ko", "zh")  # wordfreq counts these only with further packages
_BREAK = re.compile(r"[ \-/]+")


def term_vectors(terms: Sequence[str], vectors: WordVectors) -> tuple[Floats, Flags]:
    """Look terms up, and tell which are listed. Other phrases get the mean of their words."""
    found = vectors.look_up(terms)
    listed: Flags = np.count_nonzero(found, axis=1) > 0
    parts = [
        (row, part)
        for row in np.flatnonzero(~listed).tolist()
        if _BREAK.search(terms[row])
        for part in _BREAK.split(terms[row])
    ]
    if parts:
        rows, words = zip(*parts, strict=True)
        distinct = sorted(set(words))
        column_of = {word: column for column, word in enumerate(distinct)}
        columns = [column_of[word] for word in words]
        weights = _weights_in_phrase(distinct)[columns].astype(np.float32)
        sums = sparse.csr_array((weights, (rows, columns)), (len(terms), len(distinct)))
        found += unit_rows(sums @ vectors.look_up(distinct))
    return found, listed


def _weights_in_phrase(words: Sequence[str]) -> Floats:
    """Weigh words from 1, up to a Zipf frequency of 4.5, down to nearly nothing for "the"."""
    zipfs = np.array([zipf(word) for word in words])
    weights: Floats = np.clip((7.5 - zipfs) / 3, 0.05, 1)
    return weights


def frequencies(
    terms: Sequence[str], listed: Flags, attested: Flags, language: str = "en"
) -> Floats:
    """Give Zipf frequencies.

    No list counts phrases, so theirs are guessed: higher if the vector table has them `listed`,
    and if some text has them `attested`, but always short of common.
    """
    phrases = np.minimum(1.0 + 1.2 * listed + 1.3 * attested, COMMON - 0.1)
    zipfs = [
        zipf(term, language) if term.isalpha() else phrases[row] for row, term in enumerate(terms)
    ]
    return np.array(zipfs, np.float32)


def zipf(word: str, language: str = "en") -> float:
    """Give a word's frequency on the Zipf scale; 0 if it is too rare to be listed."""
    from wordfreq import zipf_frequency

    return zipf_frequency(word, language) if _is_counted(language) else 0.0


@functools.cache
def _is_counted(language: str) -> bool:
    from wordfreq import available_languages

    return language in available_languages() and language not in _NEED_TOKENISER
