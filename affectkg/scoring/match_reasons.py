"""What a `Score` tells beyond a table: where amounts come from, and which words act on others."""

import math
from typing import Any

import numpy as np

from affectkg._support.arrays import Floats, Ints
from affectkg.core.grammar import Role
from affectkg.core.model import Model
from affectkg.scoring.compiled_lexicon import CompiledLexicon
from affectkg.scoring.engine import Analysis
from affectkg.scoring.match import Mention
from affectkg.scoring.match_table import excerpts, unit_spans
from affectkg.scoring.rules import MODIFIERS
from affectkg.scoring.totals import rounded

_FAINTEST_MENTION = 0.1  # unless it is the clearest in its text


def match_reasons(
    analysis: Analysis, model: Model, compiled: CompiledLexicon, reach: Floats
) -> list[list[Any]]:
    """Give a column for each field of `Match` from `in_context` on."""
    totals = analysis.totals
    count = len(analysis.matches.unit)
    return [
        _by_dimension(totals.in_context, model, count),
        _by_dimension(totals.from_context, model, count),
        _by_dimension(totals.from_examples, model, count),
        _words(analysis, _negators(analysis)),
        _modifiers(analysis, compiled),
        _ties(analysis, model, reach),
    ]


def mentions_by_text(analysis: Analysis, model: Model) -> list[list[Mention]]:
    """List the words of each text that name topics."""
    mentions: list[list[Mention]] = [[] for _ in analysis.texts]
    relevance, units = analysis.relevance, analysis.units
    if not relevance.is_topical.any():
        return mentions
    least = relevance.of_texts.clip(max=_FAINTEST_MENTION)[units.sentence_text[units.sentence]]
    is_clear = (relevance.of_units > 0) & (relevance.of_units >= least - 1e-6)
    places = np.flatnonzero(is_clear.any(axis=1))
    rows, starts, ends = unit_spans(analysis, places)
    topics = [dimension.name for dimension in model.topical_dimensions]
    clearness = rounded(relevance.of_units[places][:, relevance.is_topical].astype(float))
    columns = rows.tolist(), starts.tolist(), ends.tolist(), clearness.tolist()
    for row, start, end, own in zip(*columns, strict=True):
        phrase = analysis.texts[row][start:end]
        mentions[row].append(Mention(start, end, phrase, dict(zip(topics, own, strict=True))))
    return mentions


def poles_by_dimension(model: Model) -> dict[str, list[str]]:
    """Name each dimension's poles, the positive one first."""
    return {
        one.name: [pole for pole in (one.positive_pole, one.negative_pole) if pole]
        for one in model.dimensions
    }


def _by_dimension(amounts: Floats | None, model: Model, count: int) -> list[dict[str, float]]:
    if amounts is None:
        return [{} for _ in range(count)]
    names = [dimension.name for dimension in model.dimensions]
    return [dict(zip(names, row, strict=True)) for row in rounded(amounts).tolist()]


def _words(analysis: Analysis, places: Ints) -> list[str | None]:
    """Give some units as they were written, and None for -1."""
    words = iter(excerpts(analysis.texts, *unit_spans(analysis, places[places >= 0])))
    return [next(words) if place >= 0 else None for place in places.tolist()]


def _negators(analysis: Analysis) -> Ints:
    """Find what negates each match: an affix or "too", else its sentence's last negator."""
    units, places = analysis.units, analysis.matches.unit
    negators = np.flatnonzero(units.having(Role.NEGATOR))
    found = np.append(negators, -1)[negators.searchsorted(places) - 1]
    found[units.sentence[found] != units.sentence[places]] = -1
    found = np.where((found < 0) & units.having_at(places - 1, Role.EXCESS), places - 1, found)
    found = np.where(units.having_at(places - 1, Role.PREFIX_NEGATOR), places - 1, found)
    found = np.where(units.having_at(places + 1, Role.SUFFIX_NEGATOR), places + 1, found)
    return np.where(analysis.matches.negated, found, -1)


def _modifiers(analysis: Analysis, compiled: CompiledLexicon) -> list[str | None]:
    """Give the words right before each match, if they are what its modifier comes from."""
    units, matches = analysis.units, analysis.matches
    found: list[str | None] = [None] * len(matches.unit)
    for row in np.flatnonzero(matches.modifier != 1).tolist():
        first = own = int(matches.unit[row])
        factor = 1.0
        while units.roles[first - 1] & int(MODIFIERS):
            first -= 1
            factor *= compiled.key_factor[units.keys[first]]
            if math.isclose(factor, matches.modifier[row], rel_tol=1e-4):
                texts, starts, ends = unit_spans(analysis, np.array([first, own - 1]))
                found[row] = analysis.texts[texts[0]][starts[0] : ends[1]]
                break
    return found


def _ties(analysis: Analysis, model: Model, reach: Floats) -> list[dict[str, str]]:
    relevance, places = analysis.relevance, analysis.matches.unit
    ties: list[dict[str, str]] = [{} for _ in places]
    if not relevance.is_topical.any():
        return ties
    naming = relevance.naming_units(places)
    naming[rounded(reach[:, relevance.is_topical]) == 0] = -1
    for column, dimension in enumerate(model.topical_dimensions):
        for own, word in zip(ties, _words(analysis, naming[:, column]), strict=True):
            if word:
                own[dimension.name] = word
    return ties
