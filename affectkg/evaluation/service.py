"""Measuring a lexicon: this feature's part of `Store`.

The modules that load polars or scipy are imported by the methods that need them.
"""

import functools
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias, cast

from affectkg._support.progress import progress, report_progress
from affectkg.core.examples import Example
from affectkg.core.provenance import PROPAGATIONS, ReportRow
from affectkg.core.table import Table
from affectkg.core.version import Version
from affectkg.errors import InputError, collected_warnings, unknown
from affectkg.evaluation.results import Evaluation
from affectkg.formats.examples.label_reading import LabelReading
from affectkg.lexicons.applying_reviews import with_decisions
from affectkg.lexicons.arguments import Pairs, as_label_reading
from affectkg.lexicons.scratch import temporarily_stored
from affectkg.lexicons.stored import StoredLexicon
from affectkg.scoring.options import Grammars, ScoringOptions
from affectkg.scoring.service import ScoringService

if TYPE_CHECKING:
    import polars as pl

    from affectkg.formats.examples.tables import LabelledTexts
    from affectkg.formats.seeds.reading import SeedSource
    from affectkg.scoring.scorer import Scorer

Gold: TypeAlias = "SeedSource | LabelledTexts"

_ENTRIES_WITH_REASONING = 1000
"""A scorer that reasons rates all words, stored or not, so a trial run need not store more."""


class EvaluationService(ScoringService):
    """Measuring a lexicon."""

    def evaluate(
        self,
        lexicon: str | Version,
        gold: "Gold | None" = None,
        *,
        columns: Pairs = None,
        scales: Pairs = None,
        seeds: bool = False,
        encoding: str | None = None,
        sheet: str | None = None,
        mode: str | None = None,
        language: str | None = None,
        reasoning: bool | None = None,
        lemmas: bool = True,
        rules: bool = True,
        skip_quotes: bool = False,
        grammar: Grammars = None,
        encoder: str | None = None,
    ) -> "pl.DataFrame":
        """Give the figures of `evaluation` as a data frame.

        Args:
            lexicon: What to measure.
            gold: Terms with known values, as a file, a data frame or a mapping; or labelled texts,
                as `expand` takes its examples.
            columns: The gold's name for a dimension, or for `text` or `label`.
            scales: The scale of the texts' numbers, such as "1..5": one for all, or by dimension.
            seeds: With no gold, leave the seeds out even if the lexicon has examples.
            encoding: The file's encoding, if not UTF-8 or UTF-16.
            sheet: The sheet of a workbook that has several.
            mode: How a text is scored: `lexical`, `syntactic` or `contextual`.
            language: The texts' language, if it is not the lexicon's.
            reasoning: Rate the texts' words that the lexicon lacks, as for `scorer`.
            lemmas: Match inflected forms.
            rules: Apply negation, modifiers and contrast.
            skip_quotes: Leave out what is in quotation marks.
            grammar: One or several grammar files, or languages of built-in ones.
            encoder: A transformers model that chooses senses in the contextual mode.
        """
        options = ScoringOptions.from_arguments(locals())
        reading = as_label_reading(columns, scales, encoding=encoding, sheet=sheet)
        return self._measure(lexicon, gold, reading, options, seeds=seeds).figures.to_frame()

    def evaluation(
        self,
        lexicon: str | Version,
        gold: "Gold | None" = None,
        *,
        columns: Pairs = None,
        scales: Pairs = None,
        seeds: bool = False,
        encoding: str | None = None,
        sheet: str | None = None,
        mode: str | None = None,
        language: str | None = None,
        reasoning: bool | None = None,
        lemmas: bool = True,
        rules: bool = True,
        skip_quotes: bool = False,
        grammar: Grammars = None,
        encoder: str | None = None,
    ) -> Evaluation:
        """Measure a lexicon on terms or texts, or else by leaving its examples or seeds out.

        Args:
            lexicon: What to measure.
            gold: Terms with known values, as a file, a data frame or a mapping; or labelled texts,
                as `expand` takes its examples.
            columns: The gold's name for a dimension, or for `text` or `label`.
            scales: The scale of the texts' numbers, such as "1..5": one for all, or by dimension.
            seeds: With no gold, leave the seeds out even if the lexicon has examples.
            encoding: The file's encoding, if not UTF-8 or UTF-16.
            sheet: The sheet of a workbook that has several.
            mode: How a text is scored: `lexical`, `syntactic` or `contextual`.
            language: The texts' language, if it is not the lexicon's.
            reasoning: Rate the texts' words that the lexicon lacks, as for `scorer`.
            lemmas: Match inflected forms.
            rules: Apply negation, modifiers and contrast.
            skip_quotes: Leave out what is in quotation marks.
            grammar: One or several grammar files, or languages of built-in ones.
            encoder: A transformers model that chooses senses in the contextual mode.
        """
        options = ScoringOptions.from_arguments(locals())
        reading = as_label_reading(columns, scales, encoding=encoding, sheet=sheet)
        return self._measure(lexicon, gold, reading, options, seeds=seeds)

    def _measure(
        self,
        lexicon: str | Version,
        gold: "Gold | None",
        reading: LabelReading,
        options: ScoringOptions,
        *,
        seeds: bool,
    ) -> Evaluation:
        stored = self.open(lexicon)
        if gold is None and not seeds and stored.run.examples:
            return _held_out_examples(stored, options)
        if gold is not None:
            from affectkg.formats.examples.reading import read_if_labelled_texts

            if labelled := read_if_labelled_texts(gold, stored.model, reading):
                from affectkg.evaluation.labelled_texts import measure_on, without_own_examples

                if unseen := without_own_examples(labelled, stored):
                    return measure_on(unseen, self._scorers.get(stored, options))
                return _held_out_examples(stored, options)
        if reading.scales or options != ScoringOptions():
            raise InputError(
                "--scale and the options of scoring are for labelled texts. Give a file with a "
                "column `text`."
            )
        if gold is None:
            return Evaluation(_held_out_terms(stored))
        return _on_gold_terms(stored, cast("SeedSource", gold), reading)


def _on_gold_terms(lexicon: StoredLexicon, gold: "SeedSource", reading: LabelReading) -> Evaluation:
    from affectkg.evaluation.gold_values import measure_against
    from affectkg.formats.seeds.gold import read_gold

    dimensions = lexicon.version.dimensions
    if strays := reading.columns.keys() - set(dimensions):
        raise unknown("dimension", min(strays), dimensions)
    values = read_gold(
        gold, dimensions, reading.columns, encoding=reading.encoding, sheet=reading.sheet
    )
    return measure_against(values, lexicon)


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
