"""Learning an `AffectMapping`: the lexicon's own words are all that it is taught."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import numpy as np
from scipy.optimize import nnls

from affectkg import resources
from affectkg._support.arrays import Flags, Floats
from affectkg._support.digests import short_digest
from affectkg.core.model import Dimension
from affectkg.core.ratings import Standing
from affectkg.core.reviews import Verdict, in_force
from affectkg.embeddings.affect_encoder import AffectEncoder, one_sided
from affectkg.formats.seeds.reading import read_seeds
from affectkg.knowledge.term_features import zipf
from affectkg.lexicons.caches import cache_prefix, keep_newest
from affectkg.lexicons.models import built_in_models
from affectkg.lexicons.stored import StoredLexicon
from affectkg.scoring.affect_mapping import AffectMapping
from affectkg.scoring.compiled_lexicon import VIEWS, CompiledLexicon
from affectkg.scoring.topical_ratings import opinion_signs, topic_words
from affectkg.scoring.topics import Topics

T = TypeVar("T")

_CACHE_KIND = "affects"
_MOST_CACHED = 100
_SAMPLED_WORDS = 500
_SAMPLED_SEEDS = 1000
_SAMPLED_TOPIC_WORDS = 60
_FEWEST_TOPIC_WORDS = 5
_FAMILIAR = 2.7  # Zipf frequency; the encoder knows little of rarer words
_SEED_SHARE = 0.9  # of the regression's weight, since seeds tell the poles apart best
_RIDGE = 0.002
_FACTOR_LIMITS = 0.5, 2.0
_LEAST_COEFFICIENT = 0.12  # a trace of one affect would drown another where that is faint
# From the first down to the second, the lexicon's words take over from the encoder.
_GOOD_CORRELATION, _POOR_CORRELATION = 0.53, 0.3
_HEARD_VALUE = 0.15  # the encoder must give a seed this much of its value to be trusted with it


@dataclass(frozen=True)
class _Words:
    """Some of a lexicon's words: what the encoder hears in each, and its values."""

    features: Floats
    values: Floats


def fit_mapping(
    lexicon: StoredLexicon, compiled: CompiledLexicon, encoder: AffectEncoder
) -> AffectMapping:
    """Regress the values of a lexicon's words on the affects that the encoder gives them."""
    dimensions = lexicon.model.dimensions
    values = _word_values(compiled)
    seed_values = _seed_values(lexicon)
    features_of = functools.partial(_features, encoder, cache_prefix(lexicon.version.first_hash))

    sampled = _familiar_entries(compiled)
    words = _Words(features_of([compiled.terms[one] for one in sampled]), values[sampled])
    seeds = words
    if seed_values:
        terms = _spread_sample(sorted(seed_values), _SAMPLED_SEEDS)
        seeds = _Words(features_of(terms), np.array([seed_values[one] for one in terms]))
    coefficients = np.column_stack(
        [_fit_dimension(one, column, seeds, words) for column, one in enumerate(dimensions)]
    )
    mapping = AffectMapping(
        bipolar=np.array([dimension.bipolar for dimension in dimensions]),
        coefficients=coefficients,
        pole_factors=_pole_factors(dimensions, seeds.features @ coefficients),
        usual_share=_lexicon_shares(coefficients, words, _emotion_words(compiled, encoder)),
        overriding=np.zeros(values.shape, bool),
    )
    mapping = _with_topical_dimensions(mapping, lexicon)
    return replace(mapping, overriding=_overriding(lexicon, compiled, encoder, mapping))


def fit_topics(lexicon: StoredLexicon, compiled: CompiledLexicon, encoder: AffectEncoder) -> Topics:
    """Encode each topic's seeds or, if those are synsets without words, its likeliest words."""
    words: list[list[str]] = [[] for _ in lexicon.model.dimensions]
    for index, dimension in enumerate(lexicon.model.dimensions):
        if dimension.is_topical:
            likeliest = np.argsort(-compiled.relevance[:, index], kind="stable")
            stand_ins = [compiled.terms[entry] for entry in likeliest[:_FEWEST_TOPIC_WORDS]]
            own = topic_words(lexicon, dimension) or stand_ins or [dimension.name]
            words[index] = _spread_sample(own, _SAMPLED_TOPIC_WORDS)
    return Topics.of(words, encoder)


def _with_topical_dimensions(mapping: AffectMapping, lexicon: StoredLexicon) -> AffectMapping:
    """Let valence give the sign on a topic whose poles are good and bad, and else the lexicon.

    A regression would take the other dimensions' seeds for neutral words, which they are not.
    """
    is_set = mapping.bipolar & [dimension.is_topical for dimension in lexicon.model.dimensions]
    if not is_set.any():
        return mapping
    signs = opinion_signs(lexicon.ratings(), lexicon)
    coefficients = np.zeros_like(mapping.coefficients)
    coefficients[:2] = np.sign(signs), -np.sign(signs)
    return replace(
        mapping,
        coefficients=np.where(is_set, coefficients, mapping.coefficients),
        pole_factors=np.where(is_set, 1.0, mapping.pole_factors),
        usual_share=np.where(is_set, 1 - np.abs(signs), mapping.usual_share),
    )


def _overriding(
    lexicon: StoredLexicon,
    compiled: CompiledLexicon,
    encoder: AffectEncoder,
    mapping: AffectMapping,
) -> Flags:
    """Corrections override the encoder. Seeds and accepted words do where it disagrees."""
    names = [dimension.name for dimension in lexicon.model.dimensions]
    entries = {term: entry for entry, term in enumerate(compiled.terms)}
    is_upheld, is_corrected = np.zeros((2, len(entries), len(names)), bool)
    for seed in lexicon.run.seeds:
        if seed.about or seed.sign_only:
            continue
        headword = lexicon.headwords.find(seed.term) if seed.term not in entries else seed.term
        if headword in entries:
            is_upheld[entries[headword], names.index(seed.dimension)] = True
    for decision in in_force(lexicon.decisions):
        if decision.term in entries:
            flags = is_upheld if decision.verdict is Verdict.ACCEPT else is_corrected
            flags[entries[decision.term], list(map(names.index, decision.scores_on(names)))] = True

    upheld = np.flatnonzero(is_upheld.any(axis=1))
    heard = mapping.values(encoder.mean_affects([compiled.terms[entry] for entry in upheld]))
    is_upheld[upheld] &= _disagree(heard, _word_values(compiled)[upheld])
    overriding: Flags = is_upheld | is_corrected
    return overriding


def _word_values(compiled: CompiledLexicon) -> Floats:
    return compiled.reading_scores[:: len(VIEWS)].astype(float)  # as any part of speech


def _seed_values(lexicon: StoredLexicon) -> dict[str, Floats]:
    """Give each seed word's values. It counts as 0 on the dimensions that it is no seed of."""
    names = [dimension.name for dimension in lexicon.model.dimensions]
    values: dict[str, Floats] = {}
    for seed in lexicon.run.seeds:
        if seed.term and not (seed.review or seed.about or seed.sign_only):
            own = values.setdefault(seed.term, np.zeros(len(names)))
            own[names.index(seed.dimension)] = seed.value
    return values


def _familiar_entries(compiled: CompiledLexicon) -> list[int]:
    """Sample the stored entries that people use, or all that there are if those are few."""
    stored = np.flatnonzero(compiled.standing != Standing.REASONED).tolist()
    candidates = _spread_sample(stored, 10 * _SAMPLED_WORDS)
    familiar = [one for one in candidates if zipf(compiled.terms[one], "en") >= _FAMILIAR]
    return _spread_sample(familiar or candidates, _SAMPLED_WORDS)


def _spread_sample(items: list[T], size: int) -> list[T]:
    return items[:: len(items) // size + 1]


def _features(encoder: AffectEncoder, prefix: str, terms: list[str]) -> Floats:
    """Read some words. They are mostly the same after a review, so the cache keeps the result."""

    def save(folder: Path) -> None:
        keep_newest(_CACHE_KIND, _MOST_CACHED)
        np.save(folder / "affects.npy", encoder.mean_affects(terms))

    key = f"{prefix}{_CACHE_KIND}-{short_digest(repr((encoder.key, terms)))}"
    return one_sided(np.load(resources.cached(key, save) / "affects.npy"))


def _fit_dimension(dimension: Dimension, column: int, seeds: _Words, words: _Words) -> Floats:
    """Give a dimension's coefficients: its positive pole's, less its negative pole's."""
    if _is_valence(dimension):
        coefficients = np.zeros(words.features.shape[1])
        coefficients[:2] = 1, -1
        return coefficients
    positive = _fit_pole(column, 1, seeds, words)
    return positive - _fit_pole(column, -1, seeds, words) if dimension.bipolar else positive


def _is_valence(dimension: Dimension) -> bool:
    return dimension.is_polarity and dimension.bipolar


def _pole_factors(dimensions: Sequence[Dimension], predicted: Floats) -> Floats:
    """Even the poles out, or the one that is most like plain valence would always dominate."""
    spreads = np.array([(sign * predicted).clip(min=0).std(axis=0) for sign in (1, -1)])
    is_fitted = (spreads > 0) & ~np.array([_is_valence(dimension) for dimension in dimensions])
    factors = np.ones(spreads.shape)
    if is_fitted.any():
        factors[is_fitted] = np.median(spreads[is_fitted]) / spreads[is_fitted]
    return factors.clip(*_FACTOR_LIMITS)


def _fit_pole(column: int, sign: int, seeds: _Words, words: _Words) -> Floats:
    """Find the affects that tell a pole's words from the others, with no negative coefficient."""
    width = words.features.shape[1]
    rows, targets = [np.sqrt(_RIDGE) * np.eye(width)], [np.zeros(width)]
    for sample, share in ((seeds, _SEED_SHARE), (words, 1 - _SEED_SHARE)):
        root = np.sqrt(share / len(sample.values))
        rows.append(root * sample.features)
        targets.append(root * (sign * sample.values[:, column]).clip(min=0))
    coefficients: Floats = nnls(np.vstack(rows), np.concatenate(targets))[0]
    coefficients[coefficients < _LEAST_COEFFICIENT * coefficients.sum()] = 0
    # The scale is the encoder's own, so that the neutral band means the same for every lexicon.
    return coefficients / max(coefficients.sum(), 1e-9)


def _lexicon_shares(coefficients: Floats, words: _Words, emotion_words: _Words) -> Floats:
    """Leave a dimension to the lexicon's words as far as the affects fail to predict them.

    The common emotion words show where the affects would see a value that the lexicon does not.
    """
    samples = words, emotion_words, emotion_words  # which are fewer
    predicted = np.vstack([sample.features for sample in samples]) @ coefficients
    values = np.vstack([sample.values for sample in samples])
    predicted -= predicted.mean(axis=0)
    values -= values.mean(axis=0)
    lengths = np.linalg.norm(predicted, axis=0) * np.linalg.norm(values, axis=0)
    correlations = (predicted * values).sum(axis=0) / np.maximum(lengths, 1e-12)
    shares: Floats = np.interp(correlations, [_POOR_CORRELATION, _GOOD_CORRELATION], [1.0, 0.0])
    return shares


def _emotion_words(compiled: CompiledLexicon, encoder: AffectEncoder) -> _Words:
    """Take the seeds of the built-in models of feeling, with their values in this lexicon."""
    terms = sorted(
        {
            seed.term
            for name in ("plutchik", "sentiment")
            for seed in read_seeds(name, built_in_models())[1]
        }
    )
    values = _word_values(compiled)
    by_term = dict(zip(compiled.terms, values, strict=True))
    nothing = np.zeros(values.shape[1])
    features = _features(encoder, "built-in+", terms)
    return _Words(features, np.array([by_term.get(one, nothing) for one in terms]))


def _disagree(heard: Floats, values: Floats) -> Flags:
    """Tell where the encoder misses a word's value, or hears one in a word that is neutral."""
    is_missed = heard * np.sign(values) < _HEARD_VALUE * np.abs(values)
    return np.where(values == 0, np.abs(heard) > _HEARD_VALUE, is_missed)
