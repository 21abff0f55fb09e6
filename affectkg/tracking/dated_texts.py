"""A corpus as batches of dated texts, with the brands that are tracked in it."""

import functools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import polars as pl

from affectkg._support import bundled
from affectkg.errors import InputError, warn
from affectkg.formats.dates import days_written
from affectkg.formats.frames import to_polars, unnamed_text
from affectkg.formats.grammar import read_grammar
from affectkg.formats.tables.sources import is_frame
from affectkg.formats.texts.documents import find_column
from affectkg.formats.texts.tables import Reading
from affectkg.scoring.texts import GivenTexts, Texts
from affectkg.sources.wordnet.tables import load_wordnet
from affectkg.tracking.brands import Brand, Dictionary, brand_key, labels_by_key, names_by_brand

EVERYTHING = "all"
"""The label of the results where no brand is tracked."""
MOST_BRANDS = 200


@dataclass(frozen=True)
class DatedBatch:
    """Some of the texts, and the brands that are known so far."""

    documents: pl.DataFrame
    """`document`, which numbers the rows from 1, `day` as written, `text`, and perhaps `brand`."""
    brands: Sequence[Brand]

    @property
    def has_brand_column(self) -> bool:
        """Whether each text's brand is settled, or must be found in the text."""
        return "brand" in self.documents.columns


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
        self._texts = _texts_with_dates(texts, reading, date_column)
        self._date_column = date_column
        self._brand_column = brand_column
        self._brands = [Brand.named(label, names[label], self._dictionary) for label in names]
        self._left_out: Counter[str] = Counter()
        self.given_labels = list(names)
        tracks_brands = names or brand_column
        self._labels_by_key = labels_by_key(names if tracks_brands else {EVERYTHING: []})
        self.days_written: set[str] = set()

    @property
    def labels(self) -> list[str]:
        """The brands as results name them."""
        return self.given_labels or sorted(self._labels_by_key.values(), key=brand_key)

    def label_of(self, name: str) -> str | None:
        """Find the tracked brand that a cell of a table names."""
        return self._labels_by_key.get(brand_key(name))

    def batches(self, size: int) -> Iterator[DatedBatch]:
        """Give batches with about so many bytes of text, and then report what was left out."""
        first_row = 1
        for frame, text_column in self._texts.batches(size, "Tracking"):
            days = days_written(frame[find_column(frame.columns, self._date_column, "The texts")])
            self.days_written.update(days.drop_nulls().unique())
            self._left_out["no date"] += days.null_count()
            documents = pl.DataFrame({"day": days, "text": unnamed_text(frame[text_column])})
            documents = documents.with_row_index("document", first_row)
            first_row += len(frame)
            if self._brand_column:
                cells = frame[find_column(frame.columns, self._brand_column, "The texts")]
                documents = documents.with_columns(brand=self._labels_of(cells))
            elif not self._brands:
                documents = documents.with_columns(brand=pl.lit(EVERYTHING))
            yield DatedBatch(documents.drop_nulls(), tuple(self._brands))

        if not self.days_written:
            raise InputError(f"No row has a date in the column {self._date_column!r}.")
        if not self.labels:
            raise InputError(f"No row has a brand in the column {self._brand_column!r}.")
        for reason, count in self._left_out.items():
            if count:
                warn(f"Left out {count:,} rows with {reason}.")

    def _labels_of(self, column: pl.Series) -> pl.Series:
        """Give each cell's tracked brand, or null. If none was given, all are tracked."""
        cells = unnamed_text(column).fill_null("").str.strip_chars()
        labels = {}
        for cell in cells.unique(maintain_order=True):
            if brand_key(cell) and not self.given_labels and not self.label_of(cell):
                self._add_brand(cell)
            labels[cell] = self.label_of(cell)
        labelled = cells.replace_strict(labels, default=None, return_dtype=pl.String)
        empty = int((cells == "").sum())
        self._left_out["no brand"] += empty
        self._left_out["a brand that is not tracked"] += labelled.null_count() - empty
        return labelled

    def _add_brand(self, label: str) -> None:
        if len(self._brands) == MOST_BRANDS:
            raise InputError(
                f"The column {self._brand_column!r} has more than {MOST_BRANDS} brands, such as "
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
