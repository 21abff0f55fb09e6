"""Scoring texts: this feature's part of `Store`."""

from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from affectkg._support.atomic_files import replacing
from affectkg.core.lexicon import Lexicon
from affectkg.core.reviews import Decision
from affectkg.core.version import Version
from affectkg.lexicons.service import Service
from affectkg.lexicons.stored import StoredLexicon
from affectkg.scoring.options import ScoringOptions
from affectkg.scoring.results import Score

if TYPE_CHECKING:
    import polars as pl

    from affectkg.scoring.scorer import Scorer

_SCORERS_KEPT = 8


class ScoringService(Service):
    """Scoring texts."""

    def __init__(self, folder: str | PathLike[str] | None = None) -> None:
        super().__init__(folder)
        self._scorers = _RecentScorers()

    def scorer(self, lexicon: str | Version, **options: Any) -> "Scorer":
        """Make a lexicon ready to score texts one by one, with every match.

        Args:
            lexicon: What to score with.
            options: The fields of `ScoringOptions`, such as `mode`.
        """
        return self._scorers.get(self.open(lexicon), ScoringOptions.from_keywords(options))

    def _with_scoring_lessons(self, lexicon: Lexicon, decisions: Sequence[Decision]) -> Lexicon:
        if not lexicon.run.examples:
            return lexicon

        from affectkg.scoring.example_lessons import with_scoring_lessons

        return with_scoring_lessons(lexicon, decisions)

    def score(
        self,
        lexicon: str | Version,
        texts: Any,
        *,
        by: str = "text",
        out: str | PathLike[str] | BinaryIO | None = None,
        format: str | None = None,
        scheduler: str | None = None,
        **options: Any,
    ) -> "pl.DataFrame":
        """Score many texts, keeping their order and their other columns.

        Args:
            lexicon: What to score with.
            texts: A string or strings, a polars or pandas frame, or `Path`s of files or folders.
            by: Give a row for each `text`, `sentence` or `match`.
            out: Write the results into this file or binary stream as they come. The frame that
                is returned is then empty.
            format: `csv`, `json`, `jsonl`, `parquet` or `turtle`. By default, `out` tells.
            scheduler: The address of a Dask scheduler to work on.
            options: Those of `scorer`, and the fields of `Reading`, such as `text_column`.
        """
        import polars as pl

        from affectkg.scoring import output
        from affectkg.scoring.batches import BatchScoring
        from affectkg.scoring.texts import Texts, split_options

        scoring_options, reading = split_options(options)
        source = Texts(texts, reading)
        path = Path(out) if isinstance(out, str | PathLike) else None
        output.refuse_to_overwrite(path, source.files)
        chosen_format = output.choose_format(format, path)

        stored = self.open(lexicon)
        scorer = self._scorers.get(stored, scoring_options)
        scoring = BatchScoring(scorer, source, by=by, scheduler=scheduler)
        if out is None:
            return pl.concat(scoring.frames())
        if isinstance(out, str | PathLike):
            with replacing(Path(out)) as stream:
                output.write_scores(scoring, stored, stream, chosen_format)
        else:
            output.write_scores(scoring, stored, out, chosen_format)
        return pl.DataFrame()

    def score_each(
        self,
        lexicon: str | Version,
        texts: Any,
        *,
        by: str = "text",
        scheduler: str | None = None,
        **options: Any,
    ) -> Iterator[Score]:
        """Score as `score` does, but give each text or sentence as a `Score`, with its matches."""
        from affectkg.scoring.batches import BatchScoring
        from affectkg.scoring.texts import Texts, split_options

        scoring_options, reading = split_options(options)
        source = Texts(texts, reading)
        scorer = self._scorers.get(self.open(lexicon), scoring_options)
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
