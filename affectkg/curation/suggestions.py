"""Which entries are most worth a review."""

import functools
import math
from collections.abc import Collection

import polars as pl

from affectkg._support import bundled
from affectkg.formats.grammar import read_grammar

_COMMON_ENOUGH = 4.0  # a Zipf frequency; words that are commoner still count no more
_LEAST_DOUBT = 0.1  # so that a common word ranks high even with full confidence
_CORPUS_FACTOR = 20  # a word of the user's own texts matters this much more than one as common
_BAND_WIDTH = 0.1  # of the scores that count as alike
_STEM_LENGTH = 5  # words that start with the same letters are mostly of one family
# Each better word of its band, or of its family, multiplies a word's priority by this.
_BAND_DISCOUNT = 0.6
_FAMILY_DISCOUNT = 0.3


def by_priority(words: pl.DataFrame, attested: Collection[str] = ()) -> pl.DataFrame:
    """Order the values that nobody gave by how much a review of them would teach.

    Doubtful and common words come first, but those that are alike take turns with the others:
    reviews of weak words alone would say nothing about the strong ones. Each term is listed once.
    `words` has the columns of `words_of`, and `attested` are the terms that the corpus has.
    """
    doubt = (1 + _LEAST_DOUBT) - pl.col("confidence")
    # A Zipf frequency is a logarithm, so this is the cube root of how often a word is used.
    use = 10 ** (pl.col("frequency").clip(upper_bound=_COMMON_ENOUGH) / 3)
    use *= pl.when(pl.col("term").is_in(list(attested))).then(_CORPUS_FACTOR).otherwise(1)
    undecided = words.filter(
        pl.col("origin").is_in(["expanded", "propagated"]),
        ~pl.col("reviewed"),
        ~pl.col("term").is_in(_grammar_words()),
    )
    ranked = (
        undecided.with_columns(log_priority=(doubt * use).log())
        .sort(-pl.col("log_priority"), "term", "dimension")
        .unique("term", keep="first", maintain_order=True)
    )
    family = pl.col("term").str.head(_STEM_LENGTH)
    band = (pl.col("score") / _BAND_WIDTH).floor()
    ranked = _taking_turns(ranked, [family], discount=_FAMILY_DISCOUNT)
    ranked = _taking_turns(ranked, [pl.col("dimension"), band], discount=_BAND_DISCOUNT)
    return ranked.drop("log_priority")


def _taking_turns(ranked: pl.DataFrame, groups: list[pl.Expr], *, discount: float) -> pl.DataFrame:
    """Discount each word once for every word of its group before it, and rank them again."""
    earlier = pl.int_range(pl.len()).over(groups)
    discounted = ranked.with_columns(pl.col("log_priority") + earlier * math.log(discount))
    return discounted.sort("log_priority", descending=True, maintain_order=True)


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
