"""From texts to matches and scores, in each of the three modes."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from affectkg._support.arrays import Flags, Ints
from affectkg.core.grammar import Role
from affectkg.core.model import Model
from affectkg.core.ratings import Standing
from affectkg.embeddings import Encoder
from affectkg.scoring import rules, syntax
from affectkg.scoring.compiled_lexicon import VIEWS, CompiledLexicon
from affectkg.scoring.context import Context, ContextReader
from affectkg.scoring.matching import Matcher, Tokens, Units
from affectkg.scoring.options import Options
from affectkg.scoring.probe import Probe
from affectkg.scoring.totals import Matches, Totals, add_up

_CLEAR_TONE = 0.25  # in a sentence with no match, a tone this strong makes one of its words a match


@dataclass(frozen=True)
class Analysis:
    """All that is known of some texts."""

    texts: Sequence[str]
    matcher: Matcher
    units: Units
    matches: Matches
    totals: Totals

    @functools.cached_property
    def tokens(self) -> Tokens:
        """Offsets, which plain scores do not need."""
        return self.matcher.tokens(self.texts)


class Engine:
    """Holds no state between calls but caches, so threads can share it."""

    def __init__(
        self,
        glossary: CompiledLexicon,
        model: Model,
        options: Options,
        reasoner: tuple[Probe, Encoder] | None = None,
    ) -> None:
        self.glossary, self.model, self.options = glossary, model, options
        self.matcher = Matcher(glossary)
        self._context = ContextReader(glossary, *reasoner) if reasoner else None
        self._bipolar = np.array([dimension.bipolar for dimension in model.dimensions])

    def analyse(self, texts: Sequence[str]) -> Analysis:
        """Score one or more texts."""
        glossary, units = self.glossary, self.matcher.units(texts)
        heard = ~units.having(Role.MUTED)
        if self.options.skip_quotes:
            heard &= ~rules.quoted(units, np.arange(len(heard)))
        readings = glossary.key_reading[units.keys]
        found = np.flatnonzero((readings >= 0) & heard)
        if self.options.mode == "syntactic":
            tree = syntax.parse(units, self.matcher.tokens(texts), texts)
            entries = readings[found] // len(VIEWS)
            is_given = glossary.standing[entries] == Standing.GIVEN
            tagged = (tree.view[found] > 0) & ~is_given
            readings[found[tagged]] = (entries * len(VIEWS) + tree.view[found])[tagged]
            counts = glossary.reading_scores[readings[found]].any(axis=1)
            found = found[counts & (is_given | ~tree.is_name[found])]
            scope = syntax.scope_by_parse(units, found, glossary, tree)
        else:
            scope = rules.scope_by_order(units, found, glossary)
        matches, tone = self._matches(units, found, readings[found], scope), None
        if self._context:
            say = heard & ~units.having(Role.PARAGRAPH_END)
            weights = (
                rules.clause_weights(units, np.arange(len(say))) if self.options.rules else 1.0
            )
            tokens = self.matcher.tokens(texts)
            context = self._context.read(units, tokens, say * weights, matches.unit)
            sense = np.where(context.sense < 0, matches.sense, context.sense)
            matches = replace(matches, sense=sense, base=context.base)
            if self.options.reasoning and self._context.reasons:
                matches, tone = self._with_rated_words(matches, units, say, context), context.tone
        totals = add_up(matches, tone, units.sentence_text, self._bipolar)
        return Analysis(texts, self.matcher, units, matches, totals)

    def _matches(self, units: Units, found: Ints, readings: Ints, scope: rules.Scope) -> Matches:
        if self.options.rules:
            is_operator = np.zeros(len(units.keys), bool)
            is_operator[scope.operators] = True
            kept = ~is_operator[found]
            found, readings, modifier = found[kept], readings[kept], scope.modifier[kept]
            negated = scope.negated[kept] ^ rules.affixed(units, found)
            weights = rules.clause_weights(units, found)
        else:
            negated = np.zeros(len(found), bool)
            modifier = weights = np.ones(len(found))
        return Matches(
            unit=found,
            sentence=units.sentence[found],
            entry=readings // len(VIEWS),
            sense=self.glossary.reading_sense[readings],
            base=self.glossary.reading_scores[readings].astype(np.float64),
            negated=negated,
            modifier=modifier,
            clause_weight=weights,
        )

    def _with_rated_words(
        self, matches: Matches, units: Units, heard: Flags, context: Context
    ) -> Matches:
        """Give a sentence with a clear tone and no match the word that carries most of the tone."""
        tone = np.maximum(context.tone.scores, -1.0 * self._bipolar)
        wanting = np.abs(tone).max(axis=1) >= _CLEAR_TONE
        wanting[matches.sentence] = False
        words = np.flatnonzero(wanting[units.sentence] & heard & (units.roles == 0))
        support = np.vecdot(context.unit_scores[words], tone[units.sentence[words]])
        words = words[np.lexsort((-support, units.sentence[words]))]
        sentences, first = np.unique(units.sentence[words], return_index=True)
        none, one = np.full(len(first), -1), np.ones(len(first))
        base = np.maximum(np.tanh(context.unit_scores[words[first]]), -1.0 * self._bipolar)
        rated = Matches(words[first], sentences, none, none, base, one < 0, one, one)
        order = np.argsort(np.concatenate([matches.unit, rated.unit]))
        return Matches(
            *(
                np.concatenate([getattr(matches, field.name), getattr(rated, field.name)])[order]
                for field in fields(Matches)
            )
        )
