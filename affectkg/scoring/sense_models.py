"""How well a synset fits a word in its sentence: by a trained network, or by plain similarity."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from affectkg._support import bundled
from affectkg._support.arrays import Floats, Ints, ranges, unit_rows
from affectkg.embeddings import Encoder

NETWORK_FILE = bundled.DATA / "encoders" / "senses.npz"
_IN_FULL = {"n't": "not", "ca": "can", "wo": "will"}
_SIMILARITY_GAIN = 8.0


def encode_contexts(
    encoder: Encoder, sentences: Sequence[Sequence[str]], starts: Ints, ends: Ints
) -> Floats:
    """Give four unit vectors for each span: its own, its two neighbours', and its sentence's.

    `starts` and `ends` count tokens through all sentences. A missing neighbour has zeros.
    """
    vectors, _ = encoder.encode_words(
        [[_IN_FULL.get(form, form) for form in sentence] for sentence in sentences]
    )
    edges = np.cumsum([0, *map(len, sentences)])
    sentence = edges.searchsorted(starts, side="right") - 1
    _, tokens = ranges(starts, ends)
    lengths = ends - starts
    own = np.add.reduceat(vectors[tokens], lengths.cumsum() - lengths)
    before = np.where((starts > edges[sentence])[:, None], vectors[starts - 1], 0)
    after = np.where((ends < edges[sentence + 1])[:, None], vectors[ends % len(vectors)], 0)
    whole = np.add.reduceat(vectors, edges[:-1])[sentence]
    return unit_rows(np.stack([own, before, after, whole], axis=1))


@dataclass(frozen=True)
class Candidates:
    """The senses that some words may have, a row for each."""

    word: Ints
    """The row of its word's context."""
    synset: Ints
    """Its row in WordNet."""
    gloss: Floats
    """The vector of its definition."""
    weight: Floats
    """Its share of the word's use."""


class SenseModel(Protocol):
    """Rates senses so that no word's result depends on the other words given."""

    def logits(self, contexts: Floats, candidates: Candidates) -> Floats:
        """Give each candidate's log probability, up to a constant for each word."""


class GlossSimilarity:
    """Needs no training, so it serves any encoder and any language."""

    def logits(self, contexts: Floats, candidates: Candidates) -> Floats:
        """Add the likeness of a word and a definition to the log of the sense's use."""
        similarity = np.vecdot(contexts[candidates.word, 0], candidates.gloss)
        logits: Floats = np.log(candidates.weight) + _SIMILARITY_GAIN * similarity
        return logits


@dataclass(frozen=True, kw_only=True)
class SenseNetwork:
    """One hidden layer over MiniLM's vectors, from `training/train_sense_chooser.py`.

    From a word's context it predicts three things about the sense: the vector of its definition,
    its class (one of WordNet's 45, such as "adj.all" or "verb.emotion", which implies the part
    of speech), and a short code that frequent synsets have.
    """

    hidden_weights: Floats
    hidden_bias: Floats
    output_weights: Floats
    """From the hidden layer and the word's own vector, to definition, code and class."""
    output_bias: Floats
    context_gains: Floats
    """How much of each of the context's four vectors is added to the predicted definition."""
    use_power: Floats
    """The exponent of a sense's weight."""
    codes: Floats
    """The first is all zeros, for the synsets that have none."""
    synset_code: Ints
    synset_class: Ints

    @classmethod
    def load(cls) -> "SenseNetwork":
        """Read the network that ships with the package."""
        with np.load(NETWORK_FILE) as file:
            arrays = dict(file)
        for name, array in arrays.items():
            if array.dtype == np.float16:
                arrays[name] = array.astype(np.float32)
        return cls(**arrays)

    def logits(self, contexts: Floats, candidates: Candidates) -> Floats:
        """Add up how well each candidate agrees with the three predictions, and its use."""
        inputs = contexts.reshape(len(contexts), -1)
        hidden = np.maximum(_layer(inputs, self.hidden_weights, self.hidden_bias), 0)
        outputs = _layer(np.hstack([hidden, contexts[:, 0]]), self.output_weights, self.output_bias)
        width = contexts.shape[2]
        gloss, code, classes = np.hsplit(outputs, [width, width + self.codes.shape[1]])
        gloss += (contexts * self.context_gains[:, None]).sum(axis=1)
        word, synset = candidates.word, candidates.synset
        logits: Floats = (
            self.use_power * np.log(candidates.weight)
            + np.vecdot(gloss[word], candidates.gloss)
            + np.vecdot(code[word], self.codes[self.synset_code[synset]])
            + classes[word, self.synset_class[synset]]
        )
        return logits


def _layer(inputs: Floats, weights: Floats, bias: Floats) -> Floats:
    """Go row by row, since a matrix product rounds differently for each size of batch."""
    outputs: Floats = np.vecdot(inputs[:, None], weights) + bias
    return outputs
