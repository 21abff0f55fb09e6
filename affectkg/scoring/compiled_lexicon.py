"""A lexicon and a grammar, compiled into arrays that load in milliseconds.

These things are numbered, and each array has a row for each of one of them:

- A *word* is a spelling that the tokenizer can give. Word 0 stands for all unlisted ones.
- A *key* is what can be matched: first the words, under their own numbers, and then the phrases.
- An *entry* is a term that has scores, and its *senses* lie together.
- A *reading* is an entry in one *view*, which is the parts of speech that it is taken for.
  "fine" reads the entry "fine" in any view, and "fined" only as a verb.
"""

import json
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints
from affectkg.scoring.languages import CommonWords

VIEWS = ("", "n", "v", "a", "r", "nv")
"""Any part of speech; noun, verb, adjective or adverb; and noun or verb, as for "fines"."""
HASH_BASE = 0x9E3779B97F4A7C15
"""A phrase's hash has its words' numbers as digits in this base, modulo 2**64."""
_PLAIN_FIELDS_FILE = "glossary.json"


@dataclass(frozen=True, kw_only=True)
class CompiledLexicon:
    """All that matching and scoring look up. The fields' names are those of the cache's files."""

    language: str
    lemmatised: bool
    """Whether unlisted words are looked up by their lemmas, as they are outside English."""
    abbreviations: list[str]
    common_words: CommonWords
    """What tells other languages from English. It is empty if the lexicon is not English."""

    words: list[str]
    opens_phrase: Flags
    continues_phrase: Flags
    """Whether a word is the second of some phrase."""

    key_reading: Ints
    """`entry * len(VIEWS) + view`, or -1."""
    key_roles: Ints
    key_factor: Floats
    """What an intensifier or downtoner multiplies by."""

    phrase_hashes: Ints
    """Sorted hashes of every phrase and of all its beginnings of two words or more."""
    phrase_keys: Ints
    """The key for each hash; 0 for a mere beginning."""

    terms: list[str]
    """Of each entry."""
    standing: Ints
    first_sense: Ints
    """One more than there are entries, so that the next entry's tells where its senses end."""
    relevance: Floats
    """Of each entry to each dimension's topic; 0 where there is none."""

    reading_scores: Floats
    reading_certainty: Floats
    """From 0 to 1: how much of a reading counts where its context is not heard."""
    reading_sense: Ints
    """The sense that weighs most in each reading, or -1."""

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
        (folder / _PLAIN_FIELDS_FILE).write_text(json.dumps(plain))

    @classmethod
    def load(cls, folder: Path) -> "CompiledLexicon":
        """Read what `save` wrote."""
        parts: dict[str, Any] = json.loads((folder / _PLAIN_FIELDS_FILE).read_bytes())
        for name in {field.name for field in fields(cls)} - parts.keys():
            parts[name] = np.load(folder / f"{name}.npy")
        return cls(**parts)
