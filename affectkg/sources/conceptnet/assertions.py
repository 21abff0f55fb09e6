"""ConceptNet's names for terms, and its assertions as edges."""

from collections.abc import Sequence
from itertools import dropwhile

import polars as pl

from affectkg.core.relations import CONCEPTNET_RELATIONS
from affectkg.sources.graph_facts import EDGES

_ARTICLES = {"a", "an", "the"}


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
    return "_".join(list(dropwhile(lambda token: token == "to", content)) or tokens)


def edge_table(assertions: pl.DataFrame, languages: Sequence[str]) -> pl.DataFrame:
    """Keep the useful assertions within the chosen languages, in the form of `facts.EDGES`.

    They come with the columns id, rel, start, end, dataset, license and weight.
    """

    def part(column: str, index: int) -> pl.Expr:
        return pl.col(column).str.split("/").list.get(index, null_on_oob=True)

    ends = {}
    for end in ("start", "end"):
        ends[end] = part(end, 3).str.replace_all("_", " ")
        ends[f"{end}_pos"] = part(end, 4).replace("s", "a")
        ends[f"{end}_ili"] = pl.lit(None)
    licence = pl.col("license").str.extract(r"^cc:([a-z-]+/[0-9.]+)$")
    return (
        assertions.filter(
            pl.col("rel").str.strip_prefix("/r/").is_in(CONCEPTNET_RELATIONS),
            part("start", 2).is_in(list(languages)),
            part("start", 2) == part("end", 2),
            # WordNet's own edges are already there, and between the right senses.
            ~pl.col("dataset").fill_null("").str.starts_with("/d/wordnet"),
            pl.col("weight").is_finite() & (pl.col("weight") > 0),
        )
        .with_columns(
            **ends,
            relation=part("rel", 2),
            language=part("start", 2),
            licence=pl.lit("https://creativecommons.org/licenses/")
            + licence.fill_null("by-sa/4.0")
            + "/",
        )
        .select(EDGES.names())
        .cast(EDGES)
    )
