"""Following how a corpus speaks of some brands over time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from affectkg import bundled, resources
from affectkg._version import __version__
from affectkg.errors import InputError, unknown, warn
from affectkg.files import replacing
from affectkg.formats.dates import days_written, read_days
from affectkg.formats.documents import find_column
from affectkg.formats.frames import as_text
from affectkg.formats.indicators import read_indicators
from affectkg.graph.database import Database
from affectkg.library import charts, operations
from affectkg.library.batches import BATCH_BYTES, Texts
from affectkg.library.scorer import Scorer
from affectkg.library.workers import in_order
from affectkg.scoring import success
from affectkg.scoring.brands import Brands
from affectkg.scoring.options import Options
from affectkg.scoring.success import PARTS, Tally

_TALLIES_AT_ONCE = 20


@dataclass(frozen=True)
class Plan:
    """What to track. docs/tracking.md explains each choice."""

    date_column: str = "date"
    brands: Sequence[str] | Mapping[str, Sequence[str]] = ()
    period: str | None = None
    sentiment: str | None = None
    dimension: str | None = None
    indicators: Path | None = None
    weights: Mapping[str, float | str] = field(default_factory=dict)
    date_order: str | None = None
    scheduler: str | None = None


@dataclass(frozen=True)
class Tracking:
    """Success by period and brand, and what drove it."""

    table: pl.DataFrame
    drivers: pl.DataFrame
    chart: dict[str, Any]
    """A Vega-Lite specification."""

    def save_chart(self, path: str | PathLike[str]) -> None:
        """Draw the chart into an .html, .png or .svg file."""
        content = charts.render(self.chart, charts.chart_format(Path(path)))
        with replacing(Path(path)) as stream:
            stream.write(content)


def track(database: Database, lexicon: str, texts: Texts, plan: Plan, options: Options) -> Tracking:
    """Measure a lexicon's associations, and sentiment, in the sentences about each brand."""
    if plan.period and plan.period.lower() not in success.PERIODS:
        raise unknown("period", plan.period, success.PERIODS)
    brands = Brands.parse(plan.brands, _everyday_words() if plan.brands else ())
    indicators = pl.DataFrame(schema={"day": pl.Date, "indicator": pl.String})
    if plan.indicators:
        indicators = read_indicators(
            plan.indicators, plan.date_column, brands.labels, plan.date_order
        )
    weights = success.shares(
        plan.weights, indicators["indicator"].unique(maintain_order=True).to_list()
    )
    counter = _Counter(_scorers(database, lexicon, plan, options), brands, weights)

    written: set[str] = set()
    tallies: list[Tally] = []
    jobs = _dated(texts, plan.date_column, BATCH_BYTES[options.mode or "lexical"], written)
    for _, tally in in_order(counter, jobs, plan.scheduler, spread=options.mode != "contextual"):
        tallies = (
            [Tally.merged([*tallies, tally])]
            if len(tallies) == _TALLIES_AT_ONCE
            else [*tallies, tally]
        )
    if not (days := read_days(written, plan.date_order, f"The column {plan.date_column!r}")):
        raise InputError(f"No row has a date in the column {plan.date_column!r}.")
    period = (plan.period or success.usual_period(list(days.values()))).lower()
    tally = Tally.merged(tallies).by_period(days, period)
    for brand in set(brands.patterns) - set(tally.sums["brand"]):
        warn(f"No sentence names {brand!r}. Check its spelling, or give more names for it.")

    indicators = indicators.with_columns(pl.col("day").dt.truncate(success.PERIODS[period]))
    periods = success.all_periods(list(days.values()), period)
    table, drivers = (
        success.measure(tally, periods, brands.labels, indicators, weights),
        success.drivers(tally),
    )
    table = _with_drivers(table, drivers)
    title = f"Communication success by {counter.scorers['association'][0].version}"
    return Tracking(table, drivers, charts.success_chart(table, weights, period, title))


@dataclass(frozen=True)
class _Counter:
    """Tallies a batch of documents, here or on a worker."""

    scorers: dict[str, tuple[Scorer, str]]
    brands: Brands
    weights: dict[str, float]

    def __call__(self, documents: pl.DataFrame) -> Tally:
        documents = documents.filter(
            pl.any_horizontal(self.brands.named_in(documents["text"]).values())
        )
        owners, split = self.scorers["association"][0].sentences(
            documents["text"].to_list() or [""]
        )
        sentences = (
            documents.drop("text")
            .with_row_index("document")[owners]
            .with_columns(text=pl.Series(split, dtype=pl.String).str.replace_all(r"\s+", " "))
        )
        naming = self.brands.named_in(sentences["text"])
        mentions = pl.concat(
            sentences.with_row_index("row").filter(named).with_columns(brand=pl.lit(brand))
            for brand, named in naming.items()
        )
        rows = mentions["row"].unique(maintain_order=True)
        hidden = self.brands.hidden(sentences["text"].gather(rows)).to_list()
        terms = []
        for score, (scorer, dimension) in self.scorers.items():
            matches = scorer.table(hidden, "match")
            matches = matches.select(
                row=rows.gather(matches.to_series(0)),
                text=pl.when("negated").then(pl.lit("not ")).otherwise(pl.lit(""))
                + pl.col("entry"),
                amount=dimension,
                score=pl.lit(score),
            )
            totals = matches.group_by("row").agg(pl.col("amount").sum().alias(score))
            mentions = mentions.join(totals, on="row", how="left").with_columns(
                pl.col(score).fill_null(0)
            )
            terms.append(
                matches.drop_nulls().join(mentions.select("row", "brand", "day"), on="row")
            )
        return Tally.of(mentions, pl.concat(terms), self.weights)


def _scorers(
    database: Database, lexicon: str, plan: Plan, options: Options
) -> dict[str, tuple[Scorer, str]]:
    options = replace(options, mode=options.mode or "lexical")
    own = operations.scorer(database, lexicon, options)
    association = _dimension(own, plan.dimension, "desirability")
    if plan.sentiment:
        sentiment = operations.scorer(database, plan.sentiment, options)
    elif own.language != "en":
        raise InputError(
            f"{lexicon} is not English. Name a lexicon in its language with --sentiment."
        )
    else:
        sentiment = operations.scorer(_built_in_sentiment(), "sentiment", options)
    return {
        "association": (own, association),
        "sentiment": (sentiment, _dimension(sentiment, None, "valence")),
    }


def _dimension(scorer: Scorer, named: str | None, usual: str) -> str:
    names = scorer.dimensions
    name = named.lower() if named else names[0] if len(names) == 1 else usual
    if name not in names:
        advice = " Name one with --dimension." * (not named and usual == "desirability")
        raise InputError(f"{scorer.version}: {unknown('dimension', name, names)}{advice}")
    return name


def _built_in_sentiment() -> Database:
    """Grow the built-in model in the cache, so that tracking leaves the user's store alone."""

    def grow(target: Path) -> None:
        operations.expand(Database(target), str(seeds), "sentiment", sources=["wordnet"])

    seeds = bundled.DATA / "models" / "sentiment.csv"
    return Database(
        resources.cached(f"sentiment-{__version__}-{resources.fingerprint([seeds])[-12:]}", grow)
    )


def _everyday_words() -> set[str]:
    from affectkg.formats.grammar import read_grammar
    from affectkg.sources.wordnet import load_wordnet

    wordnet = load_wordnet()
    attested = wordnet.senses.filter(~pl.col("is_name") & (pl.col("count") > 0))["word"]
    grammar = read_grammar(bundled.DATA / "grammar" / "en.csv")
    return {*wordnet.words["term"].gather(attested), *(rule.term for rule in grammar)}


def _dated(
    texts: Texts, column: str, size: int, written: set[str]
) -> Iterator[tuple[None, pl.DataFrame]]:
    """Give batches of `day` and `text`, and note every day as it is written."""
    undated = 0
    for frame, name in texts.batches(size, "Tracking"):
        days = days_written(frame[find_column(frame.columns, column, "The texts")])
        written.update(days.drop_nulls().unique())
        undated += days.null_count()
        yield None, pl.DataFrame({"day": days, "text": as_text(frame[name])}).drop_nulls()
    if undated:
        warn(f"Left out {undated:,} rows with no date.")


def _with_drivers(table: pl.DataFrame, drivers: pl.DataFrame) -> pl.DataFrame:
    text, is_term = pl.col("text"), pl.col("kind") == "term"
    summary = drivers.group_by("period", "brand").agg(
        **{f"{part}_terms": text.filter(is_term, part=part).str.join("; ") for part in PARTS},
        **{
            f"{part}_sentence": text.filter(~is_term, part=part).first() for part in list(PARTS)[:2]
        },
    )
    return table.join(summary, on=["period", "brand"], how="left", maintain_order="left")
