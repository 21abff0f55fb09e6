"""Choosing what to score sentences on, and whether a high score speaks for a brand or against."""

from dataclasses import dataclass, replace

import numpy as np

from affectkg._support.arrays import Floats
from affectkg.core.model import Dimension, Model
from affectkg.core.ratings import Standing
from affectkg.core.table import Table
from affectkg.core.terms import normalise
from affectkg.errors import InputError, collected_warnings, unknown, warn
from affectkg.lexicons.models import built_in_models, wheel_of
from affectkg.lexicons.stored import StoredLexicon
from affectkg.rating.estimates import rate
from affectkg.scoring.compiled_lexicon import VIEWS
from affectkg.scoring.options import ScoringOptions
from affectkg.scoring.preparing import prepare_scorer
from affectkg.scoring.scorer import Scorer

_SIGNS = {"desired": 1, "undesired": -1}
_TYPICAL_WORDS = 200
_CLEAR_AGREEMENT = 0.6  # four parts of the words' sentiment point one way, to one part the other
_LEAST_SENTIMENT = 0.1  # words whose mean sentiment is fainter say nothing


@dataclass(frozen=True)
class Measure:
    """One dimension of a lexicon, with the sign that makes a high score a good one."""

    scorer: Scorer
    dimension: str
    sign: int = 1

    @property
    def index(self) -> int:
        """The dimension's place in the lexicon's scores."""
        return self.scorer.dimensions.index(self.dimension)

    @property
    def definition(self) -> Dimension:
        """The dimension as its model has it."""
        return self.scorer.model.dimension(self.dimension)


def association_dimension(lexicon: StoredLexicon, named: str | None) -> str:
    """Find the named dimension, else the only one, else desirability."""
    names = _dimension_names(lexicon)
    if not named and len(names) > 1 and "desirability" not in names:
        raise InputError(
            f"{lexicon} has several dimensions: {', '.join(names)}. Name one with --dimension."
        )
    return _find_dimension(lexicon, named, usual="desirability")


def choose_measures(
    lexicon: StoredLexicon,
    sentiment_lexicon: StoredLexicon,
    options: ScoringOptions,
    *,
    dimension: str,
    counts_as: str | None,
) -> dict[str, Measure]:
    """Give the measures of association and of sentiment.

    The user says whether the association is desired, or else its model does, or else its words.
    """
    association = Measure(prepare_scorer(lexicon, options), dimension)
    options = replace(options, mode=association.scorer.options.mode)  # both are read alike
    sentiment = _sentiment_measure(sentiment_lexicon, options)
    if counts_as:
        if counts_as.lower() not in _SIGNS:
            raise unknown("way to count a dimension", counts_as, _SIGNS)
        sign = _SIGNS[counts_as.lower()]
    elif association.definition.is_polarity:
        sign = 1
    else:
        sign = _assumed_sign(association, sentiment, sentiment_lexicon)
    return {"association": replace(association, sign=sign), "sentiment": sentiment}


def chart_title(association: Measure) -> str:
    """Name the lexicon and, unless it goes without saying, how its dimension counts."""
    title = f"Communication success by {association.scorer.version}"
    if association.definition.is_polarity and association.sign > 0:
        return title
    counted_as = "desired" if association.sign > 0 else "undesired"
    return f"{title}, with {association.definition.positive_pole} as {counted_as}"


def _dimension_names(lexicon: StoredLexicon) -> list[str]:
    return [dimension.name for dimension in lexicon.model.dimensions]


def _find_dimension(lexicon: StoredLexicon, named: str | None, *, usual: str) -> str:
    names = _dimension_names(lexicon)
    if not named and len(names) == 1:
        return names[0]
    wanted = named or usual
    for name in names:
        if normalise(name) == normalise(wanted):
            return name
    raise InputError(f"{lexicon}: {unknown('dimension', wanted, names)}")


def _sentiment_measure(lexicon: StoredLexicon, options: ScoringOptions) -> Measure:
    """Take a dimension as sentiment, if it is known which of its ends is the pleasant one."""
    dimension = lexicon.model.dimension(_find_dimension(lexicon, None, usual="valence"))
    sign = _sign_in_model(lexicon.model, dimension)
    if sign is None and (dimension.is_polarity or dimension.bipolar):
        sign = 1
    if not sign:
        raise InputError(
            f"{lexicon} measures {dimension.name!r}, which does not run from negative to "
            "positive. For --sentiment, name a lexicon with the dimension 'valence'."
        )
    return Measure(prepare_scorer(lexicon, options), dimension.name, sign)


def _assumed_sign(measure: Measure, sentiment: Measure, sentiment_lexicon: StoredLexicon) -> int:
    """Work out whether a dimension is pleasant, and tell the user what was assumed."""
    pole = measure.definition.positive_pole
    sign = _sign_in_model(measure.scorer.model, measure.definition)
    evidence = "the emotion is"
    if sign is None:
        sign, example = _sign_by_sentiment(measure, sentiment, sentiment_lexicon)
        evidence = f"its words, such as {example!r}, are mostly"
    if not sign:
        raise InputError(
            f"{measure.scorer.version}: {pole!r} is not clearly pleasant or unpleasant. Say what "
            "it is for a brand with --counts-as desired or --counts-as undesired."
        )
    assumed, feeling = ("desired", "pleasant") if sign > 0 else ("undesired", "unpleasant")
    warn(
        f"Counting {pole!r} as {assumed}, since {evidence} {feeling}. "
        "Use --counts-as to say otherwise."
    )
    return sign


def _sign_in_model(model: Model, dimension: Dimension) -> int | None:
    """Look an emotion up. Other people's lists of emotions use Plutchik's names too."""
    wheel = wheel_of(model if dimension.bipolar else built_in_models()["plutchik"])
    if wheel is None or dimension.name not in wheel.polarities:
        return None
    return int(np.sign(wheel.polarities[dimension.name]))


def _sign_by_sentiment(
    measure: Measure, sentiment: Measure, sentiment_lexicon: StoredLexicon
) -> tuple[int, str]:
    """Give the sign on which a dimension's typical words agree, or 0, and the clearest word."""
    words, values = _typical_words(measure)
    if not words:
        return 0, ""
    votes = values * sentiment.scorer.table(words)[sentiment.dimension].to_numpy()
    if not _agree(votes, values):  # scoring skips mild words such as "late"; rating is slower
        with collected_warnings():
            rated = rate(sentiment_lexicon, Table(["term"], [(word,) for word in words]))
        column = rated.columns.index(sentiment.dimension)
        votes = values * np.array([row[column] or 0.0 for row in rated.rows])
    if not _agree(votes, values):
        return 0, ""
    sign = int(np.sign(votes.sum()))
    clearest = np.argmax(np.where(values > 0, votes * sign, -np.inf))
    return sign * sentiment.sign, words[clearest]


def _typical_words(measure: Measure) -> tuple[list[str], Floats]:
    """Give the strongest of a dimension's seeds or imported words, with their values."""
    compiled = measure.scorer.compiled
    values = compiled.reading_scores[:: len(VIEWS), measure.index]  # as any part of speech
    entries = np.flatnonzero((values != 0) & (compiled.standing == Standing.GIVEN))
    if not len(entries):  # the seeds were senses, and not words
        entries = np.flatnonzero(values)
    entries = entries[np.argsort(-np.abs(values[entries]), kind="stable")[:_TYPICAL_WORDS]]
    return [compiled.terms[entry] for entry in entries], values[entries]


def _agree(votes: Floats, values: Floats) -> bool:
    balance = abs(votes.sum())
    return bool(
        balance >= _CLEAR_AGREEMENT * np.abs(votes).sum()
        and balance >= _LEAST_SENTIMENT * np.abs(values).sum()
    )
