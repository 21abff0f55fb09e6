"""Whether a lexicon's dimensions are each about their own topic."""

import random
from statistics import fmean

import numpy as np
import polars as pl
from sklearn.metrics import average_precision_score

from benchmarks import gold
from benchmarks.harness import Bench

_SEEDS_PER_POLE = 10
_DRAWS = 3
_SIGNS = {"virtue": 1, "vice": -1}


def moral_foundations(bench: Bench) -> None:
    """Five bipolar dimensions in one model: each pole's precision, and their correlation."""
    poles = gold.moral_foundations()
    _, inquirer_words = gold.inquirer()
    words = sorted(inquirer_words.union(*poles.values()))
    results: dict[str, list[tuple[float, float]]] = {"default": [], "each as a general scale": []}
    for draw in range(_DRAWS):
        seeds = _draw_seeds(poles, random.Random(draw))
        pool = [word for word in words if word not in set(seeds["term"])]
        names = seeds["dimension"].unique(maintain_order=True).to_list()
        results["default"].append(_figures(_rate(bench, seeds, pool).select(names), pool, poles))
        general = {
            name: _rate(
                bench, seeds.filter(dimension=name).with_columns(dimension=pl.lit("valence")), pool
            )["valence"]
            for name in names
        }
        results["each as a general scale"].append(_figures(pl.DataFrame(general), pool, poles))
    for name, figures in results.items():
        precision, correlation = np.mean(figures, axis=0)
        print(f"{name:24} mean average precision {precision:.3f}, correlation {correlation:.2f}")


def _draw_seeds(poles: dict[str, set[str]], generator: random.Random) -> pl.DataFrame:
    rows = []
    for pole, members in poles.items():
        dimension, side = pole.split(".")
        terms = generator.sample(sorted(members), _SEEDS_PER_POLE)
        rows += [(term, dimension, _SIGNS[side]) for term in terms]
    return pl.DataFrame(rows, ["term", "dimension", "value"], orient="row")


def _rate(bench: Bench, seeds: pl.DataFrame, words: list[str]) -> pl.DataFrame:
    path = bench.folder / "foundations.csv"
    seeds.write_csv(path)
    bench.run("expand", path, "--size", 200)
    return bench.rate("foundations", words)


def _figures(
    scores: pl.DataFrame, words: list[str], poles: dict[str, set[str]]
) -> tuple[float, float]:
    """Give the poles' mean average precision, and the mean correlation between dimensions."""
    precision = fmean(
        average_precision_score(
            [word in poles[f"{name}.{side}"] for word in words], sign * scores[name]
        )
        for name in scores.columns
        for side, sign in _SIGNS.items()
    )
    correlations = np.corrcoef(scores.to_numpy().T)[np.triu_indices(scores.width, 1)]
    return precision, float(correlations.mean())
