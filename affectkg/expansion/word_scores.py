"""The scores that a run gives every word that it knows, as a table in the cache."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from affectkg._support.arrays import Floats, Ints
from affectkg.sources.wordnet.english import english_lemma

_SCORES = "scores.npy"
_LAYOUT = "layout.json"


def save_word_scores(
    folder: Path, terms: Sequence[str], columns: Mapping[str, Floats], *, is_default_wordnet: bool
) -> None:
    """Write a row for each term."""
    np.save(folder / _SCORES, np.column_stack(list(columns.values())))
    layout = {"terms": terms, "columns": list(columns), "is_default_wordnet": is_default_wordnet}
    (folder / _LAYOUT).write_text(json.dumps(layout))


class WordScores:
    """Reading it needs no wordnet and no embeddings."""

    def __init__(self, folder: Path) -> None:
        layout = json.loads((folder / _LAYOUT).read_bytes())
        self._rows = {term: row for row, term in enumerate(layout["terms"])}
        self.columns = layout["columns"]
        self._is_default_wordnet = layout["is_default_wordnet"]
        self._scores = np.load(folder / _SCORES, mmap_mode="r")

    def scores(self, term: str) -> dict[str, float] | None:
        """Give the scores of a normalised term or of its lemma, if the table can tell them."""
        row = self.row(term)
        if row is None:
            return None
        return dict(zip(self.columns, self._scores[row].tolist(), strict=True))

    def row(self, term: str) -> int | None:
        """Find the row of a normalised term or of its lemma."""
        row = self._rows.get(term)
        if row is None and self._is_default_wordnet:
            return self._rows.get(english_lemma(term))
        return row

    def of_rows(self, rows: Ints) -> Floats:
        """Give the scores in some rows."""
        return np.asarray(self._scores[rows])
