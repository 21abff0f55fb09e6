"""Measuring an expansion with no gold values, by rating each seed from the others."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from affectkg.core.model import Model, Seed
from affectkg.core.provenance import Run
from affectkg.core.table import Table
from affectkg.expansion.building import DiffusionKind, recorded_rater
from affectkg.expansion.diffusion import Diffusion
from affectkg.expansion.rater import calibrate
from affectkg.expansion.replaying import rate_with, replay_knowledge
from affectkg.expansion.settings import ExpansionSettings
from affectkg.expansion.shared_leanings import SharedLeanings, is_worth_sharing

_COLUMNS = ["dimension", "seeds", "right_side", "recovered", "mean_strength", "doubtful"]
_FOLDS = 10
_MOST_DOUBTFUL_LISTED = 5
_DECIMALS_SHOWN = 4


def leave_seeds_out(model: Model, run: Run) -> Table:
    """Say for each dimension how well its seeds are found again when they are left out."""
    support = _support_from_other_seeds(model, run)
    settings = ExpansionSettings.recorded(run.parameters)
    rows = []
    for dimension in model.dimensions:
        weakest_first = sorted(
            (score, seed.label)
            for seed, score in support.items()
            if seed.dimension == dimension.name
        )
        scores = np.array([score for score, _ in weakest_first])
        zero, neutral_limit = calibrate(np.array([0, settings.band(dimension)]), dimension)
        means = [
            round(float(figures.mean()), _DECIMALS_SHOWN) if len(scores) else None
            for figures in (scores > zero, scores > neutral_limit, scores)
        ]
        doubtful = [label for score, label in weakest_first if score <= neutral_limit]
        listed = ", ".join(doubtful[:_MOST_DOUBTFUL_LISTED])
        rows.append((dimension.name, len(scores), *means, listed))
    return Table(_COLUMNS, rows)


def _support_from_other_seeds(model: Model, run: Run) -> dict[Seed, float]:
    """Rate each seed without its fold. The result is positive on the seed's own side."""
    knowledge = replay_knowledge(run)
    kind: DiffusionKind = Diffusion
    if is_worth_sharing(model, list(run.seeds)):
        kind = SharedLeanings(list(run.seeds), knowledge).diffusion
    support = {}
    for fold in _folds(run):
        others = {seed: weight for seed, weight in run.seeds.items() if seed not in fold}
        keys = [(seed.term, seed.synset) for seed in fold]
        rater = recorded_rater(model, replace(run, seeds=others), knowledge, kind=kind)
        rated = rate_with(rater, model, keys)
        for seed, scores in zip(fold, rated, strict=True):
            support[seed] = scores[seed.dimension] * float(np.sign(seed.value))
    return support


def _folds(run: Run) -> list[list[Seed]]:
    """Deal each pole's given seeds out to the folds. A pole's only seed cannot be left out."""
    by_pole = defaultdict(list)
    for seed in run.seeds:
        if seed.value and not seed.review:
            by_pole[seed.dimension, seed.value > 0].append(seed)
    folds = defaultdict(list)
    for seeds in by_pole.values():
        if len(seeds) > 1:
            for index, seed in enumerate(seeds):
                folds[index % _FOLDS].append(seed)
    return list(folds.values())
