import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel

from affectkg.propagation import kernel
from affectkg.propagation.cross_validation import folds_of
from affectkg.propagation.features import Features
from affectkg.propagation.training_set import TrainingSet


def test_the_closed_form_is_what_refitting_without_a_fold_gives():
    random = np.random.default_rng(1)
    points, scores = (random.normal(size=(60, width)).astype(np.float32) for width in (4, 2))
    folds = folds_of(60)
    held_out = kernel.solve(points, scores, folds, kernel.Smoothing(narrowness=0.3, ridge=0.5))[1]
    refitted = KernelRidge(0.5, kernel="rbf", gamma=0.3).fit(points[folds != 3], scores[folds != 3])
    assert held_out[folds == 3] == pytest.approx(refitted.predict(points[folds == 3]), abs=1e-4)


def test_a_prediction_does_not_depend_on_the_other_rows():
    random = np.random.default_rng(2)
    points, weights = (random.normal(size=(70, width)).astype(np.float32) for width in (100, 2))
    fitted = kernel.Kernel(points, weights, np.zeros(2), 0.01)
    together = fitted.predict_each(points)
    assert together == pytest.approx(fitted.predict(points), abs=1e-4)
    assert np.array_equal(fitted.predict_each(points[-1:]), together[-1:])


def test_only_a_synset_that_is_labelled_on_every_dimension_is_not_predicted():
    random = np.random.default_rng(3)
    vectors = random.normal(size=(1200, 5)).astype(np.float32)  # more than one block of rows
    features = Features(words=vectors[::-1], synsets=vectors)
    labels = random.normal(size=(40, 2))
    labels[1, 0] = np.nan
    is_word = np.arange(40) > 1
    training = TrainingSet(np.arange(40) + 7, is_word, labels, np.arange(40))
    fitted, _ = kernel.fit(training, features)
    scores, nearest = kernel.rate_synsets(fitted, training, features)
    assert scores[7] == pytest.approx(labels[0])
    assert set(nearest[7]) == {0}

    similarities = rbf_kernel(vectors[8:], fitted.points, gamma=fitted.narrowness)
    assert scores[8:] == pytest.approx(similarities @ fitted.weights + fitted.mean, abs=1e-4)
    assert np.array_equal(nearest[8:, 0], similarities.argmax(axis=1))
