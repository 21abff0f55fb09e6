"""A lexicon and a grammar, compiled into arrays that load in milliseconds."""

import json
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints

VIEWS = ("", "n", "v", "a", "r", "nv")
"""An entry is read as any part of speech, or as these. A reading is an entry in one view."""
HASH_BASE = 0x9E3779B97F4A7C15


@dataclass(frozen=True)
class CompiledLexicon:
    """A key is a word, or after the words a phrase. Word 0 stands for all unlisted words."""

    language: str
    lemmatised: bool
    """Whether unlisted words are looked up by their lemmas, as they are outside English."""
    words: list[str]
    abbreviations: list[str]

    key_reading: Ints
    """`entry * len(VIEWS) + view`, or -1."""
    key_roles: Ints
    key_factor: Floats
    opens_phrase: Flags
    continues_phrase: Flags
    phrase_hashes: Ints
    """Sorted hashes of every phrase and of all its beginnings of two words or more."""
    phrase_keys: Ints
    """The key for each hash; 0 for a mere beginning."""

    terms: list[str]
    standing: Ints
    reading_scores: Floats
    reading_sense: Ints
    """The sense that weighs most in each reading, or -1."""

    first_sense: Ints
    sense_concepts: list[str]
    sense_views: Ints
    """A bit for each view that includes the sense."""
    sense_weight: Floats
    sense_scores: Floats

    def save(self, folder: Path) -> None:
        """Write into a cache folder."""
        plain = {}
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                np.save(folder / f"{name}.npy", value)
            else:
                plain[name] = value
        (folder / "glossary.json").write_text(json.dumps(plain))

    @classmethod
    def load(cls, folder: Path) -> "CompiledLexicon":
        """Read what `save` wrote."""
        parts: dict[str, Any] = json.loads((folder / "glossary.json").read_bytes())
        for name in {field.name for field in fields(cls)} - parts.keys():
            parts[name] = np.load(folder / f"{name}.npy")
        return cls(**parts)
