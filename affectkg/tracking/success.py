"""affectkg's measure of communication success, after WYSDOM. docs/tracking.md has the formula."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import polars as pl

from affectkg.core.lexicon import DECIMALS
from affectkg.core.terms import normalise
from affectkg.errors import InputError, unknown, warn

PARTS = {
    "desired": ("association", 1),
    "undesired": ("association", -1),
    "positive": ("sentiment", 1),
    "negative": ("sentiment", -1),
}
"""Each part of the measure, with the score that it comes from and its sign."""
DRIVER_COLUMNS = {
    **{f"{part}_terms": (part, "term") for part in PARTS},
    **{f"{part}_sentence": (part, "sentence") for part in ("desired", "undesired")},
}
"""The table's columns of text, each with the part and the kind of the drivers in it."""
_COLUMNS = ("period", "brand", "documents", "sentences", *PARTS, "success", "low", "high")
PERIODS = {"day": "1d", "week": "1w", "month": "1mo"}
_WEIGHTS = {"association": 2.0, "sentiment": 1.0}
_INDICATOR_WEIGHT = 0.25
_DRIVERS = 5
_MOST_PERIODS = 5000  # beyond this a stray date is likelier than a long history, so gaps stay out
_KEYS = ("brand", "day")


def indicator_columns(indicators: Sequence[str]) -> dict[str, str]:
    """Name each indicator's column. Programs rely on the table's own names, so those stay."""
    own = {*_WEIGHTS, *_COLUMNS, *DRIVER_COLUMNS}
    columns: dict[str, str] = {}
    for name in indicators:
        columns[name] = name
        if name.lower() in own:
            while columns[name] in indicators:
                columns[name] = f"indicator_{columns[name]}"
            warn(f"The indicator {name!r} is {columns[name]!r} in the results.")
    return columns


def shares(given: Mapping[str, float | str], indicators: Mapping[str, str]) -> dict[str, float]:
    """Scale the weights so that their sizes add up to 1. An indicator goes by either name."""
    weights = _WEIGHTS | dict.fromkeys(indicators.values(), _INDICATOR_WEIGHT)
    parts = {**indicators, **{name: name for name in weights}}
    parts = {normalise(name): part for name, part in parts.items()} | parts
    for name, weight in given.items():
        part = parts.get(name) or parts.get(normalise(name))
        if part is None:
            raise unknown("part to weigh", name, weights)
        try:
            weights[part] = float(weight)
        except ValueError:
            raise InputError(f"The weight of {name} must be a number, not {weight!r}.") from None
    if not 0 < (total := sum(map(abs, weights.values()))) < float("inf"):
        raise InputError("The weights must be finite, and not all zero.")
    return {name: weight / total for name, weight in weights.items()}


@dataclass(frozen=True)
class Tally:
    """Sums by brand and day. Tallies of any parts of a corpus merge into that of the whole."""

    sums: pl.DataFrame
    terms: pl.DataFrame
    quotes: pl.DataFrame

    @classmethod
    def of(
        cls, sentences: pl.DataFrame, terms: pl.DataFrame, weights: Mapping[str, float]
    ) -> "Tally":
        """Count sentences (`document`, `text`, both scores) and terms (`score`, `amount`)."""
        parts = {part: (pl.col(score) * sign).clip(0) for part, (score, sign) in PARTS.items()}
        sentences = sentences.with_columns(**parts)
        total = pl.sum_horizontal(pl.col(name) * weights[name] for name in _WEIGHTS).sum()
        documents = sentences.group_by(*_KEYS, "document").agg(
            pl.col(*PARTS).sum(), sentences=pl.len().cast(pl.Int64), total=total
        )
        count, total = pl.col("sentences"), pl.col("total")
        sums = documents.drop("document").with_columns(
            documents=1, total_total=total**2, total_count=total * count, count_count=count**2
        )
        named = {(score, sign > 0): part for part, (score, sign) in PARTS.items()}
        part = pl.coalesce(
            pl.when((pl.col("score") == score) & ((pl.col("amount") > 0) == above)).then(
                pl.lit(name)
            )
            for (score, above), name in named.items()
        )
        terms = terms.filter(pl.col("amount") != 0).select(
            *_KEYS, "text", pl.col("amount").abs(), part=part, count=1
        )
        quotes = sentences.unpivot(
            list(PARTS), index=[*_KEYS, "text"], variable_name="part", value_name="amount"
        )
        return cls.merged([cls(sums, terms, quotes.filter(pl.col("amount") > 0))])

    @classmethod
    def merged(cls, tallies: Sequence["Tally"]) -> "Tally":
        """Add tallies up."""
        return cls(
            pl.concat(tally.sums for tally in tallies).group_by(_KEYS).sum(),
            pl.concat(tally.terms for tally in tallies).group_by(*_KEYS, "part", "text").sum(),
            _strongest(pl.concat(tally.quotes for tally in tallies).unique()),
        )

    def by_period(self, days: Mapping[str, date], period: str) -> "Tally":
        """Put the first day of its period in the place of each day as it was written."""
        start = (
            pl.col("day").replace_strict(days, return_dtype=pl.Date).dt.truncate(PERIODS[period])
        )
        return self.merged([Tally(*(table.with_columns(start) for table in vars(self).values()))])


def usual_period(days: Sequence[date]) -> str:
    """Choose a period that gives a readable number of bars."""
    span = (max(days) - min(days)).days
    return "day" if span <= 45 else "week" if span <= 270 else "month"


def measure(
    tally: Tally,
    drivers: pl.DataFrame,
    *,
    periods: pl.Series,
    brands: Sequence[str],
    indicators: pl.DataFrame,
    weights: Mapping[str, float],
) -> pl.DataFrame:
    """Work out each brand's success in each period, with a 95% interval and its drivers."""
    from scipy.special import stdtrit

    table = periods.to_frame("day").join(
        pl.DataFrame({"brand": brands}), how="cross", maintain_order="left_right"
    )
    table = table.join(tally.sums, on=_KEYS, how="left", maintain_order="left")
    # Indicators stay outside the expressions, where a name such as "^a$" would be a pattern.
    scaled = [_scaled(name, indicators, table) for name in weights if name not in _WEIGHTS]
    count, documents = pl.col("sentences"), pl.col("documents")
    mean = pl.col("total") / count
    success = mean + sum(column.alias("").fill_null(0) * weights[column.name] for column in scaled)
    # The sentences of one document go together, so documents are what was sampled.
    scatter = (
        pl.col("total_total") - 2 * mean * pl.col("total_count") + mean**2 * pl.col("count_count")
    )
    error = (scatter.clip(0) * documents / (documents - 1)).sqrt() / count
    margin = pl.when(documents > 1).then(
        error * pl.Series(stdtrit(table["documents"].to_numpy() - 1, 0.975))
    )
    table = table.select(
        pl.col("day").alias("period"),
        "brand",
        pl.col("documents", "sentences").fill_null(0).cast(pl.Int64),
        *(pl.col(part) / count for part in PARTS),
        success=success,
        low=(success - margin).clip(-1, 1),
        high=(success + margin).clip(-1, 1),
    )
    columns = _with_drivers(table, drivers).get_columns()
    before_success = _COLUMNS.index("success")
    columns[before_success:before_success] = scaled
    return pl.DataFrame([_rounded(c) if c.dtype == pl.Float64 else c for c in columns])


def _scaled(name: str, indicators: pl.DataFrame, table: pl.DataFrame) -> pl.Series:
    """Give an indicator for each row of the table, from -1 to 1 around its median."""
    means = indicators.filter(indicator=name).group_by(_KEYS).agg(pl.col("value").mean())
    rows = table.join(means, on=_KEYS, how="left", maintain_order="left")
    if rows["value"].is_null().all():
        warn(f"The indicator {name!r} has no value for these brands in the periods of the texts.")
    value, usual = pl.col("value"), pl.col("value").median()
    scaled = (value - usual) / (value.abs() + usual.abs())
    return rows.select(scaled.fill_nan(0)).to_series().alias(name)


def _with_drivers(table: pl.DataFrame, drivers: pl.DataFrame) -> pl.DataFrame:
    def cell(part: str, kind: str) -> pl.Expr:
        texts = pl.col("text").filter(part=part, kind=kind)
        return texts.str.join("; ") if kind == "term" else texts.first()

    summary = drivers.group_by("period", "brand").agg(
        **{name: cell(*driver) for name, driver in DRIVER_COLUMNS.items()}
    )
    return table.join(summary, on=["period", "brand"], how="left", maintain_order="left")


def _rounded(column: pl.Series) -> pl.Series:
    return column.alias("").round(DECIMALS).replace(-0.0, 0.0).alias(column.name)


def all_periods(days: Sequence[date], period: str) -> pl.Series:
    """List the first days of the periods from the earliest day to the latest."""
    starts = pl.Series(days).dt.truncate(PERIODS[period]).unique().sort()
    every = pl.date_range(starts[0], starts[-1], PERIODS[period], eager=True)
    return every if len(every) <= _MOST_PERIODS else starts


def drivers(tally: Tally) -> pl.DataFrame:
    """List the terms and the sentences that add most to each part in each period."""
    both = [
        _strongest(tally.terms).with_columns(kind=pl.lit("term")),
        tally.quotes.with_columns(kind=pl.lit("sentence")),
    ]
    return (
        pl.concat(both, how="diagonal")
        .sort(
            "day",
            "brand",
            pl.col("part").cast(pl.Enum(list(PARTS))),
            pl.col("kind") != "term",
            maintain_order=True,
        )
        .select(
            pl.col("day").alias("period"),
            "brand",
            "part",
            "kind",
            "text",
            "count",
            pl.col("amount").round(DECIMALS),
        )
    )


def _strongest(table: pl.DataFrame) -> pl.DataFrame:
    ranked = table.sort(-pl.col("amount").round(DECIMALS), "text")
    return ranked.filter(pl.int_range(pl.len()).over(*_KEYS, "part") < _DRIVERS)
