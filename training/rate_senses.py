"""Rate every synset of WordNet from the labelled ones: `python -m training.rate_senses [VECTORS]`.

It prints the cross-validation, and writes data/sense-ratings.npz. VECTORS is an .npy file that
keeps the encoded definitions between runs, since encoding takes most of the time.

training/senses.csv is model-labelled: valence, arousal and dominance from 1 to 9, and the letters
of up to two emotions (j joy, t trust, f fear, s surprise, d sadness, g disgust, a anger,
n anticipation). 7,000 synsets are a sample that favours common words, and 500 are common nouns
that a first model found pleasant or unpleasant. None is in Micro-WNOp.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl
from scipy import linalg, sparse
from sklearn.ensemble import HistGradientBoostingRegressor

from affectkg._support.arrays import Floats, Ints, averaging, unit_rows
from affectkg._support.progress import progress
from affectkg.knowledge.knowledge import Knowledge, load_knowledge
from affectkg.knowledge.network import Network
from affectkg.knowledge.sense_ratings import Scale, save_ratings
from affectkg.propagation.features import load_features, mean_over_synsets
from affectkg.propagation.kernel import Kernel, gaussian

LABELS = Path(__file__).with_name("senses.csv")
ENCODER = "intfloat/e5-small-v2"
ENCODER_WEIGHT = 0.85  # against the features of propagation
MOST_PIECES = 48
BATCH_SIZE = 48
FOLDS = 5
NARROWNESS = 0.25
RIDGE = 0.2
LINEAR_RIDGE = 1.0  # as a part of the vectors' mean sum of squares


def read_labels(knowledge: Knowledge) -> tuple[Ints, Floats]:
    """Give the rows of the labelled synsets, and their values on each `Scale`."""
    valence, arousal, dominance = (
        (pl.col(name) - 5) / 4 for name in ("valence", "arousal", "dominance")
    )
    intensity = (valence.abs() + pl.col("emotions").is_not_null()) / 2
    table = pl.read_csv(LABELS)
    rows = np.array([knowledge.wordnet.synset_rows[synset] for synset in table["synset"]])
    values = table.select(valence, arousal, dominance, intensity=intensity)
    return rows, values.to_numpy().astype(np.float32)


def encode_definitions(knowledge: Knowledge) -> Floats:
    """Encode every synset with a model that hears affect better than the expansion's does."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    synsets = knowledge.wordnet.synsets
    texts = ("query: " + synsets["label"] + ": " + synsets["definition"]).to_list()
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    model = AutoModel.from_pretrained(ENCODER, dtype=torch.bfloat16).eval()
    pieces = tokenizer(texts, truncation=True, max_length=MOST_PIECES)["input_ids"]
    lengths = np.array([len(text) for text in pieces])
    vectors = np.empty((len(texts), model.config.hidden_size), np.float32)
    with torch.inference_mode(), progress("Encoding the definitions", len(texts)) as advance:
        for length in np.unique(lengths):  # texts of one length need no padding
            rows = np.flatnonzero(lengths == length)
            for batch in np.split(rows, range(BATCH_SIZE, len(rows), BATCH_SIZE)):
                states = model(torch.tensor([pieces[row] for row in batch])).last_hidden_state
                vectors[batch] = states.float().mean(dim=1).numpy()
                advance(len(batch))
    return unit_rows(vectors).astype(np.float16)


def kernel_estimates(
    features: Floats, rows: Ints, values: Floats, parts: list[Ints]
) -> list[Floats]:
    """Estimate every synset once from each part of the labels, by kernel ridge regression."""
    points = features[rows].astype(np.float32)
    similarities = gaussian(points, points, NARROWNESS)
    mean = values.mean(axis=0)
    weights = np.zeros((len(parts), *values.shape), np.float32)
    for own_weights, part in zip(weights, parts, strict=True):
        system = similarities[np.ix_(part, part)]
        system[np.diag_indices(len(part))] += RIDGE
        own_weights[part] = linalg.solve(system, values[part] - mean, assume_a="pos")
    together = Kernel(points, np.hstack(list(weights)), np.tile(mean, len(parts)), NARROWNESS)
    return np.hsplit(together.predict(features).astype(np.float32), len(parts))


def linear_estimate(vectors: Floats, rows: Ints, values: Floats) -> Floats:
    """Estimate every synset from one kind of vectors alone."""
    points = vectors[rows] - vectors[rows].mean(axis=0)
    gram = points.T @ points
    ridge = LINEAR_RIDGE * gram.diagonal().mean() * np.eye(len(gram), dtype=np.float32)
    estimate: Floats = vectors @ np.linalg.solve(gram + ridge, points.T @ values)
    return estimate - estimate[rows].mean(axis=0)


class Surroundings:
    """Sets a synset's estimates beside those of its neighbours and of its words' other senses.

    A word's vector has the tone of its usual sense and of its topic. These columns let the trees
    see where that misleads, as for "gross" in the sense of twelve dozen.
    """

    def __init__(self, knowledge: Knowledge) -> None:
        inventory = knowledge.inventory
        edges = Network(knowledge.edges, len(inventory.concepts), steps=1).transfer
        self._signed_neighbours = averaging(edges)
        self._neighbours = abs(self._signed_neighbours)
        self._word_means: sparse.csr_array = mean_over_synsets(knowledge)
        self._lemma_means = inventory.lemma_means
        self._facts = np.column_stack(
            [
                inventory.concepts["pos"].rank("dense"),
                inventory.concept_means @ inventory.sense_weight,
                inventory.concept_means @ inventory.is_name,
                inventory.lemma_means @ knowledge.space.frequency,
            ]
        )

    def describe(self, estimates: Floats) -> Floats:
        """Give each synset a row for the trees."""
        signed = self._signed_neighbours @ estimates
        of_words = self._lemma_means @ (self._word_means @ estimates)
        unsigned = self._neighbours @ estimates
        return np.hstack([estimates, signed, unsigned, estimates - of_words, self._facts])


def corrected(inputs: Floats, values: Floats, new_inputs: Floats) -> Floats:
    """Learn the errors of the kernel's estimates, which are the inputs' first columns."""
    columns = []
    for scale in Scale:
        trees = HistGradientBoostingRegressor(
            learning_rate=0.04,
            max_iter=200,
            max_depth=5,
            min_samples_leaf=30,
            max_features=0.3,
            random_state=0,
        )
        trees.fit(inputs, values[:, scale] - inputs[:, scale])
        columns.append(new_inputs[:, scale] + trees.predict(new_inputs))
    return np.column_stack(columns)


def rate_synsets(knowledge: Knowledge, definitions: Floats) -> Floats:
    """Estimate all synsets, and correct the estimates by what held-out labels show of them."""
    rows, values = read_labels(knowledge)
    definitions = definitions.astype(np.float32)
    definitions -= definitions[rows].mean(axis=0)
    definitions *= ENCODER_WEIGHT / np.sqrt(definitions[rows].var(axis=0).sum())
    features = np.hstack([load_features(knowledge).synsets, definitions], dtype=np.float16)
    words = knowledge.inventory.lemma_means @ knowledge.space.word_vectors.blocks[0]

    folds = np.random.default_rng(0).permutation(len(rows)) % FOLDS
    parts = [np.flatnonzero(folds != fold) for fold in range(FOLDS)] + [np.arange(len(rows))]
    by_kernel = kernel_estimates(features, rows, values, parts)
    surroundings = Surroundings(knowledge)

    def inputs_from(number: int) -> Floats:
        part = parts[number]
        polar = values[part][:, [Scale.VALENCE, Scale.INTENSITY]]
        by_view = [linear_estimate(view, rows[part], polar) for view in (definitions, words)]
        return surroundings.describe(np.hstack([by_kernel[number], *by_view]))

    inputs = inputs_from(FOLDS)
    held_out = np.empty_like(inputs[rows])
    for fold in range(FOLDS):
        held_out[folds == fold] = inputs_from(fold)[rows[folds == fold]]
    report(held_out, values, folds)
    ratings = corrected(held_out, values, inputs)
    ratings[rows] = (ratings[rows] + values) / 2
    return ratings


def report(held_out: Floats, values: Floats, folds: Ints) -> None:
    """Print how well held-out labels are estimated, before and after the trees."""
    estimates = np.empty_like(values)
    for fold in range(FOLDS):
        tested = folds == fold
        estimates[tested] = corrected(held_out[~tested], values[~tested], held_out[tested])
    for scale in Scale:
        before, after = (
            np.corrcoef(own[:, scale], values[:, scale])[0, 1] for own in (held_out, estimates)
        )
        print(f"{scale.name.lower():10} r = {before:.3f} by the kernel, {after:.3f} with the trees")


def main() -> None:
    """Train, and write the table."""
    knowledge = load_knowledge().without_ratings()
    kept = Path(sys.argv[1]) if len(sys.argv) > 1 else None
    if kept and kept.exists():
        definitions = np.load(kept)
    else:
        definitions = encode_definitions(knowledge)
        if kept:
            np.save(kept, definitions)
    save_ratings(rate_synsets(knowledge, definitions))


if __name__ == "__main__":
    main()
