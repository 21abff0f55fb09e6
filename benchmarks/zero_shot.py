"""The baseline for scoring texts: a small zero-shot transformer, as people use it.

As a script it scores a CSV file's texts, so that it can be timed as a process.
"""

import functools
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

MODEL = "cross-encoder/nli-deberta-v3-xsmall"
_BATCH = 32


def support(texts: Sequence[str], hypothesis: str) -> np.ndarray:
    """Give the logit of entailment less that of contradiction, in float32, sorted by length."""
    import torch

    tokenizer, model = _load()
    entailment, contradiction = (model.config.label2id[n] for n in ("entailment", "contradiction"))
    order = np.argsort([len(text) for text in texts])
    scores = np.empty(len(texts))
    for start in range(0, len(order), _BATCH):
        rows = order[start : start + _BATCH]
        pairs = [texts[row] for row in rows], [hypothesis] * len(rows)
        with torch.inference_mode():
            inputs = tokenizer(*pairs, padding=True, truncation=True, return_tensors="pt")
            logits = model(**inputs).logits
        scores[rows] = (logits[:, entailment] - logits[:, contradiction]).numpy()
    return scores


def valence(texts: Sequence[str]) -> np.ndarray:
    return support(texts, "This is good.") - support(texts, "This is bad.")


def emotions(texts: Sequence[str], names: Sequence[str]) -> pl.DataFrame:
    return pl.DataFrame({name: support(texts, f"This expresses {name}.") for name in names})


@functools.cache
def _load() -> tuple[Any, Any]:
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    model = AutoModelForSequenceClassification.from_pretrained(MODEL, dtype=torch.float32)
    return AutoTokenizer.from_pretrained(MODEL), model.eval()


if __name__ == "__main__":
    valence(pl.read_csv(sys.argv[1])["text"].to_list())
