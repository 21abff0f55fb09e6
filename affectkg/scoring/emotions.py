"""Naming what scores amount to: the dominant emotion, its level, a compound and a polarity."""

from typing import Any

import numpy as np

from affectkg._support.arrays import Floats
from affectkg.core.lexicon import DECIMALS
from affectkg.core.model import Model, Wheel

_SECOND_VOICE = 0.5  # how strong the second emotion must be, against the first, to make a compound


def name_emotions(scores: Floats, model: Model, wheel: Wheel | None) -> dict[str, Any]:
    """Give columns for rows of scores. Names are None where every score is zero."""
    rows, ranked = np.arange(len(scores)), np.argsort(-np.abs(scores), axis=1, kind="stable")
    names = [pole for d in model.dimensions for pole in (d.positive_pole, d.negative_pole)]

    def poles(rank: int) -> tuple[Any, Floats]:
        score = scores[rows, ranked[:, rank]]
        return np.where(score == 0, -1, 2 * ranked[:, rank] + (score < 0)), score

    first, top = poles(0)
    columns = {"dominant": np.array([*names, None], object)[first]}
    if wheel is None:
        return columns
    columns["level"] = np.full(len(scores), None)
    for index, dimension in enumerate(model.dimensions):
        for level in dimension.levels:
            columns["level"][(ranked[:, 0] == index) & level.holds(top)] = level.name
    second, runner_up = poles(1)
    compounds = np.array(
        [[wheel.compounds.get(frozenset([a, b])) for b in [*names, None]] for a in [*names, None]],
        object,
    )
    columns["compound"] = compounds[
        first, np.where(np.abs(runner_up) >= _SECOND_VOICE * np.abs(top), second, -1)
    ]
    signs = np.array([wheel.polarities[dimension.name] for dimension in model.dimensions])
    felt = np.maximum(np.count_nonzero(scores * signs, axis=1), 1)
    columns["polarity"] = ((scores * signs).sum(axis=1) / felt).round(DECIMALS) + 0.0
    return columns
