"""Which entries are most worth a review."""

import functools

import polars as pl

from affectkg._support import bundled
from affectkg.formats.grammar import read_grammar

_COMMON_ENOUGH = 5.0  # a Zipf frequency; words that are commoner still count no more
_LEAST_DOUBT = 0.1  # so that a common word ranks high even with full confidence


def by_priority(words: pl.DataFrame) -> pl.DataFrame:
    """Order the values that nobody gave by how doubtful they are, and how often they will count.

    Each term is listed once. `words` has the columns of `Overview.words`.
    """
    doubt = (1 + _LEAST_DOUBT) - pl.col("confidence")
    # A Zipf frequency is a logarithm, so this is the cube root of how often a word is used.
    use = 10 ** (pl.col("frequency").clip(upper_bound=_COMMON_ENOUGH) / 3)
    undecided = words.filter(
        pl.col("origin").is_in(["expanded", "propagated"]),
        ~pl.col("reviewed"),
        ~pl.col("term").is_in(_grammar_words()),
    )
    ranked = undecided.sort(-doubt * use, "term", "dimension")
    return ranked.unique("term", keep="first", maintain_order=True)


def as_review_sheet(words: pl.DataFrame) -> pl.DataFrame:
    """Lay words out to be filled in, and read back as decisions."""
    return words.select(
        "term",
        "dimension",
        pl.col("score").alias("current"),
        "confidence",
        "frequency",
    ).with_columns(decision=None, value=None, reason=None)


@functools.cache
def _grammar_words() -> list[str]:
    """Scoring takes these as grammar, whatever their values."""
    return [rule.term for rule in read_grammar(bundled.DATA / "grammar" / "en.csv")]
