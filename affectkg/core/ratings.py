"""A lexicon's numbers without their evidence, as tables: what scoring and auditing work on."""

from dataclasses import dataclass, fields
from enum import IntEnum
from pathlib import Path

import polars as pl


class Standing(IntEnum):
    """How firmly a lexicon holds a word. A firmer word wins a form that two share."""

    REASONED = 0
    """Not stored: the lexicon's run rates it on request."""
    DERIVED = 1
    """Stored, and worked out from the seeds or labels."""
    GIVEN = 2
    """A seed, or stated by a person in some other way."""
    REJECTED = 3
    """A review says that it carries nothing."""


@dataclass(frozen=True)
class Ratings:
    """Scores are in the columns that `score_columns` names; null means that there is none.

    Words and senses also have a `relevance_column` for each topical dimension.
    """

    words: pl.DataFrame
    """`term`, `standing`, and scores."""
    senses: pl.DataFrame
    """`term`, `concept` (its id), `pos`, `weight`, `standing`, and scores."""
    forms: pl.DataFrame
    """`form` and `term`, for the other forms that entries list."""

    @property
    def columns(self) -> list[str]:
        """The columns of scores, in the order of the dimensions."""
        return score_columns(sum(name.startswith("score") for name in self.words.columns))

    def over(self, weaker: "Ratings") -> "Ratings":
        """Fill in from other ratings whatever these lack."""

        def filled(own: pl.DataFrame, other: pl.DataFrame, *keys: str) -> pl.DataFrame:
            both = own.join(other, on=keys, how="full", coalesce=True)
            shared = [name for name in own.columns if name in other.columns and name not in keys]
            both = both.with_columns(pl.coalesce(name, f"{name}_right") for name in shared)
            return both.select(own.columns).sort(keys)

        return Ratings(
            filled(self.words, weaker.words, "term"),
            filled(self.senses, weaker.senses, "term", "concept"),
            self.forms,
        )

    def save(self, folder: Path) -> None:
        """Write into a cache folder."""
        for name, table in vars(self).items():
            table.write_ipc(folder / f"{name}.arrow", compression="lz4")

    @classmethod
    def load(cls, folder: Path) -> "Ratings":
        """Read what `save` wrote."""
        names = (field.name for field in fields(cls))
        return cls(*(pl.read_ipc((folder / f"{name}.arrow").read_bytes()) for name in names))


def score_columns(dimensions: int) -> list[str]:
    """Name columns by number, since a dimension may be called anything."""
    return [f"score{index}" for index in range(dimensions)]


def relevance_column(index: int) -> str:
    """Name the column of relevance that goes with the score column of the same number."""
    return f"relevance{index}"


@dataclass(frozen=True)
class ProvenanceTables:
    """A lexicon's provenance as tables. Nodes are named by their IRIs."""

    values: pl.DataFrame
    """`node`, `origin`, `score`, `raw`, `remainder`, `baseline`, `relevance`, and where
    it sits: `term`,
    `concept` ("word" for an entry), `dimension` and the sense's `weight`."""
    shares: pl.DataFrame
    """Each main share's `node`, the `value` that it is part of, the `entity` that gave it, and
    its `share`. Those of a word's value are its senses' values, times their weights."""
    splits: pl.DataFrame
    """The `value`, `share` and `entity` of each part of a split. It is `of` "raw" or "relevance",
    on the `side` "givers", where the entity is an IRI, or "sources", where it is a name."""
    steps: pl.DataFrame
    """A share's `node`, an `edge` on its path, and that edge's `start`, `relation`, `end` and
    `resource`."""
    sources: pl.DataFrame
    """Each value's `node` with each `source` that it comes from."""
    grounds: pl.DataFrame
    """The `node`, `label` and `kind` (class) of each seed, example, resource, label and review."""
