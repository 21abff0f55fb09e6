"""Deciding which brand each sentence of a text speaks of. docs/tracking.md has the rule."""

from collections.abc import Sequence

import polars as pl

from affectkg.tracking.brands import Brand

_CONTRASTS = "while|whereas|although|though|unlike"
_CLAUSE_START = rf"(?i)(?:;|, and|, yet| (?:but|than|{_CONTRASTS})) "
_OPENING_CLAUSE = rf"(?i)^(?:{_CONTRASTS}) [^,]*,"
_COMPARISON = r"(?i)^ ?(?:than|unlike) "  # its brand is a yardstick, and not the subject


def brands_named(texts: pl.Series, brands: Sequence[Brand]) -> pl.Series:
    """List the labels of the brands that each text names."""
    labels = (pl.when(brand.is_named_in(texts)).then(pl.lit(brand.label)) for brand in brands)
    return pl.select(brands=pl.concat_list(labels).list.drop_nulls()).to_series()


def attribute(sentences: pl.DataFrame, brands: Sequence[Brand]) -> pl.DataFrame:
    """Give a row for each sentence and `brand` that it counts for, with the words that count.

    Sentences come in their order, with `document`, `day`, `text` and their document's `brands`.
    """
    is_shared = pl.col("brands").list.len() > 1
    whole = sentences.filter(~is_shared).select(
        "document", "day", "text", brand=pl.col("brands").list.first()
    )
    shared = sentences.filter(is_shared)
    return pl.concat([whole, _divided(shared, brands)]) if len(shared) else whole


def _divided(sentences: pl.DataFrame, brands: Sequence[Brand]) -> pl.DataFrame:
    """Give each clause to the brands that it names, or else to those that were named last."""
    clauses = _clauses(sentences, brands)
    clauses = clauses.with_columns(named=brands_named(clauses["text"], brands))
    text = pl.col("text")
    named = pl.when(pl.col("named").list.len() > 0).then("named")
    new_subject = pl.when(~text.str.contains(_COMPARISON)).then(named)
    subject = new_subject.forward_fill().backward_fill().over("document")
    return (
        # A name with a full stop in it may be in a text, and yet in none of its sentences.
        clauses.with_columns(brand=pl.coalesce(named, subject, "brands"))
        .explode("brand")
        .group_by("sentence", "document", "day", "brand", maintain_order=True)
        .agg(text.str.join("").str.strip_chars(" ,;"))
        .select("document", "day", "text", "brand")
    )


def _clauses(sentences: pl.DataFrame, brands: Sequence[Brand]) -> pl.DataFrame:
    """Number each `sentence`, and cut those that name several brands into a row for each clause."""
    names_several = brands_named(sentences["text"], brands).list.len() > 1
    text = pl.col("text")
    # A sentence holds no line break, so one can mark each cut.
    marked = text.str.replace(_OPENING_CLAUSE, "$0\n").str.replace_all(_CLAUSE_START, "\n$0")
    return (
        sentences.with_row_index("sentence")
        .with_columns(text=pl.when(names_several).then(marked).otherwise(text).str.split("\n"))
        .explode("text")
    )
