"""Tracking communication success: this feature's part of `Store`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from affectkg.core.version import Version
from affectkg.errors import InputError, unknown
from affectkg.lexicons.service import Service
from affectkg.scoring.options import Grammars, ScoringOptions
from affectkg.tracking.columns import REPORTS
from affectkg.tracking.periods import PERIODS, usual_period
from affectkg.tracking.weights import Weights, indicator_columns, scaled_weights

if TYPE_CHECKING:
    from affectkg.formats.tables.sources import TableSource
    from affectkg.scoring.texts import GivenTexts
    from affectkg.tracking.measures import CountsAs
    from affectkg.tracking.results import Tracking


class TrackingService(Service):
    """Tracking communication success."""

    def track(
        self,
        lexicon: str | Version,
        texts: "GivenTexts",
        *,
        date_column: str = "date",
        brands: str | Sequence[str] | Mapping[str, Sequence[str]] = (),
        brand_column: str | None = None,
        period: str | None = None,
        sentiment: str | Version | None = None,
        dimension: str | Sequence[str] | None = None,
        report: str | None = None,
        counts_as: "CountsAs | None" = None,
        indicators: "TableSource | None" = None,
        indicators_sheet: str | None = None,
        indicators_encoding: str | None = None,
        weights: Weights | None = None,
        date_order: str | None = None,
        keep_sentences: bool = False,
        scheduler: str | None = None,
        mode: str | None = None,
        language: str | None = None,
        reasoning: bool | None = None,
        lemmas: bool = True,
        rules: bool = True,
        skip_quotes: bool = False,
        grammar: Grammars = None,
        encoder: str | None = None,
        text_column: str | None = None,
        input_format: str | None = None,
        per: str | None = None,
        header: bool = True,
        encoding: str | None = None,
        sheet: str | None = None,
        quotes: bool | None = None,
    ) -> "Tracking":
        """Measure each brand's communication success, and its dimensions, over time.

        Args:
            lexicon: What measures desired and undesired associations.
            texts: A polars or pandas frame, or one or several `Path`s of files or folders, with
                dates and texts. A pandas index may hold the dates. A string is no file's name.
            date_column: The column of dates.
            brands: Names, each perhaps as `NAME=OTHER,OTHER`; or each brand's other names by brand.
            brand_column: The column that says which brand each text is about.
            period: `day`, `week` or `month`. By default, the span of the dates decides.
            sentiment: The lexicon for sentiment. By default, the built-in model.
            dimension: One or several of `lexicon`. By default `desirability`, or else all.
            report: `success`, `dimensions`, or their `summary` over all periods. By default
                `dimensions` if there are several.
            counts_as: Whether a high score is `desired` or `undesired`: for all dimensions, as a
                mapping by dimension, or each as `DIMENSION=desired`.
            indicators: A file or a frame of dates and other measures, such as visits.
            indicators_sheet: Their sheet, in a workbook that has several.
            indicators_encoding: Their encoding, if it is not that of the texts.
            weights: Of `association`, `sentiment` and the indicators: by name, or each as
                `NAME=WEIGHT`.
            date_order: `dmy`, `mdy` or `ymd`, for dates that leave it open.
            keep_sentences: Keep every sentence that counts, for `Tracking.sentences` and
                `sentences_behind`. Memory then grows with the corpus.
            scheduler: The address of a Dask scheduler to work on.
            mode: `lexical`, `syntactic` or `contextual`. By default, the lexicon decides.
            language: The texts' language, if it is not the lexicon's.
            reasoning: Rate words that the lexicon lacks. By default, if contextual or topical.
            lemmas: Match inflected forms.
            rules: Apply negation, modifiers and contrast.
            skip_quotes: Leave out what is in quotation marks.
            grammar: One or several grammar files, or languages of built-in ones.
            encoder: A transformers model that chooses senses in the contextual mode.
            text_column: The column or field of text, if it is not clear.
            input_format: The files' format, if their endings do not tell it.
            per: The unit of plain text. A table's is always its row.
            header: Whether a table has one. Without it, columns are numbered from 1.
            encoding: That of the texts and the indicators, if not UTF-8 or UTF-16.
            sheet: The texts' sheet, in a workbook that has several.
            quotes: Whether quotation marks enclose cells, if a file leaves that in doubt.
        """
        from affectkg.formats.dates import read_days
        from affectkg.formats.indicators import NO_INDICATORS, read_indicators
        from affectkg.scoring.texts import reading_from_arguments
        from affectkg.tracking import measures, reports
        from affectkg.tracking.dated_texts import DatedTexts
        from affectkg.tracking.default_sentiment import default_sentiment
        from affectkg.tracking.results import Tracking
        from affectkg.tracking.tallying import BatchTallier, tally_corpus

        options = ScoringOptions.from_arguments(locals())
        reading = reading_from_arguments(locals())
        # What is quick to refuse comes first.
        if period and period.lower() not in PERIODS:
            raise unknown("period", period, PERIODS)
        if report and report.lower() not in REPORTS:
            raise unknown("report", report, REPORTS)
        corpus = DatedTexts(
            texts, reading, date_column=date_column, brand_column=brand_column, brands=brands
        )
        numbers = NO_INDICATORS
        if indicators is not None:
            numbers = read_indicators(
                indicators,
                date_column=date_column,
                brand_column=brand_column,
                order=date_order,
                encoding=indicators_encoding or encoding,
                sheet=indicators_sheet,
            )
        columns = indicator_columns(numbers.names)
        shares = scaled_weights(weights, columns)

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
            self.open(sentiment) if sentiment else default_sentiment(self.state()),
            options,
            dimensions=dimensions,
            signs=signs,
        )

        tallier = BatchTallier(
            measures=measured,
            weights=shares,
            by_dimension=report != "success",
            keep_sentences=keep_sentences,
        )
        tallies, sentences = tally_corpus(corpus, tallier, scheduler=scheduler)
        days = read_days(corpus.days_written, date_order, f"The column {date_column!r}")
        period = (period or usual_period(list(days.values()))).lower()
        success = reports.success_report(
            tallies.success.by_period(days, period),
            measured,
            days=list(days.values()),
            period=period,
            brands=corpus.columns.labels,
            indicators=numbers.by_brand(corpus.columns.labels, corpus.columns.label_of),
            indicator_columns=columns,
            weights=shares,
        )
        made = {"success": success}
        if tallies.dimensions:
            tally = tallies.dimensions.by_period(days, period)
            made |= reports.dimension_reports(tally, success.table, measured, period=period)
        return Tracking(
            report=report,
            period=period,
            lexicon=str(stored),
            signs={measure.dimension: measure.sign for measure in measured.associations},
            weights=shares,
            _reports=made,
            _scored=sentences.dated(days, period) if sentences else None,
        )
