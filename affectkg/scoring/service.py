"""Scoring texts: this feature's part of `Store`."""

import functools
from collections.abc import Sequence
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from affectkg._support.atomic_files import replacing
from affectkg.core.version import Version
from affectkg.lexicons.service import Service
from affectkg.scoring import scorers
from affectkg.scoring.options import Options

if TYPE_CHECKING:
    from affectkg.formats.documents import Reading
    from affectkg.scoring.scorer import Scorer

_SCORERS_KEPT = 8


class ScoringService(Service):
    """Scoring texts."""

    def __init__(self, folder: str | PathLike[str] | None = None) -> None:
        super().__init__(folder)
        database = self._database
        self._scorers = functools.lru_cache(_SCORERS_KEPT)(
            lambda version, _content, options: scorers.scorer(database, version, options)
        )

    def scorer(
        self,
        lexicon: str | Version,
        *,
        mode: str | None = None,
        reasoning: bool | None = None,
        lemmas: bool = True,
        rules: bool = True,
        skip_quotes: bool = False,
        grammar: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
        encoder: str | None = None,
    ) -> "Scorer":
        """Make a lexicon ready to score texts one by one, with every match.

        Args:
            lexicon: What to score with.
            mode: `lexical`, `syntactic` or `contextual`.
            reasoning: Rate words that the lexicon lacks. By default, in the contextual mode.
            lemmas: Match inflected forms.
            rules: Apply negation, modifiers and contrast.
            skip_quotes: Leave out what is in quotation marks.
            grammar: Grammar files, or languages of built-in ones, in place of the default.
            encoder: A transformers model for the contextual mode.
        """
        lists = (grammar,) if isinstance(grammar, str | PathLike) else tuple(grammar)
        options = Options(mode, reasoning, lemmas, rules, skip_quotes, lists, encoder)
        version = self._database.snapshot().catalog.find(str(lexicon))
        if lists:  # a file may have been edited
            return scorers.scorer(self._database, str(version), options)
        return self._scorers(str(version), version.content_hash, options)

    def score(
        self,
        lexicon: str | Version,
        texts: Any,
        *,
        by: str = "text",
        out: str | PathLike[str] | None = None,
        format: str | None = None,
        scheduler: str | None = None,
        **choices: Any,
    ) -> pl.DataFrame:
        """Score many texts, keeping their order and their other columns.

        Args:
            lexicon: What to score with.
            texts: A string or strings, a polars or pandas frame, or `Path`s of files or folders.
            by: Give a row for each `text`, `sentence` or `match`.
            out: Stream the results into this file. The frame that is returned is then empty.
            format: `csv`, `json`, `jsonl`, `parquet` or `turtle`. By default, `out` tells.
            scheduler: The address of a Dask scheduler to work on.
            choices: Those of `scorer`; and `text_column`, `input_format`, `per`, `header`,
                `encoding` and `sheet`, as the command has them.
        """
        from affectkg.scoring import batches

        source = batches.Texts(texts, _reading(choices))
        scoring = batches.Scoring(self.scorer(lexicon, **choices), source, by, scheduler)
        if out is None:
            return pl.concat(scoring.frames())
        chosen = batches.output_format(format, Path(out), source.files)
        with replacing(Path(out)) as stream:
            scoring.write(stream, chosen)
        return pl.DataFrame()


def _reading(choices: dict[str, Any], *headings: str) -> "Reading":
    """Take the choices that are about reading out of all the choices."""
    from affectkg.formats.documents import Reading

    names = {field.name for field in fields(Reading)} & choices.keys()
    return Reading(**{name: choices.pop(name) for name in names}, other_headings=headings)
