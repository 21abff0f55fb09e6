"""Adding matches up into sentences and texts in the lexical and syntactic modes."""

from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints, row_maxima
from affectkg.core.lexicon import DECIMALS

_EMPHASIS = 1.5  # one strong word outweighs several faint ones
_NEGATION = -0.6  # "not good" is milder than "bad"
_NEGATED_BLAME = 0.5  # and "not bad" is milder still, by this factor
# A sentence's score is tanh(_GAIN * sum / (evidence + _PRIOR) ** _DILUTION).
_GAIN = 2.0
_PRIOR = 1.0
_DILUTION = 0.75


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
    certainty: Floats
    """From 0 for a value too faint to count, to 1."""

    def select(self, rows: Ints | Flags) -> "Matches":
        """Take some rows."""
        numbers = np.flatnonzero(rows) if rows.dtype == bool else rows  # which `take` is quick with
        return Matches(
            **{name: column.take(numbers, axis=0) for name, column in vars(self).items()}
        )

    def with_unlisted(
        self, unit: Ints, sentence: Ints, *, base: Floats, certainty: float
    ) -> "Matches":
        """Add matches with no entry, which all have the same scores."""
        count = len(unit)
        added = Matches(
            unit=unit,
            sentence=sentence,
            entry=np.full(count, -1),
            sense=np.full(count, -1),
            base=np.tile(base, (count, 1)),
            negated=np.zeros(count, bool),
            modifier=np.ones(count),
            clause_weight=np.ones(count),
            certainty=np.full(count, certainty),
        )
        columns = {
            name: np.concatenate([own, vars(added)[name]]) for name, own in vars(self).items()
        }
        return Matches(**columns).select(np.argsort(columns["unit"], kind="stable"))


@dataclass(frozen=True)
class Totals:
    """Scores, and the amounts that add up to each text's score."""

    sentence_scores: Floats
    sentence_counts: Ints
    """How many matches each has."""
    text_scores: Floats
    text_counts: Ints
    match_amounts: Floats
    in_context: Floats | None = None
    """Each match's values as the encoder read them, in the contextual mode."""
    from_context: Floats | None = None
    """The part of `match_amounts` that comes from those."""
    from_examples: Floats | None = None
    """The part that the vote of examples added, if there was one."""


def rounded(numbers: Floats) -> Floats:
    """Round as results are given. Adding zero turns -0.0 into 0.0."""
    return numbers.round(DECIMALS) + 0.0


def strengths(scores: Floats) -> Floats:
    """Give how much scores count: strong ones count more than their share."""
    counted: Floats = scores * np.abs(scores) ** (_EMPHASIS - 1)
    return counted


def add_up(
    matches: Matches,
    sentence_text: Ints,
    *,
    bipolar: Flags,
    valence: Flags,
    reach: Floats | None = None,
) -> Totals:
    """Apply the paper's Equation 2, make it independent of length, and average the sentences.

    The flags tell which dimensions are bipolar, and which are plain valence. With `reach`, each
    match counts on each dimension only as far as it speaks of that one.
    """
    sentences = len(sentence_text)
    texts = int(sentence_text[-1]) + 1
    sentence = matches.sentence
    certainty = matches.certainty[:, None]
    if reach is not None:
        certainty = certainty * reach
    sizes = row_maxima(np.abs(matches.base))[:, None] * certainty
    evidence = sums_by(sentence, sizes, sentences)
    counts = np.bincount(sentence, minlength=sentences)

    amounts = strengths(matches.base) * grammar_factors(matches, bipolar)
    amounts[matches.negated[:, None] & (matches.base < 0) & valence] *= _NEGATED_BLAME
    amounts *= certainty * (_GAIN / (evidence + _PRIOR) ** _DILUTION)[sentence]
    raw = sums_by(sentence, amounts, sentences)
    lowest_scores = -1.0 * bipolar  # -1, or 0 on a one-sided dimension
    scores = np.maximum(np.tanh(raw), lowest_scores)
    # The amounts shrink as their sum did, so that they still add up to the score.
    shrinkage = np.divide(scores, raw, out=np.ones_like(raw), where=raw != 0)

    weights = np.sqrt(evidence)
    weights /= np.maximum(sums_by(sentence_text, weights, texts), 1e-9)[sentence_text]
    return Totals(
        sentence_scores=scores,
        sentence_counts=counts,
        text_scores=sums_by(sentence_text, scores * weights, texts),
        text_counts=np.bincount(sentence_text, counts).astype(np.int64),
        match_amounts=amounts * (shrinkage * weights)[sentence],
    )


def grammar_factors(matches: Matches, bipolar: Flags) -> Floats:
    """Give what modifiers, clause weights and negation multiply each match's scores by."""
    # Under negation any modifier softens: "not very good" is milder than "not good".
    softening = np.minimum(matches.modifier, 1 / matches.modifier)
    factors = np.where(matches.negated, softening, matches.modifier) * matches.clause_weight
    negation = _NEGATION * bipolar  # a denied emotion is not its opposite, but nothing
    by_dimension = np.repeat(factors[:, None], len(bipolar), axis=1)
    by_dimension[matches.negated] *= negation
    return by_dimension


def sums_by(groups: Ints, rows: Floats, count: int) -> Floats:
    """Add up the rows of each of `count` numbered groups."""
    sums = np.empty((count, rows.shape[1]))
    for index, column in enumerate(rows.T):
        sums[:, index] = np.bincount(groups, column, count)
    return sums
