"""Which entries are most worth a review."""

import polars as pl

_COMMONEST = 6.0  # beyond this Zipf frequency there are only function words


def by_priority(words: pl.DataFrame) -> pl.DataFrame:
    """Order the values that nobody gave by the harm to expect: doubt, times size, times use."""
    doubt = 1.1 - pl.col("confidence")
    use = 10 ** (pl.col("frequency").clip(upper_bound=_COMMONEST) / 2)
    open_ = words.filter(pl.col("origin").is_in(["expanded", "propagated"]), ~pl.col("reviewed"))
    ranked = open_.sort(-doubt * use * pl.col("score").abs().clip(0.3), "term", "dimension")
    return ranked.unique("term", keep="first", maintain_order=True)
