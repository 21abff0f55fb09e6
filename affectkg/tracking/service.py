"""Tracking communication success: this feature's part of `Store`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from affectkg._support import bundled
from affectkg._version import __version__
from affectkg.core.version import Version
from affectkg.errors import InputError, unknown
from affectkg.expansion.service import ExpansionService
from affectkg.lexicons.service import Service
from affectkg.lexicons.stored import StoredLexicon
from affectkg.tracking.columns import REPORTS
from affectkg.tracking.periods import PERIODS, usual_period

if TYPE_CHECKING:
    from affectkg.tracking.measures import CountsAs
    from affectkg.tracking.results import Tracking


class TrackingService(Service):
    """Tracking communication success."""

    def track(
        self,
        lexicon: str | Version,
        texts: Any,
        *,
        date_column: str = "date",
        brands: Sequence[str] | Mapping[str, Sequence[str]] = (),
        brand_column: str | None = None,
        period: str | None = None,
        sentiment: str | Version | None = None,
        dimension: str | Sequence[str] | None = None,
        report: str | None = None,
        counts_as: "CountsAs | None" = None,
        indicators: str | PathLike[str] | None = None,
        weights: Mapping[str, float | str] | None = None,
        date_order: str | None = None,
        scheduler: str | None = None,
        **options: Any,
    ) -> "Tracking":
        """Measure each brand's communication success, and its dimensions, over time.

        Args:
            lexicon: What measures desired and undesired associations.
            texts: A polars or pandas frame, or files or folders, with dates and texts.
            date_column: The column of dates.
            brands: Names, each perhaps as `NAME=OTHER,OTHER`; or each brand's other names by brand.
            brand_column: The column that says which brand each text is about.
            period: `day`, `week` or `month`. By default, the span of the dates decides.
            sentiment: The lexicon for sentiment. By default, the built-in model.
            dimension: One or several of `lexicon`. By default `desirability`, or else all.
            report: `success`, `dimensions`, or their `summary` over all periods. By default
                `dimensions` if there are several.
            counts_as: Whether a high score is `desired` or `undesired`, for all dimensions or
                as a mapping by dimension.
            indicators: A file of dates and other measures, such as visits.
            weights: Of `association`, `sentiment` and the indicators, by name.
            date_order: `dmy`, `mdy` or `ymd`, for dates that leave it open.
            scheduler: The address of a Dask scheduler to work on.
            options: As for `score`.
        """
        from affectkg.formats.dates import read_days
        from affectkg.formats.indicators import NO_INDICATORS, read_indicators
        from affectkg.scoring.texts import Texts, split_options
        from affectkg.tracking import measures, success
        from affectkg.tracking.dated_texts import DatedTexts
        from affectkg.tracking.results import dimension_report, success_report
        from affectkg.tracking.tallying import tally_corpus
        from affectkg.tracking.weights import indicator_columns, scaled_weights

        # What is quick to refuse comes first.
        if period and period.lower() not in PERIODS:
            raise unknown("period", period, PERIODS)
        if report and report.lower() not in REPORTS:
            raise unknown("report", report, REPORTS)
        scoring, reading = split_options(options)
        source = Texts(
            Path(texts) if isinstance(texts, str) else texts,
            replace(reading, other_headings=(date_column,)),
        )
        corpus = DatedTexts(
            source, date_column=date_column, brand_column=brand_column, brands=brands
        )
        numbers = NO_INDICATORS
        if indicators:
            numbers = read_indicators(
                Path(indicators),
                date_column=date_column,
                brand_column=brand_column,
                order=date_order,
                encoding=reading.encoding,
            )
        columns = indicator_columns(numbers.names)
        shares = scaled_weights(weights or {}, columns)

        stored = self.open(lexicon)
        dimensions = measures.tracked_dimensions(stored, dimension)
        signs = measures.given_signs(stored, dimensions, counts_as)
        report = (report or ("dimensions" if len(dimensions) > 1 else "success")).lower()
        if not sentiment and stored.language != "en":
            raise InputError(
                f"{lexicon} is not English. Name a lexicon in its language with --sentiment."
            )
        measured = measures.choose_measures(
            stored,
            stored.open(sentiment) if sentiment else _built_in_sentiment(),
            scoring,
            dimensions=dimensions,
            signs=signs,
        )

        tallies = tally_corpus(
            corpus, measured, weights=shares, by_dimension=report != "success", scheduler=scheduler
        )
        days = read_days(corpus.days_written, date_order, f"The column {date_column!r}")
        period = (period or usual_period(list(days.values()))).lower()
        tally = tallies.success.by_period(days, period)
        drivers = tally.drivers()
        table = success.success_table(
            tally,
            drivers,
            days=list(days.values()),
            period=period,
            brands=corpus.labels,
            indicators=numbers.by_brand(corpus.labels, corpus.label_of),
            indicator_columns=columns,
            weights=shares,
        )
        if tallies.dimensions is None:
            return success_report(table, drivers, measured, weights=shares, period=period)
        by_dimension = tallies.dimensions.by_period(days, period)
        return dimension_report(report, by_dimension, table, measured, period=period)


def _built_in_sentiment() -> StoredLexicon:
    """Grow the built-in model in the cache, so that tracking leaves the user's store alone."""
    from affectkg import resources
    from affectkg.knowledge.sense_ratings import ratings_record

    seeds = bundled.DATA / "models" / "sentiment.csv"

    def grow(folder: Path) -> None:
        ExpansionService(folder).expand(str(seeds), name="sentiment", sources=["wordnet"])

    made_from = resources.fingerprint([seeds])[-12:], ratings_record().short_version
    key = "-".join(["sentiment", __version__, *made_from])
    return Service(resources.cached(key, grow)).open("sentiment")
