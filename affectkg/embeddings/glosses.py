"""Vectors for WordNet's synsets, from their words and definitions."""

from pathlib import Path

import numpy as np
import polars as pl

from affectkg import resources
from affectkg.arrays import Floats
from affectkg.embeddings import Encoder
from affectkg.progress import progress
from affectkg.sources.wordnet import load_wordnet


def gloss_texts() -> pl.Series:
    """Spell each synset as it is encoded."""
    synsets = load_wordnet().synsets
    return synsets["label"] + ": " + synsets["definition"]


def encode_glosses(encoder: Encoder) -> Path:
    """Encode all synsets, once for each encoder. Returns the array's file."""

    def save(target: Path) -> None:
        texts = gloss_texts().to_list()
        with progress("Encoding WordNet's definitions (first run only)", len(texts)) as advance:
            vectors: Floats = encoder.encode_collection(texts, advance)
        np.save(target / "glosses.npy", vectors.astype(np.float16))

    key = f"glosses+{resources.resource('wordnet').record.key}+{encoder.record.key}"
    return resources.cached(key, save) / "glosses.npy"
