"""Scoring many texts batch by batch, on one core or on many."""

import functools
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass
from itertools import chain
from typing import TypeVar

import polars as pl

from affectkg.errors import unknown, warn
from affectkg.scoring.batch_runner import batch_runner
from affectkg.scoring.languages import report_other_languages
from affectkg.scoring.results import Score
from affectkg.scoring.scorer import ROW_KINDS, Scorer
from affectkg.scoring.texts import Batch, Texts

Result = TypeVar("Result")


@dataclass(frozen=True)
class BatchScoring:
    """A scorer at work on some texts. Results come in the order of the input."""

    scorer: Scorer
    texts: Texts
    _: KW_ONLY
    by: str = "text"
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.by not in ROW_KINDS:
            raise unknown("kind of row", self.by, ROW_KINDS)

    def frames(self) -> Iterator[pl.DataFrame]:
        """Give the input's columns with the results."""
        new_names = None
        for batch, rows, results in self._tables():
            inputs = batch.frame.get_columns()
            if rows is not None:  # a long text is not repeated for each of its parts
                inputs = [_gather(one, rows) for one in inputs if one.name != batch.text_column]
            if new_names is None:
                new_names = names_for_clashes([column.name for column in inputs], results.columns)
            inputs = [column.alias(new_names.get(column.name, column.name)) for column in inputs]
            yield pl.DataFrame([*inputs, *results])

    def results(self) -> pl.DataFrame:
        """Give all results, without the input's columns."""
        return pl.concat(results for _, _, results in self._tables())

    def _tables(self) -> Iterator[tuple[Batch, pl.Series | None, pl.DataFrame]]:
        """Give each batch's results and, for parts of texts, the batch's row that each is from."""
        first_row = 1
        other_languages: Counter[str] = Counter()
        score_batch = functools.partial(self.scorer.table_and_languages, by=self.by)
        for batch, (results, languages) in self._map(score_batch):
            other_languages += languages
            if self.by == "text":
                yield batch, None, results.drop(results.columns[0])
            else:
                results = results.sort(results.columns[:2], maintain_order=True)  # row and start
                yield batch, results.to_series(0), results.with_columns(pl.nth(0) + first_row)
            first_row += len(batch.frame)
        report_other_languages(other_languages)

    def scores(self) -> Iterator[Score]:
        """Give each text, or each sentence, with its matches."""
        is_by_sentence = self.by == "sentence"
        explain = self.scorer.explain_sentences if is_by_sentence else self.scorer.explain
        return chain.from_iterable(self._explained(explain))

    def text_scores(self) -> Iterator[list[Score]]:
        """Give each batch's texts with their matches."""
        return self._explained(self.scorer.explain)

    def _explained(self, explain: Callable[[pl.Series], list[Score]]) -> Iterator[list[Score]]:
        other_languages: Counter[str] = Counter()
        for _, scores in self._map(explain):
            other_languages.update(score.other_language for score in scores if score.other_language)
            yield scores
        report_other_languages(other_languages)

    def _map(self, function: Callable[[pl.Series], Result]) -> Iterator[tuple[Batch, Result]]:
        """Apply a function to each batch's texts. Only those travel to a worker, if any do."""
        with batch_runner(self.texts, self.scorer.options, self.scheduler) as runner:
            yield from runner.map(_with_its_texts, function, action="Scoring")


def _with_its_texts(batch: Batch) -> tuple[Batch, pl.Series]:
    return batch, batch.texts


def _gather(column: pl.Series, rows: pl.Series) -> pl.Series:
    """Pick rows. The name is set aside, since polars takes one such as "^a$" for a pattern."""
    return column.alias("").gather(rows).alias(column.name)


def names_for_clashes(inputs: list[str], results: list[str]) -> dict[str, str]:
    """Rename the input's columns that have a result's name, since programs rely on those."""
    new_names = {}
    for name in inputs:
        if name in results:
            new_name = f"input_{name}"
            while new_name in inputs or new_name in results:
                new_name = f"input_{new_name}"
            warn(f"The input's column {name!r} is {new_name!r} in the output.")
            new_names[name] = new_name
    return new_names
