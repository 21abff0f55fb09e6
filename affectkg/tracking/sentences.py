"""Scored sentences, and finding those behind a point of a chart or behind a driver."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import polars as pl

from affectkg.core.lexicon import DECIMALS
from affectkg.tracking.columns import DIMENSION_PARTS, PARTS, SCORES, TERM_SEPARATOR
from affectkg.tracking.periods import POLARS_DURATIONS

FAINTEST_WORD = 0.03  # in the contextual mode, nearly every word adds a little
_MOST_WORDS = 5  # of one sentence


def dimension_score(number: int) -> str:
    """Name the score on a tracked dimension. Its own name could be that of another column."""
    return f"dimension_{number}"


@dataclass(frozen=True)
class ScoredSentences:
    """Sentences with their scores, and the words that add to those."""

    sentences: pl.DataFrame
    """Each one's `number`, `document`, `day`, `brand`, `text` and text `without_names`.

    Its scores are `association`, `sentiment`, their weighted `total`, and a `dimension_score`
    for each dimension, which is null unless the sentence is about that.
    """
    words: pl.DataFrame
    """The `amount` that a term (`text`) adds to one `score` of the sentence with some `number`.

    It counts among the drivers if it `drives`: on a dimension, only the one reason does.
    Where sentences are kept, `start` and `end` are its place in the text without names.
    """

    @classmethod
    def joined(cls, batches: Sequence["ScoredSentences"]) -> "ScoredSentences":
        """Put batches together, and number their sentences through."""
        sentences, words = [], []
        count = 0
        for batch in batches:
            sentences.append(batch.sentences.with_columns(pl.col("number") + count))
            words.append(batch.words.with_columns(pl.col("number") + count))
            count += len(batch.sentences)
        return cls(pl.concat(sentences), pl.concat(words))

    def from_row(self, first_row: int) -> "ScoredSentences":
        """Number a batch's documents as rows of the whole corpus."""
        sentences = self.sentences.with_columns(pl.col("document") + first_row)
        return ScoredSentences(sentences, self.words)

    def dated(self, days: Mapping[str, date], period: str) -> "ScoredSentences":
        """Read each `day` as it was written, and add the first day of its `period`."""
        day = pl.col("day").replace_strict(days, return_dtype=pl.Date)
        start = day.dt.truncate(POLARS_DURATIONS[period])
        return ScoredSentences(self.sentences.with_columns(day, period=start), self.words)


@dataclass(frozen=True, kw_only=True)
class Point:
    """A brand's success or its mean on a dimension; perhaps only one part or one driver of it."""

    brand: str
    period: date | None = None
    """Its first day. None stands for all periods together."""
    dimension: str | None = None
    """None stands for success."""
    part: str | None = None
    driver: str | None = None


class PointSentences:
    """The sentences behind one point."""

    def __init__(
        self,
        scored: ScoredSentences,
        point: Point,
        *,
        dimensions: Sequence[str],
        weights: Mapping[str, float],
    ) -> None:
        self._point = point
        self._words = scored.words
        # The weight of each score that the point is made of.
        if point.dimension is None:
            self._weights = {score: weights[score] for score in SCORES}
            self._parts = PARTS
        else:
            score = dimension_score(dimensions.index(point.dimension))
            self._weights = {score: 1.0}
            self._parts = {part: (score, sign) for part, (_, sign) in DIMENSION_PARTS.items()}
        sentences = scored.sentences.filter(brand=point.brand)
        if point.period:
            sentences = sentences.filter(period=point.period)
        self._sentences = sentences.drop_nulls(list(self._weights))

    @property
    def volume(self) -> int:
        """How many sentences the whole point is the mean of."""
        return len(self._sentences)

    def part_amounts(self) -> dict[str, float]:
        """Give what each part adds to the whole point."""
        sums = {part: self._part_amount(part).sum() for part in self._parts}
        return self._sentences.select(**sums).row(0, named=True)

    def ranked(self) -> pl.DataFrame:
        """Give the sentences with their `score` and `amount`. Those that add most come first."""
        part = self._point.part
        sentences = self._sentences
        if part is None:
            score = pl.sum_horizontal(pl.col(name) * by for name, by in self._weights.items())
        else:
            score = pl.col(self._parts[part][0])

        if self._point.driver is not None:
            amounts = self._own_words().filter(self._is_driver()).group_by("number")
            sentences = sentences.join(amounts.agg(pl.col("amount").abs().sum()), on="number")
        elif part is not None:
            _, sign = self._parts[part]
            sentences = sentences.filter(score * sign > 0)
            sentences = sentences.with_columns(amount=self._part_amount(part))
        else:
            sentences = sentences.with_columns(amount=score / self.volume)
        sentences = sentences.with_columns(score=score.round(DECIMALS) + 0.0)
        return sentences.sort(-pl.col("amount").abs(), "document", "number")

    def driving_words(self, sentences: pl.DataFrame) -> pl.DataFrame:
        """Give the `text`, place and `amount` of the strongest words of some of the sentences."""
        weight = pl.col("score").replace_strict(self._weights, return_dtype=pl.Float64)
        words = (
            self._own_words()
            .join(sentences.select("number"), on="number", how="semi")
            .with_columns(
                weighted=pl.col("amount") * weight,
                is_driver=self._is_driver(),
            )
            # Both scores of success may have the same word.
            .group_by("number", "start", "end")
            .agg(
                pl.col("text").min(),
                pl.col("is_driver").any(),
                amount=pl.col("amount" if self._point.part else "weighted").sum(),
            )
        )
        strength = pl.col("amount").abs()
        words = words.filter((strength >= FAINTEST_WORD) | pl.col("is_driver"))
        words = words.sort("number", ~pl.col("is_driver"), -strength, "start")
        return words.group_by("number", maintain_order=True).head(_MOST_WORDS)

    def table(self) -> pl.DataFrame:
        """Give the sentences as users get them."""
        sentences = self.ranked()
        terms = pl.col("text").unique(maintain_order=True).str.join(TERM_SEPARATOR)
        words = self.driving_words(sentences).group_by("number").agg(words=terms)
        sentences = sentences.join(words, on="number", how="left", maintain_order="left")
        return sentences.select(*_PLACE_COLUMNS, "score", "amount", "words")

    def _is_driver(self) -> pl.Expr:
        return pl.col("drives") & pl.col("text").eq_missing(self._point.driver)

    def _part_amount(self, part: str) -> pl.Expr:
        score, sign = self._parts[part]
        return (pl.col(score) * sign).clip(0) * sign * self._weights[score] / self.volume

    def _own_words(self) -> pl.DataFrame:
        """Give the words that add to the point's scores, or to its one part."""
        if self._point.part is None:
            return self._words.filter(pl.col("score").is_in(list(self._weights)))
        score, sign = self._parts[self._point.part]
        return self._words.filter(pl.col("score") == score, pl.col("amount") * sign > 0)


_PLACE_COLUMNS = (
    pl.col("document").cast(pl.Int64).alias("row"),
    pl.col("day").alias("date"),
    pl.col("period"),
    pl.col("brand"),
    pl.col("text").alias("sentence"),
)


def sentence_table(scored: ScoredSentences, dimensions: Sequence[str]) -> pl.DataFrame:
    """List all sentences in the order of the texts, with a column for each score."""
    sentences = scored.sentences.sort("document", "number")
    success = pl.col("total").round(DECIMALS) + 0.0
    columns = sentences.select(*_PLACE_COLUMNS, *SCORES, success=success).to_dict()
    for number, name in enumerate(dimensions):
        if dimension_score(number) in sentences.columns:
            while name in columns:
                name += "_"
            columns[name] = sentences[dimension_score(number)]
    return pl.DataFrame([column.alias(name) for name, column in columns.items()])
