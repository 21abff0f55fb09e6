"""What is kept of some texts so that they can teach their words' values, whatever the seeds."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse

from affectkg._support.arrays import Flags, Floats, Ints

_FILE = "evidence.npz"


@dataclass(frozen=True)
class WordCounts:
    """How often each of some texts (rows) has each of their words (columns)."""

    words: Ints
    """The row in the inventory of each column."""
    plain: sparse.csr_array
    negated: sparse.csr_array
    is_name: Flags
    """Which words the texts mostly write with a capital."""

    @classmethod
    def of(cls, mentions: pl.DataFrame, text_count: int) -> "WordCounts":
        """Count what `find_mentions` gave, by a further column `text`.

        A word within a longer phrase is left to that phrase.
        """
        words, columns = np.unique(mentions["word"].to_numpy(), return_inverse=True)
        texts = mentions["text"].to_numpy()

        def counts(is_counted: pl.Series) -> sparse.csr_array:
            kept = (is_counted & mentions["stands_alone"]).to_numpy()
            entries = np.ones(kept.sum()), (texts[kept], columns[kept])
            return sparse.csr_array(entries, (text_count, len(words)))

        capitals = np.bincount(columns, mentions["capitalised"].to_numpy())
        return cls(
            words,
            plain=counts(~mentions["negated"]),
            negated=counts(mentions["negated"]),
            is_name=capitals > np.bincount(columns) / 2,
        )

    def of_texts(self, rows: list[int]) -> "WordCounts":
        """Keep some of the texts."""
        return replace(self, plain=self.plain[rows], negated=self.negated[rows])


@dataclass(frozen=True)
class CorpusEvidence:
    """The affect encoder's reading of a sample of a corpus. Affects are in `AFFECTS`'s order."""

    mentions: pl.DataFrame
    """The columns that `WordCounts.of` reads. A text is a passage of the sample."""
    passage_affects: Floats
    word_affects: Floats
    """For each word of the sample, in the order of their rows: its mean affects in context."""
    word_weights: Floats
    """How much of its passages' feeling each of those words carries, from 0 to 1."""
    word_readings: Ints
    """How many mentions, none of them negated, those two means are of."""
    reference_words: Ints
    """The rows of some common words of feeling, which are the same for every corpus."""
    reference_affects: Floats
    """Their affects out of context. They tell what the affects mean on a dimension."""

    def counts(self) -> WordCounts:
        """Count the words of each passage."""
        return WordCounts.of(self.mentions, len(self.passage_affects))

    def save(self, folder: Path) -> None:
        """Write into a cache folder."""
        arrays = dict(vars(self))
        arrays.pop("mentions").write_parquet(folder / "mentions.parquet")
        np.savez(folder / _FILE, **arrays)

    @classmethod
    def load(cls, folder: Path) -> "CorpusEvidence | None":
        """Read what `save` wrote. A corpus that an earlier release studied has no evidence."""
        if not (folder / _FILE).exists():
            return None
        with np.load(folder / _FILE) as arrays:
            return cls(pl.read_parquet(folder / "mentions.parquet", glob=False), **arrays)
