"""A file's scores, kept in a folder: their summary, their rows in any order, and downloads."""

import codecs
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from affectkg.core.colours import Colour, pole_colour
from affectkg.core.examples import NEUTRAL
from affectkg.core.model import Dimension, Model
from affectkg.errors import InputError
from affectkg.formats import frame_output
from affectkg.formats.frames import unnamed_text
from affectkg.formats.texts.documents import text_column as find_text_column
from affectkg.formats.workbook_output import MOST_ROWS
from affectkg.scoring.relevance import RELEVANT
from affectkg.scoring.scored_workbook import write_scores_workbook
from affectkg.scoring.scorer import Scorer

NOT_SCORED = "in another language"
NO_TEXT = "empty"
"""The two classes of rows that have no part in the means and distributions."""
_ROWS_FOR_A_WORKBOOK_AT_ONCE = 5000  # a larger one can take longer than the scoring
_SCORES = "scores.parquet"
_ROWS = "rows.parquet"
_BIN_WIDTHS = {True: 0.2, False: 0.1}  # by whether a dimension has two poles


@dataclass(frozen=True, kw_only=True)
class Distribution:
    """The scores on one dimension. On a topic, only the texts that speak of it count."""

    dimension: Dimension
    texts: int
    mean: float | None
    low: int
    """How many are beyond the neutral band on the negative side."""
    high: int
    bins: list[tuple[float, int]]
    """The middle of each band of scores, and how many are in it."""


@dataclass(frozen=True, kw_only=True)
class ScoredFile:
    """What is known of all rows. The rows themselves stay on disk."""

    row_count: int
    text_column: str
    classes: dict[str, int]
    """How many rows each has, the commonest first."""
    distributions: list[Distribution]
    neutral_band: float
    csv_name: str
    workbook_name: str
    has_workbook: bool
    """If not, `write_workbook_later` makes it, unless there is an obstacle."""
    workbook_obstacle: str

    def colour_of(self, class_name: str) -> Colour:
        """Give the colour of the pole that a class is named for."""
        model = Model(tuple(one.dimension for one in self.distributions))
        for dimension in model.dimensions:
            for sign in (1, -1):
                if model.pole_label(dimension, sign) == class_name:
                    return pole_colour(dimension, sign)
        return "neither"


@dataclass(frozen=True)
class ScoredRow:
    """One text. Its scores and relevances are in the order of the dimensions."""

    number: int
    text: str
    class_name: str
    scores: list[float | None]
    relevances: list[float | None]


def keep_scored_file(
    scores: pl.DataFrame, scorer: Scorer, folder: Path, *, name: str, text_column: str | None
) -> ScoredFile:
    """Sum up what `Store.score` gave for a file, and write its rows and downloads into a folder."""
    if scores.is_empty():
        raise InputError(f"{name} has no texts.")
    result_names = scorer.table([]).columns[1:]
    inputs = scores.get_columns()[: -len(result_names)]
    given_names = [_given_name(column.name, result_names) for column in inputs]
    chosen = find_text_column(given_names, text_column, name)
    rows = _rows(scores, inputs[given_names.index(chosen)], scorer, result_names)
    rows.write_parquet(folder / _ROWS, row_group_size=10_000)

    stem = f"{Path(name).stem[:50]}-scores"
    with (folder / f"{stem}.csv").open("wb") as stream:
        stream.write(codecs.BOM_UTF8)  # by which Excel knows the encoding
        frame_output.write_csv([scores], stream)
    workbook = folder / f"{stem}.xlsx"
    obstacle = _prepare_workbook(scores, workbook)
    classes = rows["class"].value_counts().sort("count", "class", descending=[True, False])
    counted = rows.filter(~pl.col("class").is_in([NOT_SCORED, NO_TEXT]))
    return ScoredFile(
        row_count=len(rows),
        text_column=chosen,
        classes=dict(classes.iter_rows()),
        distributions=[
            _distribution(counted, index, dimension, scorer.neutral_band)
            for index, dimension in enumerate(scorer.model.dimensions)
        ],
        neutral_band=scorer.neutral_band,
        csv_name=f"{stem}.csv",
        workbook_name=workbook.name,
        has_workbook=workbook.exists(),
        workbook_obstacle=obstacle,
    )


def read_rows(
    folder: Path,
    places: slice,
    *,
    class_name: str | None = None,
    by_dimension: int | None = None,
    descending: bool = False,
) -> list[ScoredRow]:
    """Read some of the kept rows: of one class or all, in the file's order or by a score."""
    kept = pl.scan_parquet(folder / _ROWS, glob=False)
    chosen = kept.filter(pl.col("class") == class_name) if class_name else kept
    if by_dimension is not None:
        order = [f"score {by_dimension}", "number"]
        chosen = chosen.sort(order, descending=[descending, False], nulls_last=True)
    # The texts are read last, and only those that are wanted.
    numbers = chosen.select("number").slice(places.start, places.stop - places.start).collect()
    wanted = kept.filter(pl.col("number").is_in(numbers["number"].to_list())).collect()
    by_number = {row["number"]: _scored_row(row) for row in wanted.iter_rows(named=True)}
    return [by_number[number] for number in numbers["number"]]


def write_workbook_later(folder: Path, path: Path) -> None:
    """Write the workbook of a large file, from the scores that were kept in a folder."""
    if not (folder / _SCORES).exists():
        raise InputError("Those scores are no longer kept. Score the file again.")
    write_scores_workbook(pl.read_parquet(folder / _SCORES, glob=False), path)


def _prepare_workbook(scores: pl.DataFrame, path: Path) -> str:
    """Write a small workbook, or keep what a large one needs. Give the reason if none can be."""
    if len(scores) > MOST_ROWS:
        return f"An Excel sheet holds at most {MOST_ROWS:,} rows, so there is only CSV."
    if len(scores) > _ROWS_FOR_A_WORKBOOK_AT_ONCE:
        with path.with_name(_SCORES).open("wb") as stream:
            frame_output.write_parquet([scores], stream)
        return ""
    try:
        write_scores_workbook(scores, path)
    except InputError as error:
        return str(error)
    return ""


def _scored_row(cells: dict[str, Any]) -> ScoredRow:
    return ScoredRow(
        cells["number"],
        cells["text"],
        cells["class"],
        scores=[cell for name, cell in cells.items() if name.startswith("score")],
        relevances=[cell for name, cell in cells.items() if name.startswith("relevance")],
    )


def _given_name(name: str, result_names: list[str]) -> str:
    """Undo the renaming of an input's column that has a result's name."""
    given = name.removeprefix("input_")
    return given if given in result_names else name


def _rows(
    scores: pl.DataFrame, texts: pl.Series, scorer: Scorer, result_names: list[str]
) -> pl.DataFrame:
    """Take what the pages show, under names of our own, since a user's can be anything."""
    dimensions = scorer.model.dimensions
    # After the scores come the relevances, the number of matches and the dominant pole.
    later = (scores.get_column(name) for name in result_names[len(dimensions) :])
    columns = {"text": unnamed_text(texts).fill_null("")}
    for index, dimension in enumerate(dimensions):
        columns[f"score {index}"] = scores.get_column(dimension.name)
        relevance = next(later) if dimension.is_topical else pl.Series(np.ones(len(scores)))
        columns[f"relevance {index}"] = relevance
    _matches, columns["class"], *_ = later
    class_name = (
        pl.when(pl.col("text").str.strip_chars() == "")
        .then(pl.lit(NO_TEXT))
        .when(pl.col("score 0").is_null())
        .then(pl.lit(NOT_SCORED))
        .otherwise(pl.col("class").fill_null(NEUTRAL))
    )
    frame = pl.DataFrame([column.alias(name) for name, column in columns.items()])
    return frame.with_columns(class_name.alias("class")).with_row_index("number", offset=1)


def _distribution(
    rows: pl.DataFrame, index: int, dimension: Dimension, band: float
) -> Distribution:
    scores = rows[f"score {index}"].to_numpy()
    is_relevant = rows[f"relevance {index}"].to_numpy() >= RELEVANT
    scores = scores[is_relevant | (np.abs(scores) >= band)]  # so each class's texts are among them
    width = _BIN_WIDTHS[dimension.bipolar]
    middles = np.linspace(-1 if dimension.bipolar else 0, 1, 11).round(1)
    counts, _ = np.histogram(scores, np.append(middles - width / 2, 1 + width / 2))
    return Distribution(
        dimension=dimension,
        texts=len(scores),
        mean=float(scores.mean()) if len(scores) else None,
        low=int((scores <= -band).sum()),
        high=int((scores >= band).sum()),
        bins=list(zip(middles.tolist(), counts.tolist(), strict=True)),
    )
