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


class ProjectedEncoder:
    """Serves as both word vectors and encoder, by linear maps learned on English words."""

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
            label = f"Lining {self.record.title} up with English (once)"
            with progress(label, len(words)) as advance:
                inputs = _with_constant(multilingual.encode_collection(words, advance))
            np.save(target / "vectors.npy", _ridge_regression(inputs, vectors.look_up(words)))
            np.save(target / "encoder.npy", _ridge_regression(inputs, encoder.encode(words)))

        key = f"bridge+{self.record.key}+{vectors.record.key}+{encoder.record.key}"
        folder = resources.cached(key, learn)
        self._to_vectors = np.load(folder / "vectors.npy")
        self._to_encoder = np.load(folder / "encoder.npy")

    def look_up(self, words: Sequence[str]) -> Floats:
        """Give the vector that each word would have in English."""
        return _mapped(self._multilingual.encode(words), self._to_vectors)

    def encode(self, texts: Sequence[str]) -> Floats:
        """Encode texts as the English encoder would their translations."""
        return _mapped(self._multilingual.encode(texts), self._to_encoder)

    def encode_collection(self, texts: Sequence[str], advance: Callable[[float], None]) -> Floats:
        """Encode many texts."""
        return _mapped(self._multilingual.encode_collection(texts, advance), self._to_encoder)


def _ridge_regression(inputs: Floats, targets: Floats) -> Floats:
    gram = inputs.T @ inputs
    gram += _RIDGE * gram.diagonal().mean() * np.eye(len(gram))
    return np.linalg.solve(gram, inputs.T @ targets)


def _mapped(vectors: Floats, into: Floats) -> Floats:
    return unit_rows(exact_product(_with_constant(vectors), into)).astype(np.float32)


def _with_constant(vectors: Floats) -> Floats:
    return np.hstack([vectors, np.ones((len(vectors), 1))])
