"""The contextual mode: each token's embedding in its sentence (the paper's Equation 1)."""

from dataclasses import dataclass

import numpy as np

from affectkg.arrays import Flags, Floats, Ints, ranges, unit_rows
from affectkg.embeddings import Encoder
from affectkg.scoring.glossary import VIEWS, Glossary
from affectkg.scoring.matching import Tokens, Units
from affectkg.scoring.probe import Glosses, Probe

_WINDOW = 80  # tokens; a longer sentence is encoded in parts
_WINDOWS_AT_ONCE = 256
_IN_FULL = {"n't": "not", "ca": "can", "wo": "will"}
_SENSE_SHARPNESS = 8.0
_TONE_GAIN = 3.2


@dataclass(frozen=True)
class Context:
    """What the encoder makes of some sentences."""

    tone: Floats
    """A score for each sentence as a whole."""
    unit_scores: Floats
    """The same for each unit, by its own embedding."""
    sense: Ints
    """The likeliest sense of each match, or -1 where there was no choice."""
    base: Floats
    """Each match's senses, weighted by how likely they are here."""


class ContextReader:
    """Reads sentences one by one, so that a score never depends on other texts."""

    def __init__(self, glossary: Glossary, probe: Probe, encoder: Encoder) -> None:
        self._glossary, self._probe, self._encoder = glossary, probe, encoder
        self._glosses = Glosses(encoder)

    def read(self, units: Units, tokens: Tokens, say: Floats, matches: Ints) -> Context:
        """Embed the units that have a say, which is also their weight in the tone."""
        token_unit = np.repeat(np.arange(len(say)), np.diff(units.first_token))
        heard = np.flatnonzero(say[token_unit])
        words = [_IN_FULL.get(form, form) for form in map(tokens.forms.__getitem__, heard.tolist())]
        token_unit = token_unit[heard]
        edges = windows(units.sentence[token_unit], _WINDOW)
        probe, readings = self._probe, self._glossary.key_reading[units.keys[matches]]
        tone = np.zeros((len(units.sentence_ends), len(probe.offset)))
        unit_scores, heard_in = np.zeros((len(say), len(probe.offset))), np.zeros(len(tone))
        sense, base = np.full(len(matches), -1), np.zeros((len(matches), len(probe.offset)))
        for first in range(0, len(edges) - 1, _WINDOWS_AT_ONCE):
            part = edges[first : first + _WINDOWS_AT_ONCE + 1]
            owners, starts = token_unit[part[0] : part[-1]], part[:-1] - part[0]
            vectors, rest = self._encoder.encode_words(
                [words[start:end] for start, end in zip(part, part[1:], strict=False)]
            )
            whole = np.add.reduceat(vectors * say[owners, None].astype(np.float32), starts) + rest
            sentences, lengths = units.sentence[owners[starts]], np.diff(part)
            np.add.at(tone, sentences, self._scores(unit_rows(whole)) * lengths[:, None])
            np.add.at(heard_in, sentences, lengths)
            vectors = unit_rows(vectors)
            unit_scores[owners] = self._scores(vectors)
            inside = slice(*matches.searchsorted([owners[0], owners[-1] + 1]))
            own = vectors[owners.searchsorted(matches[inside])] - probe.centre
            sense[inside], base[inside] = self._pick(own, readings[inside])
        return Context(tone / np.maximum(heard_in, 1)[:, None], unit_scores, sense, base)

    def _scores(self, vectors: Floats) -> Floats:
        probe = self._probe
        scores: Floats = (vectors - probe.centre) @ probe.directions + probe.offset
        return scores * _TONE_GAIN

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
        shift = chance / np.bincount(match, chance)[match] - prior / np.bincount(match, prior)[match]
        np.add.at(base, match, shift[:, None] * glossary.sense_scores[senses])
        return sense, base.clip(-1, 1)


def windows(sentences: Ints, size: int) -> Ints:
    """Give the edges that cut a sorted run of sentence numbers by sentence, and by size."""
    place = np.arange(len(sentences)) - sentences.searchsorted(sentences)
    edges: Ints = np.append(np.flatnonzero(place % size == 0), len(sentences))
    return edges
