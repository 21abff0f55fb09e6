"""Building WordNet's space once: encoding its glosses, and learning what similarity means."""

from collections.abc import Callable
from dataclasses import fields, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from affectkg import resources
from affectkg._support.arrays import Flags, Floats, Ints, Rows
from affectkg._support.progress import progress
from affectkg.embeddings import Encoder, TextEncoder, WordVectors
from affectkg.embeddings.glosses import encode_glosses
from affectkg.errors import InputError
from affectkg.knowledge.inventory import Inventory
from affectkg.knowledge.space import Space, centred
from affectkg.knowledge.term_features import COMMON, frequencies, term_vectors
from affectkg.sources.wordnet.tables import WordNet

_FORMAT = 3
_FEWEST_COMMON_WORDS = 1000
# For each metric: how much the differences of alike words are floored before they are divided
# out, and the power to which the differences of antonyms are then stressed.
_BIPOLAR = 3.0, 0.35
_ONE_SIDED = 5.0, 0.15
_GAUGE_POWER = 0.3
_LEAST_STRETCH = 0.01  # so that no direction is lost altogether


def space_key(wordnet: WordNet, vectors: WordVectors, encoder: TextEncoder) -> str:
    """Name a space by all that it is built from."""
    used = wordnet.record, vectors.record, encoder.record
    return "+".join([f"space{_FORMAT}", *(record.key for record in used)])


def load_space(
    wordnet: WordNet, inventory: Inventory, vectors: WordVectors, encoder: Encoder
) -> Space:
    """Load the space of WordNet, building it on first use."""
    key = space_key(wordnet, vectors, encoder)
    return cached_space(key, lambda: _build(wordnet, inventory, vectors, encoder))


def cached_space(key: str, build: Callable[[], Space]) -> Space:
    """Load a space, building it if the cache lacks it."""

    def save(target: Path) -> None:
        for name, array in vars(build()).items():
            np.save(target / f"{name}.npy", array.blocks[0] if isinstance(array, Rows) else array)

    folder = resources.cached(key, save)
    arrays: dict[str, Any] = {}
    for field in fields(Space):
        array = np.asarray(np.load(folder / f"{field.name}.npy", mmap_mode="r"))
        arrays[field.name] = Rows((array,)) if field.type is Rows else array
    return Space(**arrays)


def _build(wordnet: WordNet, inventory: Inventory, vectors: WordVectors, encoder: Encoder) -> Space:
    word_vectors, listed = term_vectors(inventory.terms, vectors)
    tagged = np.bincount(inventory.sense_word, wordnet.senses["count"].to_numpy()) > 0
    frequency = frequencies(inventory.terms, listed, tagged)
    is_common = (frequency >= COMMON) & listed & (inventory.name_share <= 0.5)
    common = np.flatnonzero(is_common)
    if len(common) < _FEWEST_COMMON_WORDS:
        raise InputError(
            f"{vectors.record.title}: only {len(common)} common English words have a vector, "
            f"and at least {_FEWEST_COMMON_WORDS:,} are needed."
        )
    word_centre = word_vectors[common].mean(axis=0)
    glosses = np.load(encode_glosses(encoder)).astype(np.float32)
    common_senses = inventory.word_means[common].mean(axis=0)
    glosses -= np.bincount(inventory.sense_concept, common_senses) @ glosses  # centres them
    sample_terms = [inventory.terms[word] for word in common[::8]]
    space = Space(
        word_vectors=Rows((centred(word_vectors, word_centre),)),
        concept_vectors=Rows((glosses,)),
        frequency=frequency,
        common_words=common,
        word_centre=word_centre,
        bare_term_centre=encoder.encode(sample_terms).mean(axis=0),
        bases=np.empty(0),
        gauges=np.empty(0),
        lengths=np.empty(0),
    )
    with progress("Learning similarity from WordNet's synonyms and antonyms"):
        return _with_metrics(space, wordnet, inventory, listed=listed, is_common=is_common)


def _with_metrics(
    space: Space, wordnet: WordNet, inventory: Inventory, *, listed: Flags, is_common: Flags
) -> Space:
    """Fill in a space's bases, gauges and lengths. `listed` words have a vector of their own."""
    words = space.features(inventory, inventory.word_means)
    alike_pairs = np.r_[
        _synonym_pairs(inventory), _pairs(wordnet, "similar", "derivation", "pertainym")
    ]
    alike = _difference_covariance(words, alike_pairs, listed)
    antonyms = _difference_covariance(words, _pairs(wordnet, "antonym"), listed)
    hypernyms = _difference_covariance(words, _pairs(wordnet, "hypernym"), is_common)
    bases = [  # in the order of `Metric`
        np.eye(words.shape[1]),
        _basis(alike, antonyms, *_BIPOLAR),
        _basis(hypernyms, antonyms, *_ONE_SIDED),
    ]
    common = words[space.common_words]
    gauges = [_gauge(common, basis) for basis in bases]
    space = replace(space, bases=_normalised(common, bases), gauges=_normalised(common, gauges))
    return replace(space, lengths=space.measure(words))


def _synonym_pairs(inventory: Inventory) -> list[tuple[int, int]]:
    """Pair each word of a concept with the next."""
    pairs: list[tuple[int, int]] = []
    for concept in range(len(inventory.concepts)):
        pairs += pairwise(inventory.sense_word[inventory.senses_of_concept(concept)])
    return pairs


def _pairs(wordnet: WordNet, *relations: str) -> Ints:
    """List the rows of the words that some relations join."""
    related = wordnet.relations.filter(pl.col("relation").is_in(relations))
    terms = sorted(set(related.select("start_term", "end_term").rows()))
    return np.array([(wordnet.word_rows[start], wordnet.word_rows[end]) for start, end in terms])


def _difference_covariance(words: Floats, pairs: Ints, usable: Flags) -> Floats:
    """Measure the covariance of the differences within pairs, scaled to a mean variance of 1."""
    first, second = pairs[usable[pairs].all(axis=1)].T
    differences = words[first] - words[second]
    covariance = np.asarray(differences.T @ differences, np.float64)
    return covariance / max(float(covariance.diagonal().mean()), 1e-9)


def _basis(alike: Floats, antonyms: Floats, floor: float, power: float) -> Floats:
    """Shrink the directions in which alike words differ, and stretch those of antonyms."""
    from scipy.linalg import eigh  # only the first run needs it

    contrast, axes = eigh(antonyms, alike + floor * np.eye(len(alike)))
    return np.asarray(axes * (contrast / contrast.mean() + _LEAST_STRETCH) ** (power / 2))


def _gauge(words: Floats, basis: Floats) -> Floats:
    """Stretch a basis where words vary most: a word that is long there resembles any seeds."""
    mapped = words @ basis
    variances, axes = np.linalg.eigh(mapped.T @ mapped)
    return np.asarray(
        basis @ axes * (variances / variances.mean() + _LEAST_STRETCH) ** (_GAUGE_POWER / 2)
    )


def _normalised(words: Floats, maps: list[Floats]) -> Floats:
    """Scale maps so that each gives the words a mean length of 1."""
    scaled = [one / np.linalg.norm(words @ one, axis=1).mean() for one in maps]
    return np.array(scaled, np.float32)
