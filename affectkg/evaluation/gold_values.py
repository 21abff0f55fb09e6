"""Measuring a lexicon against gold values, on any scale. What it was given is left out."""

from collections.abc import Mapping
from statistics import fmean

import numpy as np
from scipy import stats

from affectkg._support.arrays import Floats, Ints
from affectkg.core.provenance import PROPAGATIONS
from affectkg.core.reviews import as_seeds
from affectkg.core.table import Table
from affectkg.core.terms import Key
from affectkg.errors import InputError
from affectkg.evaluation.results import Evaluation
from affectkg.lexicons.stored import StoredLexicon
from affectkg.rating.estimates import scores_of
from affectkg.sources.wordnet.tables import load_wordnet

_COLUMNS = ["dimension", "terms", "in_lexicon", "pearson", "spearman", "kendall", "auc"]
_MISTAKE_COLUMNS = ["term", "dimension", "gold", "score"]
_MISPLACED = 1 / 3  # of the list
_DECIMALS_SHOWN = 4


def measure_against(gold: Mapping[str, Mapping[Key, float]], lexicon: StoredLexicon) -> Evaluation:
    """Compare a lexicon's scores with gold values, in one row for each of their dimensions."""
    all_keys = sorted({key for values in gold.values() for key in values})
    rated = scores_of(lexicon, all_keys)
    stored = {term: lexicon.word_scores(term) for term, _ in all_keys}
    given = {(dimension, _by_lemma(key)) for dimension, key in _given_values(lexicon)}
    rows = []
    mistakes = []
    for dimension, values in gold.items():
        keys = [
            key
            for key in values
            if (dimension, _by_lemma(key)) not in given and dimension in rated[key]
        ]
        if not keys:
            raise InputError(f"The gold file has no term for {dimension} that is not a seed.")
        truth = np.array([values[key] for key in keys])
        scores = np.array([rated[key][dimension] for key in keys])
        coverage = fmean(dimension in stored[term] for term, _ in keys)
        figures = [coverage, *_correlations(truth, scores), _auc(truth, scores)]
        shown = [None if figure is None else round(figure, _DECIMALS_SHOWN) for figure in figures]
        rows.append((dimension, len(keys), *shown))
        mistakes += [
            (gap, term or synset, dimension, float(known), round(float(score), _DECIMALS_SHOWN))
            for gap, (term, synset), known, score in zip(
                _rank_gaps(truth, scores), keys, truth, scores, strict=True
            )
            if gap > _MISPLACED
        ]
    worst_first = [mistake[1:] for mistake in sorted(mistakes, key=lambda mistake: -mistake[0])]
    return Evaluation(Table(_COLUMNS, rows), mistakes=Table(_MISTAKE_COLUMNS, worst_first))


def _rank_gaps(truth: Floats, scores: Floats) -> Floats:
    """Give how far each term's place by score is from its place by gold, as a part of the list.

    Places are compared, since the gold is on any scale. A tie may take any of its places.
    """
    gold_first, gold_last = _places(truth)
    first, last = _places(scores)
    gaps: Floats = np.maximum(first - gold_last, gold_first - last) / len(truth)
    return gaps


def _places(values: Floats) -> tuple[Ints, Ints]:
    ordered = np.sort(values)
    return ordered.searchsorted(values), ordered.searchsorted(values, "right") - 1


def _given_values(lexicon: StoredLexicon) -> list[tuple[str, Key]]:
    """List the dimension and the key of each seed, label and reviewed value."""
    seeds = [*lexicon.run.seeds, *as_seeds(lexicon.decisions, lexicon.version.dimensions)]
    given = [(seed.dimension, (seed.term, seed.synset)) for seed in seeds]
    if lexicon.method in PROPAGATIONS:
        given += [(name, label.key) for label in lexicon.labels() for name in label.scores]
    return given


def _by_lemma(key: Key) -> tuple[object, str]:
    """Give a value that is the same for all forms of a word."""
    term, synset = key
    lemma = load_wordnet().lemma(term)
    return lemma[0] if lemma else term, synset


def _correlations(truth: Floats, scores: Floats) -> list[float | None]:
    """Give Pearson's, Spearman's and Kendall's, if the values vary enough to have any."""
    measures = stats.pearsonr, stats.spearmanr, stats.kendalltau
    is_varied = len(truth) > 2 and np.ptp(truth) > 0 and np.ptp(scores) > 0
    return [float(measure(truth, scores).statistic) if is_varied else None for measure in measures]


def _auc(truth: Floats, scores: Floats) -> float | None:
    """Give the chance that a term above the middle of the gold scale outscores one below it."""
    middle = 0 if truth.min() < 0 < truth.max() else (truth.min() + truth.max()) / 2
    high = scores[truth > middle]
    low = scores[truth < middle]
    if not len(high) or not len(low):
        return None
    return float(stats.mannwhitneyu(high, low).statistic / len(high) / len(low))
