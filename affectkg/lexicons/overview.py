"""What pages and reports say of a lexicon as a whole. It is worked out once for each version."""

import json
import threading
from collections import OrderedDict
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from affectkg import resources
from affectkg._support import bundled
from affectkg.knowledge.term_features import COMMON
from affectkg.lexicons.caches import cache_prefix
from affectkg.lexicons.stored import StoredLexicon
from affectkg.lexicons.word_table import words_of
from affectkg.rdf.void import DatasetFacts

_CANDIDATES_PER_KEYWORD = 15
_USUAL_KEYWORDS = 40  # shared among the poles
_FEWEST_KEYWORDS_OF_POLE = 5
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


class Overview:
    """Holds plain data alone, so that it keeps no state of the store alive."""

    def __init__(self, lexicon: StoredLexicon) -> None:
        self.version = lexicon.version
        self.language = lexicon.language
        self.model = lexicon.model
        self.method = lexicon.method
        self.poles = self.model.pole_labels
        self.words = words_of(lexicon)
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
    if overview is None:
        overview = Overview(lexicon)
    with _recent_lock:
        _recent[key] = overview
        _recent.move_to_end(key)
        while len(_recent) > _OVERVIEWS_IN_MEMORY:
            _recent.popitem(last=False)
    return overview


def _keywords(words: pl.DataFrame, lexicon: StoredLexicon) -> list[Keyword]:
    """Pick strong words that are also common and not coarse, each for its strongest pole."""
    per_pole = max(_USUAL_KEYWORDS // len(lexicon.model.pole_labels), _FEWEST_KEYWORDS_OF_POLE)
    merit = pl.col("score").abs() * pl.col("confidence")
    rank_in_pole = pl.int_range(pl.len()).over("pole")
    strongest = (
        words.drop_nulls("pole")
        .filter(pl.col("origin") != "seed", ~pl.col("term").str.contains(_coarse_pattern()))
        .sort(-merit, "term")
        .unique("term", keep="first", maintain_order=True)
        .filter(rank_in_pole < _CANDIDATES_PER_KEYWORD * per_pole)
    )
    common_first = strongest.sort(pl.col("frequency") < COMMON, maintain_order=True)
    chosen = common_first.filter(rank_in_pole < per_pole)
    rows = chosen.select("term", "pole", "score", "frequency", "dimension").rows()
    return [
        Keyword(term, pole, score, frequency, seed=lexicon.leading_seed(term, dimension))
        for term, pole, score, frequency, dimension in rows
    ]


def _coarse_pattern() -> str:
    words = (word.replace("*", r"\w*") for word in bundled.word_list("coarse-words.txt"))
    return rf"\b(?:{'|'.join(words)})\b"


def _cached_link_counts(lexicon: StoredLexicon) -> dict[str, int]:
    def build(folder: Path) -> None:
        (folder / "links.json").write_text(json.dumps(lexicon.graph.count_links()))

    version = lexicon.version
    folder = resources.cached(f"{cache_prefix(version.first_hash)}links{version.entries}", build)
    counts: dict[str, int] = json.loads((folder / "links.json").read_bytes())
    return counts
