"""The examples that are like a text vote on its score, and the lexicon has the votes left over.

The votes are a kernel ridge regression with no constant term. Far from all examples they fade to
nothing, so texts of another domain keep the lexicon's score.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from affectkg._support.arrays import Floats, exact_product
from affectkg.scoring.example_labels import Labels

_RIDGE = 0.7
_DOUBT = 15
"""With this many examples, their votes count half."""
_BALANCE = 0.7  # at 1, a rare class would weigh as much in all as a common one
_USUAL_CLASS_SIZE = 5  # added to each count, so that one lone example does not weigh much
_MOST_AT_ONCE = 2500
"""More examples are learned from in parts, since the work grows with the cube of their number."""
_ROWS_AT_ONCE = 500
# Votes count in full from a turnout that is low among the examples, and not at all far below it.
_LOW_QUANTILE = 0.1
_FOREIGN_SPREADS = 2.0
_LEAST_SPREAD = 0.03
_LEAST_LEAD = 0.1  # over the opposite pole; within this, a score fades to zero
_MOST_LIFT = 3.0
_FILE = "voters.npz"


@dataclass(frozen=True)
class Voters:
    """The examples as points, and what each adds to the votes on a text that is just like it."""

    points: Floats
    coefficients: Floats
    """A row for each example, with the columns of `_ballots`."""
    turnouts: Floats
    """The turnout at which a text is foreign to the examples, and that at which it is one of them.

    A text's turnout is the sum of its votes, which is about 1 in the midst of many examples.
    """
    are_classes: bool

    @classmethod
    def fit(cls, points: Floats, labels: Labels) -> tuple["Voters", Floats]:
        """Give the voters, and the votes that each example gets if it is left out."""
        count = len(points)
        part_count = -(-count // _MOST_AT_ONCE)
        ballots = _ballots(labels)
        ridges = _RIDGE / part_count / _weights(labels)
        coefficients = np.zeros(ballots.shape)
        self_likeness = np.zeros(count)
        for part in (slice(first, None, part_count) for first in range(part_count)):
            inverse = np.linalg.inv(_likeness(points[part], points[part]) + np.diag(ridges[part]))
            coefficients[part] = inverse @ ballots[part]
            self_likeness[part] = 1 / inverse.diagonal() - ridges[part]
        coefficients *= count / (count + _DOUBT) / part_count
        # A ridge regression's result without one row follows from its result with all.
        held_out = _votes(points, points, coefficients) - self_likeness[:, None] * coefficients
        low, usual = np.quantile(held_out[:, -1], [_LOW_QUANTILE, 0.5])
        foreign = low - _FOREIGN_SPREADS * max(usual - low, _LEAST_SPREAD)
        return cls(points, coefficients, np.array([foreign, low]), labels.are_classes), held_out

    def votes(self, points: Floats) -> Floats:
        """Give the votes on some texts."""
        return _votes(points, self.points, self.coefficients)

    def scores(self, votes: Floats, lexicon_scores: Floats, band: float) -> Floats:
        """Count the votes on some texts. With none, the lexicon's scores come back."""
        dimensions = lexicon_scores.shape[1]
        counted = votes[:, :-1] * np.interp(votes[:, -1:], self.turnouts, (0, 1))
        positive, negative, cast, neutral = np.hsplit(counted, dimensions * np.arange(1, 4))
        left_over = (1 - cast).clip(0, 1)
        if not self.are_classes:
            return (positive - negative + left_over * lexicon_scores).clip(-1, 1)

        # A score at the edge of the neutral band is an even chance of being on the pole.
        scores, chances = (0, band, 1), (0, 0.5, 1)
        positive = (positive + left_over * np.interp(lexicon_scores, scores, chances)).clip(min=0)
        negative = (negative + left_over * np.interp(-lexicon_scores, scores, chances)).clip(min=0)
        strongest = np.interp(np.abs(lexicon_scores).max(axis=1, keepdims=True), scores, chances)
        neutral = neutral + left_over.min(axis=1, keepdims=True) * (1 - strongest)

        # Votes that are split between poles still say that a text is not neutral.
        leading = np.maximum(positive, negative)
        best = leading.max(axis=1, keepdims=True)
        lift = ((1 + best - neutral) / 2 / np.maximum(best, 1e-9)).clip(1, _MOST_LIFT)
        clarity = np.abs(positive - negative) / np.clip(leading, 1e-9, _LEAST_LEAD)
        sizes = np.interp(leading * lift * clarity.clip(max=1), chances, scores)
        is_taught = self.coefficients[:, 2 * dimensions : 3 * dimensions].any(axis=0)
        return np.where(is_taught, np.sign(positive - negative) * sizes, lexicon_scores)

    def save(self, folder: Path) -> None:
        """Write into a cache folder."""
        np.savez(folder / _FILE, **vars(self))

    @classmethod
    def load(cls, folder: Path) -> "Voters | None":
        """Read what `save` wrote, if anything."""
        if not (folder / _FILE).exists():
            return None
        with np.load(folder / _FILE) as arrays:
            return cls(**{**arrays, "are_classes": bool(arrays["are_classes"])})


def _votes(points: Floats, examples: Floats, coefficients: Floats) -> Floats:
    blocks = np.split(points, range(_ROWS_AT_ONCE, len(points), _ROWS_AT_ONCE))
    return np.vstack([exact_product(_likeness(one, examples), coefficients) for one in blocks])


def _likeness(points: Floats, others: Floats) -> Floats:
    """Give the Gaussian kernel of all pairs."""
    lengths = np.vecdot(points, points)[:, None] + np.vecdot(others, others)
    likeness: Floats = np.exp(exact_product(points, others.T) - lengths / 2)
    return likeness


def _ballots(labels: Labels) -> Floats:
    """Give examples' votes: each positive and negative pole, each dimension, neutral, and 1."""
    is_neutral = ~labels.scores.any(axis=1, keepdims=True)
    poles = labels.scores.clip(min=0), (-labels.scores).clip(min=0)
    return np.hstack([*poles, labels.is_given, is_neutral, np.ones(is_neutral.shape)])


def _weights(labels: Labels) -> Floats:
    """Let the examples of a rare class count for more."""
    if not labels.are_classes:
        return np.ones(len(labels.scores))
    _, classes, counts = np.unique(labels.scores, axis=0, return_inverse=True, return_counts=True)
    weights: Floats = (counts + _USUAL_CLASS_SIZE)[classes.ravel()] ** -_BALANCE
    return weights / weights.mean()
