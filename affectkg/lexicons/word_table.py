"""A version's word values as one table. After a review, only that word is read again."""

import json
import threading
from collections import OrderedDict
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from affectkg import resources
from affectkg._support.digests import short_digest
from affectkg.core.lexicon import Origin, Value
from affectkg.core.reviews import in_force
from affectkg.knowledge.term_features import zipf
from affectkg.lexicons.caches import cache_prefix
from affectkg.lexicons.stored import StoredLexicon

_VALUE_COLUMNS = {
    "term": pl.String,
    "dimension": pl.String,
    "score": pl.Float64,
    "confidence": pl.Float64,
    "origin": pl.String,
}
_TABLES_IN_MEMORY = 16

_recent: OrderedDict[tuple[str, str], "_WordTable"] = OrderedDict()
"""By the first hash and the content hash of their versions."""
_recent_lock = threading.Lock()


@dataclass(frozen=True)
class _WordTable:
    """The word values of a version, and the reviews that they reflect.

    Versions that differ by reviews alone can be worked out from each other's table.
    """

    values: pl.DataFrame
    """`_VALUE_COLUMNS`, and `frequency`."""
    reviews: dict[str, str]
    """The term of each review, by a digest of the review."""


def words_of(lexicon: StoredLexicon) -> pl.DataFrame:
    """List a version's word values.

    The columns are `term`, `dimension`, `score`, `confidence`, `origin`, `frequency`, `reviewed`
    and `pole`.
    """
    first_hash = lexicon.version.first_hash
    key = first_hash, lexicon.version.content_hash
    with _recent_lock:
        table = _recent.get(key)
        related = [one for (its_hash, _), one in _recent.items() if its_hash == first_hash]
    if table is None:
        table = _updated_table(related or [_cached_table(lexicon)], lexicon)
    with _recent_lock:
        _recent[key] = table
        _recent.move_to_end(key)
        while len(_recent) > _TABLES_IN_MEMORY:
            _recent.popitem(last=False)
    return _with_reviewed_and_pole(table.values, lexicon)


def _cached_table(lexicon: StoredLexicon) -> _WordTable:
    """Give the table of this version, or of one that differs from it by reviews alone."""

    def build(folder: Path) -> None:
        values = _with_frequency(lexicon.word_values(), lexicon.language)
        values.write_parquet(folder / "words.parquet")
        # The origin of a word with a reviewed sense is only in its entry. A digest that no review
        # has makes `_updated_table` read that.
        unread = {f"unread {one.number}": one.term for one in lexicon.decisions if one.synset}
        (folder / "reviews.json").write_text(json.dumps(_review_digests(lexicon) | unread))

    folder = resources.cached(f"{cache_prefix(lexicon.version.first_hash)}words", build)
    return _WordTable(
        pl.read_parquet(folder / "words.parquet", glob=False),
        json.loads((folder / "reviews.json").read_bytes()),
    )


def _updated_table(related: list[_WordTable], lexicon: StoredLexicon) -> _WordTable:
    """Take the table that differs by the fewest reviews, and read only their entries again."""
    reviews = _review_digests(lexicon)
    table = min(related, key=lambda one: len(one.reviews.keys() ^ reviews.keys()))
    outdated = {term for _, term in table.reviews.items() ^ reviews.items()}
    rows = [
        (entry.term, dimension, value.score, value.confidence, _origin(value).label)
        for entry in filter(None, map(lexicon.entry, outdated))
        for dimension, value in entry.word_values.items()
    ]
    fresh = _with_frequency(pl.DataFrame(rows, _VALUE_COLUMNS, orient="row"), lexicon.language)
    kept = table.values.filter(~pl.col("term").is_in(outdated)).select(fresh.columns)
    return _WordTable(pl.concat([kept, fresh]), reviews)


def _origin(value: Value) -> Origin:
    """Give a word's origin. A review of one sense leaves a seed a seed."""
    if value.origin is Origin.SENSES and value.review:
        return value.before.origin if value.before else Origin.REVIEWED
    return value.origin


def _review_digests(lexicon: StoredLexicon) -> dict[str, str]:
    return {short_digest(repr(decision)): decision.term for decision in lexicon.decisions}


def _with_frequency(values: pl.DataFrame, language: str) -> pl.DataFrame:
    """Add each term's Zipf frequency. A phrase has 0."""
    frequencies = {
        term: zipf(term, language) if term.isalpha() else 0.0 for term in values["term"].unique()
    }
    return values.with_columns(
        frequency=pl.col("term").replace_strict(frequencies, default=0, return_dtype=pl.Float64)
    )


def _with_reviewed_and_pole(values: pl.DataFrame, lexicon: StoredLexicon) -> pl.DataFrame:
    reviewed = [decision.term for decision in in_force(lexicon.decisions)]
    rows = [
        (dimension.name, sign, lexicon.model.pole_label(dimension, sign))
        for dimension in lexicon.model.dimensions
        for sign in (1.0, -1.0)
    ]
    poles = pl.DataFrame(rows, ["dimension", "sign", "pole"], orient="row")
    return (
        values.with_columns(reviewed=pl.col("term").is_in(reviewed), sign=pl.col("score").sign())
        .join(poles, on=["dimension", "sign"], how="left")
        .drop("sign")
    )
