"""Rating a wordnet's words from a propagation, with no wordnet, embeddings or labels loaded."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from affectkg import resources
from affectkg._support.arrays import Floats, Ints
from affectkg.core.version import Version
from affectkg.expansion.word_scores import WordScores
from affectkg.lexicons.caches import cache_prefix
from affectkg.propagation.fitted_kernel import Kernel
from affectkg.resources.cache import is_complete

Scores = dict[str, float]

_LABELS = "labels.json"
_PREDICTOR = "predictor.npz"


@dataclass(frozen=True)
class WordPredictor:
    """A kernel that learned from words, and so rates words best by their own features."""

    kernel: Kernel
    features_key: str
    """The name of the features' folder in the cache."""
    lowest: Floats
    """The lower end of each dimension's scale."""

    def completed(self, scores: Floats, rows: Ints) -> Floats:
        """Put predictions in the place of NaN, in the scores of some of the wordnet's words."""
        path = resources.cache_folder() / self.features_key / "words.npy"
        predicted = self.kernel.predict_each(np.load(path, mmap_mode="r")[rows])
        return np.where(np.isnan(scores), predicted.clip(self.lowest, 1), scores)

    def save(self, folder: Path) -> None:
        """Write into a cache folder."""
        np.savez(
            folder / _PREDICTOR,
            features_key=self.features_key,
            lowest=self.lowest,
            **vars(self.kernel),
        )

    @classmethod
    def load(cls, folder: Path) -> "WordPredictor | None":
        """Read what `save` wrote, if it did."""
        if not (folder / _PREDICTOR).exists():
            return None
        with np.load(folder / _PREDICTOR) as saved:
            narrowness = float(saved["narrowness"])
            kernel = Kernel(saved["points"], saved["weights"], saved["mean"], narrowness)
            return cls(kernel, str(saved["features_key"]), saved["lowest"])


def table_key(version: Version) -> str:
    """Name the table's folder in the cache."""
    return f"{cache_prefix(version.first_hash)}propagated-words"


def save_word_labels(folder: Path, labels: Mapping[str, Mapping[str, float]]) -> None:
    """Keep the labels by term. A word's row has only the mean of those of its forms."""
    (folder / _LABELS).write_text(json.dumps(labels))


def rate_words(version: Version, terms: Sequence[str]) -> dict[str, Scores]:
    """Rate those terms that are words of the wordnet, if the cache has all that this takes."""
    if not terms or not is_complete(table_key(version)):
        return {}
    folder = resources.cache_folder() / table_key(version)
    predictor = WordPredictor.load(folder)
    if predictor and not is_complete(predictor.features_key):
        return {}
    table = WordScores(folder)
    row_of_term = {term: row for term in terms if (row := table.row(term)) is not None}
    rows = np.array(list(row_of_term.values()), np.int64)
    scores = table.of_rows(rows)
    if predictor:
        scores = predictor.completed(scores, rows)
    labels = json.loads((folder / _LABELS).read_bytes())
    return {
        term: dict(zip(table.columns, own, strict=True)) | labels.get(term, {})
        for term, own in zip(row_of_term, scores.tolist(), strict=True)
    }
