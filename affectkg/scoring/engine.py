"""From texts to matches and scores: units, then matches and their scope, then totals."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints, row_maxima
from affectkg.core.grammar import Role
from affectkg.core.model import Model
from affectkg.core.ratings import Standing
from affectkg.scoring import rules, syntax
from affectkg.scoring.compiled_lexicon import VIEWS, CompiledLexicon
from affectkg.scoring.contextual import ContextReader
from affectkg.scoring.example_amounts import ExampleVoting
from affectkg.scoring.foreign_texts import ForeignTextFinder
from affectkg.scoring.matching import Matcher, Tokens, Units
from affectkg.scoring.options import ScoringOptions
from affectkg.scoring.plain_texts import PlainTexts
from affectkg.scoring.relevance import Relevance, named_by_lexicon
from affectkg.scoring.totals import Matches, Totals, add_up
from affectkg.scoring.unit_affects import UnitAffects

_IDLE_NEGATOR = -0.27  # by itself, it leaves a text within the neutral band


@dataclass(frozen=True)
class Analysis:
    """All that is known of some texts."""

    texts: Sequence[str]
    plain: PlainTexts
    matcher: Matcher
    units: Units
    matches: Matches
    totals: Totals
    relevance: Relevance
    concepts: dict[int, str]
    """The synsets that were chosen by context, by unit. One need not be a sense of the entry."""
    other_languages: dict[int, str]
    """The likely language of each text that is not English, by its number. It has no matches."""
    heard: UnitAffects | None
    """What the encoder made of the units, in the contextual mode."""

    @functools.cached_property
    def tokens(self) -> Tokens:
        """Offsets in the texts as they were given, which plain scores do not need."""
        return self.plain.with_given_offsets(self.matcher.tokens(self.plain.texts))


class Engine:
    """Holds no state between calls but caches, so threads can share it."""

    def __init__(
        self,
        lexicon: CompiledLexicon,
        model: Model,
        options: ScoringOptions,
        context: ContextReader | None = None,
        voting: ExampleVoting | None = None,
    ) -> None:
        self.matcher = Matcher(lexicon)
        self._lexicon = lexicon
        self._options = options
        self._context = context
        self._voting = voting
        self._bipolar = np.array([dimension.bipolar for dimension in model.dimensions])
        self._polarity = np.array([dimension.is_polarity for dimension in model.dimensions])
        self._topical = np.array([dimension.is_topical for dimension in model.dimensions])
        self._valence = self._polarity & self._bipolar & ~self._topical
        # An imported lexicon is used as it was published, with no words but its own.
        is_computed = (lexicon.standing == Standing.DERIVED).any()
        self._counts_idle_negators = options.rules and is_computed and self._valence.any()
        self._foreign_texts = ForeignTextFinder(lexicon.common_words, self.matcher)

    def other_languages(self, plain: PlainTexts, units: Units) -> dict[int, str]:
        """Find the texts that are taken for English and are not, with their likely languages."""
        if self._options.language or not self._lexicon.common_words:
            return {}
        return self._foreign_texts.find(plain.texts, units)

    def analyse(
        self, given: Sequence[str], *, with_senses: bool = False, check_language: bool = False
    ) -> Analysis:
        """Score one or more texts.

        Args:
            given: The texts, which may have markup.
            with_senses: Also choose the senses that no score needs.
            check_language: Leave out texts in other languages. It is for whole texts, since a
                sentence in another language may be a quotation.
        """
        plain = PlainTexts(given)
        texts = plain.texts
        units = self.matcher.units(texts)
        may_count = ~units.having(Role.MUTED)
        other_languages = self.other_languages(plain, units) if check_language else {}
        if other_languages:
            may_count &= ~np.isin(units.sentence_text, list(other_languages))[units.sentence]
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
        relevance = self._listed_relevance(units, matches)
        concepts: dict[int, str] = {}
        heard = None
        if self._context:
            matches, totals, relevance, concepts, heard = self._context.add_up(
                texts,
                units,
                self.matcher.tokens(texts),
                may_count,
                matches,
                listed=relevance,
                with_senses=with_senses,
            )
            if self._voting:
                matches, totals, relevance = self._voting.revised(
                    matches, totals, relevance, heard, may_count
                )
        else:
            matches, totals = self._add_up_by_rules(matches, relevance, may_count)
        return Analysis(
            given,
            plain,
            self.matcher,
            units,
            matches,
            totals,
            relevance,
            concepts,
            other_languages,
            heard,
        )

    @functools.cached_property
    def _relevance_of_entries(self) -> Floats:
        """With no encoder to hear it, an entry's relevance is how far it names a topic."""
        listed = self._lexicon.relevance
        return listed if self._context else named_by_lexicon(listed).astype(np.float32)

    def _listed_relevance(self, units: Units, matches: Matches) -> Relevance:
        """Take the relevance of words from the lexicon alone."""
        if not self._topical.any():
            return Relevance.without_topics(units, len(self._topical))
        of_units = np.zeros((len(units.keys), len(self._topical)), np.float32)
        if not self._options.is_multilingual:
            of_units[matches.unit] = self._relevance_of_entries.take(matches.entry, axis=0)
        has_feeling = np.zeros(len(units.keys), bool)
        has_feeling[matches.unit] = matches.certainty > 0
        return Relevance(units, self._topical, of_units, has_feeling)

    def _add_up_by_rules(
        self, matches: Matches, relevance: Relevance, may_count: Flags
    ) -> tuple[Matches, Totals]:
        """Give the matches that count, and their totals."""
        units = relevance.units
        matches = matches.select(matches.certainty > 0)
        if self._counts_idle_negators:
            matches = self._with_idle_negators(matches, units, may_count)
        reach = None
        if self._topical.any():
            reach = relevance.reach(matches.unit)
            counts = row_maxima(np.abs(reach * matches.base)) > 0
            matches, reach = matches.select(counts), reach.compress(counts, axis=0)
        totals = add_up(
            matches, units.sentence_text, bipolar=self._bipolar, valence=self._valence, reach=reach
        )
        return matches, totals

    def _with_idle_negators(self, matches: Matches, units: Units, may_count: Flags) -> Matches:
        """Count a negator that turns no match as slightly negative, as in "still no bag"."""
        idle = rules.idle_negators(units, matches.sentence[matches.negated], may_count)
        idle = idle[self._lexicon.key_reading[units.keys[idle]] < 0]  # "failed to" is a match
        base = _IDLE_NEGATOR * self._valence
        return matches.with_unlisted(idle, units.sentence[idle], base=base, certainty=1)

    def _by_part_of_speech(
        self, found: Ints, readings: Ints, tree: syntax.Parse
    ) -> tuple[Ints, Ints]:
        """Read matches as they are tagged, and drop names. Given entries stay as they are."""
        entries = readings // len(VIEWS)
        views = tree.view[found]
        is_given = self._lexicon.standing[entries] == Standing.GIVEN
        readings = np.where((views > 0) & ~is_given, entries * len(VIEWS) + views, readings)
        has_scores = self._lexicon.reading_scores[readings].any(axis=1)
        has_topic = self._lexicon.relevance[entries].any(axis=1)
        kept = (has_scores | has_topic) & (is_given | ~tree.is_name[found])
        return found[kept], readings[kept]

    def _matches(self, units: Units, found: Ints, readings: Ints, scope: rules.Scope) -> Matches:
        if self._options.rules:
            is_operator = np.zeros(len(units.keys), bool)
            is_operator[scope.operators] = True
            kept = ~is_operator[found]
            found, readings = found[kept], readings[kept]
            negated = self._negated(units, found, readings, scope.negated[kept])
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
            certainty=self._lexicon.reading_certainty[readings],
        )

    def _negated(self, units: Units, found: Ints, readings: Ints, is_reached: Flags) -> Flags:
        """Tell which matches are negated, given those that a negator reaches."""
        polarity = self._lexicon.reading_scores[readings][:, self._polarity].sum(axis=1)
        negated = is_reached & ~rules.begins_run_on(found, polarity)
        negated ^= rules.negated_by_affix(units, found)
        negated |= rules.negated_by_excess(units, found, polarity)
        return negated & ~units.having_at(found, Role.SYMBOL)  # "Not good :-(" negates no face
