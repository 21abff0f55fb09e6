"""Seeds taken from a stored lexicon, such as one that was imported."""

import polars as pl

from affectkg import resources
from affectkg._version import __version__
from affectkg.core.model import Model, Seed
from affectkg.core.provenance import Run
from affectkg.core.ratings import Ratings
from affectkg.knowledge.term_features import COMMON, zipf
from affectkg.sources.wordnet.tables import load_wordnet

SEEDS_PER_POLE = 100  # more add little, and tracing takes time for each
FEWEST_FOR_REASONING = 200  # words; a shorter list says too little about the words that it lacks
_LEAST_FREQUENCY = COMMON - 0.5  # rarer words are taken last


def strongest_seeds(ratings: Ratings, model: Model, source: str) -> list[Seed]:
    """Pick each pole's strongest words among those that WordNet has, common ones first."""
    wordnet = load_wordnet()
    words = ratings.words.with_columns(pl.col("term").str.strip_suffix("*"))
    words = words.filter(pl.col("term").is_in(wordnet.words["term"].implode()))
    words = words.unique("term", keep="first", maintain_order=True)
    frequency = pl.Series(
        [zipf(term) if term.isalpha() else 0.0 for term in words["term"]], dtype=pl.Float64
    )
    words = words.with_columns(frequency=frequency)
    is_rare = pl.col("frequency") < _LEAST_FREQUENCY
    # In a list of ticks all words are equally strong. Then those that are ten times as frequent
    # as a common word go first, since the very commonest words mean least.
    distance_from_everyday = (pl.col("frequency") - COMMON - 1).abs()
    seeds = []
    for dimension, column in zip(model.dimensions, ratings.columns, strict=True):
        for sign in (1, -1):
            pole = words.filter(pl.col(column) * sign > 0)
            best = pole.sort(is_rare, -pl.col(column).abs(), distance_from_everyday, "term")
            rows = best.head(SEEDS_PER_POLE).select("term", column).iter_rows()
            seeds += [Seed(term, dimension.name, score, place=source) for term, score in rows]
    return sorted(seeds, key=Seed.sort_key)


def imagined_run(ratings: Ratings, model: Model) -> Run | None:
    """Describe the expansion that rates what a list lacks, unless the list is too short."""
    if len(ratings.words) < FEWEST_FOR_REASONING:
        return None
    seeds = strongest_seeds(ratings, model, "")
    if {seed.dimension for seed in seeds} != {dimension.name for dimension in model.dimensions}:
        return None
    records = tuple(resources.resource(name).record for name in ("encoder", "vectors"))
    return Run("diffusion", __version__, 0, {}, records, dict.fromkeys(seeds, 0.0))
