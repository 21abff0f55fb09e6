"""Labels as arrays over a wordnet's rows, which is what both methods learn from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints, ranges
from affectkg.core.provenance import Label
from affectkg.errors import InputError
from affectkg.knowledge.inventory import Inventory
from affectkg.sources.wordnet.tables import WordNet

_FEWEST_LABELS = 30


@dataclass(frozen=True)
class LabelledSynsets:
    """The synsets that a training set labels, directly or through a word."""

    rows: Ints
    scores: Floats
    training_rows: Ints
    """For each, the first row of the training set that labels it."""


@dataclass(frozen=True)
class TrainingSet:
    """One row for each labelled synset or word. NaN marks a dimension that was not rated."""

    rows: Ints
    """In the wordnet's words where `is_word`, else in its synsets."""
    is_word: Flags
    scores: Floats
    first_label: Ints
    """The index of the first label that each came from."""

    @classmethod
    def of(
        cls, labels: Sequence[Label], dimensions: Sequence[str], wordnet: WordNet
    ) -> "TrainingSet":
        """Average lexical units into their synsets, and inflected forms into their words."""
        scores = np.array(
            [[label.scores.get(name, np.nan) for name in dimensions] for label in labels]
        ).reshape(-1, len(dimensions))
        places = np.array([_place(label, wordnet) for label in labels], np.int64).reshape(-1, 2)
        distinct, first, groups = np.unique(places, axis=0, return_index=True, return_inverse=True)
        means = _group_means(scores, groups.ravel(), len(distinct))
        for name, column in zip(dimensions, means.T, strict=True):
            _check_enough(name, column[np.isfinite(column)])
        return cls(
            rows=distinct[:, 1], is_word=distinct[:, 0] == 1, scores=means, first_label=first
        )

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, chosen: Ints | Flags) -> "TrainingSet":
        return TrainingSet(
            self.rows[chosen], self.is_word[chosen], self.scores[chosen], self.first_label[chosen]
        )

    def on_synsets(self, inventory: Inventory) -> LabelledSynsets:
        """Pass each word's scores to all of its synsets, and average what each synset gets."""
        direct, words = np.flatnonzero(~self.is_word), np.flatnonzero(self.is_word)
        word_rows = self.rows[words]
        word_of_sense, senses = ranges(
            inventory.first_sense[word_rows], inventory.first_sense[word_rows + 1]
        )
        synsets = np.concatenate([self.rows[direct], inventory.sense_concept[senses]])
        training_rows = np.concatenate([direct, words[word_of_sense]])
        rows, first, groups = np.unique(synsets, return_index=True, return_inverse=True)
        scores = _group_means(self.scores[training_rows], groups, len(rows))
        return LabelledSynsets(rows, scores, training_rows[first])


def _place(label: Label, wordnet: WordNet) -> tuple[bool, int]:
    """Tell whether a label is on a word, and give the row of that word or of its synset."""
    if label.synset:
        return False, wordnet.synset_rows[label.synset]
    lemma = wordnet.lemma(label.term)
    return True, lemma[0] if lemma else 0


def _check_enough(dimension: str, scores: Floats) -> None:
    if len(scores) < _FEWEST_LABELS or scores.min() == scores.max():
        raise InputError(
            f"{dimension} has {len(scores)} usable labels. Propagation needs at least "
            f"{_FEWEST_LABELS} that are not all the same; for a list of seeds, use "
            "`affectkg expand`."
        )


def _group_means(scores: Floats, groups: Ints, group_count: int) -> Floats:
    """Average rows by group, passing over NaN."""
    sums, counts = np.zeros((2, group_count, scores.shape[1]))
    np.add.at(sums, groups, np.nan_to_num(scores))
    np.add.at(counts, groups, np.isfinite(scores))
    means: Floats = np.divide(sums, counts, out=np.full_like(sums, np.nan), where=counts > 0)
    return means
