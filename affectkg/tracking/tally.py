"""The sums that the tables are worked out from, which stay small however long the corpus is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import polars as pl

from affectkg.core.lexicon import DECIMALS
from affectkg.tracking.columns import DIMENSION_PARTS, PARTS, Parts
from affectkg.tracking.periods import POLARS_DURATIONS

KEYS = ("day", "brand")
DIMENSION_KEYS = (*KEYS, "dimension")
_MOST_DRIVERS = 5


@dataclass(frozen=True)
class Tally:
    """Sums by some keys. Tallies of any parts of a corpus merge into that of the whole."""

    keys: tuple[str, ...]
    parts: Parts
    sums: pl.DataFrame
    """Of `documents`, `sentences` and each part; and of each document's `total`, with the
    products that its variance needs: `total_squared`, `total_by_count` and `count_squared`."""
    terms: pl.DataFrame
    """The `count` of each term (`text`), and the `amount` that it adds to a `part`."""
    quotes: pl.DataFrame
    """The few sentences (`text`) with the highest `amount` in each `part`."""

    @classmethod
    def of_success(cls, sentences: pl.DataFrame, terms: pl.DataFrame) -> "Tally":
        """Count sentences (`document`, `text`, `total`, scores) and terms (`score`, `amount`)."""
        return cls._of(KEYS, PARTS, sentences, terms)

    @classmethod
    def of_dimensions(cls, sentences: pl.DataFrame, terms: pl.DataFrame) -> "Tally":
        """Count sentences (`document`, `text`, `total`) and terms (`amount`) by `dimension`."""
        terms = terms.with_columns(score=pl.lit("total"))
        return cls._of(DIMENSION_KEYS, DIMENSION_PARTS, sentences, terms)

    @classmethod
    def _of(
        cls, keys: tuple[str, ...], parts: Parts, sentences: pl.DataFrame, terms: pl.DataFrame
    ) -> "Tally":
        sentences = sentences.with_columns(
            **{part: (pl.col(score) * sign).clip(0) for part, (score, sign) in parts.items()}
        )
        quotes = sentences.unpivot(
            list(parts), index=[*keys, "text"], variable_name="part", value_name="amount"
        )
        unmerged = cls(
            keys,
            parts,
            sums=_document_sums(sentences, keys, parts),
            terms=_terms_by_part(terms, keys, parts),
            quotes=quotes.filter(pl.col("amount") > 0),
        )
        return cls.merged([unmerged])

    @classmethod
    def merged(cls, tallies: Sequence["Tally"]) -> "Tally":
        """Add up tallies of one kind."""
        keys, parts = tallies[0].keys, tallies[0].parts
        return cls(
            keys,
            parts,
            sums=pl.concat(tally.sums for tally in tallies).group_by(keys).sum(),
            terms=pl.concat(tally.terms for tally in tallies).group_by(*keys, "part", "text").sum(),
            quotes=_strongest(pl.concat(tally.quotes for tally in tallies).unique(), keys),
        )

    def by_period(self, days: Mapping[str, date], period: str) -> "Tally":
        """Put the first day of its period in the place of each day as it was written."""
        day = pl.col("day").replace_strict(days, return_dtype=pl.Date)
        start = day.dt.truncate(POLARS_DURATIONS[period])
        tables = (table.with_columns(start) for table in (self.sums, self.terms, self.quotes))
        return self.merged([Tally(self.keys, self.parts, *tables)])

    def over_all_days(self) -> "Tally":
        """Add the days up."""
        keys = tuple(key for key in self.keys if key != "day")
        tables = (table.drop("day") for table in (self.sums, self.terms, self.quotes))
        return self.merged([Tally(keys, self.parts, *tables)])

    def drivers(self) -> pl.DataFrame:
        """List the terms and the sentences that add most to each part."""
        terms = _strongest(self.terms, self.keys).with_columns(kind=pl.lit("term"))
        sentences = self.quotes.with_columns(kind=pl.lit("sentence"))
        part_order = pl.col("part").cast(pl.Enum(list(self.parts)))
        return (
            pl.concat([terms, sentences], how="diagonal")
            .sort(*self.keys, part_order, pl.col("kind") != "term", maintain_order=True)
            .select(*self.keys, "part", "kind", "text", "count", pl.col("amount").round(DECIMALS))
            .rename({"day": "period"}, strict=False)
        )


@dataclass(frozen=True)
class Tallies:
    """The tally of success and, if it was asked for, that of the dimensions."""

    success: Tally
    dimensions: Tally | None

    @classmethod
    def merged(cls, several: Sequence["Tallies"]) -> "Tallies":
        """Add up each kind."""
        dimensions = [one.dimensions for one in several if one.dimensions]
        return cls(
            Tally.merged([one.success for one in several]),
            Tally.merged(dimensions) if dimensions else None,
        )


def _document_sums(sentences: pl.DataFrame, keys: Sequence[str], parts: Parts) -> pl.DataFrame:
    documents = sentences.group_by(*keys, "document").agg(
        pl.col(*parts, "total").sum(), sentences=pl.len().cast(pl.Int64)
    )
    count, total = pl.col("sentences"), pl.col("total")
    return documents.drop("document").with_columns(
        documents=1, total_squared=total**2, total_by_count=total * count, count_squared=count**2
    )


def _terms_by_part(terms: pl.DataFrame, keys: Sequence[str], parts: Parts) -> pl.DataFrame:
    """Put each term under the part that its score and the sign of its amount stand for."""
    amount = pl.col("amount")
    part = pl.coalesce(
        pl.when(pl.col("score") == score, amount * sign > 0).then(pl.lit(name))
        for name, (score, sign) in parts.items()
    )
    return terms.filter(amount != 0).select(*keys, "text", amount.abs(), part=part, count=1)


def _strongest(table: pl.DataFrame, keys: Sequence[str]) -> pl.DataFrame:
    ranked = table.sort(-pl.col("amount").round(DECIMALS), "text")
    return ranked.filter(pl.int_range(pl.len()).over(*keys, "part") < _MOST_DRIVERS)
