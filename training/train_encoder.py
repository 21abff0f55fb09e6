"""Train an adapter of the affect encoder: `python -m training.train_encoder NAME [OUT]`.

The base model stays as it is, but for low-rank changes to its matrices (LoRA) and its biases.
What the base model knows of sentiment carries over to real texts better than what our sentences
teach, so three steps keep it: the head starts as a ridge regression on the base model's vectors,
only a part of the trained change is kept, and the head also hears the text as a whole.
"""

import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import BertConfig, BertModel

from affectkg import resources
from affectkg._support import bundled
from affectkg._support.progress import progress
from affectkg.embeddings.affect_encoder import AFFECTS, BASE_MODELS, MOST_PIECES, PRIOR_WEIGHT
from affectkg.embeddings.word_pieces import END, ID, SHAPE, START, PieceTokenizer, Shape
from training.sentences import FOLDER, Sentence, joined, read_sentences

EPOCHS = {"english": 2, "multilingual": 1}
BATCH_SIZE = 32
RANK = 16
ADAPTER_RATE = 4e-4
BIAS_RATE = 2e-4
HEAD_RATE = 1e-3
JOINED_SHARE = 0.15
"""Each epoch also has this many pairs of sentences, as a share of all."""
CASELESS_SHARE = 0.15
"""So many texts lose their capitals, as some files have."""
MARK_LOSS_WEIGHT = 0.15
LABEL_SCALE = 0.9
"""A weighted mean never reaches 1."""

KEPT_SHARE = 0.55
"""The part of the trained change that is kept (Wortsman et al. 2022, weight-space ensembling)."""
OWN_VALENCE_SHARE = 0.62
CONTEXT_FACTORS = (0.32, *[0.5] * (len(AFFECTS) - 1))
"""What one standard deviation of the whole text's affect adds to each piece's."""

_WIDTH = 384
_ADAPTER_SCALE = 0.5
_SHAPE_SCALE = 0.1
_LEAST_MARKED_VALENCE = 0.3
_HEAD_SAMPLE = 3000


@dataclass(frozen=True)
class Batch:
    """Some sentences, padded to one length."""

    ids: Tensor
    shapes: Tensor
    is_piece: Tensor
    is_text: Tensor
    """False for the padding, and for the pieces that frame each text."""
    is_marked: Tensor
    signs: Tensor
    affects: Tensor

    @classmethod
    def of(cls, sentences: Sequence[Sentence], tokenizer: PieceTokenizer) -> "Batch":
        """Cut sentences into pieces, and give each piece its mark."""
        tables = [tokenizer.framed(tokenizer.pieces(one.text)[:MOST_PIECES]) for one in sentences]
        pieces = nn.utils.rnn.pad_sequence(list(map(torch.tensor, tables)), batch_first=True)
        is_marked, signs = torch.zeros(2, *pieces.shape[:2])
        for row, sentence in enumerate(sentences):
            for mark in sentence.marks:
                inside = (pieces[row, :, END] > mark.start) & (pieces[row, :, START] < mark.end)
                is_marked[row, inside] = 1
                signs[row, inside] = mark.sign
        lengths = torch.tensor([len(table) for table in tables])
        return cls(
            ids=pieces[..., ID],
            shapes=pieces[..., SHAPE],
            is_piece=torch.arange(pieces.shape[1]) < lengths[:, None],
            is_text=pieces[..., END] > 0,
            is_marked=is_marked,
            signs=signs,
            affects=torch.tensor(np.array([sentence.affects for sentence in sentences])),
        )


class LowRank(nn.Module):
    """A linear layer with a trainable change of low rank."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.layer = layer
        self.down = nn.Parameter(torch.randn(RANK, layer.in_features) / layer.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(layer.out_features, RANK))

    def forward(self, vectors: Tensor) -> Tensor:
        """Apply the layer and its change."""
        change = functional.linear(functional.linear(vectors, self.down), self.up * _ADAPTER_SCALE)
        return self.layer(vectors) + change


class AffectModel(nn.Module):
    """The network that `AffectEncoder` runs, in a form that can be trained."""

    def __init__(self, weights: Path) -> None:
        from safetensors.torch import load_file

        super().__init__()
        saved = load_file(weights)
        config = BertConfig(
            vocab_size=len(saved["embeddings.word_embeddings.weight"]),
            hidden_size=_WIDTH,
            intermediate_size=4 * _WIDTH,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        self.bert = BertModel(config, add_pooling_layer=False)
        self.bert.load_state_dict({name: saved[name] for name in self.bert.state_dict()})
        for parameter in self.bert.parameters():
            parameter.requires_grad = parameter.ndim == 1
        for module in list(self.bert.modules()):
            for name, child in module.named_children():
                if isinstance(child, nn.Linear):
                    setattr(module, name, LowRank(child))
        self._untrained = {name: own.detach().clone() for name, own in self._adapter().items()}
        self.shapes = nn.Embedding.from_pretrained(torch.zeros(len(Shape), _WIDTH), freeze=False)
        self.head = nn.Linear(_WIDTH, len(AFFECTS) + 1)
        self.context = torch.zeros(len(AFFECTS) + 1, _WIDTH)
        self.centre = torch.zeros(_WIDTH)
        self.spread = torch.ones(())

    def _adapter(self) -> dict[str, nn.Parameter]:
        return {name: own for name, own in self.bert.named_parameters() if own.requires_grad}

    def vectors(self, batch: Batch) -> Tensor:
        """Give the standardised vector of each piece."""
        shapes = batch.shapes
        if self.training:
            keeps_case = torch.rand(len(shapes), 1) > CASELESS_SHARE
            shapes = shapes * (keeps_case | (shapes == Shape.EMOJI))
        embeddings = self.bert.embeddings.word_embeddings(batch.ids)
        embeddings = embeddings + _SHAPE_SCALE * self.shapes(shapes)
        with torch.autocast("cpu", torch.bfloat16):
            output = self.bert(inputs_embeds=embeddings, attention_mask=batch.is_piece)
        return (output.last_hidden_state.float() - self.centre) / self.spread

    def loss(self, batch: Batch) -> Tensor:
        """Compare the texts' means with their labels, and the pieces with their marks."""
        outputs = self.head(self.vectors(batch))
        valence, emotions, weight_logits = outputs[..., 0], outputs[..., 1:-1], outputs[..., -1]
        affects = torch.cat([valence.tanh()[..., None], emotions.sigmoid()], dim=-1)
        weights = (functional.softplus(weight_logits) * batch.is_text)[..., None]
        means = (weights * affects).sum(dim=1) / (weights.sum(dim=1) + PRIOR_WEIGHT)
        labels = batch.affects * LABEL_SCALE
        text_loss = 4 * functional.mse_loss(means[:, 0], labels[:, 0])
        text_loss += functional.binary_cross_entropy(means[:, 1:].clamp(1e-4), labels[:, 1:])

        weight_loss = functional.binary_cross_entropy_with_logits(
            weight_logits[batch.is_text], batch.is_marked[batch.is_text]
        )
        has_sign = batch.signs != 0
        shortfalls = functional.relu(_LEAST_MARKED_VALENCE - affects[..., 0] * batch.signs)
        sign_loss = (shortfalls[has_sign] ** 2).sum() / has_sign.sum().clamp(min=1)
        return text_loss + MARK_LOSS_WEIGHT * (weight_loss + sign_loss)

    @torch.no_grad()
    def start_head(self, batches: Sequence[Batch]) -> None:
        """Standardise the vectors, and set the head by ridge regressions on them."""
        texts = [
            vectors[is_text]
            for batch in batches
            for vectors, is_text in zip(self.eval().vectors(batch), batch.is_text, strict=True)
        ]
        pieces = torch.cat(texts)
        self.centre = pieces.mean(dim=0)
        self.spread = (pieces - self.centre).std()
        means = torch.stack([own.mean(dim=0) for own in texts]).nan_to_num() / self.spread
        affects = _ridge(means, torch.cat([batch.affects for batch in batches]), 3.0)
        marks = torch.cat([batch.is_marked[batch.is_text] for batch in batches])
        weight = _ridge(pieces / self.spread, marks[:, None], 0.5)
        # The factors make up for the slopes of tanh, the sigmoid and softplus.
        self.head.weight[:] = torch.cat([2 * affects[:1], 10 * affects[1:], 6 * weight])
        self.head.bias[:] = torch.tensor([0, *[-2] * (len(AFFECTS) - 1), -1.5])

    @torch.no_grad()
    def finish(self, batches: Sequence[Batch]) -> None:
        """Go back a part of the way to the base model, and let the head hear the whole text."""
        for name, parameter in self._adapter().items():
            if not name.endswith(".down"):  # scaling `up` scales the whole low-rank change
                parameter.lerp_(self._untrained[name], 1 - KEPT_SHARE)
        self.shapes.weight *= KEPT_SHARE
        means = torch.stack(
            [
                vectors[is_piece].mean(dim=0)
                for batch in batches
                for vectors, is_piece in zip(
                    self.eval().vectors(batch), batch.is_piece, strict=True
                )
            ]
        )
        directions = _ridge(means, torch.cat([batch.affects for batch in batches]), 20.0)
        scales = torch.tensor(CONTEXT_FACTORS) / (means @ directions.T).std(dim=0)
        self.context[:-1] = directions * scales[:, None]
        self.head.weight[0] *= OWN_VALENCE_SHARE
        self.head.bias[0] *= OWN_VALENCE_SHARE
        self.head.bias -= self.context @ means.mean(dim=0)

    @torch.no_grad()
    def save(self, path: Path) -> None:
        """Write what was trained, under the names that `AffectEncoder` reads."""
        trained = {
            name.replace(".layer.bias", ".bias"): parameter.clone()
            for name, parameter in self._adapter().items()
        }
        for name in trained:
            if name.endswith(".up"):
                trained[name] *= _ADAPTER_SCALE
        trained["shapes"] = _SHAPE_SCALE * self.shapes.weight
        trained["head.weight"] = self.head.weight / self.spread
        trained["head.context"] = self.context / self.spread
        both = trained["head.weight"] + trained["head.context"]
        trained["head.bias"] = self.head.bias - both @ self.centre
        arrays = {
            name: (tensor if name.startswith("head.") else tensor.half()).numpy()
            for name, tensor in trained.items()
        }
        np.savez(path, **arrays)


def _ridge(features: Tensor, targets: Tensor, damping: float) -> Tensor:
    features = features - features.mean(dim=0)
    spread = features.T @ features
    damped = spread + damping * spread.diagonal().mean() * torch.eye(len(spread))
    return torch.linalg.solve(damped, features.T @ targets).T


def batches_of(sentences: Sequence[Sentence], tokenizer: PieceTokenizer) -> Iterator[Batch]:
    """Give batches in a random order. Each has texts of like length, which spares padding."""
    by_length = sorted(sentences, key=lambda one: len(one.text) * random.uniform(0.8, 1.2))
    firsts = range(0, len(by_length), BATCH_SIZE)
    for first in random.sample(firsts, len(firsts)):
        yield Batch.of(by_length[first : first + BATCH_SIZE], tokenizer)


def training_sentences(name: str) -> list[Sentence]:
    """Give the English sentences. For the multilingual encoder, a quarter is in other languages."""
    sentences = read_sentences(FOLDER.glob("english/*.txt"))
    if name == "english":
        return sentences
    others = read_sentences(FOLDER.glob("other/*.txt"))
    return random.sample(sentences, 3 * len(others)) + others


def train(name: str, out: Path) -> None:
    """Train the adapter for one of the base models."""
    random.seed(0)
    torch.manual_seed(0)
    base = resources.folder(resources.resource(BASE_MODELS[name].resource))
    tokenizer = PieceTokenizer(base / "tokenizer.json", BASE_MODELS[name].prefix)
    sentences = training_sentences(name)
    model = AffectModel(base / "model.safetensors")
    sample = list(batches_of(random.sample(sentences, _HEAD_SAMPLE), tokenizer))
    model.start_head(sample)

    trained = [parameter for parameter in model.bert.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(
        [
            {"params": [one for one in trained if one.ndim > 1], "lr": ADAPTER_RATE},
            {"params": [one for one in trained if one.ndim == 1], "lr": BIAS_RATE},
            {"params": [*model.head.parameters(), *model.shapes.parameters()], "lr": HEAD_RATE},
        ],
        weight_decay=0.0,
    )
    pairs = int(JOINED_SHARE * len(sentences))
    steps = EPOCHS[name] * -(-(len(sentences) + pairs) // BATCH_SIZE)
    warm_up = 0.06 * steps
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / warm_up, (steps - step) / (steps - warm_up))
    )
    model.train()
    with progress(f"Training the {name} encoder", steps) as advance:
        for _ in range(EPOCHS[name]):
            longer = [joined(*random.sample(sentences, 2)) for _ in range(pairs)]
            for batch in batches_of(sentences + longer, tokenizer):
                optimiser.zero_grad()
                model.loss(batch).backward()
                nn.utils.clip_grad_norm_(model.parameters(), 1.0)
                optimiser.step()
                schedule.step()
                advance(1)
    model.finish(sample)
    model.save(out)


if __name__ == "__main__":
    chosen = sys.argv[1]
    train(
        chosen, Path(sys.argv[2]) if sys.argv[2:] else bundled.DATA / "encoders" / f"{chosen}.npz"
    )
