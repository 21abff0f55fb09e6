"""Vectors for WordNet's synsets, from their words and definitions."""

import functools
from pathlib import Path

import numpy as np
import polars as pl

from affectkg import resources
from affectkg._support.arrays import Floats, Ints
from affectkg._support.atomic_files import locked
from affectkg._support.progress import progress
from affectkg.embeddings import Encoder
from affectkg.embeddings.encoder import MiniLM
from affectkg.sources.wordnet.tables import load_wordnet


class Glosses:
    """Synset vectors. The default encoder has them all; another encodes and keeps those needed."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self.complete = isinstance(encoder, MiniLM)
        """Whether all synsets are encoded at once, and not as they are asked for."""

    def __reduce__(self) -> tuple[type, tuple[Encoder]]:
        return Glosses, (self._encoder,)  # a worker maps the table itself

    def __getitem__(self, rows: Ints) -> Floats:
        if not self.complete:
            self._encode_missing(rows)
        vectors: Floats = self._table[rows].astype(np.float32)
        return vectors

    def _encode_missing(self, rows: Ints) -> None:
        with locked(resources.cache_folder() / "locks" / f"some-glosses+{_key(self._encoder)}"):
            missing = np.unique(rows[~self._table[rows].any(axis=1)])
            if len(missing):
                self._table[missing] = self._encoder.encode(
                    _gloss_texts().gather(missing).to_list()
                )

    @functools.cached_property
    def _table(self) -> Floats:
        if self.complete:
            return np.asarray(np.load(encode_glosses(self._encoder), mmap_mode="r"))
        # This file fills up with use, so it cannot be one that the cache checks against a sum.
        path = resources.cache_folder() / f"some-glosses+{_key(self._encoder)}" / "glosses.npy"
        try:
            return np.asarray(np.load(path, mmap_mode="r+"))
        except (EOFError, FileNotFoundError, ValueError):  # not made yet, or cut off
            shape = len(_gloss_texts()), self._encoder.encode(["word"]).shape[1]
            path.parent.mkdir(exist_ok=True)
            path.unlink(missing_ok=True)  # another process may have the old one mapped
            return np.asarray(np.lib.format.open_memmap(path, "w+", np.float16, shape))


def _gloss_texts() -> pl.Series:
    """Spell each synset as it is encoded."""
    synsets = load_wordnet().synsets
    return synsets["label"] + ": " + synsets["definition"]


def encode_glosses(encoder: Encoder) -> Path:
    """Encode all synsets, once for each encoder. Returns the array's file."""

    def save(target: Path) -> None:
        texts = _gloss_texts().to_list()
        with progress("Encoding WordNet's definitions (first run only)", len(texts)) as advance:
            vectors: Floats = encoder.encode_collection(texts, advance)
        np.save(target / "glosses.npy", vectors.astype(np.float16))

    return resources.cached(f"glosses+{_key(encoder)}", save) / "glosses.npy"


def _key(encoder: Encoder) -> str:
    return f"{resources.resource('wordnet').record.key}+{encoder.record.key}"
