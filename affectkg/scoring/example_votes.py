"""The examples that are like a text vote on its score, and the lexicon has the votes left over.

The votes are a kernel ridge regression with no constant term. Far from all examples they fade to
nothing, so texts of another domain keep the lexicon's score. The regression is kept as weights on
landmarks, so it holds no example's own point.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Floats, exact_product
from affectkg.scoring.example_labels import Labels
from affectkg.scoring.example_landmarks import landmarks

_RIDGE = 0.7
_DOUBT = 15
"""With this many examples, their votes count half."""
_BALANCE = 0.7  # at 1, a rare class would weigh as much in all as a common one
_USUAL_CLASS_SIZE = 5  # added to each count, so that one lone example does not weigh much
_MOST_AT_ONCE = 2500
"""More examples are learned from in parts, since the work grows with the cube of their number."""
_ROWS_AT_ONCE = 500
# Votes count in full from a turnout that is low among the examples, and not at all far below it.
_LOW_TURNOUT = 0.1  # a quantile
_FOREIGN_SPREADS = 2.0
_LEAST_SPREAD = 0.03
_LOW_RELEVANCE = 1 / 3  # a quantile
_FAINT_RELEVANCE = 0.02
_FAINTEST_CHANGE = 0.02  # less would only make matches of a plain text's words
_CHANCES = (0, 0.5, 1)
_LEAST_LEAD = 0.1  # over the opposite pole; within this, a score fades to zero
_MOST_LIFT = 3.0
_NEAR_ZERO = 1e-9
_JITTER = 1e-3  # landmarks may coincide
_OUT_OF_REACH = 1e9  # the usual relevance to a dimension that no example has a label on


@dataclass(frozen=True)
class Candidates:
    """Texts to vote on, with a row for each."""

    points: Floats
    scores: Floats
    """The lexicon's own."""
    relevance: Floats
    """1 on a dimension that has no topic."""


@dataclass(frozen=True)
class Voters:
    """Landmarks among the examples, and what each adds to the votes on a text that lies on it."""

    points: Floats
    coefficients: Floats
    """A row for each landmark, with the columns of `_ballots`."""
    turnouts: Floats
    """The turnout at which a text is foreign to the examples, and that at which it is one of them.

    A text's turnout is the sum of its votes, which is about 1 in the midst of many examples.
    """
    usual_relevance: Floats
    """Of the examples, to each dimension. They say nothing of texts that are far less relevant."""
    are_classes: bool
    band: float
    """The usual neutral band, whose edge stands for an even chance of a pole."""

    @classmethod
    def fit(cls, examples: Candidates, labels: Labels, band: float) -> tuple["Voters", Floats]:
        """Give the voters, and the scores that each example gets by the votes of the others."""
        coefficients, held_out = _regression(examples.points, labels)
        points = landmarks(examples.points, labels.scores)
        low, usual = np.quantile(held_out[:, -1], [_LOW_TURNOUT, 0.5])
        foreign = low - _FOREIGN_SPREADS * max(usual - low, _LEAST_SPREAD)
        usual_relevance = [
            np.quantile(relevance[is_given], _LOW_RELEVANCE) if is_given.any() else _OUT_OF_REACH
            for relevance, is_given in zip(examples.relevance.T, labels.is_given.T, strict=True)
        ]
        voters = cls(
            points=points,
            coefficients=_moved_to(points, examples.points, coefficients),
            turnouts=np.array([foreign, low]),
            usual_relevance=np.array(usual_relevance),
            are_classes=labels.are_classes,
            band=band,
        )
        return voters, voters._counted(held_out, examples)

    def scores(self, texts: Candidates) -> Floats:
        """Vote on some texts. Where there are no votes, the lexicon's scores come back."""
        return self._counted(_votes(texts.points, self.points, self.coefficients), texts)

    def _counted(self, votes: Floats, texts: Candidates) -> Floats:
        counted = votes[:, :-1] * np.interp(votes[:, -1:], self.turnouts, (0, 1))
        dimensions = texts.scores.shape[1]
        positive, negative, cast, neutral = np.hsplit(counted, dimensions * np.arange(1, 4))
        left_over = (1 - cast).clip(0, 1)
        if self.are_classes:
            # A score is turned into the chances of its poles, and the sums are turned back.
            scale = (0, self.band, 1)
            for_positive = np.interp(texts.scores, scale, _CHANCES)
            for_negative = np.interp(-texts.scores, scale, _CHANCES)
            for_neutral = 1 - (for_positive + for_negative).max(axis=1, keepdims=True)
            chances = _signed_chances(
                positive=(positive + left_over * for_positive).clip(min=0),
                negative=(negative + left_over * for_negative).clip(min=0),
                neutral=neutral + left_over.min(axis=1, keepdims=True) * for_neutral,
            )
            voted = np.sign(chances) * np.interp(np.abs(chances), _CHANCES, scale)
        else:
            voted = (positive - negative + left_over * texts.scores).clip(-1, 1)
        reach = (texts.relevance + _FAINT_RELEVANCE) / (self.usual_relevance + _FAINT_RELEVANCE)
        changes = reach.clip(max=1) * (voted - texts.scores)
        return np.where(np.abs(changes) < _FAINTEST_CHANGE, texts.scores, texts.scores + changes)

    def rows(self) -> dict[str, Iterable[float]]:
        """Give all of its numbers, for a lesson."""
        rows: dict[str, Iterable[float]] = {
            "turnouts": self.turnouts,
            "usual relevance": self.usual_relevance,
            "are classes": [float(self.are_classes)],
            "band": [self.band],
        }
        for number, (point, own) in enumerate(zip(self.points, self.coefficients, strict=True)):
            rows[f"landmark {number}"] = point
            rows[f"coefficients {number}"] = own
        return rows

    @classmethod
    def from_rows(cls, rows: Mapping[str, list[float]]) -> "Voters":
        """Read what `rows` gave."""
        numbers = range(sum(key.startswith("landmark") for key in rows))
        return cls(
            points=np.array([rows[f"landmark {number}"] for number in numbers]),
            coefficients=np.array([rows[f"coefficients {number}"] for number in numbers]),
            turnouts=np.array(rows["turnouts"]),
            usual_relevance=np.array(rows["usual relevance"]),
            are_classes=bool(rows["are classes"][0]),
            band=rows["band"][0],
        )


def _votes(points: Floats, voters: Floats, coefficients: Floats) -> Floats:
    blocks = np.split(points, range(_ROWS_AT_ONCE, len(points), _ROWS_AT_ONCE))
    return np.vstack([exact_product(_likeness(one, voters), coefficients) for one in blocks])


def _likeness(points: Floats, others: Floats) -> Floats:
    """Give the Gaussian kernel of all pairs."""
    lengths = np.vecdot(points, points)[:, None] + np.vecdot(others, others)
    likeness: Floats = np.exp(exact_product(points, others.T) - lengths / 2)
    return likeness


def _moved_to(voters: Floats, examples: Floats, coefficients: Floats) -> Floats:
    """Give the landmarks' coefficients whose votes are nearest to those of the examples' own."""
    among_voters = _likeness(voters, voters) + _JITTER * np.eye(len(voters))
    return np.linalg.solve(among_voters, _likeness(voters, examples) @ coefficients)


def _regression(points: Floats, labels: Labels) -> tuple[Floats, Floats]:
    """Give the coefficients, and the votes that each example gets if it is left out."""
    count = len(points)
    part_count = -(-count // _MOST_AT_ONCE)
    ballots = _ballots(labels)
    ridges = _RIDGE / part_count / _weights(labels)
    coefficients = np.zeros(ballots.shape)
    own_influence = np.zeros((count, 1))
    for part in (slice(first, None, part_count) for first in range(part_count)):
        inverse = np.linalg.inv(_likeness(points[part], points[part]) + np.diag(ridges[part]))
        coefficients[part] = inverse @ ballots[part]
        # A ridge regression's result without one row follows from its result with all.
        own_influence[part, 0] = 1 / inverse.diagonal() - ridges[part]
    coefficients *= count / (count + _DOUBT) / part_count
    return coefficients, _votes(points, points, coefficients) - own_influence * coefficients


def _signed_chances(*, positive: Floats, negative: Floats, neutral: Floats) -> Floats:
    """Give the chance of each dimension's leading pole, rather than neutral, with its sign."""
    leading = np.maximum(positive, negative)
    best = leading.max(axis=1, keepdims=True)
    # Votes that are split between poles still say that a text is not neutral.
    lift = ((1 + best - neutral) / 2 / np.maximum(best, _NEAR_ZERO)).clip(1, _MOST_LIFT)
    lead = (positive - negative) / leading.clip(_NEAR_ZERO, _LEAST_LEAD)
    chances: Floats = leading * lift * lead.clip(-1, 1)
    return chances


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
    weights /= weights.mean()
    return weights
