"""Choosing the sense of each match by the sentence around it."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from affectkg._support.arrays import Floats, Ints, ranges
from affectkg.core.grammar import Role
from affectkg.core.ratings import Standing
from affectkg.embeddings import Encoder
from affectkg.embeddings.encoder import MiniLM
from affectkg.embeddings.glosses import Glosses
from affectkg.scoring.compiled_lexicon import VIEWS, CompiledLexicon
from affectkg.scoring.form_senses import FormSenses
from affectkg.scoring.matching import Tokens, Units, windows
from affectkg.scoring.sense_models import (
    Candidates,
    GlossSimilarity,
    SenseModel,
    SenseNetwork,
    encode_contexts,
)
from affectkg.sources.wordnet.tables import load_wordnet

_WINDOW = 80  # units; a longer sentence is encoded in parts
_WINDOWS_AT_ONCE = 256
_LEAST_WEIGHT = 1e-9  # so that a weight has a logarithm


@dataclass(frozen=True)
class ChosenSenses:
    """A row for each match."""

    concept: NDArray[np.object_]
    """The id of the likeliest meaning, or None where the entry has no senses."""
    sense: Ints
    """The entry's sense for it. It is -1 for another lemma's, such as "want" in "I wanted it"."""
    base: Floats
    """The entry's scores, with its senses weighted by how likely they are here."""


class _Options(NamedTuple):
    """The meanings that matches may have, a row for each."""

    match: Ints
    sense: Ints
    """-1 for one that is not the entry's."""
    synset: Ints
    weight: Floats

    def take(self, rows: Ints) -> "_Options":
        """Keep some rows."""
        return _Options(self.match[rows], self.sense[rows], self.synset[rows], self.weight[rows])


class SenseChooser:
    """Encodes each sentence alone, so that no choice depends on other texts."""

    def __init__(self, lexicon: CompiledLexicon, encoder: Encoder) -> None:
        self._lexicon = lexicon
        self._encoder = encoder
        self._glosses = Glosses(encoder)
        self._is_english = lexicon.language.partition("-")[0] == "en"
        self._concepts = np.array([*lexicon.sense_concepts, None], object)  # sense -1 has None

    def choose(self, units: Units, tokens: Tokens, matched: Ints) -> ChosenSenses:
        """Choose for the units that matched an entry, which are in ascending order.

        A seed or reviewed word gets a sense too, but keeps its given scores.
        """
        lexicon = self._lexicon
        readings = lexicon.key_reading[units.keys[matched]]
        senses = lexicon.reading_sense[readings]
        concepts = self._concepts[senses]
        base = lexicon.reading_scores[readings].astype(np.float64)
        options = self._options(units, tokens, matched)
        if not len(options.match):
            return ChosenSenses(concepts, senses, base)

        logits = self._logits(units, tokens, matched, options)
        _, firsts, sizes = np.unique(options.match, return_index=True, return_counts=True)
        best_rows = np.lexsort((-logits, options.match))[firsts]
        best = options.take(best_rows)
        senses[best.match] = best.sense
        concepts[best.match] = load_wordnet().synsets["id"].gather(best.synset).to_numpy()

        chances = _shares(np.exp(logits - logits[best_rows].repeat(sizes)), options.match)
        is_given = lexicon.standing[readings // len(VIEWS)] == Standing.GIVEN
        moving = np.flatnonzero((options.sense >= 0) & ~is_given[options.match])
        self._move_scores(base, options.take(moving), chances[moving])
        return ChosenSenses(concepts, senses, base.clip(-1, 1))

    def _move_scores(self, base: Floats, own: _Options, chances: Floats) -> None:
        """Move scores as far as the senses' chances differ from their usual shares.

        They are not replaced, since an entry's scores need not be the mean of its senses'.
        The chance that falls to other lemmas moves nothing.
        """
        usual = _shares(own.weight, own.match) * np.bincount(own.match, chances)[own.match]
        sense_scores = self._lexicon.sense_scores[own.sense]
        np.add.at(base, own.match, (chances - usual)[:, None] * sense_scores)

    def _options(self, units: Units, tokens: Tokens, matched: Ints) -> _Options:
        """List the synsets of each match that has several, in the order of the matches."""
        options = self._own_options(self._lexicon.key_reading[units.keys[matched]])
        if self._is_english:
            rows = self._other_options(units, tokens, matched, np.unique(options.match))
            if others := list(zip(*rows, strict=True)):
                options = _Options._make(map(np.concatenate, zip(options, others, strict=True)))
        order = np.argsort(options.match, kind="stable")
        return options.take(order[np.bincount(options.match)[options.match[order]] > 1])

    def _own_options(self, readings: Ints) -> _Options:
        """List the entries' senses that are synsets, and that the matched forms allow."""
        lexicon = self._lexicon
        entries, views = np.divmod(readings, len(VIEWS))
        match, senses = ranges(lexicon.first_sense[entries], lexicon.first_sense[entries + 1])
        synsets = self._sense_synset[senses]
        weights = np.maximum(lexicon.sense_weight[senses].astype(np.float64), _LEAST_WEIGHT)
        in_view = (lexicon.sense_views[senses] >> views[match]) & 1 == 1
        options = _Options(match, senses, synsets, weights)
        return options.take(np.flatnonzero(in_view & (synsets >= 0)))

    def _other_options(
        self, units: Units, tokens: Tokens, matched: Ints, matches: Ints
    ) -> Iterator[tuple[int, int, int, float]]:
        """List what some matches mean if they are forms of other lemmas than their entries'."""
        lexicon = self._lexicon
        form_senses = _form_senses()
        for match, unit in zip(matches.tolist(), matched[matches].tolist(), strict=True):
            form = " ".join(tokens.forms[units.first_token[unit] : units.first_token[unit + 1]])
            term = lexicon.terms[lexicon.key_reading[units.keys[unit]] // len(VIEWS)]
            others = form_senses.of_other_lemmas(form, term)
            # The entry's own weights are shares of this sum.
            own_use = sum(sense.use for sense in form_senses.of_lemma(term)) if others else 0
            if own_use:
                yield from ((match, -1, sense.synset, sense.use / own_use) for sense in others)

    def _logits(self, units: Units, tokens: Tokens, matched: Ints, options: _Options) -> Floats:
        """Rate the options. Only the sentences of their matches are encoded."""
        sense_unit = matched[options.match]
        visible = np.flatnonzero(~units.having(Role.MUTED | Role.PARAGRAPH_END))
        edges = windows(units.sentence[visible], _WINDOW)
        sense_window = visible[edges[:-1]].searchsorted(sense_unit, side="right") - 1
        _, first_senses = np.unique(sense_window, return_index=True)
        logits = np.empty(len(sense_unit))
        for start, end in pairwise([*first_senses[::_WINDOWS_AT_ONCE], len(logits)]):
            needed = np.unique(sense_window[start:end])
            passages = [visible[edges[window] : edges[window + 1]] for window in needed]
            words, sense_word = np.unique(sense_unit[start:end], return_inverse=True)
            contexts = self._contexts(units, tokens, passages, words)
            synsets = options.synset[start:end]
            weights = options.weight[start:end]
            candidates = Candidates(sense_word, synsets, self._glosses[synsets], weights)
            logits[start:end] = self._model.logits(contexts, candidates)
        return logits

    def _contexts(
        self, units: Units, tokens: Tokens, passages: Sequence[Ints], words: Ints
    ) -> Floats:
        """Encode passages, which list units, for the sake of some of those units."""
        first_token = units.first_token
        places = [ranges(first_token[part], first_token[part + 1])[1] for part in passages]
        sentences = [[tokens.forms[place] for place in part.tolist()] for part in places]
        starts = np.concatenate(places).searchsorted(first_token[words])
        ends = starts + first_token[words + 1] - first_token[words]
        return encode_contexts(self._encoder, sentences, starts, ends)

    @functools.cached_property
    def _model(self) -> SenseModel:
        """The network knows only the default encoder's vectors, and only English."""
        if self._is_english and isinstance(self._encoder, MiniLM):
            return SenseNetwork.load()
        return GlossSimilarity()

    @functools.cached_property
    def _sense_synset(self) -> Ints:
        """The row in WordNet of each of the lexicon's senses, or -1."""
        ids = load_wordnet().synsets["id"]
        concepts = pl.Series(self._lexicon.sense_concepts, dtype=pl.String)
        rows = concepts.replace_strict(ids, np.arange(len(ids)), default=-1, return_dtype=pl.Int32)
        return rows.to_numpy()


@functools.cache
def _form_senses() -> FormSenses:
    return FormSenses(load_wordnet())


def _shares(amounts: Floats, groups: Ints) -> Floats:
    """Scale amounts so that those of each group add up to 1."""
    shares: Floats = amounts / np.bincount(groups, amounts)[groups]
    return shares
