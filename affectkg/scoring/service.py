"""Scoring texts: this feature's part of `Store`."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from affectkg._support.atomic_files import replacing
from affectkg.core.version import Version
from affectkg.lexicons.service import Service
from affectkg.lexicons.stored import StoredLexicon
from affectkg.scoring.options import Grammars, ScoringOptions
from affectkg.scoring.results import Score

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

    from affectkg.formats.tables.sources import PandasData
    from affectkg.scoring.scorer import Scorer
    from affectkg.scoring.texts import GivenTexts

_SCORERS_KEPT = 8


class ScoringService(Service):
    """Scoring texts."""

    def __init__(self, folder: str | PathLike[str] | None = None) -> None:
        super().__init__(folder)
        self._scorers = _RecentScorers()

    def scorer(
        self,
        lexicon: str | Version,
        *,
        mode: str | None = None,
        language: str | None = None,
        reasoning: bool | None = None,
        lemmas: bool = True,
        rules: bool = True,
        skip_quotes: bool = False,
        grammar: Grammars = None,
        encoder: str | None = None,
    ) -> "Scorer":
        """Make a lexicon ready to score texts one by one, with every match.

        Args:
            lexicon: What to score with.
            mode: `lexical`, `syntactic` or `contextual`. By default, the lexicon decides.
            language: The texts' language, if it is not the lexicon's.
            reasoning: Rate words that the lexicon lacks. By default, if contextual or topical.
            lemmas: Match inflected forms.
            rules: Apply negation, modifiers and contrast.
            skip_quotes: Leave out what is in quotation marks.
            grammar: One or several grammar files, or languages of built-in ones.
            encoder: A transformers model that chooses senses in the contextual mode.
        """
        options = ScoringOptions.from_arguments(locals())
        return self._scorers.get(self.open(lexicon), options)

    def score(
        self,
        lexicon: str | Version,
        texts: "GivenTexts",
        *,
        by: str = "text",
        out: str | PathLike[str] | BinaryIO | None = None,
        format: str | None = None,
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
    ) -> "pl.DataFrame":
        """Score many texts, keeping their order and their other columns.

        Args:
            lexicon: What to score with.
            texts: One or several texts, a polars or pandas frame or series, or one or several
                `Path`s of files or folders. A string is always a text, never a file's name.
            by: Give a row for each `text`, `sentence` or `match`.
            out: Write the results into this file or binary stream as they come. The frame that
                is returned is then empty.
            format: `csv`, `json`, `jsonl`, `parquet` or `turtle`. By default, `out` tells.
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
            per: In plain text, whether a text is a `line`, a `paragraph` or a `file`.
            header: Whether a table has one. Without it, columns are numbered from 1.
            encoding: The files' encoding, if not UTF-8 or UTF-16.
            sheet: The sheet of a workbook that has several.
            quotes: Whether quotation marks enclose cells, if a file leaves that in doubt.
        """
        import polars as pl

        from affectkg.scoring import output
        from affectkg.scoring.batches import BatchScoring
        from affectkg.scoring.texts import Texts, reading_from_arguments

        options = ScoringOptions.from_arguments(locals())
        source = Texts(texts, reading_from_arguments(locals()))
        path = Path(out) if isinstance(out, str | PathLike) else None
        output.refuse_to_overwrite(path, source.files)
        chosen_format = output.choose_format(format, path)

        stored = self.open(lexicon)
        scorer = self._scorers.get(stored, options)
        scoring = BatchScoring(scorer, source, by=by, scheduler=scheduler)
        if out is None:
            return pl.concat(scoring.frames())
        if isinstance(out, str | PathLike):
            with replacing(Path(out)) as stream:
                output.write_scores(scoring, stored, stream, chosen_format)
        else:
            output.write_scores(scoring, stored, out, chosen_format)
        return pl.DataFrame()

    def score_pandas(
        self,
        lexicon: str | Version,
        texts: "PandasData",
        *,
        by: str = "text",
        text_column: str | None = None,
        scheduler: str | None = None,
        mode: str | None = None,
        language: str | None = None,
        reasoning: bool | None = None,
        lemmas: bool = True,
        rules: bool = True,
        skip_quotes: bool = False,
        grammar: Grammars = None,
        encoder: str | None = None,
    ) -> "pd.DataFrame":
        """Score as `score` does, but give a pandas frame with the input's index and column types.

        Args:
            lexicon: What to score with.
            texts: A pandas frame or series, which is left as it is.
            by: Give a row for each `text`, `sentence` or `match`. Each has its text's index.
            text_column: The column of text, if it is not clear.
            scheduler: The address of a Dask scheduler to work on.
            mode: `lexical`, `syntactic` or `contextual`. By default, the lexicon decides.
            language: The texts' language, if it is not the lexicon's.
            reasoning: Rate words that the lexicon lacks. By default, if contextual or topical.
            lemmas: Match inflected forms.
            rules: Apply negation, modifiers and contrast.
            skip_quotes: Leave out what is in quotation marks.
            grammar: One or several grammar files, or languages of built-in ones.
            encoder: A transformers model that chooses senses in the contextual mode.
        """
        from affectkg.scoring.batches import BatchScoring
        from affectkg.scoring.pandas_frames import PandasTexts

        options = ScoringOptions.from_arguments(locals())
        source = PandasTexts(texts, text_column)
        scorer = self._scorers.get(self.open(lexicon), options)
        results = BatchScoring(scorer, source.texts, by=by, scheduler=scheduler).results()
        return source.with_results(results, by=by)

    def score_each(
        self,
        lexicon: str | Version,
        texts: "GivenTexts",
        *,
        by: str = "text",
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
    ) -> Iterator[Score]:
        """Score as `score` does, but give each text or sentence as a `Score`, with its matches.

        Args:
            lexicon: What to score with.
            texts: As for `score`.
            by: Give a score for each `text` or `sentence`.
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
            per: In plain text, whether a text is a `line`, a `paragraph` or a `file`.
            header: Whether a table has one. Without it, columns are numbered from 1.
            encoding: The files' encoding, if not UTF-8 or UTF-16.
            sheet: The sheet of a workbook that has several.
            quotes: Whether quotation marks enclose cells, if a file leaves that in doubt.
        """
        from affectkg.scoring.batches import BatchScoring
        from affectkg.scoring.texts import Texts, reading_from_arguments

        options = ScoringOptions.from_arguments(locals())
        source = Texts(texts, reading_from_arguments(locals()))
        scorer = self._scorers.get(self.open(lexicon), options)
        return BatchScoring(scorer, source, by=by, scheduler=scheduler).scores()


class _RecentScorers:
    """Keeps the last few scorers, since one that has seen some text is much quicker."""

    def __init__(self) -> None:
        self._kept: dict[tuple[str, str, ScoringOptions], Scorer] = {}

    def get(self, lexicon: StoredLexicon, options: ScoringOptions) -> "Scorer":
        from affectkg.scoring.preparing import prepare_scorer

        if options.grammar:  # a file may have been edited
            return prepare_scorer(lexicon, options)
        key = (str(lexicon), lexicon.version.content_hash, options)
        scorer = self._kept.get(key)
        if scorer is None:
            scorer = self._kept[key] = prepare_scorer(lexicon, options)
            for oldest in list(self._kept)[:-_SCORERS_KEPT]:
                self._kept.pop(oldest, None)  # another thread may have been first
        return scorer
