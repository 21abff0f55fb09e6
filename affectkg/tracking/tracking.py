"""Following how a corpus speaks of some brands over time."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import polars as pl

from affectkg import resources
from affectkg._support import bundled
from affectkg._support.parallel import in_order
from affectkg._version import __version__
from affectkg.core.terms import normalise
from affectkg.errors import InputError, unknown, warn
from affectkg.expansion import growing
from affectkg.formats.dates import read_days
from affectkg.formats.indicators import NO_INDICATORS, read_indicators
from affectkg.scoring import scorers
from affectkg.scoring.batches import BATCH_BYTES, Texts
from affectkg.scoring.options import Options
from affectkg.scoring.scorer import Scorer
from affectkg.storage.database import Database
from affectkg.tracking import success
from affectkg.tracking.brands import names_by_brand
from affectkg.tracking.chart import Chart
from affectkg.tracking.dated_texts import DatedTexts
from affectkg.tracking.direction import Measure, association_measure, sentiment_measure
from affectkg.tracking.results import Tracking
from affectkg.tracking.success import Tally
from affectkg.tracking.tallying import Tallier

_TALLIES_AT_ONCE = 20
_MANY_NEAR_MISSES = 0.1  # as a share of the texts that count
_EXAMPLES = 5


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
    brand_column: str | None = None
    counts_as: str | None = None
    encoding: str | None = None
    """Of the file of indicators."""


def track(database: Database, lexicon: str, texts: Texts, plan: Plan, options: Options) -> Tracking:
    """Measure a lexicon's associations, and sentiment, in the texts about each brand."""
    if plan.period and plan.period.lower() not in success.PERIODS:
        raise unknown("period", plan.period, success.PERIODS)
    options = replace(options, mode=(options.mode or "lexical").lower())
    corpus = DatedTexts(
        texts,
        date_column=plan.date_column,
        brand_column=plan.brand_column,
        names=names_by_brand(plan.brands),
    )
    indicators = NO_INDICATORS
    if plan.indicators:
        indicators = read_indicators(
            plan.indicators,
            date_column=plan.date_column,
            brand_column=plan.brand_column,
            order=plan.date_order,
            encoding=plan.encoding,
        )
    indicator_columns = success.indicator_columns(indicators.names)
    weights = success.shares(plan.weights, indicator_columns)
    measures = _measures(database, lexicon, plan, options)

    tally = _tally(corpus, Tallier(measures, weights), plan.scheduler, str(options.mode))
    days = read_days(corpus.days_written, plan.date_order, f"The column {plan.date_column!r}")
    period = (plan.period or success.usual_period(list(days.values()))).lower()
    tally = tally.by_period(days, period)
    drivers = success.drivers(tally)
    table = success.measure(
        tally,
        drivers,
        periods=success.all_periods(list(days.values()), period),
        brands=corpus.labels,
        indicators=indicators.by_brand(corpus.labels, corpus.label_of).with_columns(
            pl.col("day").dt.truncate(success.PERIODS[period]),
            pl.col("indicator").replace(indicator_columns),
        ),
        weights=weights,
    )
    chart = Chart(
        table=table, weights=weights, period=period, title=_title(measures["association"])
    )
    return Tracking(table, drivers, chart)


def _tally(corpus: DatedTexts, tallier: Tallier, scheduler: str | None, mode: str) -> Tally:
    """Tally the whole corpus, and report the brands that it seems to call otherwise."""
    tallies: list[Tally] = []
    near_misses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    jobs = ((None, batch) for batch in corpus.batches(BATCH_BYTES[mode]))
    for _, (tally, missed) in in_order(tallier, jobs, scheduler, spread=mode != "contextual"):
        tallies.append(tally)
        if len(tallies) > _TALLIES_AT_ONCE:
            tallies = [Tally.merged(tallies)]
        for brand, spellings in missed.items():
            near_misses[brand].update(spellings)
    tally = Tally.merged(tallies)
    for brand in corpus.given_labels:
        counted = int(tally.sums.filter(brand=brand)["documents"].sum())
        _report_misses(brand, counted, near_misses[brand])
    return tally


def _report_misses(brand: str, counted: int, near_misses: Counter[str]) -> None:
    if near_misses.total() > _MANY_NEAR_MISSES * counted:
        commonest = near_misses.most_common(_EXAMPLES)
        examples = ", ".join(f"{spelling[:40]!r} ({count:,})" for spelling, count in commonest)
        warn(
            f"Texts that count for {brand!r}: {counted:,}. Texts that do not, but have something "
            f"like its name: {near_misses.total():,}, with {examples}. If one of those means the "
            f"brand, give it as another name: {brand}={commonest[0][0][:40]}."
        )
    elif not counted:
        warn(f"No text names {brand!r}. Check its spelling, or give more names for it.")


def _title(association: Measure) -> str:
    title = f"Communication success by {association.scorer.version}"
    dimension = association.scorer.model.dimension(association.dimension)
    if dimension.is_polarity and association.sign > 0:
        return title
    counted_as = "desired" if association.sign > 0 else "undesired"
    return f"{title}, with {dimension.positive_pole} as {counted_as}"


def _measures(database: Database, lexicon: str, plan: Plan, options: Options) -> dict[str, Measure]:
    own = scorers.scorer(database, lexicon, options)
    if not plan.dimension and len(own.dimensions) > 1 and "desirability" not in own.dimensions:
        raise InputError(
            f"{own.version} has several dimensions: {', '.join(own.dimensions)}. "
            "Name one with --dimension."
        )
    dimension = _dimension(own, plan.dimension, usual="desirability")
    if not plan.sentiment and own.language != "en":
        raise InputError(
            f"{lexicon} is not English. Name a lexicon in its language with --sentiment."
        )
    sentiment_database = database if plan.sentiment else _built_in_sentiment()
    scorer = scorers.scorer(sentiment_database, plan.sentiment or "sentiment", options)
    sentiment = sentiment_measure(scorer, _dimension(scorer, None, usual="valence"))
    association = association_measure(
        own,
        dimension,
        counts_as=plan.counts_as,
        sentiment=sentiment,
        sentiment_database=sentiment_database,
    )
    return {"association": association, "sentiment": sentiment}


def _dimension(scorer: Scorer, named: str | None, *, usual: str) -> str:
    if not named and len(scorer.dimensions) == 1:
        return scorer.dimensions[0]
    wanted = named or usual
    for name in scorer.dimensions:
        if normalise(name) == normalise(wanted):
            return name
    raise InputError(f"{scorer.version}: {unknown('dimension', wanted, scorer.dimensions)}")


def _built_in_sentiment() -> Database:
    """Grow the built-in model in the cache, so that tracking leaves the user's store alone."""

    def grow(target: Path) -> None:
        growing.expand(Database(target), str(seeds), "sentiment", sources=["wordnet"])

    seeds = bundled.DATA / "models" / "sentiment.csv"
    return Database(
        resources.cached(f"sentiment-{__version__}-{resources.fingerprint([seeds])[-12:]}", grow)
    )
