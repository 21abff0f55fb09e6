"""The inflected forms of English terms."""

import polars as pl

from affectkg.sources.wordnet import WordNet


def inflected_forms(terms: pl.Series, wordnet: WordNet) -> pl.DataFrame:
    """See `WordNet.inflected_forms`."""
    return wordnet.inflected_forms(terms)
