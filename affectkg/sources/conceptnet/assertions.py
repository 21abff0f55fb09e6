"""ConceptNet's names for terms, and its assertions as edges."""

from collections.abc import Sequence
from itertools import dropwhile

import polars as pl

from affectkg.core.relations import CONCEPTNET_RELATIONS
from affectkg.sources.graph_facts import EDGES

_ARTICLES = {"a", "an", "the"}
_DEFAULT_LICENCE = "by-sa/4.0"
# The places in a URI that is split at its slashes: /c/en/happy/a, or /r/Antonym.
_LANGUAGE, _TERM, _POS = 2, 3, 4
_RELATION_NAME = 2


def concept_name(term: str) -> str:
    """Name an English term as ConceptNet does: no punctuation, articles or leading "to".

    >>> concept_name("to the letter"), concept_name("self-referential"), concept_name("a")
    ('letter', 'self_referential', 'a')
    """
    if term.isascii() and term.isalpha():  # most terms; spares the tokeniser's import
        return term.lower()

    from wordfreq.tokens import simple_tokenize

    tokens = simple_tokenize(term.replace("_", " "))
    content = [token for token in tokens if token not in _ARTICLES]
    content = list(dropwhile(lambda token: token == "to", content))
    return "_".join(content or tokens)


def edge_table(assertions: pl.DataFrame, languages: Sequence[str]) -> pl.DataFrame:
    """Keep the useful assertions within the chosen languages, in the form of `EDGES`.

    They come with the columns id, rel, start, end, dataset, license and weight.
    """

    def part(column: str, index: int) -> pl.Expr:
        return pl.col(column).str.split("/").list.get(index, null_on_oob=True)

    ends = {}
    for end in ("start", "end"):
        ends[end] = part(end, _TERM).str.replace_all("_", " ")
        ends[f"{end}_pos"] = part(end, _POS).replace("s", "a")
        ends[f"{end}_ili"] = pl.lit(None)
    licence = pl.col("license").str.extract(r"^cc:([a-z-]+/[0-9.]+)$").fill_null(_DEFAULT_LICENCE)
    return (
        assertions.filter(
            pl.col("rel").str.strip_prefix("/r/").is_in(CONCEPTNET_RELATIONS),
            part("start", _LANGUAGE).is_in(list(languages)),
            part("start", _LANGUAGE) == part("end", _LANGUAGE),
            # WordNet's own edges are already there, and between the right senses.
            ~pl.col("dataset").fill_null("").str.starts_with("/d/wordnet"),
            pl.col("weight").is_finite() & (pl.col("weight") > 0),
        )
        .with_columns(
            **ends,
            relation=part("rel", _RELATION_NAME),
            language=part("start", _LANGUAGE),
            licence=pl.format("https://creativecommons.org/licenses/{}/", licence),
        )
        .select(EDGES.names())
        .cast(EDGES)
    )
