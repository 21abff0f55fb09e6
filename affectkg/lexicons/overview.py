"""What pages and reports say of a lexicon as a whole. It is worked out once for each version."""

import json
import threading
from collections import OrderedDict
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from affectkg import resources
from affectkg._support.digests import short_digest
from affectkg.core.reviews import in_force
from affectkg.knowledge.term_features import COMMON, zipf
from affectkg.lexicons.caches import cache_prefix
from affectkg.lexicons.stored import StoredLexicon
from affectkg.rdf.void import DatasetFacts

_VALUE_COLUMNS = {
    "term": pl.String,
    "dimension": pl.String,
    "score": pl.Float64,
    "confidence": pl.Float64,
    "origin": pl.String,
}
_KEYWORD_CANDIDATES = 600
_USUAL_KEYWORDS = 40  # shared among the poles
_MOST_KEYWORDS = 48
_FEWEST_KEYWORDS_OF_POLE = 2
_OVERVIEWS_IN_MEMORY = 16

_recent: OrderedDict[tuple[str, str], "Overview"] = OrderedDict()
_recent_lock = threading.Lock()


@dataclass(frozen=True)
class Keyword:
    """A word that stands for a pole."""

    term: str
    pole: str
    score: float
    frequency: float
    seed: str | None
    """The seed that gave it most."""


@dataclass(frozen=True)
class _WordTable:
    """The word values of a version, and the reviews that they reflect.

    Versions that differ by reviews alone can be worked out from each other's table.
    """

    values: pl.DataFrame
    """`_VALUE_COLUMNS`, and `frequency`."""
    reviews: dict[str, str]
    """The term of each review, by a digest of the review."""


class Overview:
    """Holds plain data alone, so that it keeps no state of the store alive."""

    def __init__(self, lexicon: StoredLexicon, related: "Overview | None") -> None:
        self.version = lexicon.version
        self.language = lexicon.language
        self.model = lexicon.model
        self.method = lexicon.method
        self.poles = self.model.pole_labels
        start = related._table if related else _cached_table(lexicon)
        self._table: _WordTable = _updated_table(start, lexicon)
        self.words = _with_reviewed_and_pole(self._table.values, lexicon)
        """`term`, `dimension`, `score`, `confidence`, `origin`, `frequency`, `reviewed`, `pole`."""
        self.keywords = _keywords(self.words, lexicon)
        example = self.keywords[0].term if self.keywords else None
        self.facts = DatasetFacts(
            _cached_link_counts(lexicon), lexicon.resources, example, lexicon.graph.attribution
        )


def overview_of(lexicon: StoredLexicon) -> Overview:
    """Give a version's overview, from memory if it was asked for lately."""
    version = lexicon.version
    key = str(version), version.content_hash
    with _recent_lock:
        overview = _recent.get(key)
        related = [one for one in _recent.values() if one.version.first_hash == version.first_hash]
    if overview is None:
        overview = Overview(lexicon, related[-1] if related else None)
    with _recent_lock:
        _recent[key] = overview
        _recent.move_to_end(key)
        while len(_recent) > _OVERVIEWS_IN_MEMORY:
            _recent.popitem(last=False)
    return overview


def _cached_table(lexicon: StoredLexicon) -> _WordTable:
    """Give the table of this version, or of one that differs from it by reviews alone."""

    def build(folder: Path) -> None:
        values = _with_frequency(lexicon.word_values(), lexicon.language)
        values.write_parquet(folder / "words.parquet")
        (folder / "reviews.json").write_text(json.dumps(_review_digests(lexicon)))

    folder = resources.cached(f"{cache_prefix(lexicon.version.first_hash)}overview", build)
    return _WordTable(
        pl.read_parquet(folder / "words.parquet", glob=False),
        json.loads((folder / "reviews.json").read_bytes()),
    )


def _updated_table(table: _WordTable, lexicon: StoredLexicon) -> _WordTable:
    """Read again only those entries whose reviews are not the same as in a table."""
    reviews = _review_digests(lexicon)
    outdated = {term for _, term in table.reviews.items() ^ reviews.items()}
    rows = [
        (entry.term, dimension, value.score, value.confidence, value.origin.label)
        for entry in filter(None, map(lexicon.entry, outdated))
        for dimension, value in entry.word_values.items()
    ]
    fresh = _with_frequency(pl.DataFrame(rows, _VALUE_COLUMNS, orient="row"), lexicon.language)
    kept = table.values.filter(~pl.col("term").is_in(outdated)).select(fresh.columns)
    return _WordTable(pl.concat([kept, fresh]), reviews)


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


def _keywords(words: pl.DataFrame, lexicon: StoredLexicon) -> list[Keyword]:
    """Pick strong words that are also common, each for its strongest pole."""
    merit = pl.col("score").abs() * pl.col("confidence")
    strongest = (
        words.drop_nulls("pole")
        .filter(pl.col("origin") != "seed")
        .top_k(_KEYWORD_CANDIDATES, by=[merit, "term"])
        .sort(-merit, "term")
        .unique("term", keep="first", maintain_order=True)
    )
    common_first = strongest.sort(pl.col("frequency") < COMMON, maintain_order=True)
    per_pole = max(_USUAL_KEYWORDS // len(lexicon.model.pole_labels), _FEWEST_KEYWORDS_OF_POLE)
    rank_in_pole = pl.int_range(pl.len()).over("pole")
    chosen = common_first.filter(rank_in_pole < per_pole).head(_MOST_KEYWORDS)
    rows = chosen.select("term", "pole", "score", "frequency", "dimension").rows()
    return [
        Keyword(term, pole, score, frequency, seed=lexicon.leading_seed(term, dimension))
        for term, pole, score, frequency, dimension in rows
    ]


def _cached_link_counts(lexicon: StoredLexicon) -> dict[str, int]:
    def build(folder: Path) -> None:
        (folder / "links.json").write_text(json.dumps(lexicon.graph.count_links()))

    version = lexicon.version
    folder = resources.cached(f"{cache_prefix(version.first_hash)}links{version.entries}", build)
    counts: dict[str, int] = json.loads((folder / "links.json").read_bytes())
    return counts
