"""Choosing what to score sentences on, and whether a high score speaks for a brand or against."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from affectkg._support.arrays import Floats
from affectkg.core.model import Dimension, Model
from affectkg.core.ratings import Standing
from affectkg.core.table import Table
from affectkg.core.terms import normalise
from affectkg.errors import InputError, collected_warnings, unknown, warn
from affectkg.formats.columns import JUDGEMENTS, POLE_SIGNS
from affectkg.lexicons.arguments import as_list
from affectkg.lexicons.models import built_in_models, wheel_of
from affectkg.lexicons.stored import StoredLexicon
from affectkg.rating.estimates import rate
from affectkg.scoring.compiled_lexicon import VIEWS
from affectkg.scoring.options import ScoringOptions
from affectkg.scoring.preparing import prepare_scorer
from affectkg.scoring.scorer import Scorer

CountsAs = str | Sequence[str] | Mapping[str, str]
"""`desired` or `undesired`, perhaps each as `DIMENSION=desired`; or those by dimension."""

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
    """0 for a dimension that is neither desired nor undesired."""

    @property
    def index(self) -> int:
        """The dimension's place in the lexicon's scores."""
        return self.scorer.dimensions.index(self.dimension)

    @property
    def definition(self) -> Dimension:
        """The dimension as its model has it."""
        return self.scorer.model.dimension(self.dimension)

    @property
    def high_pole(self) -> str:
        """What a high score stands for."""
        return self.scorer.model.pole_label(self.definition, 1)


@dataclass(frozen=True)
class Measures:
    """All that a sentence is scored on."""

    associations: tuple[Measure, ...]
    """The tracked dimensions, which are of one lexicon."""
    sentiment: Measure

    @property
    def scorer(self) -> Scorer:
        """What scores all the tracked dimensions at once."""
        return self.associations[0].scorer

    @property
    def dimensions(self) -> list[Dimension]:
        """The tracked dimensions as their model has them."""
        return [measure.definition for measure in self.associations]


def tracked_dimensions(lexicon: StoredLexicon, named: str | Sequence[str] | None) -> list[str]:
    """Find the named dimensions, else desirability, else all."""
    if named:
        return list(dict.fromkeys(_find_dimension(lexicon, name) for name in as_list(named)))
    return usual_dimensions(_dimension_names(lexicon))


def usual_dimensions(names: list[str]) -> list[str]:
    """Choose those of a lexicon's dimensions that are tracked unless the user names some."""
    return ["desirability"] if "desirability" in names else names


def given_signs(
    lexicon: StoredLexicon, dimensions: Sequence[str], counts_as: CountsAs | None
) -> dict[str, int]:
    """Read how the user wants dimensions counted. A way with no name is for all the others."""
    if isinstance(counts_as, Mapping):
        ways = list(counts_as.items())
    else:
        parts = (text.rpartition("=") for text in as_list(counts_as or ()))
        ways = [(name, way) for name, _, way in parts]
    signs: dict[str, int] = {}
    for name, way in ways:
        sign = _SIGNS.get(way.strip().lower())
        if sign is None:
            raise unknown("way to count a dimension", way, _SIGNS)
        if name:
            signs[_find_dimension(lexicon, name)] = sign
        else:
            signs = dict.fromkeys(dimensions, sign) | signs
    return signs


def choose_measures(
    lexicon: StoredLexicon,
    sentiment_lexicon: StoredLexicon,
    options: ScoringOptions,
    *,
    dimensions: Sequence[str],
    signs: Mapping[str, int],
) -> Measures:
    """Give the measures of association and of sentiment.

    The user says whether an association is desired, or else its model does, or else its words.
    """
    scorer = prepare_scorer(lexicon, options)
    options = replace(options, mode=scorer.options.mode)  # both are read alike
    sentiment = _sentiment_measure(sentiment_lexicon, options)
    if sentiment_lexicon.version.content_hash == lexicon.version.content_hash:
        sentiment = replace(sentiment, scorer=scorer)  # so that texts are read only once
    associations = []
    for name in dimensions:
        measure = Measure(scorer, name)
        if name in signs:
            sign = signs[name]
        elif plain_sign := _plain_sign(measure.definition):
            sign = plain_sign
        else:
            sign, reason = _assumed_sign(measure, sentiment, sentiment_lexicon)
            _report_assumption(replace(measure, sign=sign), reason, is_alone=len(dimensions) == 1)
        associations.append(replace(measure, sign=sign))
    return Measures(tuple(associations), sentiment)


def success_title(measures: Measures) -> str:
    """Name the lexicon and, unless it goes without saying, how its dimensions count."""
    title = f"Communication success by {measures.scorer.version}"
    first, *others = measures.associations
    if not others and first.sign > 0 and _plain_sign(first.definition) <= 0:
        return f"{title}, with {first.high_pole} as desired"
    undesired = [one.high_pole for one in measures.associations if one.sign < 0]
    return f"{title}, with {', '.join(undesired)} as undesired" if undesired else title


def _plain_sign(dimension: Dimension) -> int:
    """Give the sign of an opinion, or of a pole with a name such as "bad". Otherwise give 0."""
    if dimension.positive_pole in JUDGEMENTS:
        return POLE_SIGNS[dimension.positive_pole]
    return int(dimension.is_polarity)


def _dimension_names(lexicon: StoredLexicon) -> list[str]:
    return [dimension.name for dimension in lexicon.model.dimensions]


def _find_dimension(lexicon: StoredLexicon, wanted: str) -> str:
    names = _dimension_names(lexicon)
    for name in names:
        if normalise(name) == normalise(wanted):
            return name
    raise InputError(f"{lexicon}: {unknown('dimension', wanted, names)}")


def _sentiment_measure(lexicon: StoredLexicon, options: ScoringOptions) -> Measure:
    """Take a dimension as sentiment, if it is known which of its ends is the pleasant one."""
    dimension, *others = lexicon.model.dimensions
    if others:
        dimension = lexicon.model.dimension(_find_dimension(lexicon, "valence"))
    sign = _sign_in_model(lexicon.model, dimension)
    if sign is None and (dimension.is_polarity or dimension.bipolar):
        sign = 1
    if not sign:
        raise InputError(
            f"{lexicon} measures {dimension.name!r}, which does not run from negative to "
            "positive. For --sentiment, name a lexicon with the dimension 'valence'."
        )
    return Measure(prepare_scorer(lexicon, options), dimension.name, sign)


def _assumed_sign(
    measure: Measure, sentiment: Measure, sentiment_lexicon: StoredLexicon
) -> tuple[int, str]:
    """Work out whether a dimension is pleasant, and give the start of a clause that says why."""
    sign = _sign_in_model(measure.scorer.model, measure.definition)
    if sign is not None:
        return sign, "the emotion is"
    sign, example = _sign_by_sentiment(measure, sentiment, sentiment_lexicon)
    return sign, f"its words, such as {example!r}, are mostly"


def _report_assumption(measure: Measure, reason: str, *, is_alone: bool) -> None:
    """Tell the user how a dimension counts. Among several, being desired goes without saying."""
    pole = measure.high_pole
    unclear = f"{pole!r} is not clearly pleasant or unpleasant"
    if not measure.sign and is_alone:
        raise InputError(
            f"{measure.scorer.version}: {unclear}. Say what it is for a brand with "
            "--counts-as desired or --counts-as undesired."
        )
    if not measure.sign:
        warn(
            f"{unclear}, so it adds nothing to success. Say what it is for a brand with "
            f"--counts-as {measure.dimension}=desired or {measure.dimension}=undesired."
        )
    elif is_alone or measure.sign < 0:
        assumed, feeling = (
            ("desired", "pleasant") if measure.sign > 0 else ("undesired", "unpleasant")
        )
        warn(
            f"Counting {pole!r} as {assumed}, since {reason} {feeling}. "
            "Use --counts-as to say otherwise."
        )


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
