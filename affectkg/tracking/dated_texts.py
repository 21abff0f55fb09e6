"""A corpus as batches of dated texts, with the brands that are tracked in it."""

import functools
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

import polars as pl

from affectkg._support import bundled
from affectkg._support.spelling import counted
from affectkg.errors import InputError, collected_warnings, warn
from affectkg.formats.dates import days_written
from affectkg.formats.frames import to_polars, unnamed_text
from affectkg.formats.grammar import read_grammar
from affectkg.formats.tables.sources import is_frame
from affectkg.formats.texts.documents import find_column
from affectkg.formats.texts.tables import Reading
from affectkg.scoring.batch_runner import BatchRunner
from affectkg.scoring.texts import Batch, GivenTexts, Texts
from affectkg.sources.wordnet.tables import load_wordnet
from affectkg.tracking.brands import Brand, Dictionary, brand_key, labels_by_key, names_by_brand

EVERYTHING = "all"
"""The label of the results where no brand is tracked."""
MOST_BRANDS = 200

Result = TypeVar("Result")


@dataclass(frozen=True)
class DatedBatch:
    """Some of the texts, and the brands that are known so far."""

    documents: pl.DataFrame
    """`document`, its row in the batch, `day` as written, `text`, and perhaps `brand`."""
    brands: Sequence[Brand]

    @property
    def has_brand_column(self) -> bool:
        """Whether each text's brand is settled, or must be found in the text."""
        return "brand" in self.documents.columns


class _Contents(NamedTuple):
    """What a batch adds to what is known of the corpus."""

    rows: int
    days_written: list[str]
    left_out: dict[str, int]
    """How many rows do not count, by reason."""


class DatedTexts:
    """A corpus. Its days, and the brands of a brand column, are known once it has been read."""

    def __init__(
        self,
        texts: GivenTexts,
        reading: Reading,
        *,
        date_column: str,
        brand_column: str | None,
        brands: str | Sequence[str] | Mapping[str, Sequence[str]],
    ) -> None:
        names = names_by_brand(brands)
        self.texts = _texts_with_dates(texts, reading, date_column)
        self.columns = DatedColumns(date_column, brand_column, names)
        self.days_written: set[str] = set()

    def map(
        self, function: Callable[[DatedBatch], Result], runner: BatchRunner
    ) -> Iterator[tuple[int, Result]]:
        """Give each batch's first row, from 1, with its result. Then report what was left out."""
        columns = self.columns
        if runner.workers_read and columns.finds_brands:
            self._find_all_brands(runner)
        first_row = 1
        left_out: Counter[str] = Counter()
        for contents, result in runner.map(columns.read, function, action="Tracking"):
            yield first_row, result
            first_row += contents.rows
            self.days_written.update(contents.days_written)
            left_out.update(contents.left_out)

        if not self.days_written:
            raise InputError(f"No row has a date in the column {columns.date_column!r}.")
        if not columns.labels:
            raise InputError(f"No row has a brand in the column {columns.brand_column!r}.")
        for reason, count in left_out.items():
            if count:
                warn(f"Left out {counted(count, 'row')} with {reason}.")

    def _find_all_brands(self, runner: BatchRunner) -> None:
        """Read once beforehand: a brand goes by its first spelling, which no worker can know."""
        found = runner.map(self.columns.brand_spellings, _no_work, action="Finding the brands")
        with collected_warnings():  # the second reading gives them
            for spellings, _ in found:
                self.columns.add_brands(spellings)


def _no_work(_: None) -> None:
    """Stand for the function of a run that only reads."""


class DatedColumns:
    """Reads the days and brands of batches, and knows the tracked brands. Workers get a copy."""

    def __init__(
        self, date_column: str, brand_column: str | None, names: Mapping[str, Sequence[str]]
    ) -> None:
        self.date_column = date_column
        self.brand_column = brand_column
        self.given_labels = list(names)
        self._brands = [Brand.named(label, names[label], self._dictionary) for label in names]
        tracks_brands = names or brand_column
        self._labels_by_key = labels_by_key(names if tracks_brands else {EVERYTHING: []})

    @property
    def finds_brands(self) -> bool:
        """Whether all brands of the brand column are tracked, since none was given."""
        return bool(self.brand_column) and not self.given_labels

    @property
    def labels(self) -> list[str]:
        """The brands as results name them."""
        return self.given_labels or sorted(self._labels_by_key.values(), key=brand_key)

    def label_of(self, name: str) -> str | None:
        """Find the tracked brand that a cell of a table names."""
        return self._labels_by_key.get(brand_key(name))

    def read(self, batch: Batch) -> tuple[_Contents, DatedBatch]:
        """Give a batch's contents, and those of its rows that count."""
        frame = batch.frame
        days = days_written(_column(frame, self.date_column))
        left_out = {"no date": days.null_count()}
        documents = pl.DataFrame({"day": days, "text": unnamed_text(frame[batch.text_column])})
        documents = documents.with_row_index("document")
        if self.brand_column:
            cells = _brand_cells(frame, self.brand_column)
            labels = self._labels_of(cells)
            empty = int((cells == "").sum())
            left_out["no brand"] = empty
            left_out["a brand that is not tracked"] = labels.null_count() - empty
            documents = documents.with_columns(brand=labels)
        elif not self._brands:
            documents = documents.with_columns(brand=pl.lit(EVERYTHING))
        contents = _Contents(len(frame), days.drop_nulls().unique().to_list(), left_out)
        return contents, DatedBatch(documents.drop_nulls(), tuple(self._brands))

    def brand_spellings(self, batch: Batch) -> tuple[list[str], None]:
        """List a batch's different brand cells in their order, and leave nothing to work on."""
        _column(batch.frame, self.date_column)  # `read` refuses a missing date column first
        cells = _brand_cells(batch.frame, str(self.brand_column))
        return cells.unique(maintain_order=True).to_list(), None

    def add_brands(self, spellings: Sequence[str]) -> None:
        """Track those that are not known yet, each under its first spelling."""
        for spelling in spellings:
            if brand_key(spelling) and not self.label_of(spelling):
                self._add_brand(spelling)

    def _labels_of(self, cells: pl.Series) -> pl.Series:
        """Give each cell's tracked brand, or null."""
        spellings = cells.unique(maintain_order=True).to_list()
        if self.finds_brands:
            self.add_brands(spellings)
        labels = {spelling: self.label_of(spelling) for spelling in spellings}
        return cells.replace_strict(labels, default=None, return_dtype=pl.String)

    def _add_brand(self, label: str) -> None:
        if len(self._brands) == MOST_BRANDS:
            raise InputError(
                f"The column {self.brand_column!r} has more than {MOST_BRANDS} brands, such as "
                f"{label[:40]!r}. Name another column, or choose some brands with --brand."
            )
        self._labels_by_key[brand_key(label)] = label
        self._brands.append(Brand.named(label, [label], self._dictionary))

    @functools.cached_property
    def _dictionary(self) -> Dictionary:
        wordnet = load_wordnet()
        terms, senses = wordnet.words["term"], wordnet.senses
        common_senses = senses.filter(~pl.col("is_name") & (pl.col("count") > 0))
        grammar = read_grammar(bundled.DATA / "grammar" / "en.csv")
        function_words = pl.Series([rule.term for rule in grammar])
        return Dictionary(
            words=pl.concat([terms, function_words]),
            everyday_words=pl.concat([terms.gather(common_senses["word"]), function_words]),
            proper_names=terms.gather(senses.filter("is_name")["word"]),
        )


def _column(frame: pl.DataFrame, name: str) -> pl.Series:
    return frame[find_column(frame.columns, name, "The texts")]


def _brand_cells(frame: pl.DataFrame, brand_column: str) -> pl.Series:
    return unnamed_text(_column(frame, brand_column)).fill_null("").str.strip_chars()


def _texts_with_dates(given: GivenTexts, reading: Reading, date_column: str) -> Texts:
    """Take a frame, whose index may hold the dates, or files. Strings have no dates."""
    reading = replace(reading, other_headings=(date_column,))
    if is_frame(given):
        frame = to_polars(given, index=date_column, column=reading.text_column or "text")
        return Texts(frame, reading)
    texts = Texts(given, reading)
    if not texts.files:
        raise InputError(
            "A string is always a text, and tracking needs each text's date. Give a data frame "
            "with a column of dates, or files and folders as pathlib.Path objects."
        )
    return texts
