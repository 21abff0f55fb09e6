"""From texts to matches and scores: units, then matches and their scope, then totals."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Ints
from affectkg.core.grammar import Role
from affectkg.core.model import Model
from affectkg.core.ratings import Standing
from affectkg.scoring import rules, syntax
from affectkg.scoring.compiled_lexicon import VIEWS, CompiledLexicon
from affectkg.scoring.contextual import ContextReader
from affectkg.scoring.matching import Matcher, Tokens, Units
from affectkg.scoring.options import ScoringOptions
from affectkg.scoring.totals import Matches, Totals, add_up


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
        context: ContextReader | None = None,
    ) -> None:
        self.matcher = Matcher(lexicon)
        self._lexicon = lexicon
        self._options = options
        self._context = context
        self._bipolar = np.array([dimension.bipolar for dimension in model.dimensions])

    def analyse(self, texts: Sequence[str], *, with_senses: bool = False) -> Analysis:
        """Score one or more texts. Senses that no score needs are chosen only `with_senses`."""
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
        if self._context:
            matches, totals = self._context.add_up(
                texts,
                units,
                self.matcher.tokens(texts),
                may_count,
                matches,
                with_senses=with_senses,
            )
        else:
            totals = add_up(matches, units.sentence_text, self._bipolar)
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
