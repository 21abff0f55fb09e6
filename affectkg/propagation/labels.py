"""From ratings to what is learned from: the conversion of Kocoń et al. (2019), section 2."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from affectkg._support.arrays import Flags, Floats, Ints
from affectkg.core.lexicon import DECIMALS
from affectkg.core.provenance import Label
from affectkg.errors import InputError, warn
from affectkg.sources.wordnet.tables import WordNet

SIDES = {"valence_p": 1, "valence_n": -1}
FEWEST_LABELS = 30
_LISTED = 20


def means_of_raw(table: pl.DataFrame) -> pl.DataFrame:
    """Average raters. By Algorithm 1, valence also gives its positive and negative parts apart."""
    valence = table.filter(dimension="valence")
    sides = (
        valence.with_columns(dimension=pl.lit(name), score=(pl.col("score") * sign).clip(0))
        for name, sign in SIDES.items()
    )
    means = pl.concat([table, *sides]).group_by(
        "term", "synset", "pos", "dimension", maintain_order=True
    )
    return means.agg(pl.col("score").mean())


def matched_labels(table: pl.DataFrame, wordnet: WordNet) -> list[Label]:
    """Gather rows of `score` by what they rate, and report what the wordnet lacks."""
    rated = table.group_by("term", "synset", "dimension", maintain_order=True).agg(
        pl.col("score").mean().round(DECIMALS) + 0.0
    )
    labels, lacking = [], []
    for term, synset, names, scores in (
        rated.group_by("term", "synset")
        .agg("dimension", "score")
        .sort("term", "synset")
        .iter_rows()
    ):
        row = wordnet.synset_rows.get(synset)
        if row is not None if synset else wordnet.lemma(term):
            own = wordnet.synset_keys[row] if row is not None else ""
            labels.append(Label(term, own, dict(zip(names, scores, strict=True))))
        else:
            lacking.append(synset or term)
    if lacking:
        listed = ", ".join(lacking[:_LISTED]) + ", ..." * (len(lacking) > _LISTED)
        warn(
            f"{len(lacking):,} of {len(lacking) + len(labels):,} labels match nothing in "
            f"{wordnet.record.title}: {listed}"
        )
    return labels


@dataclass(frozen=True)
class TrainingSet:
    """One row for each labelled synset or word. NaN marks a dimension that was not rated."""

    rows: Ints
    """In the wordnet's words where `is_word`, else in its synsets."""
    is_word: Flags
    scores: Floats
    label: Ints
    """A label that each came from."""

    @classmethod
    def of(
        cls, labels: Sequence[Label], dimensions: Sequence[str], wordnet: WordNet
    ) -> "TrainingSet":
        """Average lexical units into their synsets, and inflected forms into their words."""
        places = [
            (False, wordnet.synset_rows[one.synset])
            if one.synset
            else (True, (wordnet.lemma(one.term) or (0,))[0])
            for one in labels
        ]
        scores = np.array(
            [[one.scores.get(name, np.nan) for name in dimensions] for one in labels]
        ).reshape(-1, len(dimensions))
        keys = np.array([is_word * 2**32 + row for is_word, row in places], np.int64)
        distinct, first, owner = np.unique(keys, return_index=True, return_inverse=True)
        lessons = cls(
            distinct % 2**32, distinct >= 2**32, group_means(owner, scores, len(distinct)), first
        )
        for name, column in zip(dimensions, lessons.scores.T, strict=True):
            if (count := np.isfinite(column).sum()) < FEWEST_LABELS or np.nanmin(
                column
            ) == np.nanmax(column):
                raise InputError(
                    f"{name} has {count} usable labels. Propagation needs at least {FEWEST_LABELS} "
                    "that are not all the same; for a list of seeds, use `affectkg expand`."
                )
        return lessons

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, chosen: Ints | Flags) -> "TrainingSet":
        return TrainingSet(
            self.rows[chosen], self.is_word[chosen], self.scores[chosen], self.label[chosen]
        )


def group_means(owner: Ints, scores: Floats, groups: int) -> Floats:
    """Average rows by group, passing over NaN."""
    sums, counts = np.zeros((2, groups, scores.shape[1]))
    np.add.at(sums, owner, np.nan_to_num(scores))
    np.add.at(counts, owner, np.isfinite(scores))
    means: Floats = np.divide(sums, counts, out=np.full_like(sums, np.nan), where=counts > 0)
    return means
