"""Measuring what examples teach, so that no text is scored by anything that it taught."""

from collections.abc import Callable, Sequence

import numpy as np

from affectkg._support.arrays import Floats
from affectkg.core.examples import Example
from affectkg.errors import warn
from affectkg.evaluation.labelled_texts import text_scores
from affectkg.evaluation.results import Evaluation
from affectkg.evaluation.scored_texts import ScoredTexts, report
from affectkg.scoring.example_fit import fit_examples
from affectkg.scoring.scorer import Scorer

_BAND_FOLDS = 5
_EXPANSION_FOLDS = 3

ScorerFrom = Callable[[Sequence[Example]], Scorer]
"""Expands a lexicon again with other examples, and makes the result ready to score."""


def hold_examples_out(examples: Sequence[Example], scorer_from: ScorerFrom) -> Evaluation:
    """Give the figures on held-out examples, and those without any examples beside them."""
    scorer = scorer_from(())
    texts = [example.text for example in examples]
    if foreign := scorer.other_languages(texts):
        warn(
            f"{len(foreign):,} of the examples seem not to be English. They teach the scoring of "
            "their own language when you give `score` or `evaluate` its --language."
        )
    fit = fit_examples(scorer, examples)
    bands: Floats = np.zeros(len(examples))
    if fit.voters:
        # The votes do nearly all, and leaving one example out of those costs nothing.
        how = "examples, each held out in turn (the words' values learned from none of them)"
        scores = fit.held_out_scores
        folds = np.arange(len(examples)) % _BAND_FOLDS
        for fold in np.unique(folds):
            others = fit.labels.select(folds != fold)
            bands[folds == fold] = others.best_band(scores[folds != fold], scorer.neutral_band)
    else:
        how = f"examples, held out in {_EXPANSION_FOLDS} folds"
        scores, bands = _scores_by_folds(examples, scorer_from, len(scorer.dimensions))
    return report(
        ScoredTexts(scorer.model, fit.labels, scores, bands),
        texts,
        how=how,
        untaught=ScoredTexts(scorer.model, fit.labels, fit.untaught_scores, scorer.neutral_band),
    )


def _scores_by_folds(
    examples: Sequence[Example], scorer_from: ScorerFrom, dimensions: int
) -> tuple[Floats, Floats]:
    """Score each fold with a lexicon that is made from the others. Gives the bands too."""
    scores = np.zeros((len(examples), dimensions))
    bands = np.zeros(len(examples))
    for fold in range(min(_EXPANSION_FOLDS, len(examples))):
        own = slice(fold, None, _EXPANSION_FOLDS)
        others = [one for row, one in enumerate(examples) if row % _EXPANSION_FOLDS != fold]
        scorer = scorer_from(others)
        scores[own] = np.nan_to_num(text_scores(examples[own], scorer))
        bands[own] = scorer.neutral_band
    return scores, bands
