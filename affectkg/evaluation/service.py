"""Measuring a lexicon: this feature's part of `Store`.

The modules that load polars or scipy are imported by the methods that need them.
"""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from affectkg._support.progress import progress, report_progress
from affectkg.core.examples import Example
from affectkg.core.provenance import PROPAGATIONS, ReportRow
from affectkg.core.table import Table
from affectkg.core.version import Version
from affectkg.errors import InputError, collected_warnings, unknown
from affectkg.evaluation.results import Evaluation
from affectkg.lexicons.applying_reviews import with_decisions
from affectkg.lexicons.scratch import temporarily_stored
from affectkg.lexicons.stored import StoredLexicon
from affectkg.scoring.options import ScoringOptions
from affectkg.scoring.service import ScoringService

if TYPE_CHECKING:
    import polars as pl

    from affectkg.formats.examples.tables import LabelledTexts
    from affectkg.scoring.scorer import Scorer

_ENTRIES_WITH_REASONING = 1000
"""A scorer that reasons rates all words, stored or not, so a trial run need not store more."""


class EvaluationService(ScoringService):
    """Measuring a lexicon."""

    def evaluate(
        self, lexicon: str | Version, gold: "LabelledTexts | None" = None, **options: Any
    ) -> "pl.DataFrame":
        """Give the figures of `evaluation`, which takes the same arguments."""
        return self.evaluation(lexicon, gold, **options).figures.to_frame()

    def evaluation(
        self,
        lexicon: str | Version,
        gold: "LabelledTexts | None" = None,
        *,
        columns: Mapping[str, str] | None = None,
        scales: Mapping[str, str] | None = None,
        seeds: bool = False,
        encoding: str | None = None,
        sheet: str | None = None,
        **options: Any,
    ) -> Evaluation:
        """Measure a lexicon on terms or texts, or else by leaving its examples or seeds out.

        Args:
            lexicon: What to measure.
            gold: A file of terms with known values; or labelled texts, as `expand` takes them.
            columns: The gold's name for a dimension, or for `text` or `label`.
            scales: The scale of the texts' numbers, such as "1..5", by dimension or under "".
            seeds: With no gold, leave the seeds out even if the lexicon has examples.
            encoding: The file's encoding, if not UTF-8 or UTF-16.
            sheet: The sheet of a workbook that has several.
            options: How texts are scored: those of `scorer`, such as `mode`.
        """
        stored = self.open(lexicon)
        scoring = ScoringOptions.from_keywords(options)
        if gold is None and stored.run.examples and not seeds:
            return _held_out_examples(stored, scoring)
        if gold is not None:
            from affectkg.formats.examples.reading import read_if_labelled_texts
            from affectkg.formats.examples.tables import LabelReading

            reading = LabelReading(
                scales=scales or {}, columns=columns or {}, encoding=encoding, sheet=sheet
            )
            if labelled := read_if_labelled_texts(gold, stored.model, reading):
                from affectkg.evaluation.labelled_texts import measure_on, without_own_examples

                if unseen := without_own_examples(labelled, stored):
                    return measure_on(unseen, self._scorers.get(stored, scoring))
                return _held_out_examples(stored, scoring)
        if scales or scoring != ScoringOptions():
            raise InputError(
                "--scale and the options of scoring are for labelled texts. Give a file with a "
                "column `text`."
            )
        path = None if gold is None else str(gold)
        return Evaluation(
            self.evaluate_table(
                stored.version, path, columns=columns, encoding=encoding, sheet=sheet
            )
        )

    def evaluate_table(
        self,
        lexicon: str | Version,
        gold: str | PathLike[str] | None = None,
        *,
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> Table:
        """Measure the values of terms, and give plain rows."""
        stored = self.open(lexicon)
        if not gold:
            return _held_out_terms(stored)

        from affectkg.evaluation.gold_values import measure_against
        from affectkg.formats.seeds.gold import read_gold

        dimensions = stored.version.dimensions
        columns = columns or {}
        if strays := columns.keys() - set(dimensions):
            raise unknown("dimension", min(strays), dimensions)
        values = read_gold(Path(gold), dimensions, columns, encoding=encoding, sheet=sheet)
        return measure_against(values, stored)


def _held_out_terms(lexicon: StoredLexicon) -> Table:
    """Measure a lexicon on what it was given. A propagation recorded that when it was made."""
    if lexicon.method in PROPAGATIONS:
        return Table(list(ReportRow._fields), list(map(tuple, lexicon.run.report)))
    if not lexicon.run.seeds:
        raise InputError(f"{lexicon} has no seeds to leave out. Give a gold file.")

    from affectkg.evaluation.held_out_seeds import leave_seeds_out

    return leave_seeds_out(lexicon.model, lexicon.run)


def _held_out_examples(lexicon: StoredLexicon, options: ScoringOptions) -> Evaluation:
    from affectkg.evaluation.held_out_examples import hold_examples_out

    examples = list(lexicon.run.examples)
    if not all(example.text for example in examples):
        raise InputError(
            f"{lexicon} lacks the texts of its examples. Give labelled texts, or --seeds."
        )
    return hold_examples_out(examples, functools.partial(_scorer_from, lexicon, options))


def _scorer_from(
    lexicon: StoredLexicon, options: ScoringOptions, examples: Sequence[Example]
) -> "Scorer":
    """Expand a lexicon again with other examples, and leave nothing of it behind but a scorer."""
    from affectkg.expansion.expanding import repeat
    from affectkg.scoring.preparing import prepare_scorer

    numbered = tuple(replace(one, number=number) for number, one in enumerate(examples, 1))
    run = replace(lexicon.run, examples=numbered, lessons={})
    settled = options.with_defaults(language=lexicon.language, is_computed=True)
    if settled.reasoning and lexicon.version.entries > _ENTRIES_WITH_REASONING:
        run = replace(run, parameters=run.parameters | {"size": _ENTRIES_WITH_REASONING})
    with (
        progress("Expanding again, to hold examples out"),
        report_progress(lambda _event: None),
        collected_warnings(),  # the user has had these from the real run
    ):
        repeated = repeat(lexicon.model, run)
        with temporarily_stored(with_decisions(repeated, lexicon.decisions)) as stored:
            return prepare_scorer(stored, options)
