"""Learning from a lexicon's examples how to score texts. The result is only ever a cache."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from affectkg import resources
from affectkg._support.arrays import Floats
from affectkg._support.progress import progress
from affectkg.core.examples import Example
from affectkg.core.reviews import Verdict, in_force
from affectkg.errors import warn
from affectkg.lexicons.stored import StoredLexicon
from affectkg.scoring.example_amounts import ExampleVoting, text_points
from affectkg.scoring.example_labels import Labels
from affectkg.scoring.example_votes import Voters
from affectkg.scoring.scorer import Scorer

_TEXTS_AT_ONCE = 200
_BAND_FILE = "band.json"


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
    is_voting = scorer.options.uses_encoder and scorer.options.reasoning
    texts = [example.text for example in examples]
    score_blocks = []
    point_blocks = []
    with progress("Reading the examples", len(texts)) as advance:
        for first in range(0, len(texts), _TEXTS_AT_ONCE):
            analysis = scorer.engine.analyse(texts[first : first + _TEXTS_AT_ONCE])
            score_blocks.append(analysis.totals.text_scores)
            if is_voting and analysis.heard:
                point_blocks.append(
                    text_points(analysis.heard, analysis.relevance, scorer.options.affect_encoder)
                )
            advance(len(analysis.texts))
    labels = Labels.of(examples, scorer.model)
    scores = np.vstack(score_blocks)
    if not is_voting:
        return ExampleFit(labels, scores, scores, voters=None)
    voters, held_out_votes = Voters.fit(np.vstack(point_blocks), labels)
    held_out = voters.scores(held_out_votes, scores, scorer.neutral_band)
    return ExampleFit(labels, scores, held_out, voters)


def taught_by_examples(scorer: Scorer, lexicon: StoredLexicon, cache_key: str) -> Scorer:
    """Give a scorer the band and the votes of its lexicon's examples."""
    if not lexicon.example(1).text:
        warn(
            f"{lexicon} lacks the texts of its examples, so texts are scored by its words alone. "
            "An export has them if it is made with --with-private."
        )
        return scorer

    def build(target: Path) -> None:
        fit = fit_examples(scorer, lexicon.run.examples)
        band = fit.labels.best_band(fit.held_out_scores, scorer.neutral_band)
        (target / _BAND_FILE).write_text(json.dumps(band))
        if fit.voters:
            fit.voters.save(target)

    folder = resources.cached(cache_key, build)
    voting = None
    if voters := Voters.load(folder):
        corrected = {
            decision.term
            for decision in in_force(lexicon.decisions)
            if decision.verdict is not Verdict.ACCEPT
        }
        entries = np.flatnonzero([term in corrected for term in scorer.compiled.terms])
        voting = ExampleVoting(
            voters, scorer.options.affect_encoder, scorer.neutral_band, scorer.compiled, entries
        )
    return scorer.taught(json.loads((folder / _BAND_FILE).read_bytes()), voting)
