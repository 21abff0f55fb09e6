"""Measuring how a lexicon scores texts that the user has labelled."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from affectkg._support.arrays import Floats
from affectkg.core.examples import Example
from affectkg.core.terms import normalise
from affectkg.errors import InputError, warn
from affectkg.evaluation.results import Evaluation
from affectkg.evaluation.scored_texts import ScoredTexts, report
from affectkg.formats.texts.tables import Reading
from affectkg.lexicons.stored import StoredLexicon
from affectkg.scoring.batches import BatchScoring
from affectkg.scoring.example_labels import Labels
from affectkg.scoring.scorer import Scorer
from affectkg.scoring.texts import Texts


def without_own_examples(texts: Sequence[Example], lexicon: StoredLexicon) -> list[Example]:
    """Leave out the texts that the lexicon learned from, which would flatter it.

    Labels on other dimensions than its examples' are new to it, whatever the texts.
    """
    examples = lexicon.run.examples
    if _dimensions(texts) and _dimensions(texts).isdisjoint(_dimensions(examples)):
        return list(texts)
    learned = {normalise(example.text) for example in examples}
    others = [one for one in texts if normalise(one.text) not in learned]
    if not others:
        warn(
            f"All of the texts are examples of {lexicon}, so those are held out in turn instead, "
            "with the labels that it learned."
        )
    elif len(others) < len(texts):
        warn(f"Left out {len(texts) - len(others):,} of the texts, as examples of {lexicon}.")
    return others


def _dimensions(labelled: Sequence[Example]) -> set[str]:
    return {name for one in labelled for name in one.scores}


def measure_on(labelled: Sequence[Example], scorer: Scorer) -> Evaluation:
    """Score texts and compare. Those in another language get no score, and are left out."""
    scores = text_scores(labelled, scorer)
    scored_rows = np.flatnonzero(~np.isnan(scores).any(axis=1))
    if not len(scored_rows):
        raise InputError("None of the texts could be scored. Name their language with --language.")
    labels = Labels.of(labelled, scorer.model).select(scored_rows)
    scored = ScoredTexts(scorer.model, labels, scores[scored_rows], scorer.neutral_band)
    return report(scored, [labelled[row].text for row in scored_rows.tolist()], how="texts")


def text_scores(labelled: Sequence[Example], scorer: Scorer) -> Floats:
    """Score texts as `score` does."""
    # No dimension can have an empty name, so the texts' column clashes with none.
    texts = Texts(pl.DataFrame({"": [one.text for one in labelled]}), Reading())
    frames = BatchScoring(scorer, texts).frames()
    return np.vstack(
        [np.column_stack([frame[name] for name in scorer.dimensions]) for frame in frames]
    )
