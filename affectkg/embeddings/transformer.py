"""Any transformers model as the encoder. This needs the `transformers` extra."""

import functools
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib.util import find_spec
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from affectkg import resources
from affectkg._support.arrays import Floats, unit_rows
from affectkg.core.provenance import UNSTATED_LICENCE, ResourceRecord
from affectkg.embeddings import pool_pieces, stack_pooled
from affectkg.errors import ResourceError

_BATCH = 64
_MAX_TOKENS = 128
_MODEL_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors"]


class Transformer:
    """The mean of the last layer's token vectors, in float32, on a GPU if there is one."""

    def __init__(self, record: ResourceRecord, name: str = "") -> None:
        self.record = record
        self._name = name

    @classmethod
    def named(cls, name: str) -> "Transformer":
        """Use a model from a folder, or by its name on the Hugging Face hub."""
        _require_extra()
        folder = Path(name) if Path(name).is_dir() else _download(name)
        files = sorted({path for pattern in _MODEL_FILES for path in folder.glob(pattern)})
        if not any(path.suffix == ".safetensors" for path in files):
            raise ResourceError(f"{name} has no model.safetensors. Name a transformers model.")
        title = folder.resolve().name if Path(name).is_dir() else name
        record = ResourceRecord("encoder", title, resources.fingerprint(files), UNSTATED_LICENCE)

        def remember(target: Path) -> None:
            (target / "folder.json").write_text(json.dumps(str(folder.absolute())))

        resources.cached(record.key, remember, rebuild=True)
        return cls(record, name)

    def encode(self, texts: Sequence[str]) -> Floats:
        """Encode texts so that, on a CPU, each vector is independent of the others."""
        return self._encode(texts, self._small_batch, lambda _done: None)

    def encode_collection(self, texts: Sequence[str], advance: Callable[[float], None]) -> Floats:
        """Encode a fixed collection faster, in batches of similar length."""
        return self._encode(texts, _BATCH, advance)

    def encode_words(self, sentences: Sequence[Sequence[str]]) -> tuple[Floats, Floats]:
        """Give the vector of every word in its sentence, and of each sentence's marks."""
        pooled = {
            row: pool_pieces(pieces, owners, len(sentences[row]))
            for row, pieces, owners in self._pieces(sentences, self._small_batch)
        }
        return stack_pooled([pooled[row] for row in range(len(sentences))])

    def __reduce__(self) -> tuple[Callable[[str], "Transformer"], tuple[str]]:
        return Transformer.named, (self._name,)  # a worker loads its own model

    @property
    def _small_batch(self) -> int:
        """A batch changes a vector by rounding. Only a GPU gains enough to be worth that."""
        _, model = self._model
        return 1 if model.device.type == "cpu" else _BATCH

    def _encode(
        self, texts: Sequence[str], batch_size: int, advance: Callable[[float], None]
    ) -> Floats:
        _, model = self._model
        vectors = np.empty((len(texts), model.config.hidden_size), np.float32)
        for row, pieces, _ in self._pieces(texts, batch_size):
            vectors[row] = pieces.sum(axis=0)
            advance(1)
        return unit_rows(vectors)

    def _pieces(
        self, texts: Sequence[Sequence[str]], batch_size: int
    ) -> Iterator[tuple[int, Floats, list[Any]]]:
        """Give the row of each text or list of words, its pieces' vectors, and their words."""
        tokenizer, model = self._model

        import torch

        order = sorted(range(len(texts)), key=lambda row: len(texts[row]))
        for start in range(0, len(order), batch_size):
            rows = order[start : start + batch_size]
            inputs = tokenizer(
                [texts[row] for row in rows],
                is_split_into_words=not isinstance(texts[0], str),
                padding=True,
                truncation=True,
                max_length=_MAX_TOKENS,
                return_tensors="pt",
            ).to(model.device)
            with torch.inference_mode():
                batch = model(**inputs).last_hidden_state.cpu().numpy()
            for index, used in enumerate(inputs["attention_mask"].cpu().numpy().astype(bool)):
                owners = list(compress(inputs.word_ids(index), used))
                yield rows[index], batch[index][used], owners

    @functools.cached_property
    def _model(self) -> tuple[Any, Any]:
        """The tokenizer and the model."""
        _require_extra()

        import torch
        from transformers import AutoModel, AutoTokenizer, logging

        logging.set_verbosity_error()
        logging.disable_progress_bar()
        folder = json.loads((resources.recorded(self.record) / "folder.json").read_text())
        try:
            tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
            model = AutoModel.from_pretrained(folder, dtype=torch.float32, trust_remote_code=False)
        except (OSError, ValueError) as error:
            raise ResourceError(f"Could not load {self.record.title}: {error}") from error
        tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
        if getattr(model.config, "is_encoder_decoder", False):
            model = model.get_encoder()
        device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
        return tokenizer, model.to(device).eval()


def _require_extra() -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise ResourceError(
            "Other encoders need PyTorch and transformers. In a checkout of affectkg, run: "
            'pip install ".[transformers]"'
        )


def _download(name: str) -> Path:
    """Get a model's files, without the network if the hub's cache already has them."""
    from huggingface_hub import snapshot_download

    fetch = functools.partial(
        snapshot_download, name, allow_patterns=_MODEL_FILES, ignore_patterns=["*/*"]
    )
    with suppress(Exception):  # whatever is wrong with the cached copy, the hub is asked next
        folder = Path(str(fetch(local_files_only=True)))
        if any(folder.glob("model*.safetensors")):
            return folder
    try:
        return Path(str(fetch(local_files_only=False)))
    except Exception as error:  # the hub's client passes on its HTTP library's errors
        failure = str(error).partition("\n")[0]
        raise ResourceError(
            f"Could not get the model {name!r} ({failure}). Check its name on the Hugging Face "
            "hub, or give a folder that holds it."
        ) from error
