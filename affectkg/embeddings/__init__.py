"""Vectors for words and for sentences, behind two small interfaces."""

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np

from affectkg._support.arrays import Floats
from affectkg.core.provenance import ResourceRecord


class WordVectors(Protocol):
    """A table of static vectors."""

    @property
    def record(self) -> ResourceRecord:
        """What provenance says of it. Equal records mean equal vectors."""

    def look_up(self, words: Sequence[str]) -> Floats:
        """Give each lower-case word's unit vector, or zeros for a word that the table lacks."""


class TextEncoder(Protocol):
    """A model that turns any text into a unit vector."""

    @property
    def record(self) -> ResourceRecord:
        """What provenance says of it. Equal records mean equal vectors."""

    def encode(self, texts: Sequence[str]) -> Floats:
        """Encode texts so that each vector is independent of the others."""

    def encode_collection(self, texts: Sequence[str], advance: Callable[[float], None]) -> Floats:
        """Encode a fixed collection, perhaps faster, and report how many texts are done."""


class Encoder(TextEncoder, Protocol):
    """One that can also give the vector of each word in a sentence."""

    def encode_words(self, sentences: Sequence[Sequence[str]]) -> tuple[Floats, Floats]:
        """Give every word the sum of its pieces' vectors, each in the context of its sentence.

        Also gives, for each sentence, the sum for the model's own opening and closing marks.
        """


def pool_pieces(pieces: Floats, owners: Sequence[int | None], words: int) -> Floats:
    """Add up a sentence's word pieces by the word that `owners` gives for each.

    A last row gets the pieces that belong to no word.
    """
    rows = np.array([words if owner is None else owner for owner in owners])
    pooled = np.zeros((words + 1, pieces.shape[1]), np.float32)
    firsts = np.flatnonzero(np.diff(rows, prepend=-1))
    pooled[rows[firsts]] = np.add.reduceat(pieces, firsts)
    pooled[words] = pieces[rows == words].sum(axis=0)
    return pooled


def stack_pooled(sentences: Sequence[Floats]) -> tuple[Floats, Floats]:
    """Turn the results of `pool_pieces` into that of `encode_words`."""
    words = np.concatenate([rows[:-1] for rows in sentences])
    marks = np.array([rows[-1] for rows in sentences])
    return words, marks
