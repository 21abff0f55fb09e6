"""Fit an affect encoder's map to topics: `python -m training.train_topic_space NAME`.

It needs no labels. A ridge regression leads from each word piece's vector to the mean static
vector of its sentence's words. Run it again whenever the encoder is trained again.
"""

import re
import sys

import numpy as np

from affectkg._support import bundled
from affectkg._support.arrays import Floats, unit_rows
from affectkg.embeddings.affect_encoder import AffectEncoder
from affectkg.embeddings.topic_space import topic_space_file
from affectkg.embeddings.vectors import default_vectors
from affectkg.formats.grammar import read_grammar
from training.sentences import FOLDER, read_sentences

AXES = 128
RIDGE = 1.0
"""As a part of the inputs' mean variance."""
WHITENING = 0.25
"""The power of its variance that each direction of the static vectors is divided by."""
STEP = {"english": 1, "multilingual": 3}
"""Every so many sentences are used."""

_WORD = re.compile(r"[a-z]{2,}")


def train(name: str) -> None:
    """Fit the map and save it in `data/encoders`."""
    reviews = FOLDER / "english" / "reviews.txt"
    others = read_sentences(path for path in reviews.parent.glob("*.txt") if path != reviews)
    sentences = [*read_sentences([reviews]), *others[::3]][:: STEP[name]]
    texts = [sentence.text for sentence in sentences]
    grammar_words = {rule.term for rule in read_grammar(bundled.DATA / "grammar" / "en.csv")}
    words = [
        [word for word in _WORD.findall(text.lower()) if word not in grammar_words]
        for text in texts
    ]
    pieces = AffectEncoder(name).read(texts, probe=np.copy)
    spans = zip(pieces.text, pieces.start, pieces.end, strict=True)
    written = [texts[row][start:end].strip().lower() for row, start, end in spans]
    is_used = np.array([piece.isalpha() and piece not in grammar_words for piece in written])

    centre = pieces.probed[is_used].mean(axis=0)
    inputs = unit_rows(pieces.probed[is_used] - centre)
    targets = _sentence_topics(words)[pieces.text[is_used]]
    products = inputs.T @ inputs
    products += RIDGE * products.diagonal().mean() * np.eye(len(products))
    weights = np.linalg.solve(products, inputs.T @ (targets - targets.mean(axis=0)))
    directions, sizes, _ = np.linalg.svd(weights, full_matrices=False)
    axes = (directions * sizes / sizes[0]).T[:AXES]
    np.savez(topic_space_file(name), centre=centre.astype(np.float32), axes=axes.astype(np.float16))


def _sentence_topics(words: list[list[str]]) -> Floats:
    """Average the static vectors of each sentence's words, with their main directions damped."""
    vectors = default_vectors().look_up([word for own in words for word in own])
    vectors -= vectors.mean(axis=0)
    variances, directions = np.linalg.eigh(np.cov(vectors.T))
    scales = (variances + 0.1 * variances.mean()) ** -WHITENING
    vectors = unit_rows(vectors @ (directions * scales))
    counts = np.array([len(own) for own in words])
    sums = np.zeros((len(words), vectors.shape[1]))
    np.add.at(sums, np.repeat(np.arange(len(words)), counts), vectors)
    return sums / counts.clip(min=1)[:, None]


if __name__ == "__main__":
    train(sys.argv[1])
