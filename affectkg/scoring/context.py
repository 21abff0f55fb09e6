"""The contextual mode: each token's embedding in its sentence (the paper's Equation 1)."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints, ranges, unit_rows
from affectkg.embeddings import Encoder
from affectkg.embeddings.glosses import Glosses
from affectkg.scoring.compiled_lexicon import VIEWS, CompiledLexicon
from affectkg.scoring.matching import Tokens, Units, windows
from affectkg.scoring.probe import Probe
from affectkg.scoring.totals import Tone

_WINDOW = 80  # tokens; a longer sentence is encoded in parts
_WINDOWS_AT_ONCE = 256
_IN_FULL = {"n't": "not", "ca": "can", "wo": "will"}
_SENSE_SHARPNESS = 8.0
_TONE_GAIN = 3.2


@dataclass(frozen=True)
class Context:
    """What the encoder makes of some sentences."""

    tone: Tone
    unit_scores: Floats
    """Scores for each unit, by its own embedding."""
    sense: Ints
    """The likeliest sense of each match, or -1 where there was no choice."""
    base: Floats
    """Each match's senses, weighted by how likely they are here."""


class ContextReader:
    """Reads sentences one by one, so that a score never depends on other texts."""

    def __init__(self, glossary: CompiledLexicon, probe: Probe, encoder: Encoder) -> None:
        self._glossary, self._probe, self._encoder = glossary, probe, encoder
        self._glosses = Glosses(encoder)
        self.reasons = bool(probe.directions.any())

    def read(self, units: Units, tokens: Tokens, say: Floats, matches: Ints) -> Context:
        """Embed the units that have a say, which is also their weight in the tone."""
        token_unit = units.unit_of_each_token()
        heard = np.flatnonzero(say[token_unit])
        words = [_IN_FULL.get(form, form) for form in map(tokens.forms.__getitem__, heard.tolist())]
        token_unit = token_unit[heard]
        edges = windows(units.sentence[token_unit], _WINDOW)
        probe, readings = self._probe, self._glossary.key_reading[units.keys[matches]]
        width, count = len(probe.offset), len(units.sentence_ends)
        tones, unit_scores = np.zeros((count, 3 * width)), np.zeros((len(say), width))
        heard_in = np.maximum(np.bincount(units.sentence[token_unit], minlength=count), 1)
        sense, base = np.full(len(matches), -1), np.zeros((len(matches), width))
        for first in range(0, len(edges) - 1, _WINDOWS_AT_ONCE):
            part = edges[first : first + _WINDOWS_AT_ONCE + 1]
            owners, starts = token_unit[part[0] : part[-1]], part[:-1] - part[0]
            vectors, rest = self._encoder.encode_words(
                [words[start:end] for start, end in pairwise(part)]
            )
            whole = np.add.reduceat(vectors * say[owners, None].astype(np.float32), starts) + rest
            sentences, whole = units.sentence[owners[starts]], unit_rows(whole)
            both = np.hstack([self._scores(whole), self._along(whole, probe.leads)])
            np.add.at(tones, sentences, both * (np.diff(part) / heard_in[sentences])[:, None])
            vectors = unit_rows(vectors)
            unit_scores[owners] = self._scores(vectors)
            inside = slice(*matches.searchsorted([owners[0], owners[-1] + 1]))
            own = vectors[owners.searchsorted(matches[inside])] - probe.centre
            sense[inside], base[inside] = self._pick(own, readings[inside])
        return Context(Tone(*np.hsplit(tones, 3)), unit_scores, sense, base)

    def _scores(self, vectors: Floats) -> Floats:
        return (self._along(vectors, self._probe.directions) + self._probe.offset) * _TONE_GAIN

    def _along(self, vectors: Floats, directions: Floats) -> Floats:
        """Go row by row. A matrix product would round by batch, and take the encoder's cores."""
        columns = np.ascontiguousarray(directions.T, np.float32)
        products: Floats = np.vecdot((vectors - self._probe.centre)[:, None], columns)
        return products.astype(float)

    def _pick(self, vectors: Floats, readings: Ints) -> tuple[Ints, Floats]:
        """Weigh each word's senses by their use, and by how well their definitions fit."""
        glossary = self._glossary
        entries, views = np.divmod(readings, len(VIEWS))
        match, senses = ranges(glossary.first_sense[entries], glossary.first_sense[entries + 1])
        open_: Flags = (glossary.sense_views[senses] >> views[match]) & 1 == 1
        open_ &= self._probe.sense_synset[senses] >= 0
        open_ &= np.bincount(match, open_)[match] > 1
        match, senses = match[open_], senses[open_]
        sense, base = np.full(len(readings), -1), glossary.reading_scores[readings].astype(float)
        if not len(match):
            return sense, base
        fit = np.vecdot(self._glosses[self._probe.sense_synset[senses]], vectors[match])
        prior = glossary.sense_weight[senses].astype(float)
        chance = prior * np.exp(_SENSE_SHARPNESS * fit.astype(float))
        order = np.argsort(chance, kind="stable")
        sense[match[order]] = senses[order]
        # The context moves the word's own score, so a seed stays as given where nothing speaks up.
        shift = (
            chance / np.bincount(match, chance)[match] - prior / np.bincount(match, prior)[match]
        )
        np.add.at(base, match, shift[:, None] * glossary.sense_scores[senses])
        return sense, base.clip(-1, 1)
