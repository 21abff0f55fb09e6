"""Finding where the words and phrases of an inventory stand in some texts."""

from collections.abc import Mapping

import polars as pl

from affectkg.sources.wordnet.morphology import ANY_POS
from affectkg.sources.wordnet.tables import WordNet

LONGEST_TERM = 3  # words
_LEAST_COUNT = 3  # a rarer phrase is found only as the inventory spells it


def find_mentions(
    tokens: pl.DataFrame, wordnet: WordNet, other_terms: Mapping[str, int]
) -> pl.DataFrame:
    """List the mentions among the tokens of a `TokenTable`, in the order of the texts.

    They are of WordNet's words, and of some other terms, which are given with their rows.

    The columns are those of `spans`, with the `word`'s row in the inventory, the parts of speech
    (`pos`) that its form can be, whether it is `negated` or `capitalised` as a name is, and whether
    it `stands_alone`: of phrases that overlap, the first does, and then the longest, as in scoring.
    """
    flags = {
        "negated": pl.col("negated"),
        "capitalised": pl.col("written").str.contains(r"^\s*\p{Lu}") & ~pl.col("opens_sentence"),
    }
    mentions = pl.concat(
        _mentions(spans(tokens, length, **flags), length, wordnet, other_terms)
        for length in range(1, LONGEST_TERM + 1)
    ).sort("token", "length", descending=[False, True])
    covered_up_to = (pl.col("token") + pl.col("length")).cum_max().shift(fill_value=0)
    return mentions.with_columns(stands_alone=pl.col("token") >= covered_up_to)


def spread_evenly(count: int) -> pl.Expr:
    """Mark up to some number of each word's mentions, from all over the texts."""
    rank = pl.int_range(pl.len()).over("word")
    return rank * count % pl.len().over("word") < count


def spans(tokens: pl.DataFrame, length: int, **columns: pl.Expr) -> pl.DataFrame:
    """List the runs of words of one length, within a sentence, that hold a content word.

    Each has its first `token`, its `sentence`, `passage`, `document` and `form`, and `columns`.
    """
    is_word = pl.col("word").str.contains(r"^\p{L}")
    usable = (
        pl.all_horizontal(is_word.shift(-offset) for offset in range(length))
        & pl.any_horizontal(each_token("content", length))
        & (each_token("sentence", length)[-1] == pl.col("sentence"))
    )
    form = pl.concat_str(each_token("word", length), separator=" ")
    found = tokens.select(
        "token", "sentence", "passage", "document", form=form, usable=usable, **columns
    )
    return found.filter("usable").drop("usable")


def each_token(column: str, length: int) -> list[pl.Expr]:
    """Give a column's value at each token of a span."""
    return [pl.col(column).shift(-offset) for offset in range(length)]


def _mentions(
    found: pl.DataFrame, length: int, wordnet: WordNet, other_terms: Mapping[str, int]
) -> pl.DataFrame:
    def word_of(form: str) -> tuple[int, str] | None:
        if form in other_terms:
            return other_terms[form], ANY_POS
        singular = form.removesuffix("s")
        plural = (other_terms[singular], ANY_POS) if singular in other_terms else None
        return wordnet.lemma(form) or plural

    forms = found.group_by("form").len()
    if length > 1:
        terms = pl.concat([wordnet.words["term"], pl.Series(list(other_terms), dtype=pl.String)])
        forms = forms.filter(
            pl.col("form").is_in(terms.implode()) | (pl.col("len") >= _LEAST_COUNT)
        )
    rows = [(form, *word) for form in forms["form"] if (word := word_of(form))]
    schema = {"form": pl.String, "word": pl.Int64, "pos": pl.String}
    words = pl.DataFrame(rows, schema, orient="row")
    return found.join(words, on="form").with_columns(length=pl.lit(length, pl.UInt32))
