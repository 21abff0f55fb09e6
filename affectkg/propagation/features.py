"""One vector for each word and synset, from the expansion's embeddings and graph."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import linalg, sparse

from affectkg import resources
from affectkg._support import bundled
from affectkg._support.arrays import Floats, Ints
from affectkg._support.progress import progress
from affectkg.core.provenance import Run
from affectkg.expansion.replaying import replayed
from affectkg.formats.seeds.reading import read_seeds
from affectkg.knowledge.knowledge import Knowledge, load_knowledge
from affectkg.knowledge.network import Network
from affectkg.knowledge.other_languages import english_rows
from affectkg.knowledge.sense_ratings import english_ratings, ratings_record
from affectkg.knowledge.space import Metric
from affectkg.propagation.training_set import TrainingSet

_CACHE_FORMAT = 2
_WIDTH = 640  # the main directions that are kept
_VIEW_WEIGHTS = 1.0, 0.7, 0.7  # of a thing's own vectors, its neighbourhood's, and its spelling's
_SENTIMENT_WEIGHT = 0.25
_NEIGHBOURHOOD_STEPS = 3
_SAMPLE_WORDS = 12_000
_ROWS_AT_ONCE = 2000
_COLUMNS_AT_ONCE = 48  # that are spread over the graph, which takes several copies of them


@dataclass(frozen=True)
class Features:
    """A row of numbers for each word and for each synset of a wordnet."""

    words: Floats
    synsets: Floats

    def of(self, training: TrainingSet) -> Floats:
        """Describe labelled words and synsets."""
        rows = np.empty((len(training), self.words.shape[1]), np.float32)
        rows[training.is_word] = self.words[training.rows[training.is_word]]
        rows[~training.is_word] = self.synsets[training.rows[~training.is_word]]
        return rows


def load_features(knowledge: Knowledge) -> Features:
    """Load a wordnet's features, building them on first use.

    On average, two rows are a squared distance of about 2 apart.
    """

    def save(target: Path) -> None:
        spellings = _carried_over(_english_spellings(), knowledge)
        with progress("Describing every word and synset (once)"):
            parts = [
                _main_directions(knowledge, spellings),
                _carried_over(_english_sentiment(), knowledge),
            ]
            if knowledge.ratings is not None:
                parts.append(_rating_features(knowledge))
            words = np.hstack([part.words for part in parts], dtype=np.float16)
            synsets = np.hstack([part.synsets for part in parts], dtype=np.float16)
            np.save(target / "words.npy", words)
            np.save(target / "synsets.npy", synsets)

    folder = resources.cached(features_key(knowledge), save)
    return Features(
        words=np.load(folder / "words.npy", mmap_mode="r"),
        synsets=np.load(folder / "synsets.npy", mmap_mode="r"),
    )


def features_key(knowledge: Knowledge) -> str:
    """Name the folder of a wordnet's features in the cache."""
    key = f"features{_CACHE_FORMAT}+{knowledge.key}"
    return key if knowledge.ratings is None else f"{key}+{ratings_record().short_version}"


def mean_over_synsets(knowledge: Knowledge) -> sparse.csr_array:
    """Give the matrix that turns numbers on synsets into each word's mean, weighted by use."""
    inventory = knowledge.inventory
    places = inventory.sense_word, inventory.sense_concept
    shape = len(inventory.terms), len(inventory.concepts)
    return sparse.csr_array((inventory.sense_weight, places), shape)


def _english_spellings() -> Features:
    """Give the encoder's vector for each bare English word, and their mean for each synset."""
    english = load_knowledge()

    def save(target: Path) -> None:
        terms = english.inventory.terms
        with progress("Encoding WordNet's words (first run only)", len(terms)) as advance:
            vectors = english.encoder.encode_collection(terms, advance)
        np.save(target / "words.npy", vectors.astype(np.float16))

    folder = resources.cached(f"spellings+{english.key}", save)
    words = np.load(folder / "words.npy").astype(np.float32)
    words -= english.space.bare_term_centre
    return Features(words, english.inventory.lemma_means @ words)


def _english_sentiment() -> Features:
    """Rate English words and synsets from the built-in seeds, since most affect has a side."""
    english = load_knowledge()
    model, seeds = read_seeds(bundled.DATA / "models" / "sentiment.csv", {})
    rater = replayed(model, Run("diffusion", "", 0, {}, english.records, dict.fromkeys(seeds, 0.0)))
    senses = np.tanh(rater.rate(model.dimensions[0])[0].raw)[:, None]
    # The rater's inventory goes on with the seeds that WordNet lacks.
    words = (rater.inventory.word_means @ senses)[: len(english.inventory.terms)]
    synsets = (rater.inventory.concept_means @ senses)[: len(english.inventory.concepts)]
    scale = _SENTIMENT_WEIGHT / words[english.space.common_words].std()
    return Features(words * scale, synsets * scale)


def _rating_features(knowledge: Knowledge) -> Features:
    """Give the shipped ratings of synsets and words. An unrated synset counts as typical."""
    ratings = knowledge.concept_ratings
    typical = np.median(english_ratings(), axis=0)
    synsets = np.nan_to_num(ratings - typical)
    return Features(mean_over_synsets(knowledge) @ synsets, synsets)


def _carried_over(features: Features, knowledge: Knowledge) -> Features:
    """Carry English features to any wordnet. A synset with no English one gets zeros."""
    english = load_knowledge().wordnet
    if knowledge.wordnet is english:
        return features
    rows = english_rows(knowledge.wordnet, english)
    has_english = rows >= 0
    synsets = features.synsets[rows] * has_english[:, None]
    return Features(mean_over_synsets(knowledge) @ synsets, synsets)


def _main_directions(knowledge: Knowledge, spellings: Features) -> Features:
    """Join three views of each thing (itself, its neighbourhood, its spelling), and reduce them."""
    inventory, space = knowledge.inventory, knowledge.space
    word_vectors = space.word_vectors.blocks[0]
    gloss_vectors = space.concept_vectors.blocks[0]
    synset_vectors = np.hstack([inventory.lemma_means @ word_vectors, gloss_vectors])
    network = Network(knowledge.edges, len(synset_vectors), steps=_NEIGHBOURHOOD_STEPS)
    neighbourhoods = np.empty_like(synset_vectors)
    for start in range(0, synset_vectors.shape[1], _COLUMNS_AT_ONCE):
        columns = slice(start, start + _COLUMNS_AT_ONCE)
        neighbourhoods[:, columns] = network.spread(synset_vectors[:, columns].copy())
    word_means = mean_over_synsets(knowledge)

    def word_views(rows: slice | Ints) -> Floats:
        own = [word_vectors[rows], word_means[rows] @ gloss_vectors]
        return np.hstack([*own, word_means[rows] @ neighbourhoods, spellings.words[rows]])

    def synset_views(rows: slice) -> Floats:
        return np.hstack([synset_vectors[rows], neighbourhoods[rows], spellings.synsets[rows]])

    stride = len(space.common_words) // _SAMPLE_WORDS + 1
    sample = word_views(space.common_words[::stride])
    centre = sample.mean(axis=0)
    projection = _projection(sample - centre, space.bases[Metric.BIPOLAR])

    def projected(views: Callable[[slice], Floats], count: int) -> Floats:
        """Work in blocks, since all views at once would take several times the memory."""
        result = np.empty((count, _WIDTH), np.float16)
        for start in range(0, count, _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            result[rows] = (views(rows) - centre) @ projection
        return result

    return Features(
        projected(word_views, len(word_vectors)), projected(synset_views, len(synset_vectors))
    )


def _projection(centred_sample: Floats, basis: Floats) -> Floats:
    """Apply the learned similarity, weigh the three views, and keep the principal components."""
    views = np.hsplit(centred_sample, [len(basis), 2 * len(basis)])
    spelling_basis = np.eye(views[2].shape[1], dtype=np.float32)
    blocks = []
    for view, view_basis, weight in zip(
        views, [basis, basis, spelling_basis], _VIEW_WEIGHTS, strict=True
    ):
        spread = np.sqrt((view @ view_basis).var(axis=0).sum())
        blocks.append(view_basis * weight / max(spread, 1e-9))
    weighting = linalg.block_diag(*blocks).astype(np.float32)
    weighted = centred_sample @ weighting
    variances, axes = np.linalg.eigh((weighted.T @ weighted).astype(np.float64) / len(weighted))
    kept_spread = np.sqrt(variances[-_WIDTH:].sum())
    return np.asarray(weighting @ axes[:, -_WIDTH:] / kept_spread, np.float32)
