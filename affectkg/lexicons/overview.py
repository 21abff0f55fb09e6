"""What pages and reports say of a lexicon as a whole. It is worked out once for each version."""

import functools
import json
import threading
from collections import OrderedDict
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from affectkg import resources
from affectkg.core.reviews import in_force
from affectkg.core.version import Version
from affectkg.knowledge.term_features import COMMON, zipf
from affectkg.rdf import reader
from affectkg.rdf.iris import Iris, digest
from affectkg.rdf.vocabulary import AKG, LIME, PROV
from affectkg.scoring.compiling import cache_prefix
from affectkg.storage import void
from affectkg.storage.snapshot import Snapshot
from affectkg.storage.tables import read_word_values

_COLUMNS = {
    "term": pl.String,
    "dimension": pl.String,
    "score": pl.Float64,
    "confidence": pl.Float64,
    "origin": pl.String,
}
_KEPT = 16
_CANDIDATES = 600
_recent: OrderedDict[tuple[str, str], "Overview"] = OrderedDict()
_lock = threading.Lock()


@dataclass(frozen=True)
class Keyword:
    """A word that stands for a pole."""

    term: str
    pole: str
    score: float
    frequency: float
    seed: str | None
    """The seed that gave it most."""


class Overview:
    """Holds numbers alone, so that it keeps no state of the store alive."""

    def __init__(self, snapshot: Snapshot, version: Version, like: "Overview | None") -> None:
        root = snapshot.root(version)
        self.version, self.language = version, root.text(LIME.language)
        self.model = snapshot.model(version)
        run = root.node(PROV.wasGeneratedBy)
        self.method = run.text(AKG.method)
        decisions = snapshot.decisions(version)
        self._reviews: dict[str, str] = {digest(repr(d)): d.term for d in decisions}
        words = self._updated(
            snapshot, *((like.words, like._reviews) if like else self._cached(snapshot))
        )
        decided = [decision.term for decision in in_force(decisions)]
        words = words.with_columns(reviewed=pl.col("term").is_in(decided))
        poles = [
            (d.name, sign, d.pole(sign)) for d in self.model.dimensions for sign in (1.0, -1.0)
        ]
        named = pl.DataFrame(poles, ["dimension", "sign", "pole"], orient="row")
        self.words: pl.DataFrame = (
            words.with_columns(sign=pl.col("score").sign())
            .join(named, on=["dimension", "sign"], how="left")
            .drop("sign")
        )
        """`term`, `dimension`, `score`, `confidence`, `origin`, `frequency`, `reviewed`, `pole`."""
        self.keywords = self._keywords(snapshot)
        example = self.keywords[0].term if self.keywords else None

        def count(target: Path) -> None:
            (target / "links.json").write_text(json.dumps(void.count_links(snapshot, version)))

        folder = resources.cached(
            f"{cache_prefix(version.first_hash)}links{version.entries}", count
        )
        links = json.loads((folder / "links.json").read_bytes())
        self.facts = void.Facts(links, reader.read_resources(run), example)

    @functools.cached_property
    def poles(self) -> list[str]:
        """The names of all poles."""
        return [p for d in self.model.dimensions for p in (d.positive_pole, d.negative_pole) if p]

    def _cached(self, snapshot: Snapshot) -> tuple[pl.DataFrame, dict[str, str]]:
        """Give the words and reviews of some version that differs from this by reviews alone."""

        def build(target: Path) -> None:
            words = self._with_frequency(read_word_values(snapshot, self.version))
            words.write_parquet(target / "words.parquet")
            (target / "reviews.json").write_text(json.dumps(self._reviews))

        folder = resources.cached(f"{cache_prefix(self.version.first_hash)}overview", build)
        reviews = json.loads((folder / "reviews.json").read_bytes())
        return pl.read_parquet(folder / "words.parquet", glob=False), reviews

    def _updated(
        self, snapshot: Snapshot, words: pl.DataFrame, reviews: dict[str, str]
    ) -> pl.DataFrame:
        """Read again only those entries whose reviews are not the same."""
        terms = {term for _, term in reviews.items() ^ self._reviews.items()}
        root, names = snapshot.root(self.version), Iris(self.version.name)
        rows = [
            (entry.term, name, value.score, value.confidence, value.origin.label)
            for entry in filter(None, (reader.exact_entry(root, names, term) for term in terms))
            for name, value in entry.word_values.items()
        ]
        fresh = self._with_frequency(pl.DataFrame(rows, _COLUMNS, orient="row"))
        return pl.concat([words.filter(~pl.col("term").is_in(terms)).select(fresh.columns), fresh])

    def _with_frequency(self, words: pl.DataFrame) -> pl.DataFrame:
        known = {
            term: zipf(term, self.language) if term.isalpha() else 0.0
            for term in words["term"].unique()
        }
        return words.with_columns(
            frequency=pl.col("term").replace_strict(known, default=0, return_dtype=pl.Float64)
        )

    def _keywords(self, snapshot: Snapshot) -> list[Keyword]:
        """Pick strong words that are also common, each for its strongest pole."""
        merit = pl.col("score").abs() * pl.col("confidence")
        best = (
            self.words.drop_nulls("pole")
            .filter(pl.col("origin") != "seed")
            .top_k(_CANDIDATES, by=[merit, "term"])
            .sort(-merit, "term")
            .unique("term", keep="first", maintain_order=True)
        )
        best = best.sort(pl.col("frequency") < COMMON, maintain_order=True)
        best = best.filter(
            pl.int_range(pl.len()).over("pole") < max(40 // len(self.poles), 2)
        ).head(48)
        root, names = snapshot.root(self.version), Iris(self.version.name)
        return [
            Keyword(term, pole, score, frequency, reader.leading_seed(root, names, term, dimension))
            for term, pole, score, frequency, dimension in best.select(
                "term", "pole", "score", "frequency", "dimension"
            ).rows()
        ]


def overview_of(snapshot: Snapshot, version: Version) -> Overview:
    """Give a version's overview, from memory if it was asked for lately."""
    key = str(version), version.content_hash
    with _lock:
        found = _recent.get(key)
        kin = [one for one in _recent.values() if one.version.first_hash == version.first_hash]
    found = found or Overview(snapshot, version, kin[-1] if kin else None)
    with _lock:
        _recent[key] = found
        _recent.move_to_end(key)
        while len(_recent) > _KEPT:
            _recent.popitem(last=False)
    return found
