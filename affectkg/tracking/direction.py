"""Telling whether a high score on a dimension speaks for a brand or against it."""

from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Floats
from affectkg.core.model import Dimension, Model
from affectkg.core.ratings import Standing
from affectkg.core.table import Table
from affectkg.errors import InputError, collected_warnings, unknown, warn
from affectkg.rating import estimating
from affectkg.rdf.models import built_in_models, wheel_of
from affectkg.scoring.compiled_lexicon import VIEWS
from affectkg.scoring.scorer import Scorer
from affectkg.storage.database import Database

SIGNS = {"desired": 1, "undesired": -1}
_TYPICAL_WORDS = 200
_CLEAR_AGREEMENT = 0.6  # four parts of the words' sentiment point one way, to one part the other
_LEAST_SENTIMENT = 0.1  # words whose mean sentiment is fainter say nothing


@dataclass(frozen=True)
class Measure:
    """One dimension of a lexicon, with the sign that makes a high score a good one."""

    scorer: Scorer
    dimension: str
    sign: int

    @property
    def index(self) -> int:
        """The dimension's place in the lexicon's scores."""
        return self.scorer.dimensions.index(self.dimension)


def association_measure(
    scorer: Scorer,
    dimension: str,
    *,
    counts_as: str | None,
    sentiment: Measure,
    sentiment_database: Database,
) -> Measure:
    """Take a dimension's sign from the user, else its model, else the sentiment of its words."""
    if counts_as:
        if counts_as.lower() not in SIGNS:
            raise unknown("way to count a dimension", counts_as, SIGNS)
        return Measure(scorer, dimension, SIGNS[counts_as.lower()])
    described = scorer.model.dimension(dimension)
    if described.is_polarity:
        return Measure(scorer, dimension, 1)

    sign = _sign_in_model(scorer.model, described)
    evidence = "the emotion is"
    if sign is None:
        sign, example = _sign_by_sentiment(
            Measure(scorer, dimension, 1), sentiment, sentiment_database
        )
        evidence = f"its words, such as {example!r}, are mostly"
    if not sign:
        raise InputError(
            f"{scorer.version}: {described.positive_pole!r} is not clearly pleasant or "
            "unpleasant. Say what it is for a brand with --counts-as desired or "
            "--counts-as undesired."
        )
    assumed, feeling = ("desired", "pleasant") if sign > 0 else ("undesired", "unpleasant")
    warn(
        f"Counting {described.positive_pole!r} as {assumed}, since {evidence} {feeling}. "
        "Use --counts-as to say otherwise."
    )
    return Measure(scorer, dimension, sign)


def sentiment_measure(scorer: Scorer, dimension: str) -> Measure:
    """Take a dimension as sentiment, if it is known which of its ends is the pleasant one."""
    described = scorer.model.dimension(dimension)
    sign = _sign_in_model(scorer.model, described)
    if sign is None and (described.is_polarity or described.bipolar):
        sign = 1
    if not sign:
        raise InputError(
            f"{scorer.version} measures {dimension!r}, which does not run from negative to "
            "positive. For --sentiment, name a lexicon with the dimension 'valence'."
        )
    return Measure(scorer, dimension, sign)


def _sign_in_model(model: Model, dimension: Dimension) -> int | None:
    """Look an emotion up. Other people's lists of emotions use Plutchik's names too."""
    wheel = wheel_of(model if dimension.bipolar else built_in_models()["plutchik"])
    if wheel is None or dimension.name not in wheel.polarities:
        return None
    return int(np.sign(wheel.polarities[dimension.name]))


def _sign_by_sentiment(measure: Measure, sentiment: Measure, database: Database) -> tuple[int, str]:
    """Give the sign on which a dimension's typical words agree, or 0, and the clearest word."""
    words, values = _typical_words(measure)
    if not words:
        return 0, ""
    votes = values * sentiment.scorer.table(words)[sentiment.dimension].to_numpy()
    if not _agree(votes, values):  # scoring skips mild words such as "late"; rating is slower
        with collected_warnings():
            terms = Table(["term"], [(word,) for word in words])
            rated = estimating.rate(database, str(sentiment.scorer.version), terms)
        column = rated.columns.index(sentiment.dimension)
        votes = values * np.array([row[column] or 0.0 for row in rated.rows])
    if not _agree(votes, values):
        return 0, ""
    sign = int(np.sign(votes.sum()))
    clearest = np.argmax(np.where(values > 0, votes * sign, -np.inf))
    return sign * sentiment.sign, words[clearest]


def _typical_words(measure: Measure) -> tuple[list[str], Floats]:
    """Give the strongest of a dimension's seeds or imported words, with their values."""
    glossary = measure.scorer.engine.glossary
    values = glossary.reading_scores[:: len(VIEWS), measure.index]
    entries = np.flatnonzero((values != 0) & (glossary.standing == Standing.GIVEN))
    if not len(entries):  # the seeds were senses, and not words
        entries = np.flatnonzero(values)
    entries = entries[np.argsort(-np.abs(values[entries]), kind="stable")[:_TYPICAL_WORDS]]
    return [glossary.terms[entry] for entry in entries], values[entries]


def _agree(votes: Floats, values: Floats) -> bool:
    balance = abs(votes.sum())
    return bool(
        balance >= _CLEAR_AGREEMENT * np.abs(votes).sum()
        and balance >= _LEAST_SENTIMENT * np.abs(values).sum()
    )
