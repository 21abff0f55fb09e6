"""The sums that success is worked out from, which stay small however long the corpus is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import polars as pl

from affectkg.core.lexicon import DECIMALS
from affectkg.tracking.columns import PARTS, SCORES
from affectkg.tracking.periods import POLARS_DURATIONS

KEYS = ("brand", "day")
_MOST_DRIVERS = 5


@dataclass(frozen=True)
class Tally:
    """Sums by brand and day. Tallies of any parts of a corpus merge into that of the whole."""

    sums: pl.DataFrame
    """Of `documents`, `sentences` and each part; and of each document's weighted `total`, with
    the products that its variance needs: `total_squared`, `total_by_count` and `count_squared`."""
    terms: pl.DataFrame
    """The `count` of each term (`text`), and the `amount` that it adds to a `part`."""
    quotes: pl.DataFrame
    """The few sentences (`text`) with the highest `amount` in each `part`."""

    @classmethod
    def of(
        cls, sentences: pl.DataFrame, terms: pl.DataFrame, weights: Mapping[str, float]
    ) -> "Tally":
        """Count sentences (`document`, `text`, both scores) and terms (`score`, `amount`)."""
        parts = {part: (pl.col(score) * sign).clip(0) for part, (score, sign) in PARTS.items()}
        sentences = sentences.with_columns(**parts)
        quotes = sentences.unpivot(
            list(PARTS), index=[*KEYS, "text"], variable_name="part", value_name="amount"
        )
        unmerged = cls(
            sums=_document_sums(sentences, weights),
            terms=_terms_by_part(terms),
            quotes=quotes.filter(pl.col("amount") > 0),
        )
        return cls.merged([unmerged])

    @classmethod
    def merged(cls, tallies: Sequence["Tally"]) -> "Tally":
        """Add tallies up."""
        return cls(
            sums=pl.concat(tally.sums for tally in tallies).group_by(KEYS).sum(),
            terms=pl.concat(tally.terms for tally in tallies).group_by(*KEYS, "part", "text").sum(),
            quotes=_strongest(pl.concat(tally.quotes for tally in tallies).unique()),
        )

    def by_period(self, days: Mapping[str, date], period: str) -> "Tally":
        """Put the first day of its period in the place of each day as it was written."""
        day = pl.col("day").replace_strict(days, return_dtype=pl.Date)
        start = day.dt.truncate(POLARS_DURATIONS[period])
        tables = (table.with_columns(start) for table in (self.sums, self.terms, self.quotes))
        return self.merged([Tally(*tables)])

    def drivers(self) -> pl.DataFrame:
        """List the terms and the sentences that add most to each part in each period."""
        terms = _strongest(self.terms).with_columns(kind=pl.lit("term"))
        sentences = self.quotes.with_columns(kind=pl.lit("sentence"))
        part_order = pl.col("part").cast(pl.Enum(list(PARTS)))
        return (
            pl.concat([terms, sentences], how="diagonal")
            .sort("day", "brand", part_order, pl.col("kind") != "term", maintain_order=True)
            .select(
                pl.col("day").alias("period"),
                *("brand", "part", "kind", "text", "count"),
                pl.col("amount").round(DECIMALS),
            )
        )


def _document_sums(sentences: pl.DataFrame, weights: Mapping[str, float]) -> pl.DataFrame:
    weighted = pl.sum_horizontal(pl.col(score) * weights[score] for score in SCORES)
    documents = sentences.group_by(*KEYS, "document").agg(
        pl.col(*PARTS).sum(), sentences=pl.len().cast(pl.Int64), total=weighted.sum()
    )
    count, total = pl.col("sentences"), pl.col("total")
    return documents.drop("document").with_columns(
        documents=1, total_squared=total**2, total_by_count=total * count, count_squared=count**2
    )


def _terms_by_part(terms: pl.DataFrame) -> pl.DataFrame:
    """Put each term under the part that its score and the sign of its amount stand for."""
    amount = pl.col("amount")
    part = pl.coalesce(
        pl.when(pl.col("score") == score, amount * sign > 0).then(pl.lit(name))
        for name, (score, sign) in PARTS.items()
    )
    return terms.filter(amount != 0).select(*KEYS, "text", amount.abs(), part=part, count=1)


def _strongest(table: pl.DataFrame) -> pl.DataFrame:
    ranked = table.sort(-pl.col("amount").round(DECIMALS), "text")
    return ranked.filter(pl.int_range(pl.len()).over(*KEYS, "part") < _MOST_DRIVERS)
