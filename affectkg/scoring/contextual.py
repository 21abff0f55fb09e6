"""The contextual mode: a text's score is the weighted mean of its words' values in context.

The affect encoder gives each word its affects and a weight. The lexicon says what those mean on its
dimensions, and puts its own values in their place where it knows better. docs/scoring.md has the
formula.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints
from affectkg.core.grammar import Role
from affectkg.embeddings.affect_encoder import PRIOR_WEIGHT, AffectEncoder
from affectkg.scoring.affect_mapping import AffectMapping
from affectkg.scoring.matching import Tokens, Units
from affectkg.scoring.relevance import RELEVANT, Relevance
from affectkg.scoring.sense_choice import ChosenSenses, SenseChooser
from affectkg.scoring.topics import TopicListener, Topics
from affectkg.scoring.totals import Matches, Totals, grammar_factors, sums_by
from affectkg.scoring.unit_affects import UnitAffects, read_units

_KEPT_BY_NEGATION = 0.25  # a word that keeps more of its value is not reported as negated
_LEXICON_WEIGHT = 4.0  # of a word that the lexicon gives the value 1 or -1
_POLE_SHARE = 0.3  # the least part that the lexicon has in a word that is clearly on a topic's pole
_CLEAR_POLE = (0.55, 0.9)  # the sizes of a value from which it begins to be, and is
# A unit with any of these roles is grammar or punctuation, and names no topic.
_GRAMMAR = ~(Role.SYMBOL | Role.FOREIGN_WORD | Role.FOREIGN_SCRIPT | Role.ABBREVIATION)


class _Weighed(NamedTuple):
    """Each has a row for each match."""

    weights: Floats
    weighted: Floats
    """Its values times its weights."""
    in_context: Floats
    """Its values as the encoder read them."""
    from_context: Floats
    """The encoder's part of `weighted`. The rest is the lexicon's."""


@dataclass(frozen=True)
class ContextReader:
    """Scores the texts of one lexicon."""

    encoder: AffectEncoder
    mapping: AffectMapping
    senses: SenseChooser | None
    """None for texts in another language, where no word is looked up in the lexicon."""
    reasoning: bool
    """Whether words that the lexicon lacks count too."""
    topics: Topics | None = None

    def add_up(
        self,
        texts: Sequence[str],
        units: Units,
        tokens: Tokens,
        may_count: Flags,
        matches: Matches,
        *,
        listed: Relevance,
        with_senses: bool,
    ) -> tuple[Matches, Totals, Relevance, dict[int, str], UnitAffects]:
        """Give the matches that count, their totals, the relevance, chosen synsets and affects.

        `listed` is the relevance by the lexicon alone.
        """
        listener = self._listener(listed, matches, may_count)
        heard = read_units(self.encoder, texts, units, tokens, may_count, listener)
        relevance = listed
        if heard.named is not None:
            relevance = replace(listed, of_units=heard.named, has_feeling=heard.weight > 0)
        concepts = {}
        if self.senses is None:
            matches = matches.select(np.zeros(len(matches.unit), bool))
        else:
            # Choosing senses takes a second encoder, and most scores do not depend on them.
            # On a topic, the context has already told the relevant senses from the others.
            by_sense = ~relevance.is_topical
            share = self.mapping.lexicon_share(matches.entry)
            is_wanted = np.count_nonzero(share[:, by_sense], axis=1) > 0
            if with_senses:
                is_wanted |= share.any(axis=1) | (heard.weight[matches.unit] > 0)
            is_wanted &= relevance.reach(matches.unit).any(axis=1)
            chosen = self.senses.choose(units, tokens, matches.unit[is_wanted])
            concepts = dict(zip(matches.unit[is_wanted].tolist(), chosen.concept, strict=True))
            matches = _with_senses(matches, is_wanted, chosen, by_sense)
        if self.reasoning:
            is_word = may_count & ~units.having(Role.PARAGRAPH_END)
            matches = _with_unlisted_words(matches, units, is_word & (heard.weight > 0))
        matches, weighed = _weighed(matches, heard, self.mapping, relevance)
        totals = _weighted_means(matches, weighed, heard.passage, relevance)
        return matches, totals, relevance, concepts, heard

    def _listener(
        self, listed: Relevance, matches: Matches, may_count: Flags
    ) -> TopicListener | None:
        if self.topics is None:
            return None
        is_given = np.zeros(listed.of_units.shape, bool)
        if self.senses is not None:
            is_given[matches.unit] = self.mapping.overriding[matches.entry]
        may_name = may_count & (~listed.units.having(_GRAMMAR) | listed.of_units.any(axis=1))
        return TopicListener(self.topics, self.encoder.name, listed.of_units, is_given, may_name)


def _with_senses(
    matches: Matches, is_chosen: Flags, chosen: ChosenSenses, by_sense: Flags
) -> Matches:
    """Give matches their senses, and their senses' scores on the dimensions that go by sense."""
    sense, base = matches.sense.copy(), matches.base.copy()
    sense[is_chosen] = chosen.sense
    base[is_chosen] = np.where(by_sense, chosen.base, base[is_chosen])
    return replace(matches, sense=sense, base=base)


def _with_unlisted_words(matches: Matches, units: Units, counted: Flags) -> Matches:
    """Add a match with no entry for each unit that counts and is not in the lexicon."""
    unlisted = np.setdiff1d(np.flatnonzero(counted), matches.unit)
    nothing = np.zeros(matches.base.shape[1])
    return matches.with_unlisted(unlisted, units.sentence[unlisted], base=nothing, certainty=0)


def _weighed(
    matches: Matches, heard: UnitAffects, mapping: AffectMapping, relevance: Relevance
) -> tuple[Matches, _Weighed]:
    """Give the matches that have a weight, with their weights and weighted values."""
    share = mapping.lexicon_share(matches.entry)
    # The encoder knows praise and blame, but the lexicon knows a topic's poles better.
    pole_clearness = np.interp(np.abs(matches.base), _CLEAR_POLE, (0, 1)) * relevance.is_topical
    share = np.maximum(share, _POLE_SHARE * pole_clearness)
    # Where the encoder has a part in a topic's values, it reads negation better than the rules.
    share[(share < 1) & matches.negated[:, None] & relevance.is_topical] = 0
    reach = relevance.reach(matches.unit)
    encoder_weights = (1 - share) * heard.weight[matches.unit, None] * reach
    encoder_values = mapping.values(heard.affects[matches.unit])
    factors = grammar_factors(matches, mapping.bipolar)
    emphasis = np.maximum(factors, 1) * matches.certainty[:, None] * reach
    lexicon_weights = share * np.abs(matches.base) * emphasis * _LEXICON_WEIGHT
    lexicon_values = (matches.base * factors).clip(-1, 1)
    weights = encoder_weights + lexicon_weights
    from_context = encoder_weights * encoder_values
    weighted = from_context + lexicon_weights * lexicon_values

    # A word that the lexicon lacks has no other value than that in its context.
    base = np.where(matches.entry[:, None] < 0, encoder_values, matches.base)
    # The rules see a negation in "couldn't be happier", where the encoder knows better.
    is_turned = np.vecdot(weighted, base) < _KEPT_BY_NEGATION * np.vecdot(weights * base, base)
    matches = replace(matches, base=base, negated=matches.negated & is_turned)
    counts = np.count_nonzero(weights, axis=1) > 0
    columns = weights, weighted, encoder_values, from_context
    return matches.select(counts), _Weighed(*(column[counts] for column in columns))


def _weighted_means(
    matches: Matches, weighed: _Weighed, passage: Ints, relevance: Relevance
) -> Totals:
    """Take the mean of each sentence and of each text."""
    units = relevance.units
    # Each passage brings its own prior, or a long text's faint words would add up to a tone.
    # On a topic it does so as far as it speaks of that.
    _, first_matches = np.unique(passage[matches.unit], return_index=True)
    passage_priors = np.maximum.reduceat(relevance.reach(matches.unit), first_matches)

    def means(groups: Ints, relevances: Floats, weighted: Floats) -> tuple[Floats, Floats]:
        count = len(relevances)
        priors = PRIOR_WEIGHT * sums_by(groups[first_matches], passage_priors, count).clip(min=1)
        amounts = weighted / (sums_by(groups, weighed.weights, count) + priors)[groups]
        # A mean is blind to how little its words have to do with a topic.
        amounts *= np.minimum(relevances / RELEVANT, 1)[groups]
        return sums_by(groups, amounts, count), amounts

    sentence_count = len(units.sentence_text)
    text_count = int(units.sentence_text[-1]) + 1
    match_texts = units.sentence_text[matches.sentence]
    text_scores, amounts = means(match_texts, relevance.of_texts, weighed.weighted)
    return Totals(
        sentence_scores=means(matches.sentence, relevance.of_sentences, weighed.weighted)[0],
        sentence_counts=np.bincount(matches.sentence, minlength=sentence_count),
        text_scores=text_scores,
        text_counts=np.bincount(match_texts, minlength=text_count),
        match_amounts=amounts,
        in_context=weighed.in_context,
        from_context=means(match_texts, relevance.of_texts, weighed.from_context)[1],
    )
