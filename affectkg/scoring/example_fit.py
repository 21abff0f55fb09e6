"""Learning from a lexicon's examples how to score texts."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from affectkg import resources
from affectkg._support.arrays import Floats
from affectkg._support.digests import short_digest
from affectkg._support.progress import progress
from affectkg.core.examples import Example
from affectkg.core.lessons import BANDS, VOTES, Lessons, as_list, rows_of
from affectkg.core.reviews import Verdict, in_force
from affectkg.embeddings.affect_encoder import AffectEncoder
from affectkg.errors import warn
from affectkg.lexicons.stored import StoredLexicon
from affectkg.scoring.engine import Analysis
from affectkg.scoring.example_amounts import ExampleVoting, as_candidates
from affectkg.scoring.example_labels import Labels
from affectkg.scoring.example_votes import Candidates, Voters
from affectkg.scoring.scorer import Scorer

_CACHE_FORMAT = 3  # raise it when the same examples would teach something else
_TEXTS_AT_ONCE = 200
_LESSONS_FILE = "lessons.json"
_WITHOUT_VOTES = "contextual without reasoning"


@dataclass(frozen=True)
class ExampleFit:
    """What a scorer makes of some examples, and what it learns from them."""

    labels: Labels
    untaught_scores: Floats
    held_out_scores: Floats
    """Each example's, with the votes of all the others."""
    voters: Voters | None
    """None where the mode has no vectors to vote by."""


def fit_examples(scorer: Scorer, examples: Sequence[Example]) -> ExampleFit:
    """Score examples with a scorer that has not learned from them, and learn to do better."""
    labels = Labels.of(examples, scorer.model)
    if not _is_voted_on(scorer):
        scores = np.vstack([one.totals.text_scores for one in _analyses(scorer, examples)])
        return ExampleFit(labels, scores, scores, voters=None)
    blocks = [
        as_candidates(one.totals, one.relevance, one.heard, scorer.options.affect_encoder)
        for one in _analyses(scorer, examples)
        if one.heard
    ]
    candidates = Candidates(
        points=np.vstack([block.points for block in blocks]),
        scores=np.vstack([block.scores for block in blocks]),
        relevance=np.vstack([block.relevance for block in blocks]),
    )
    voters, held_out = Voters.fit(candidates, labels, scorer.neutral_band)
    return ExampleFit(labels, candidates.scores, held_out, voters)


def lessons_of(scorers: Iterable[Scorer], examples: Sequence[Example]) -> Lessons:
    """Give the band for each of some untaught scorers, and the votes if one has any."""
    lessons = {}
    bands = {}
    for scorer in scorers:
        fit = fit_examples(scorer, examples)
        usual = scorer.neutral_band
        bands[_band_name(scorer)] = [fit.labels.best_band(fit.held_out_scores, usual)]
        if fit.voters:
            bands[_WITHOUT_VOTES] = [fit.labels.best_band(fit.untaught_scores, usual)]
            if len(fit.voters.points):
                lessons[VOTES] = as_list(fit.voters.rows())
    return lessons | {BANDS: as_list(bands)}


def taught_by_examples(scorer: Scorer, lexicon: StoredLexicon, cache_key: str) -> Scorer:
    """Give a scorer the band and the votes of its lexicon's examples, if that has any."""
    if not lexicon.run.examples:
        return scorer
    lessons = lexicon.run.lessons
    if BANDS not in lessons or scorer.options.is_multilingual:  # those are the English encoder's
        if not lexicon.example(1).text:
            warn(
                f"{lexicon} lacks the texts of its examples, so texts are scored by its words "
                "alone. An export has them if it is made with --with-private."
            )
            return scorer
        lessons = _learned_once(scorer, lexicon, cache_key)
    voting = None
    if _is_voted_on(scorer) and VOTES in lessons:
        corrected = {
            decision.term
            for decision in in_force(lexicon.decisions)
            if decision.verdict is not Verdict.ACCEPT
        }
        entries = np.flatnonzero([term in corrected for term in scorer.compiled.terms])
        voters = Voters.from_rows(rows_of(lessons, VOTES))
        voting = ExampleVoting(voters, scorer.options.affect_encoder, scorer.compiled, entries)
    (band,) = rows_of(lessons, BANDS)[_band_name(scorer)]
    return scorer.taught(band, voting)


def _learned_once(scorer: Scorer, lexicon: StoredLexicon, cache_key: str) -> Lessons:
    """Learn what a lexicon's run has not recorded, and keep that in the cache."""

    def build(target: Path) -> None:
        (target / _LESSONS_FILE).write_text(json.dumps(lessons_of([scorer], lexicon.run.examples)))

    options = scorer.options
    choices = repr((_CACHE_FORMAT, options, AffectEncoder(options.affect_encoder).key))
    folder = resources.cached(f"{cache_key}+examples-{short_digest(choices)}", build)
    lessons: Lessons = json.loads((folder / _LESSONS_FILE).read_bytes())
    return lessons


def _is_voted_on(scorer: Scorer) -> bool:
    return scorer.options.uses_encoder and bool(scorer.options.reasoning)


def _band_name(scorer: Scorer) -> str:
    if scorer.options.uses_encoder and not _is_voted_on(scorer):
        return _WITHOUT_VOTES
    return str(scorer.options.mode)


def _analyses(scorer: Scorer, examples: Sequence[Example]) -> Iterator[Analysis]:
    texts = [example.text for example in examples]
    with progress("Reading the examples", len(texts)) as advance:
        for first in range(0, len(texts), _TEXTS_AT_ONCE):
            batch = texts[first : first + _TEXTS_AT_ONCE]
            yield scorer.engine.analyse(batch)
            advance(len(batch))
