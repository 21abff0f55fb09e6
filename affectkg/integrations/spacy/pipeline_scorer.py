"""The scorer behind a component: from a store on first use, or else from a saved pipeline."""

import hashlib
import os
from collections.abc import Callable, Sequence
from dataclasses import asdict
from operator import methodcaller
from typing import TYPE_CHECKING, Any, TypeVar

from affectkg._support.digests import short_digest
from affectkg._support.fresh_process import FreshProcess
from affectkg.scoring.options import ScoringOptions
from affectkg.scoring.results import Score

if TYPE_CHECKING:
    from affectkg.scoring.scorer import Scorer

Result = TypeVar("Result")

_IMPORTING_PROCESS = os.getpid()


class PipelineScorer:
    """It opens no store before it must, since `spacy.load` makes a component and then fills it."""

    def __init__(self, lexicon: str, store: str | None, options: ScoringOptions) -> None:
        self._lexicon = lexicon
        self._store = store
        self._options = options
        self._scorer: Scorer | None = None
        self._fingerprint: str | None = None
        self._processes: dict[int, FreshProcess] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_processes": {}}

    @property
    def settings(self) -> str:
        """What was asked for, in a form to compare. Where the store is makes no difference."""
        chosen = asdict(self._options).items()
        usual = asdict(ScoringOptions())
        return repr([self._lexicon, *((name, one) for name, one in chosen if one != usual[name])])

    @property
    def scorer(self) -> "Scorer":
        """The scorer. Once it is there, it stays with its version of the lexicon."""
        if self._scorer is None:
            from affectkg.store import Store

            self._scorer = Store(self._store).scorer(self._lexicon, **asdict(self._options))
        return self._scorer

    @scorer.setter
    def scorer(self, scorer: "Scorer") -> None:
        self._scorer = scorer
        self._fingerprint = None
        self._processes = {}

    @property
    def fingerprint(self) -> str:
        """Tells lexicons apart that have the same name and number in different stores."""
        if self._fingerprint is None:
            self._fingerprint = self._apply(_fingerprint)
        return self._fingerprint

    def explain(self, texts: Sequence[str]) -> list[Score]:
        """Score whole texts."""
        scores: list[Score] = self._apply(methodcaller("explain", texts))
        return scores

    def explain_parts(self, parts: Sequence[str]) -> list[Score]:
        """Score parts of texts whose language has been checked."""
        scores: list[Score] = self._apply(methodcaller("explain_parts", parts))
        return scores

    def _apply(self, function: Callable[["Scorer"], Result]) -> Result:
        process_id = os.getpid()
        if process_id == _IMPORTING_PROCESS:
            return self._apply_here(function)
        # For `n_process`, spaCy forks. Polars would wait for ever for threads that a fork lacks.
        if process_id not in self._processes:
            self._processes[process_id] = FreshProcess(self._apply_here)
        result: Result = self._processes[process_id].call(function)
        return result

    def _apply_here(self, function: Callable[["Scorer"], Result]) -> Result:
        return function(self.scorer)


def _fingerprint(scorer: "Scorer") -> str:
    scores = hashlib.sha256(scorer.compiled.reading_scores.tobytes()).hexdigest()
    return short_digest(f"{scorer.version} {scorer.version.created} {scores}")
