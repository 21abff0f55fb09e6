"""The default sentence encoder: MiniLM on onnxruntime."""

import functools
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from typing import Any

import numpy as np

from affectkg import resources
from affectkg._support.arrays import Floats, unit_rows
from affectkg.embeddings import pool_pieces, stack_pooled

_WIDTH = 384
_MAX_TOKENS = 128
_COLLECTION_BATCH = 16


class MiniLM:
    """Mean-pooled unit vectors for texts.

    The int8 model picks its scales from a whole batch, so a text's vector depends on the
    texts beside it. Only a collection that never changes may be batched.
    """

    def __init__(self) -> None:
        self._resource = resources.resource("encoder")
        self.record = self._resource.record

    def encode(self, texts: Sequence[str]) -> Floats:
        """Encode texts so that each vector is independent of the others."""
        return self._encode(texts, 1, lambda _done: None)

    def encode_collection(self, texts: Sequence[str], advance: Callable[[float], None]) -> Floats:
        """Encode a fixed collection faster, in batches that depend on the collection alone."""
        return self._encode(texts, _COLLECTION_BATCH, advance)

    def encode_words(self, sentences: Sequence[Sequence[str]]) -> tuple[Floats, Floats]:
        """Give the vector of every word in its sentence, and of each sentence's marks."""
        tokenizer, _ = self._model
        encodings = tokenizer.encode_batch(sentences, is_pretokenized=True)

        def run(encoding: Any, words: Sequence[str]) -> Floats:
            return pool_pieces(self._pieces([encoding.ids])[0], encoding.word_ids, len(words))

        if len(sentences) == 1:  # starting a thread would take longer
            return stack_pooled([run(encodings[0], sentences[0])])
        with ThreadPoolExecutor(cpu_count()) as pool:
            return stack_pooled(list(pool.map(run, encodings, sentences)))

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return MiniLM, ()  # a worker loads its own model

    def _pieces(self, tokens: list[list[int]]) -> Floats:
        """Give the vector of each word piece, for texts with equally many."""
        _, session = self._model
        ids = np.array(tokens, np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        vectors: Floats = session.run(None, inputs)[0]
        return vectors

    def _encode(
        self, texts: Sequence[str], batch_size: int, advance: Callable[[float], None]
    ) -> Floats:
        tokenizer, _ = self._model
        tokens = [encoding.ids for encoding in tokenizer.encode_batch(list(texts))]
        by_length = defaultdict(list)  # equal lengths need no padding
        for row, ids in enumerate(tokens):
            by_length[len(ids)].append(row)
        batches = [
            rows[start : start + batch_size]
            for rows in by_length.values()
            for start in range(0, len(rows), batch_size)
        ]
        vectors = np.empty((len(texts), _WIDTH), np.float32)

        def run(rows: list[int]) -> int:
            vectors[rows] = self._pieces([tokens[row] for row in rows]).mean(axis=1)
            return len(rows)

        with ThreadPoolExecutor(cpu_count()) as pool:
            for done in pool.map(run, batches):
                advance(done)
        return unit_rows(vectors)

    @functools.cached_property
    def _model(self) -> tuple[Any, Any]:
        """The tokenizer and the inference session."""
        import onnxruntime
        from tokenizers import Tokenizer

        folder = resources.folder(self._resource)
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.enable_truncation(_MAX_TOKENS)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # short texts go faster side by side
        model = folder / "onnx" / "model_quantized.onnx"
        return tokenizer, onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
