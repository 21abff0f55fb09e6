"""From texts to matches and scores: units, then matches and their scope, then totals."""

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
from affectkg.scoring.options import ScoringOptions
from affectkg.scoring.probe import Probe
from affectkg.scoring.totals import Matches, Tone, Totals, add_up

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
        lexicon: CompiledLexicon,
        model: Model,
        options: ScoringOptions,
        reasoner: tuple[Probe, Encoder] | None = None,
    ) -> None:
        self.matcher = Matcher(lexicon)
        self._lexicon = lexicon
        self._options = options
        self._context = ContextReader(lexicon, *reasoner) if reasoner else None
        self._bipolar = np.array([dimension.bipolar for dimension in model.dimensions])

    def analyse(self, texts: Sequence[str]) -> Analysis:
        """Score one or more texts."""
        units = self.matcher.units(texts)
        may_count = ~units.having(Role.MUTED)
        if self._options.skip_quotes:
            may_count &= ~rules.quoted(units, np.arange(len(may_count)))
        unit_readings = self._lexicon.key_reading[units.keys]
        found: Ints = np.flatnonzero((unit_readings >= 0) & may_count)
        readings = unit_readings[found]

        if self._options.mode == "syntactic":
            tree = syntax.parse(units, self.matcher.tokens(texts), texts)
            found, readings = self._by_part_of_speech(found, readings, tree)
            scope = syntax.scope_by_parse(units, found, self._lexicon, tree)
        else:
            scope = rules.scope_by_order(units, found, self._lexicon)
        matches = self._matches(units, found, readings, scope)

        tone = None
        if self._context:
            matches, tone = self._in_context(self._context, texts, units, may_count, matches)
        totals = add_up(matches, tone, units.sentence_text, self._bipolar)
        return Analysis(texts, self.matcher, units, matches, totals)

    def _by_part_of_speech(
        self, found: Ints, readings: Ints, tree: syntax.Parse
    ) -> tuple[Ints, Ints]:
        """Read matches as they are tagged, and drop names. Given entries stay as they are."""
        entries = readings // len(VIEWS)
        views = tree.view[found]
        is_given = self._lexicon.standing[entries] == Standing.GIVEN
        readings = np.where((views > 0) & ~is_given, entries * len(VIEWS) + views, readings)
        has_scores = self._lexicon.reading_scores[readings].any(axis=1)
        kept = has_scores & (is_given | ~tree.is_name[found])
        return found[kept], readings[kept]

    def _matches(self, units: Units, found: Ints, readings: Ints, scope: rules.Scope) -> Matches:
        if self._options.rules:
            is_operator = np.zeros(len(units.keys), bool)
            is_operator[scope.operators] = True
            kept = ~is_operator[found]
            found, readings = found[kept], readings[kept]
            negated = scope.negated[kept] ^ rules.negated_by_affix(units, found)
            modifier = scope.modifier[kept]
            clause_weight = rules.clause_weights(units, found)
        else:
            negated = np.zeros(len(found), bool)
            modifier = clause_weight = np.ones(len(found))
        return Matches(
            unit=found,
            sentence=units.sentence[found],
            entry=readings // len(VIEWS),
            sense=self._lexicon.reading_sense[readings],
            base=self._lexicon.reading_scores[readings].astype(np.float64),
            negated=negated,
            modifier=modifier,
            clause_weight=clause_weight,
        )

    def _in_context(
        self,
        reader: ContextReader,
        texts: Sequence[str],
        units: Units,
        may_count: Flags,
        matches: Matches,
    ) -> tuple[Matches, Tone | None]:
        """Let the encoder pick the matches' senses and, with reasoning, rate each sentence."""
        is_encoded = may_count & ~units.having(Role.PARAGRAPH_END)
        weights = is_encoded.astype(float)
        if self._options.rules:
            weights *= rules.clause_weights(units, np.arange(len(weights)))
        context = reader.read(units, self.matcher.tokens(texts), weights, matches.unit)
        sense = np.where(context.sense < 0, matches.sense, context.sense)
        matches = replace(matches, sense=sense, base=context.base)
        if self._options.reasoning and reader.reasons:
            return self._with_rated_words(matches, units, is_encoded, context), context.tone
        return matches, None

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
