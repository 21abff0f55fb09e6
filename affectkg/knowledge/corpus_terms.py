"""Finding WordNet's words, and domain words and phrases that it lacks, in a corpus."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from affectkg.sources.wordnet.tables import WordNet

_SENTENCE_END = re.compile(r"""(?:(?<=[.!?])|(?<=[.!?]["'\u201d\u2019)]))\s+(?=[^a-z])""")
_TOKEN = r"\p{L}+(?:['\u2019-]\p{L}+)*|\d+|\S"
_PASSAGE_TOKENS = 300
_LEAST_COUNT = 5  # mentions, for a new term
_LEAST_COHESION = 0.5  # of a phrase: normalised pointwise mutual information
_MOST_NEW_TERMS = 3000


@dataclass(frozen=True)
class ParsedCorpus:
    """A corpus, with the places of its terms."""

    sentences: pl.Series
    tokens: pl.Series
    mentions: pl.DataFrame
    """Columns: `term` (a lemma or a new term), `token`, `sentence`, `passage`."""
    new_terms: list[str]


def parse_corpus(documents: Sequence[str], wordnet: WordNet) -> ParsedCorpus:
    """Split documents into sentences and tokens, and find the terms in them."""
    sentences = pl.DataFrame({"text": [_SENTENCE_END.split(document) for document in documents]})
    sentences = sentences.with_row_index("document").explode("text").with_row_index("sentence")
    tokens = _tokens(sentences)
    spans = pl.concat([_spans(tokens, length) for length in (1, 2, 3)])
    counts = spans.group_by("form", "length").agg(
        count=pl.len(),
        lower_case=pl.col("lower_case").mean(),
        cohesion=_cohesion(len(tokens)),
        could_be_term=pl.col("could_be_term").all(),
    )
    lemmas = _lemmas(counts, wordnet)
    new_terms = _new_terms(counts.filter(~pl.col("form").is_in(list(lemmas))))
    terms = lemmas | dict(zip(new_terms, new_terms, strict=True))
    mentions = spans.select(
        "token",
        "sentence",
        "passage",
        term=pl.col("form").replace_strict(terms, default=None, return_dtype=pl.String),
    )
    return ParsedCorpus(
        sentences["text"], tokens["written"], mentions.drop_nulls().sort("term", "token"), new_terms
    )


def _tokens(sentences: pl.DataFrame) -> pl.DataFrame:
    """List every token as it is `written`, with its normalised `word` and its `passage`."""
    from spacy.lang.en.stop_words import STOP_WORDS  # spaCy is slow to load

    written, word = pl.col("written"), pl.col("word")
    position = pl.int_range(pl.len()).over("document")
    return (
        sentences.select("document", "sentence", written=pl.col("text").str.extract_all(_TOKEN))
        .explode("written")
        .drop_nulls()
        .with_row_index("token")
        .with_columns(
            word=written.str.normalize("NFKC")
            .str.to_lowercase()
            .str.replace_all("\u2019", "'")
            .str.strip_suffix("'s"),
            passage=(position % _PASSAGE_TOKENS == 0).cum_sum() - 1,
        )
        .with_columns(
            lower_case=written == written.str.to_lowercase(),
            alphabetic=word.str.contains(r"^\p{L}"),
            content=word.str.contains(r"^\p{L}.{2}")
            & ~word.is_in(list(STOP_WORDS))
            & ~word.str.contains("'"),
        )
    )


def _new_terms(unknown_forms: pl.DataFrame) -> list[str]:
    """Pick the most frequent words and set phrases among the forms that WordNet lacks."""
    candidates = unknown_forms.filter(
        pl.col("could_be_term"),
        pl.col("count") >= _LEAST_COUNT,
        pl.col("lower_case") > 0.5,  # not a name
        (pl.col("length") == 1) | (pl.col("cohesion") >= _LEAST_COHESION),
    )
    most_frequent = candidates.sort(-pl.col("count").cast(pl.Int64), "form").head(_MOST_NEW_TERMS)
    return most_frequent["form"].sort().to_list()


def _spans(tokens: pl.DataFrame, length: int) -> pl.DataFrame:
    """List the runs of words of one length within a sentence that hold a content word."""

    def each(column: str) -> list[pl.Expr]:
        """Give a column's value at each token of the span."""
        return [pl.col(column).shift(-offset) for offset in range(length)]

    frequency = pl.len().over("word").cast(pl.Float64)
    return (
        tokens.with_columns(log_count=frequency.log())
        .select(
            "token",
            "sentence",
            "passage",
            form=pl.concat_str(each("word"), separator=" "),
            length=pl.lit(length),
            lower_case=pl.all_horizontal(each("lower_case")),
            could_be_term=each("content")[0] & each("content")[-1],
            log_counts=pl.sum_horizontal(each("log_count")),
            usable=pl.all_horizontal(each("alphabetic"))
            & pl.any_horizontal(each("content"))
            & (each("sentence")[-1] == pl.col("sentence")),
        )
        .filter("usable")
        .drop("usable")
    )


def _cohesion(tokens: int) -> pl.Expr:
    """Measure how much more often a phrase's words come together than by chance, up to 1."""
    length = pl.col("length").first()
    total = pl.lit(tokens).log()
    together = pl.len().log() - total
    by_chance = pl.col("log_counts").first() - length * total
    return (together - by_chance) / (-together * (length - 1))


def _lemmas(counts: pl.DataFrame, wordnet: WordNet) -> dict[str, str]:
    """Find the lemma of each form. Rare phrases are taken only as WordNet spells them."""
    terms = wordnet.words["term"]
    worth_trying = (
        (pl.col("length") == 1)
        | (pl.col("count") >= _LEAST_COUNT)
        | pl.col("form").is_in(terms.implode())
    )
    found = ((form, wordnet.lemma(form)) for form in counts.filter(worth_trying)["form"])
    return {form: terms[lemma[0]] for form, lemma in found if lemma}
