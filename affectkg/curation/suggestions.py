"""Which entries are most worth a review."""

import functools

import polars as pl

from affectkg._support import bundled
from affectkg.formats.grammar import read_grammar

_COMMON_ENOUGH = 5.0  # a Zipf frequency


def by_priority(words: pl.DataFrame) -> pl.DataFrame:
    """Order the values that nobody gave by how doubtful they are, and how often they will count."""
    use = 10 ** (pl.col("frequency").clip(upper_bound=_COMMON_ENOUGH) / 3)
    open_ = words.filter(
        pl.col("origin").is_in(["expanded", "propagated"]),
        ~pl.col("reviewed") & ~pl.col("term").is_in(_grammar_words()),
    )
    ranked = open_.sort((pl.col("confidence") - 1.1) * use, "term", "dimension")
    return ranked.unique("term", keep="first", maintain_order=True)


@functools.cache
def _grammar_words() -> list[str]:
    """Scoring takes these as grammar, whatever their values."""
    return [rule.term for rule in read_grammar(bundled.DATA / "grammar" / "en.csv")]
