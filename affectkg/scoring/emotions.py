"""Naming what scores amount to: the dominant emotion, its level, a compound and a polarity."""

from typing import Any

import numpy as np

from affectkg._support.arrays import Floats, Ints
from affectkg.core.model import Model, Wheel
from affectkg.scoring.totals import rounded

_BAND_BY_RULES = 0.25
NEUTRAL_BANDS = {"lexical": _BAND_BY_RULES, "syntactic": _BAND_BY_RULES, "contextual": 0.16}
"""For each mode, how far from zero a text's strongest score must be to be named, usually."""
_COMPOUND_SHARE = 0.5  # how strong the second emotion must be, against the first, for a compound
_NO_POLE = -1  # as an index, it picks the None that ends the list of poles


def name_emotions(
    scores: Floats, model: Model, wheel: Wheel | None, *, band: float
) -> dict[str, Any]:
    """Give columns for rows of scores, in the order of `Score`'s fields.

    Names are None where every score is within the neutral band. A model with no wheel has only
    `dominant`.
    """
    poles: list[Any] = []
    for dimension in model.dimensions:
        poles += [dimension.positive_pole, dimension.negative_pole]
    poles.append(None)
    is_neutral = np.abs(scores).max(axis=1, keepdims=True) < band
    clear_scores = np.where(is_neutral, 0, scores)
    by_strength = np.argsort(-np.abs(scores), axis=1, kind="stable")
    first_pole, first_score = _pole_and_score(clear_scores, by_strength[:, 0])
    labels = [model.pole_label(one, sign) for one in model.dimensions for sign in (1, -1)]
    dominant = np.array([*labels, None], object)[first_pole]
    if wheel is None:
        return {"dominant": dominant}

    second_pole, second_score = _pole_and_score(clear_scores, by_strength[:, 1])
    second_pole[np.abs(second_score) < _COMPOUND_SHARE * np.abs(first_score)] = _NO_POLE
    compounds = [[wheel.compounds.get(frozenset([one, other])) for other in poles] for one in poles]
    return {
        "dominant": dominant,
        "level": _levels(model, by_strength[:, 0], first_score),
        "compound": np.array(compounds, object)[first_pole, second_pole],
        "polarity": _polarities(scores, model, wheel),
    }


def _pole_and_score(scores: Floats, dimensions: Ints) -> tuple[Ints, Floats]:
    """Give each row's score on one dimension, and the number of the pole that it leans to."""
    score = scores[np.arange(len(scores)), dimensions]
    return np.where(score == 0, _NO_POLE, 2 * dimensions + (score < 0)), score


def _levels(model: Model, dimensions: Ints, scores: Floats) -> Any:
    levels = np.full(len(scores), None)
    for index, dimension in enumerate(model.dimensions):
        for level in dimension.levels:
            levels[(dimensions == index) & (scores != 0) & level.holds(scores)] = level.name
    return levels


def _polarities(scores: Floats, model: Model, wheel: Wheel) -> Floats:
    """Average the scores that are not zero, with those of unpleasant emotions negative."""
    signed = scores * np.array([wheel.polarities[dimension.name] for dimension in model.dimensions])
    return rounded(signed.sum(axis=1) / np.maximum(np.count_nonzero(signed, axis=1), 1))
