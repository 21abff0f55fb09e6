"""Adding matches up into sentences and texts: the one way that all modes share."""

from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints
from affectkg.core.lexicon import DECIMALS

_EMPHASIS = 1.5  # one strong word outweighs several faint ones
_NEGATION = -0.6  # "not good" is milder than "bad"
# A sentence's score is tanh(_GAIN * sum / (evidence + _PRIOR) ** _DILUTION).
_GAIN = 2.0
_PRIOR = 1.0
_DILUTION = 0.75
_TONE_SHARE = 0.65
_DECISIVE = 0.35
_LEAD_SHARPNESS = 0.5
_UNBOUNDED = 1e9


@dataclass(frozen=True)
class Matches:
    """One row for each match, in the order of the texts."""

    unit: Ints
    sentence: Ints
    entry: Ints
    """-1 for a word that only its context rated."""
    sense: Ints
    base: Floats
    """Its scores before the grammar."""
    negated: Flags
    modifier: Floats
    clause_weight: Floats


@dataclass(frozen=True)
class Tone:
    """What an encoder makes of each sentence as a whole."""

    scores: Floats
    positive_leads: Floats
    """How far each dimension's positive pole stands out from the other poles."""
    negative_leads: Floats


@dataclass(frozen=True)
class Totals:
    """Scores, and the amounts that add up to each sentence's score."""

    sentence_scores: Floats
    sentence_counts: Ints
    """How many matches each has."""
    sentence_weights: Floats
    """The part that each sentence has in its text's score."""
    text_scores: Floats
    text_counts: Ints
    match_amounts: Floats
    tone_amounts: Floats | None


def rounded(numbers: Floats) -> Floats:
    """Round as results are given. Adding zero turns -0.0 into 0.0."""
    return numbers.round(DECIMALS) + 0.0


def strengths(scores: Floats) -> Floats:
    """Give how much scores count: strong ones count more than their share."""
    counted: Floats = scores * np.abs(scores) ** (_EMPHASIS - 1)
    return counted


def add_up(matches: Matches, tone: Tone | None, sentence_text: Ints, bipolar: Flags) -> Totals:
    """Apply the paper's Equation 2, make it independent of length, and average the sentences."""
    sentences = len(sentence_text)
    texts = int(sentence_text[-1]) + 1
    sentence = matches.sentence
    size = np.abs(matches.base).max(axis=1)
    evidence = np.bincount(sentence, size, sentences)
    counts = np.bincount(sentence, minlength=sentences)

    amounts = _after_grammar(matches, bipolar)
    amounts *= (_GAIN / (evidence + _PRIOR) ** _DILUTION)[sentence, None]
    raw = _sums(sentence, amounts, sentences)
    tone_amounts = None
    if tone is not None:
        free = ~_decided_by_rules(matches, size, sentences)[:, None]
        say = _TONE_SHARE * (free | (tone.scores * raw > 0)) * (counts > 0)[:, None]
        amounts *= (1 - say)[sentence]
        words = raw * (1 - say)
        raw = words + tone.scores * say
        raw = np.where(free, _sharpened(np.maximum(raw, -_UNBOUNDED * bipolar), tone), raw)
        tone_amounts = raw - words
    lowest_scores = -1.0 * bipolar  # -1, or 0 on a one-sided dimension
    scores = np.maximum(np.tanh(raw), lowest_scores)
    # The amounts shrink as their sum did, so that they still add up to the score.
    shrinkage = np.divide(scores, raw, out=np.ones_like(raw), where=raw != 0)

    weights = np.sqrt(evidence)
    weights /= np.maximum(np.bincount(sentence_text, weights), 1e-9)[sentence_text]
    return Totals(
        sentence_scores=scores,
        sentence_counts=counts,
        sentence_weights=weights,
        text_scores=_sums(sentence_text, scores * weights[:, None], texts),
        text_counts=np.bincount(sentence_text, counts).astype(np.int64),
        match_amounts=amounts * shrinkage[sentence],
        tone_amounts=None if tone_amounts is None else tone_amounts * shrinkage,
    )


def _after_grammar(matches: Matches, bipolar: Flags) -> Floats:
    """Apply modifiers, clause weights and negation. A one-sided score is negated to zero."""
    # Under negation any modifier softens: "not very good" is milder than "not good".
    softening = np.minimum(matches.modifier, 1 / matches.modifier)
    factors = np.where(matches.negated, softening, matches.modifier)
    amounts = strengths(matches.base) * (factors * matches.clause_weight)[:, None]
    amounts[matches.negated] *= _NEGATION * bipolar
    return amounts


def _sharpened(raw: Floats, tone: Tone) -> Floats:
    """Tell apart emotions that go together, such as fear and sadness. The highest score stays."""
    leads = np.where(raw > 0, tone.positive_leads, tone.negative_leads)
    stressed = raw * np.exp(_LEAD_SHARPNESS * leads)
    before, after = (np.abs(rows).max(axis=1, keepdims=True) for rows in (raw, stressed))
    sharpened: Floats = stressed * before / np.maximum(after, 1e-12)
    return sharpened


def _decided_by_rules(matches: Matches, size: Floats, sentences: int) -> Flags:
    """Find where negation or contrast turns much of the evidence. An encoder hardly hears those."""

    def part(flags: Flags) -> Floats:
        return np.bincount(matches.sentence, size * flags, sentences).astype(float)

    before, after = part(matches.clause_weight < 1), part(matches.clause_weight >= 1)
    turned = np.maximum(part(matches.negated), np.minimum(before, after))
    decided: Flags = turned >= _DECISIVE * (before + after)
    return decided


def _sums(groups: Ints, rows: Floats, count: int) -> Floats:
    sums = np.empty((count, rows.shape[1]))
    for index, column in enumerate(rows.T):
        sums[:, index] = np.bincount(groups, column, count)
    return sums
