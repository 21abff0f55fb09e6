"""Texts that people have labelled, each set as a table of `text` and `gold`.

Settings were chosen on the sets' development parts. A set that has none gave every fourth row for
that (XED every eighth), and these functions leave those rows out.
"""

from pathlib import Path

import polars as pl

from benchmarks.harness import reference

RATED = ["nytEditorialSnippets", "amazonReviewSnippets", "movieReviewSnippets", "tweets"]
XED_EMOTIONS = ["anger", "anticipation", "disgust", "fear", "joy", "sadness", "surprise", "trust"]
CLASSES = {"negative": -1, "neutral": 0, "positive": 1}


def _unquoted(path: str, *columns: str) -> pl.DataFrame:
    options = {"has_header": not columns, "new_columns": columns or None, "infer_schema": False}
    return pl.read_csv(reference(f"data/{path}"), separator="\t", quote_char=None, **options)


def _test_part(table: pl.DataFrame, every: int = 4) -> pl.DataFrame:
    return table.filter(pl.int_range(pl.len()) % every > 0)


def _lines(path: Path) -> list[str]:
    return path.read_text("utf-8").removesuffix("\n").split("\n")


def sample(table: pl.DataFrame, size: int) -> pl.DataFrame:
    return table.sample(min(size, len(table)), seed=0)


def rated(name: str) -> pl.DataFrame:
    """All of one of VADER's four sets, with its raters' mean."""
    table = _unquoted(f"vader-ground-truth/{name}_GroundTruth.txt", "id", "gold", "text")
    return table.select("text", pl.col("gold").cast(pl.Float64))


def airline() -> pl.DataFrame:
    table = pl.read_csv(reference("data/airline-tweets/test.csv"))
    return table.select("text", gold=pl.col("label").replace_strict(CLASSES))


def restaurants() -> pl.DataFrame:
    table = _unquoted("restaurant-aspects/test.txt", "id", "aspect", "gold", "text")
    return _test_part(table.select("text", pl.col("gold").cast(pl.Float64)))


def sentiment_sets(size: int) -> dict[str, pl.DataFrame]:
    """Samples of the six sets on which sentiment is correlated."""
    sets = {name: _test_part(rated(name)) for name in RATED}
    sets |= {"airline": airline(), "restaurants": restaurants()}
    return {name: sample(table, size) for name, table in sets.items()}


def tweets(language: str = "english") -> pl.DataFrame:
    """TweetEval's test part, or that of another language, with the classes -1, 0 and 1."""
    stem = "tweeteval/test" if language == "english" else f"tweets-multilingual/{language}_test"
    texts, labels = (_lines(reference(f"data/{stem}_{part}.txt")) for part in ("text", "labels"))
    return pl.DataFrame({"text": texts, "gold": [int(label) - 1 for label in labels]})


def wikinews() -> pl.DataFrame:
    table = _unquoted("weichselbraun-wikinews/affective-expansion-wikinews-corpora.tsv")
    return table.filter(AGREEMENT="1").select(text="SENTENCE", gold="DOMINANT")


def xed() -> pl.DataFrame:
    """`gold` lists the numbers of a text's emotions, from 1."""
    return _test_part(_unquoted("xed/en-annotated.tsv", "text", "gold"), every=8)


def hard_sentences() -> pl.DataFrame:
    """Model-labelled sentences of kinds that word lists get wrong. `gold` is such as `<=`."""
    return pl.read_csv(reference("inputs/sentences.csv")).select("text", gold="expected")
