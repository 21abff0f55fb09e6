import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression

from affectkg._support.arrays import unit_rows
from affectkg.propagation.regression import fit_isotonic, fit_logistic


@given(st.lists(st.tuples(st.integers(-10, 10), st.booleans()), min_size=1, max_size=60))
def test_the_isotonic_curve_is_that_of_scikit_learn_with_ties_and_beyond_the_ends(points):
    x, y = np.array(points, float).T
    asked = np.linspace(-12, 12, 97)
    expected = IsotonicRegression(out_of_bounds="clip").fit(x, y).predict(asked)
    assert np.interp(asked, *fit_isotonic(x, y)) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_the_logistic_regression_is_that_of_scikit_learn_with_balanced_classes(dtype):
    random = np.random.default_rng(0)
    features = unit_rows(random.normal(size=(600, 40))).astype(dtype)
    members = features[:, :3].sum(axis=1) + random.normal(0, 0.1, 600) > 0.3
    theirs = LogisticRegression(class_weight="balanced", max_iter=500).fit(features, members)
    assert fit_logistic(features, members).probability(features) == pytest.approx(
        theirs.predict_proba(features)[:, 1], abs=1e-5
    )
