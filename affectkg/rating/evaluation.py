"""Measuring a lexicon: against gold values, or by leaving seeds out."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np
from scipy import stats

from affectkg._support.arrays import Flags, Floats
from affectkg.core.model import Model, Seed
from affectkg.core.provenance import Run
from affectkg.core.table import Table
from affectkg.core.terms import Key
from affectkg.errors import InputError
from affectkg.expansion import method
from affectkg.expansion.rater import calibrate
from affectkg.expansion.settings import Settings
from affectkg.sources.wordnet.tables import load_wordnet

_FOLDS = 10
_LISTED = 5


def against_gold(
    dimension: str,
    gold: Mapping[Key, float],
    rated: Mapping[Key, Mapping[str, float | None]],
    stored: Mapping[Key, Mapping[str, float]],
    seeds: Sequence[Seed],
) -> Table:
    """Compare one dimension's scores with gold values on any scale. Its seeds are left out."""
    wordnet = load_wordnet()

    def identity(term: str, synset: str) -> tuple[object, str]:
        return (wordnet.lemma(term) or (term,))[0], synset

    given = {identity(seed.term, seed.synset) for seed in seeds if seed.dimension == dimension}
    keys = [k for k in gold if identity(*k) not in given and rated[k][dimension] is not None]
    if not keys:
        raise InputError(f"The gold file has no term for {dimension} that is not a seed.")
    truth, scores = np.array([gold[k] for k in keys]), np.array([rated[k][dimension] for k in keys])
    coverage = fmean(dimension in stored[key] for key in keys)
    varied = len(truth) > 2 and np.ptp(truth) > 0 and np.ptp(scores) > 0
    measures = [
        float(measure(truth, scores).statistic) if varied else None
        for measure in (stats.pearsonr, stats.spearmanr, stats.kendalltau)
    ]
    middle = 0 if truth.min() < 0 < truth.max() else (truth.min() + truth.max()) / 2
    auc = _auc(scores, truth > middle, truth < middle)
    columns = ["dimension", "terms", "in_lexicon", "pearson", "spearman", "kendall", "auc"]
    figures = [None if x is None else round(x, 4) for x in (coverage, *measures, auc)]
    return Table(columns, [(dimension, len(truth), *figures)])


def _auc(scores: Floats, high: Flags, low: Flags) -> float | None:
    """Give the chance that a high term outscores a low one."""
    if not high.any() or not low.any():
        return None
    return float(stats.mannwhitneyu(scores[high], scores[low]).statistic / high.sum() / low.sum())


def leaving_seeds_out(model: Model, run: Run) -> Table:
    """Rate each seed from the others. A pole's only seed cannot be left out."""
    poles = defaultdict(list)
    for seed in run.seeds:
        if seed.value and not seed.review:
            poles[seed.dimension, seed.value > 0].append(seed)
    folds = defaultdict(list)
    for seeds in poles.values():
        for index, seed in enumerate(seeds if len(seeds) > 1 else ()):
            folds[index % _FOLDS].append(seed)
    support: dict[Seed, float] = {}
    for held in folds.values():
        rest = replace(run, seeds={s: weight for s, weight in run.seeds.items() if s not in held})
        for seed, rated in zip(
            held, method.rate(model, rest, [(s.term, s.synset) for s in held]), strict=True
        ):
            support[seed] = rated[seed.dimension] * float(np.sign(seed.value))

    table = Table(
        ["dimension", "seeds", "right_side", "recovered", "mean_strength", "doubtful"], []
    )
    for dimension in model.dimensions:
        own = sorted(
            (score, s.label) for s, score in support.items() if s.dimension == dimension.name
        )
        scores = np.array([score for score, _ in own])
        zero, band = calibrate(
            np.array([0, Settings.parse(run.parameters).band(dimension)]), dimension
        )
        means = [
            round(float(x.mean()), 4) if own else None
            for x in (scores > zero, scores > band, scores)
        ]
        doubtful = [label for score, label in own if score <= band][:_LISTED]
        table.rows.append((dimension.name, len(own), *means, ", ".join(doubtful)))
    return table
