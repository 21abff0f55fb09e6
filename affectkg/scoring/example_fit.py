"""Learning from a lexicon's examples how to score texts. The result is only ever a cache."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from affectkg import resources
from affectkg._support.arrays import Floats
from affectkg._support.digests import short_digest
from affectkg._support.progress import progress
from affectkg.core.examples import Example
from affectkg.core.reviews import Verdict, in_force
from affectkg.embeddings.affect_encoder import AffectEncoder
from affectkg.errors import warn
from affectkg.lexicons.stored import StoredLexicon
from affectkg.scoring.engine import Analysis
from affectkg.scoring.example_amounts import ExampleVoting, as_candidates
from affectkg.scoring.example_labels import Labels
from affectkg.scoring.example_votes import Candidates, Voters
from affectkg.scoring.scorer import Scorer

_CACHE_FORMAT = 2  # raise it when the same examples would teach something else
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
    labels = Labels.of(examples, scorer.model)
    if not (scorer.options.uses_encoder and scorer.options.reasoning):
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


def taught_by_examples(scorer: Scorer, lexicon: StoredLexicon, cache_key: str) -> Scorer:
    """Give a scorer the band and the votes of its lexicon's examples, if that has any."""
    if not lexicon.run.examples:
        return scorer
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

    options = scorer.options
    choices = repr((_CACHE_FORMAT, options, AffectEncoder(options.affect_encoder).key))
    folder = resources.cached(f"{cache_key}+examples-{short_digest(choices)}", build)
    voting = None
    if voters := Voters.load(folder):
        corrected = {
            decision.term
            for decision in in_force(lexicon.decisions)
            if decision.verdict is not Verdict.ACCEPT
        }
        entries = np.flatnonzero([term in corrected for term in scorer.compiled.terms])
        voting = ExampleVoting(voters, scorer.options.affect_encoder, scorer.compiled, entries)
    return scorer.taught(json.loads((folder / _BAND_FILE).read_bytes()), voting)


def _analyses(scorer: Scorer, examples: Sequence[Example]) -> Iterator[Analysis]:
    texts = [example.text for example in examples]
    with progress("Reading the examples", len(texts)) as advance:
        for first in range(0, len(texts), _TEXTS_AT_ONCE):
            batch = texts[first : first + _TEXTS_AT_ONCE]
            yield scorer.engine.analyse(batch)
            advance(len(batch))
