import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.kernel_ridge import KernelRidge

from affectkg.propagation import kernel
from affectkg.propagation.categories import two_means_threshold
from affectkg.propagation.labels import means_of_raw


def test_algorithm_1_keeps_mixed_valence_apart():
    scores = [1.0, 1 / 3, 0, -2 / 3]
    raw = pl.DataFrame(
        {"term": "storm", "synset": "", "pos": "", "dimension": "valence", "score": scores}
    )
    means = dict(means_of_raw(raw).select("dimension", "score").rows())
    assert means == pytest.approx({"valence": 1 / 6, "valence_p": 1 / 3, "valence_n": 1 / 6})


@given(st.lists(st.integers(0, 100), min_size=2, max_size=30, unique=True))
def test_the_threshold_is_that_of_the_best_two_clusters(numbers):
    values = np.array(numbers, float)

    def spread(cut):
        return sum(part.var() * len(part) for part in (values[values > cut], values[values <= cut]))

    assert spread(two_means_threshold(values)) == pytest.approx(
        min(map(spread, sorted(values)[:-1]))
    )


def test_the_closed_form_is_what_refitting_without_a_fold_gives():
    random = np.random.default_rng(1)
    points, scores = (random.normal(size=(60, width)).astype(np.float32) for width in (4, 2))
    folds = kernel.folds_of(60)
    held_out = kernel._solve(points, scores, folds, 0.3, 0.5)[1]
    refitted = KernelRidge(0.5, kernel="rbf", gamma=0.3).fit(points[folds != 3], scores[folds != 3])
    assert held_out[folds == 3] == pytest.approx(refitted.predict(points[folds == 3]), abs=1e-4)


def test_a_prediction_does_not_depend_on_the_other_rows():
    random = np.random.default_rng(2)
    points, weights = (random.normal(size=(70, width)).astype(np.float32) for width in (100, 2))
    fitted = kernel.Kernel(points, weights, np.zeros(2), 0.01)
    together = fitted.predict_each(points)
    assert together == pytest.approx(fitted.predict(points), abs=1e-4)
    assert np.array_equal(fitted.predict_each(points[-1:]), together[-1:])
