"""Isotonic and logistic regression on SciPy. The tests compare both with scikit-learn's."""

from dataclasses import dataclass

import numpy as np
from scipy import optimize, special

from affectkg._support.arrays import Flags, Floats

# The search stops short of the exact optimum, so stored scores depend on these.
_SEARCH = {"maxiter": 500, "maxls": 50, "gtol": 1e-4, "ftol": 64 * np.finfo(float).eps}


def fit_isotonic(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Give the points of the best curve that never falls, to be read with `np.interp`.

    >>> steps, heights = fit_isotonic(np.array([0.0, 1, 1, 2, 3]), np.array([0.0, 1, 0, 0.2, 1]))
    >>> steps.tolist(), heights.round(2).tolist()
    ([0.0, 1.0, 2.0, 3.0], [0.0, 0.4, 0.4, 1.0])
    """
    order = np.argsort(x)
    x, y = x[order], y[order]
    # Values of x that differ only by rounding are one point, which weighs as much as they do.
    starts = np.flatnonzero(np.diff(x, prepend=-np.inf) >= np.finfo(x.dtype).resolution)
    counts = np.diff(starts, append=len(x))
    means = np.add.reduceat(y, starts) / counts
    return x[starts], optimize.isotonic_regression(means, weights=counts).x


@dataclass(frozen=True)
class Logistic:
    """A classifier of two classes."""

    weights: Floats
    intercept: Floats

    def log_odds(self, features: Floats) -> Floats:
        """Give each row's log odds of being a member."""
        return features @ self.weights + self.intercept

    def probability(self, features: Floats) -> Floats:
        """Give each row's chance of being a member."""
        return np.asarray(special.expit(self.log_odds(features)))


def fit_logistic(features: Floats, members: Flags) -> Logistic:
    """Minimise the log loss, with both classes weighing alike, plus half the squared weights."""
    dtype = features.dtype  # kept throughout, so that no step makes a wider copy of the features
    class_weights = len(members) / (2 * np.bincount(members))
    row_weights = class_weights[members.astype(int)].astype(dtype)
    total_weight = row_weights.sum()
    penalty = 1 / float(total_weight)

    def classifier(parameters: Floats) -> Logistic:
        return Logistic(parameters[:-1].astype(dtype), parameters[-1].astype(dtype))

    def loss_and_gradient(parameters: Floats) -> tuple[float, Floats]:
        weights = parameters[:-1]
        log_odds = classifier(parameters).log_odds(features).astype(np.float64)
        losses = (row_weights * (np.logaddexp(0, log_odds) - members * log_odds)).astype(dtype)
        errors = (row_weights * (special.expit(log_odds) - members)).astype(dtype) / total_weight
        loss = float(losses.sum() / total_weight) + float(0.5 * penalty * (weights @ weights))
        return loss, np.append(features.T @ errors + penalty * weights, errors.sum())

    start = np.zeros(features.shape[1] + 1, dtype)
    found = optimize.minimize(
        loss_and_gradient, start, method="L-BFGS-B", jac=True, options=_SEARCH
    )
    return classifier(found.x)
