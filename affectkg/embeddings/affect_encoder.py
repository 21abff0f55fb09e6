"""The affect encoder: what feeling each word of a text carries there, and how much it counts.

It is a public sentence encoder with a small adapter of ours, which `training/` makes.
"""

import functools
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import repeat
from os import cpu_count
from pathlib import Path
from typing import Any

import numpy as np

from affectkg import resources
from affectkg._support import bundled
from affectkg._support.arrays import Floats, Ints
from affectkg._support.progress import progress
from affectkg._support.repeated_work import kept_readings
from affectkg.embeddings.word_pieces import END, ID, SHAPE, START, PieceTokenizer

EMOTIONS = ("anger", "anticipation", "disgust", "fear", "joy", "sadness", "surprise", "trust")
AFFECTS = ("valence", *EMOTIONS)
"""What the encoder tells. Valence is within -1..1, and each emotion within 0..1."""
MOST_PIECES = 128
"""A longer text is read in parts."""
PRIOR_WEIGHT = 1.0
"""Every mean over words also has this much weight at zero, so that a plain fact stays there."""
WIDTH = 384
"""Of the vectors of both base models."""
Probe = Callable[[Floats], Floats]
"""Takes what a caller needs from one text's piece vectors, which are too large to keep."""

_ATTENTION_HEADS = 12
_FAINTEST_WEIGHT = 0.05
_LEAST_TEXT_WEIGHT = 0.05  # a text with less is a plain fact
_LEAST_RELATIVE_WEIGHT = 0.35  # as a share of a text's heaviest piece's


@dataclass(frozen=True)
class BaseModel:
    """A public encoder that an adapter was trained on."""

    resource: str
    prefix: str
    """What the model expects in front of every text."""


BASE_MODELS = {
    "english": BaseModel("scoring-encoder", "query:"),
    "multilingual": BaseModel("multilingual-encoder", ""),
}


@dataclass(frozen=True)
class PieceAffects:
    """One row for each word piece of some texts, in their order."""

    text: Ints
    start: Ints
    end: Ints
    weight: Floats
    """0 for most pieces, and from about 1 for one that clearly carries a feeling."""
    affects: Floats
    """A column for each of `AFFECTS`."""
    probed: Floats
    """What the probe gave, if there was one."""
    text_vectors: Floats
    """A row for each text, not each piece: the mean of its pieces' vectors, or else zeros."""


class AffectEncoder:
    """Reads each text alone, since 8-bit arithmetic would round by the other texts of a batch."""

    def __init__(self, name: str = "english") -> None:
        self.name = name
        self._resource = resources.resource(BASE_MODELS[name].resource)
        self._adapter = bundled.DATA / "encoders" / f"{name}.npz"

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return AffectEncoder, (self.name,)  # a worker loads its own model

    @functools.cached_property
    def key(self) -> str:
        """A name for cache folders, which changes whenever the encoder's results do."""
        return f"{self._resource.record.key}+{resources.fingerprint([self._adapter])[-12:]}"

    def read(self, texts: Sequence[str], *, probe: Probe | None = None) -> PieceAffects:
        """Give the affects of every piece of some texts."""
        asked = self.name, tuple(texts)
        readings: _Readings = kept_readings(otherwise=_recent_readings)
        for known, its_probe, pieces in tuple(readings):
            if known == asked and probe in (None, its_probe):
                return pieces
        pieces = _read(self._network, texts, probe or _no_probe)
        readings.append((asked, probe, pieces))
        return pieces

    def mean_affects(self, texts: Sequence[str]) -> Floats:
        """Give each text's affects as a whole."""
        pieces = self.read(texts)
        sums = np.zeros((len(texts), len(AFFECTS)))
        np.add.at(sums, pieces.text, pieces.affects * pieces.weight[:, None])
        weights = np.bincount(pieces.text, pieces.weight, len(texts))
        means: Floats = sums / (weights + PRIOR_WEIGHT)[:, None]
        return means

    @functools.cached_property
    def _network(self) -> "_Network":
        folder = resources.cached(f"affect+{self.key}", self._build)
        return _load_network(folder, BASE_MODELS[self.name].prefix)

    def _build(self, target: Path) -> None:
        """Merge the adapter into the base model, and save the result as `_Network` reads it."""
        from safetensors.numpy import load_file

        from affectkg.embeddings.bert_graph import bert_graph

        base = resources.folder(self._resource)
        with progress("Preparing the encoder for scoring (once)"), np.load(self._adapter) as saved:
            weights = _adapted(load_file(base / "model.safetensors"), saved)
            (target / "model.onnx").write_bytes(bert_graph(weights, heads=_ATTENTION_HEADS))
            (target / "tokenizer.json").write_bytes((base / "tokenizer.json").read_bytes())
            pieces = weights["embeddings.word_embeddings.weight"]
            np.save(target / "pieces.npy", pieces.astype(np.float16))
            np.savez(
                target / "tables.npz",
                positions=weights["embeddings.position_embeddings.weight"]
                + weights["embeddings.token_type_embeddings.weight"][0],
                shapes=weights["shapes"],
                head=weights["head.weight"],
                context=weights["head.context"],
                bias=weights["head.bias"],
            )


def one_sided(affects: Floats) -> Floats:
    """Split valence into how positive and how negative it is. The emotions follow."""
    valence = affects[:, :1]
    return np.hstack([valence.clip(min=0), (-valence).clip(min=0), affects[:, 1:]])


def _adapted(base: Mapping[str, Any], adapter: Mapping[str, Any]) -> dict[str, Floats]:
    """Take the adapter's own weights, and add its low-rank changes to the base's matrices."""
    weights = {name: array.astype(np.float32) for name, array in {**base, **adapter}.items()}
    for name in adapter:
        if name.endswith(".up"):
            layer = name.removesuffix(".up")
            weights[f"{layer}.weight"] += weights[name] @ weights[f"{layer}.down"]
    return weights


class _Network:
    def __init__(self, folder: Path, prefix: str) -> None:
        import onnxruntime

        self.tokenizer = PieceTokenizer(folder / "tokenizer.json", prefix)
        self._pieces = np.asarray(np.load(folder / "pieces.npy", mmap_mode="r"))
        with np.load(folder / "tables.npz") as tables:
            self._tables = dict(tables)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # short texts go faster side by side
        self._session = onnxruntime.InferenceSession(
            folder / "model.onnx", options, ["CPUExecutionProvider"]
        )

    def run(self, pieces: Ints, probe: Probe) -> tuple[Floats, Floats]:
        """Give the raw outputs for each piece, and the mean of all the vectors.

        The outputs are the affects, then the weight, and then the probe's.
        """
        tables = self._tables
        framed = self.tokenizer.framed(pieces)
        embeddings = tables["positions"][: len(framed)] + tables["shapes"][framed[:, SHAPE]]
        embeddings += self._pieces[framed[:, ID]]
        [vectors] = self._session.run(None, {"embeddings": embeddings[None]})
        own = vectors[0, framed[:, END] > 0]
        # Not a matrix product, whose threads would take the cores from the other texts.
        outputs: Floats = np.vecdot(own[:, None], tables["head"])
        mean = vectors[0].mean(axis=0)
        outputs += np.vecdot(mean, tables["context"]) + tables["bias"]
        return np.hstack([outputs, probe(own)]), mean


_load_network = functools.lru_cache(maxsize=len(BASE_MODELS))(_Network)
_Readings = deque[tuple[object, Probe | None, PieceAffects]]
# `track` reads a batch's passages and clauses for two lexicons.
_recent_readings: _Readings = deque(maxlen=2)


def _no_probe(vectors: Floats) -> Floats:
    return vectors[:, :0]


def _read(network: _Network, texts: Sequence[str], probe: Probe) -> PieceAffects:
    # Texts repeat, as retweets and stock phrases do, and each is worth reading only once.
    pieces_of = {text: network.tokenizer.pieces(text) for text in dict.fromkeys(texts)}
    pieces = [pieces_of[text] for text in texts]
    parts = [
        (text, own[first : first + MOST_PIECES])
        for text, own in enumerate(pieces)
        for first in range(0, len(own), MOST_PIECES)
    ]
    distinct = {part.tobytes(): part for _, part in parts}
    with ThreadPoolExecutor(cpu_count()) as pool:
        answers = pool.map(network.run, distinct.values(), repeat(probe))
        result_of = dict(zip(distinct, answers, strict=True))
    results = [result_of[part.tobytes()] for _, part in parts]
    text_vectors = np.zeros((len(texts), WIDTH), np.float32)
    for (text, part), (_, mean) in zip(parts, results, strict=True):
        text_vectors[text] += mean * (len(part) / len(pieces[text]))
    width = len(AFFECTS) + 1 + probe(np.zeros((0, WIDTH), np.float32)).shape[1]
    outputs = np.concatenate([np.zeros((0, width)), *(own for own, _ in results)])
    rows = np.concatenate([np.zeros((0, 4), np.int64), *pieces])
    valence, emotions, weight, probed = np.hsplit(outputs, [1, len(AFFECTS), len(AFFECTS) + 1])
    owners = np.repeat(np.arange(len(texts)), [len(own) for own in pieces])
    return PieceAffects(
        text=owners,
        start=rows[:, START],
        end=rows[:, END],
        weight=_concentrated(np.logaddexp(0, weight[:, 0]), owners, len(texts)),
        affects=np.hstack([np.tanh(valence), 1 / (1 + np.exp(-emotions))]),
        probed=probed,
        text_vectors=text_vectors,
    )


def _concentrated(weights: Floats, owners: Ints, texts: int) -> Floats:
    """Hand each text's weight to its heavier pieces, so that a few words explain its score."""
    heaviest = np.zeros(texts)
    np.maximum.at(heaviest, owners, weights)
    least = np.maximum(_LEAST_RELATIVE_WEIGHT * heaviest, _FAINTEST_WEIGHT)
    kept = np.maximum(weights - least[owners], 0)
    whole = np.bincount(owners, np.maximum(weights - _FAINTEST_WEIGHT, 0), texts)
    whole[whole < _LEAST_TEXT_WEIGHT] = 0
    scaled: Floats = kept * (whole / np.maximum(np.bincount(owners, kept, texts), 1e-12))[owners]
    return scaled
