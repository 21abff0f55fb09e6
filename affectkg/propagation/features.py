"""One vector for each word and synset, from the expansion's embeddings and graph."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse

from affectkg import resources
from affectkg._support import bundled
from affectkg._support.arrays import Floats
from affectkg._support.progress import progress
from affectkg.core.provenance import Run
from affectkg.expansion.method import replayed
from affectkg.expansion.network import Network
from affectkg.expansion.settings import Settings
from affectkg.formats.seeds import read_seeds
from affectkg.knowledge.knowledge import Knowledge, load_knowledge
from affectkg.knowledge.other_languages import english_rows
from affectkg.knowledge.space import Metric
from affectkg.propagation.labels import TrainingSet

_FORMAT = 2
_WIDTH = 640
_WEIGHTS = 1.0, 0.7, 0.7  # of a thing's own vectors, its neighbourhood's, and its spelling's
_SENTIMENT_WEIGHT = 0.25
_STEPS = 3
_SAMPLE = 12_000
_ROWS_AT_ONCE = 10_000


@dataclass(frozen=True)
class Features:
    """On average, two rows are a squared distance of about 2 apart."""

    words: Floats
    synsets: Floats

    def of(self, lessons: TrainingSet) -> Floats:
        """Describe labelled words and synsets."""
        rows = np.empty((len(lessons), self.words.shape[1]), np.float32)
        rows[lessons.is_word] = self.words[lessons.rows[lessons.is_word]]
        rows[~lessons.is_word] = self.synsets[lessons.rows[~lessons.is_word]]
        return rows


def load_features(knowledge: Knowledge) -> Features:
    """Load a wordnet's features, building them on first use."""

    def save(target: Path) -> None:
        spelt = _carried(*_spellings(), knowledge)
        with progress("Describing every word and synset (once)"):
            views = _build(knowledge, *spelt), _carried(*_sentiment(), knowledge)
            for name, *parts in zip(("words", "synsets"), *views, strict=True):
                np.save(target / f"{name}.npy", np.hstack(parts, dtype=np.float16))

    folder = resources.cached(f"features{_FORMAT}+{knowledge.key}", save)
    return Features(
        *(np.load(folder / f"{name}.npy", mmap_mode="r") for name in ("words", "synsets"))
    )


def word_concepts(knowledge: Knowledge) -> sparse.csr_array:
    """Turn numbers on synsets into their mean for each word, by use."""
    inventory = knowledge.inventory
    places = inventory.sense_word, inventory.sense_concept
    return sparse.csr_array(
        (inventory.sense_weight, places), (len(inventory.terms), len(inventory.concepts))
    )


def _spellings() -> tuple[Floats, Floats]:
    """Give the encoder's vector for each bare English word, by word and by synset."""
    english = load_knowledge()

    def save(target: Path) -> None:
        terms = english.inventory.terms
        with progress("Encoding WordNet's words (first run only)", len(terms)) as advance:
            np.save(
                target / "words.npy",
                english.encoder.encode_collection(terms, advance).astype(np.float16),
            )

    words = np.load(resources.cached(f"spellings+{english.key}", save) / "words.npy").astype(
        np.float32
    )
    words -= english.space.bare_term_centre
    return words, english.inventory.lemma_means @ words


def _sentiment() -> tuple[Floats, Floats]:
    """Rate English words and synsets from the built-in seeds, since most affect has a side."""
    english = load_knowledge()
    model, seeds = read_seeds(bundled.DATA / "models" / "sentiment.csv", {})
    rater = replayed(model, Run("diffusion", "", 0, {}, english.records, dict.fromkeys(seeds, 0.0)))
    senses = np.tanh(rater.rate(model.dimensions[0])[0].raw)[:, None]
    words = (rater.inventory.word_means @ senses)[: len(english.inventory.terms)]
    synsets = (rater.inventory.concept_means @ senses)[: len(english.inventory.concepts)]
    scale = _SENTIMENT_WEIGHT / words[english.space.common_words].std()
    return words * scale, synsets * scale


def _carried(words: Floats, synsets: Floats, knowledge: Knowledge) -> tuple[Floats, Floats]:
    """Carry what describes English words and synsets to any wordnet."""
    if knowledge.wordnet is (english := load_knowledge()).wordnet:
        return words, synsets
    rows = english_rows(knowledge.wordnet, english.wordnet)
    synsets = synsets[rows] * (rows >= 0)[:, None]
    return word_concepts(knowledge) @ synsets, synsets


def _build(knowledge: Knowledge, spelt_words: Floats, spelt_synsets: Floats) -> list[Floats]:
    inventory, space = knowledge.inventory, knowledge.space
    vectors, glosses = space.word_vectors.blocks[0], space.concept_vectors.blocks[0]
    own = np.hstack([inventory.lemma_means @ vectors, glosses])
    around = Network(knowledge.edges, len(own), Settings(steps=_STEPS)).spread(own)
    means = word_concepts(knowledge)

    def words(rows: slice) -> Floats:
        return np.hstack(
            [vectors[rows], means[rows] @ glosses, means[rows] @ around, spelt_words[rows]]
        )

    def synsets(rows: slice) -> Floats:
        return np.hstack([own[rows], around[rows], spelt_synsets[rows]])

    sample = words(space.common_words[:: len(space.common_words) // _SAMPLE + 1])  # type: ignore[arg-type]
    centre, projection = sample.mean(axis=0), _projection(sample, space.bases[Metric.BIPOLAR])
    return [
        np.concatenate(
            [
                ((part(slice(at, at + _ROWS_AT_ONCE)) - centre) @ projection).astype(np.float16)
                for at in range(0, count, _ROWS_AT_ONCE)
            ]
        )
        for part, count in ((words, len(vectors)), (synsets, len(own)))
    ]


def _projection(sample: Floats, basis: Floats) -> Floats:
    """Apply the learned similarity, weigh the three views, and keep the main directions."""
    from scipy.linalg import block_diag

    maps = [basis, basis, np.eye(sample.shape[1] - 2 * len(basis), dtype=np.float32)]
    views = np.hsplit(sample - sample.mean(axis=0), [len(basis), 2 * len(basis)])
    scaled = block_diag(
        *(
            into * weight / max(np.sqrt((view @ into).var(axis=0).sum()), 1e-9)
            for into, view, weight in zip(maps, views, _WEIGHTS, strict=True)
        )
    ).astype(np.float32)
    mapped = np.hstack(views) @ scaled
    variances, axes = np.linalg.eigh((mapped.T @ mapped).astype(np.float64) / len(mapped))
    return np.asarray(scaled @ axes[:, -_WIDTH:] / np.sqrt(variances[-_WIDTH:].sum()), np.float32)
