"""From a file's ratings to labels: the conversion of Kocoń et al. (2019), section 2."""

from collections.abc import Mapping

import polars as pl

from affectkg._support.progress import note
from affectkg.core.lexicon import DECIMALS
from affectkg.core.model import Model
from affectkg.core.provenance import Label
from affectkg.core.scales import KEYS, Scale, merge_repeats
from affectkg.errors import warn
from affectkg.formats.seeds.models import model_for
from affectkg.lexicons.models import built_in_models
from affectkg.sources.wordnet.tables import WordNet

_VALENCE_PARTS = {"valence_p": 1, "valence_n": -1}
_MOST_LISTED = 20


def mean_ratings(table: pl.DataFrame, scales: Mapping[str, Scale]) -> tuple[pl.DataFrame, Model]:
    """Give one `score` for each thing and dimension, with the model of those dimensions."""
    bipolar = {dimension: scale.bipolar for dimension, scale in scales.items()}
    if len(table) >= 2 * table.select(*KEYS, "dimension").n_unique():
        note("Most things are rated several times, so the rows are read as single raters'")
        means = average_raters(table)
        if "valence" in bipolar:
            bipolar |= dict.fromkeys(_VALENCE_PARTS, False)
    else:
        means = merge_repeats(table)
    return means, model_for(bipolar, built_in_models())


def average_raters(table: pl.DataFrame) -> pl.DataFrame:
    """Average raters. By Algorithm 1, valence also gives its positive and negative parts apart."""
    valence = table.filter(dimension="valence")
    parts = [
        valence.with_columns(dimension=pl.lit(name), score=(pl.col("score") * sign).clip(0))
        for name, sign in _VALENCE_PARTS.items()
    ]
    return (
        pl.concat([table, *parts])
        .group_by("term", "synset", "pos", "dimension", maintain_order=True)
        .agg(pl.col("score").mean())
    )


def matched_labels(table: pl.DataFrame, wordnet: WordNet) -> list[Label]:
    """Gather rows of `score` by what they rate, and report what the wordnet lacks."""
    rated = (
        table.group_by("term", "synset", "dimension", maintain_order=True)
        .agg(pl.col("score").mean().round(DECIMALS) + 0.0)  # the sum turns -0.0 into 0.0
        .group_by("term", "synset")
        .agg("dimension", "score")
        .sort("term", "synset")
    )
    labels, lacking = [], []
    for term, synset, dimensions, scores in rated.iter_rows():
        by_dimension = dict(zip(dimensions, scores, strict=True))
        if synset and synset in wordnet.synset_rows:
            key = wordnet.synset_keys[wordnet.synset_rows[synset]]
            labels.append(Label(term, key, by_dimension))
        elif not synset and wordnet.lemma(term):
            labels.append(Label(term, "", by_dimension))
        else:
            lacking.append(synset or term)
    if lacking:
        warn(
            f"{len(lacking):,} of {len(rated):,} labels match nothing in "
            f"{wordnet.record.title}: {abridged(lacking, _MOST_LISTED)}"
        )
    return labels


def abridged(items: list[str], most: int) -> str:
    """List the first items, and show that there are more."""
    return ", ".join([*items[:most], "..."] if len(items) > most else items)
