"""What pages and reports say of a lexicon as a whole. It is worked out once for each version."""

import functools
import json
import threading
from collections import OrderedDict
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from affectkg import resources
from affectkg.compiling import cache_prefix
from affectkg.expansion.term_features import COMMON, zipf
from affectkg.graph import reader, void
from affectkg.graph.catalog import Version
from affectkg.graph.iris import Iris
from affectkg.graph.snapshot import Snapshot
from affectkg.graph.tables import read_word_values
from affectkg.graph.vocabulary import AKG, LIME, PROV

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
    seed: str | None
    """The seed that gave it most."""


class Overview:
    """Holds numbers alone, so that it keeps no state of the store alive."""

    def __init__(self, snapshot: Snapshot, version: Version) -> None:
        root = snapshot.root(version)
        self.version, self.language = version, root.text(LIME.language)
        self.model = snapshot.model(version)
        run = root.node(PROV.wasGeneratedBy)
        self.method = run.text(AKG.method)

        def build(target: Path) -> None:
            read_word_values(snapshot, version).write_parquet(target / "words.parquet")
            (target / "links.json").write_text(json.dumps(void.count_links(snapshot, version)))

        folder = resources.cached(f"{cache_prefix(version.content_hash)}words", build)
        words = pl.read_parquet(folder / "words.parquet", glob=False)
        poles = [
            (d.name, sign, d.pole(sign)) for d in self.model.dimensions for sign in (1.0, -1.0)
        ]
        named = pl.DataFrame(poles, ["dimension", "sign", "pole"], orient="row")
        self.words = (
            words.with_columns(sign=pl.col("score").sign())
            .join(named, on=["dimension", "sign"], how="left")
            .drop("sign")
        )
        """`term`, `dimension`, `score`, `confidence`, `origin` and `pole`."""
        self.keywords = self._keywords(snapshot)
        example = self.keywords[0].term if self.keywords else None
        links = json.loads((folder / "links.json").read_bytes())
        self.facts = void.Facts(links, reader.read_resources(run), example)

    @functools.cached_property
    def poles(self) -> list[str]:
        """The names of all poles."""
        return [p for d in self.model.dimensions for p in (d.positive_pole, d.negative_pole) if p]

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
        common = [t.isalpha() and zipf(t, self.language) >= COMMON for t in best["term"]]
        best = best.sort(~pl.Series(common, dtype=pl.Boolean), maintain_order=True)
        best = best.filter(
            pl.int_range(pl.len()).over("pole") < max(40 // len(self.poles), 2)
        ).head(48)
        root, names = snapshot.root(self.version), Iris(self.version.name)
        return [
            Keyword(term, pole, score, reader.leading_seed(root, names, term, dimension))
            for term, pole, score, dimension in best.select(
                "term", "pole", "score", "dimension"
            ).rows()
        ]


def overview_of(snapshot: Snapshot, version: Version) -> Overview:
    """Give a version's overview, from memory if it was asked for lately."""
    key = str(version), version.content_hash
    with _lock:
        found = _recent.get(key)
    found = found or Overview(snapshot, version)
    with _lock:
        _recent[key] = found
        _recent.move_to_end(key)
        while len(_recent) > _KEPT:
            _recent.popitem(last=False)
    return found
