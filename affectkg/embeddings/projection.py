"""A multilingual encoder, mapped into the space of the English embeddings."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from affectkg import resources
from affectkg._support.arrays import Floats, exact_product, unit_rows
from affectkg._support.progress import progress
from affectkg.embeddings import Encoder, TextEncoder, WordVectors

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_RIDGE = 0.01


class Bridge:
    """Stands in for both the word vectors and the encoder. The map is learned on English words."""

    def __init__(
        self,
        multilingual: Encoder,
        vectors: WordVectors,
        encoder: TextEncoder,
        words: Sequence[str],
    ) -> None:
        self.record = replace(multilingual.record, name="multilingual")
        self._multilingual = multilingual

        def learn(target: Path) -> None:
            with progress(
                f"Lining {self.record.title} up with English (once)", len(words)
            ) as advance:
                given = _with_constant(multilingual.encode_collection(words, advance))
            spread = given.T @ given
            spread += _RIDGE * spread.diagonal().mean() * np.eye(len(spread))
            for name, wanted in (
                ("vectors", vectors.look_up(words)),
                ("encoder", encoder.encode(words)),
            ):
                np.save(target / f"{name}.npy", np.linalg.solve(spread, given.T @ wanted))

        folder = resources.cached(
            f"bridge+{self.record.key}+{vectors.record.key}+{encoder.record.key}", learn
        )
        self._maps = [np.load(folder / f"{name}.npy") for name in ("vectors", "encoder")]

    def look_up(self, words: Sequence[str]) -> Floats:
        """Give the vector that each word would have in English."""
        return _mapped(self._multilingual.encode(words), self._maps[0])

    def encode(self, texts: Sequence[str]) -> Floats:
        """Encode texts as the English encoder would their translations."""
        return _mapped(self._multilingual.encode(texts), self._maps[1])

    def encode_collection(self, texts: Sequence[str], advance: Callable[[float], None]) -> Floats:
        """Encode many texts."""
        return _mapped(self._multilingual.encode_collection(texts, advance), self._maps[1])


def _mapped(vectors: Floats, into: Floats) -> Floats:
    return unit_rows(exact_product(_with_constant(vectors), into)).astype(np.float32)


def _with_constant(vectors: Floats) -> Floats:
    return np.hstack([vectors, np.ones((len(vectors), 1))])
