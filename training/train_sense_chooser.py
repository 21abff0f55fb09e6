"""Train the network that chooses senses, and write it to `data/encoders/senses.npz`.

    python -m training.train_sense_chooser SEMCOR_FOLDER

The folder is the unpacked `corpora/semcor` of NLTK's data (https://www.nltk.org/nltk_data/, or
conda-forge's `nltk_data`). This needs PyTorch, and a few minutes of one core. The encoded
sentences are kept in affectkg's cache for the next run. One document in twenty is held out, and the
accuracy on those is printed after each epoch. `data/encoders/senses-NOTICE.txt` has the credits.
"""

import argparse
import functools
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from affectkg import resources
from affectkg._support.arrays import Flags, Floats, Ints, ranges
from affectkg._support.digests import short_digest
from affectkg.embeddings.encoder import MiniLM
from affectkg.embeddings.glosses import Glosses
from affectkg.scoring.form_senses import FormSenses, WordNetSense
from affectkg.scoring.sense_models import NETWORK_FILE, SenseNetwork, encode_contexts
from affectkg.sources.wordnet.tables import load_wordnet
from training.tagged_senses import (
    Tag,
    TaggedSentence,
    read_semcor,
    read_wordnet_examples,
    synsets_by_sense_key,
)

_WIDTH = 384
_CONTEXT_VECTORS = 4
_INPUT_SCALE = _WIDTH**0.5  # gives the numbers of a unit vector a variance of about 1
_HIDDEN = 256
_CLASSES = 45
_CODE_WIDTH = 32
_CODED_SYNSETS = 8000
_EPOCHS = 4
_BATCH = 512
_LEARNING_RATE = 3e-3
_WEIGHT_DECAY = 0.1
_DROPOUT = 0.35
_CLASS_LOSS_WEIGHT = 0.3
_HOLD_OUT_EVERY = 20
_SENTENCES_AT_ONCE = 512


@dataclass(frozen=True)
class Lessons:
    """Tagged words that have a choice of senses, and their candidates, which lie together."""

    contexts: Floats
    answer: Ints
    """The row of the right synset."""
    is_example: Flags
    """Whether it comes from WordNet, whose examples cover rare senses as often as common ones."""
    is_held_out: Flags
    first_candidate: Ints
    candidate_synset: Ints
    candidate_weight: Floats


def prepare_lessons(semcor: Path) -> Lessons:
    """Read and encode the sentences, or take them from the cache."""
    encoder = MiniLM()

    def build(target: Path) -> None:
        sentences = [*read_semcor(semcor), *read_wordnet_examples()]
        for name, array in vars(_lessons(sentences, encoder)).items():
            np.save(target / f"{name}.npy", array)

    files = short_digest(resources.fingerprint(sorted(semcor.rglob("br-*.xml"))))
    folder = resources.cached(f"sense-lessons+{files}+{encoder.record.key}", build)
    return Lessons(**{path.stem: np.load(path) for path in folder.glob("*.npy")})


def _lessons(sentences: list[TaggedSentence], encoder: MiniLM) -> Lessons:
    inventory = _Inventory(sentences)
    kept, candidates = [], []
    for sentence in sentences:
        choices = {tag: inventory.candidates(sentence, tag) for tag in sentence.tags}
        tags = [tag for tag, senses in choices.items() if len(senses) > 1 and tag.synset in senses]
        if tags:
            kept.append(sentence._replace(tags=tags))
            candidates += [choices[tag] for tag in tags]
    documents = [sentence.document for sentence in kept for _ in sentence.tags]
    held_out = set(sorted(set(documents) - {""})[::_HOLD_OUT_EVERY])
    parts = range(0, len(kept), _SENTENCES_AT_ONCE)
    return Lessons(
        contexts=np.concatenate(
            [_contexts(kept[start : start + _SENTENCES_AT_ONCE], encoder) for start in parts]
        ),
        answer=np.array([tag.synset for sentence in kept for tag in sentence.tags]),
        is_example=np.array([not document for document in documents]),
        is_held_out=np.array([document in held_out for document in documents]),
        first_candidate=np.cumsum([0, *map(len, candidates)]),
        candidate_synset=np.array([synset for senses in candidates for synset in senses]),
        candidate_weight=np.array(
            [weight for senses in candidates for weight in senses.values()], np.float32
        ),
    )


def _contexts(sentences: list[TaggedSentence], encoder: MiniLM) -> Floats:
    forms = [sentence.forms for sentence in sentences]
    offsets = np.cumsum([0, *map(len, forms[:-1])])
    spans = [
        (offset + tag.start, offset + tag.end)
        for offset, sentence in zip(offsets, sentences, strict=True)
        for tag in sentence.tags
    ]
    return encode_contexts(encoder, forms, *np.transpose(spans)).astype(np.float16)


class _Inventory:
    """Lists the senses that scoring would choose between."""

    def __init__(self, sentences: list[TaggedSentence]) -> None:
        wordnet = load_wordnet()
        self._form_senses = FormSenses(wordnet)
        self._morphology = wordnet.morphology
        self._senses_of = functools.cache(self._senses)
        self._counts = Counter(
            (sentence.document, tag.term, tag.synset)
            for sentence in sentences
            if sentence.document
            for tag in sentence.tags
        )

    def candidates(self, sentence: TaggedSentence, tag: Tag) -> dict[int, float]:
        """Give the weight of each synset that a word's form allows.

        WordNet's counts and ranks are SemCor's. Those of the word's own document are left out,
        or the network would trust them more than it can in a new text.
        """

        def count_elsewhere(sense: WordNetSense) -> int:
            here = self._counts[sentence.document, sense.term, sense.synset]
            return max(sense.tag_count - here, 0)

        senses = self._senses_of(" ".join(sentence.forms[tag.start : tag.end]), tag.term)
        ranks: Counter[tuple[str, str]] = Counter()
        weights = {}
        for sense in sorted(senses, key=lambda sense: (-count_elsewhere(sense), sense.rank)):
            ranks[sense.term, sense.pos] += 1
            rank = ranks[sense.term, sense.pos]
            weights[sense.synset] = sense._replace(tag_count=count_elsewhere(sense), rank=rank).use
        return weights

    def _senses(self, form: str, tagged_term: str) -> list[WordNetSense]:
        """Take a form for a lemma if it is one, as matching does, and else for an inflection."""
        term, parts_of_speech = tagged_term, "nvar"
        if self._form_senses.of_lemma(form):
            term = form
        elif (inflection := self._morphology.lemma(form, {term})) and inflection[0] == term:
            parts_of_speech = inflection[1]
        own = [sense for sense in self._form_senses.of_lemma(term) if sense.pos in parts_of_speech]
        return own + self._form_senses.of_other_lemmas(form, term)


class Network(nn.Module):
    """`SenseNetwork` in a form that can be trained."""

    def __init__(self, lessons: Lessons) -> None:
        super().__init__()
        count = len(load_wordnet().synsets)
        self.glosses = torch.from_numpy(Glosses(MiniLM())[np.arange(count)])
        self.synset_class = torch.from_numpy(_synset_classes(count))
        use = np.bincount(lessons.answer[~lessons.is_held_out], minlength=count)
        frequent = np.argsort(-use, kind="stable")[:_CODED_SYNSETS]
        self.synset_code = torch.zeros(count, dtype=torch.long)
        self.synset_code[np.sort(frequent)] = torch.arange(1, _CODED_SYNSETS + 1)

        self.hidden = nn.Linear(_CONTEXT_VECTORS * _WIDTH, _HIDDEN)
        self.output = nn.Linear(_HIDDEN + _WIDTH, _WIDTH + _CODE_WIDTH + _CLASSES)
        self.codes = nn.Embedding(_CODED_SYNSETS + 1, _CODE_WIDTH, padding_idx=0)
        self.context_gains = nn.Parameter(torch.tensor([0.3, 0.0, 0.0, 0.2]))
        self.use_powers = nn.Parameter(torch.tensor([1.3, 0.2]))  # in texts, and in examples
        self.dropout = nn.Dropout(_DROPOUT)
        nn.init.zeros_(self.codes.weight)
        nn.init.normal_(self.output.weight, std=0.005)

    def forward(self, lessons: Lessons, rows: Ints) -> tuple[Tensor, Tensor, Tensor]:
        """Give the logits of some words' candidates, the answers' columns, and the class logits."""
        contexts = torch.from_numpy(lessons.contexts[rows]).float() * _INPUT_SCALE
        hidden = self.hidden(contexts.flatten(1)).relu()
        outputs = self.output(self.dropout(torch.hstack([hidden, contexts[:, 0]]))).float()
        gloss, code, classes = outputs.split([_WIDTH, _CODE_WIDTH, _CLASSES], dim=1)
        gloss = gloss + (contexts * self.context_gains[:, None]).sum(dim=1)

        first = lessons.first_candidate[rows]
        word, candidates = ranges(first, lessons.first_candidate[rows + 1])
        column = candidates - first[word]
        synset = lessons.candidate_synset[candidates]
        log_weight = torch.from_numpy(lessons.candidate_weight[candidates]).log()
        owner = torch.from_numpy(word)
        logits = (
            self.use_powers[lessons.is_example[rows][word].astype(int)] * log_weight
            + (gloss.index_select(0, owner) * self.glosses[synset]).sum(dim=1)
            + (code.index_select(0, owner) * self.codes(self.synset_code[synset])).sum(dim=1)
            + classes[owner, self.synset_class[synset]]
        )
        table = torch.full((len(rows), column.max() + 1), -torch.inf)
        table[word, column] = logits
        return table, torch.from_numpy(column[synset == lessons.answer[rows][word]]), classes

    def exported(self) -> SenseNetwork:
        """Give the weights for unit vectors, in half precision."""

        def half(tensor: Tensor) -> Floats:
            return tensor.detach().numpy().astype(np.float16)

        output_weights = self.output.weight.detach().clone()
        output_weights[:, _HIDDEN:] *= _INPUT_SCALE
        return SenseNetwork(
            hidden_weights=half(self.hidden.weight * _INPUT_SCALE),
            hidden_bias=half(self.hidden.bias),
            output_weights=half(output_weights),
            output_bias=half(self.output.bias),
            context_gains=half(self.context_gains * _INPUT_SCALE),
            use_power=half(self.use_powers[0]),
            codes=half(self.codes.weight),
            synset_code=self.synset_code.numpy().astype(np.uint16),
            synset_class=self.synset_class.numpy().astype(np.uint8),
        )


def _synset_classes(count: int) -> Ints:
    """Give the number of each synset's lexicographer file, which its sense keys hold."""
    classes = np.zeros(count, np.int64)
    for key, synset in synsets_by_sense_key().items():
        classes[synset] = int(key.partition("%")[2].split(":")[1])
    return classes


def train(lessons: Lessons) -> Network:
    """Fit the network to the lessons that are not held out."""
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    network = Network(lessons)
    rows = np.flatnonzero(~lessons.is_held_out)
    steps = len(rows) // _BATCH
    matrices = [part for part in network.parameters() if part.dim() > 1]
    others = [part for part in network.parameters() if part.dim() == 1]
    groups = [{"params": matrices}, {"params": others, "weight_decay": 0}]
    optimiser = torch.optim.AdamW(groups, weight_decay=_WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _LEARNING_RATE, total_steps=_EPOCHS * steps, pct_start=0.1
    )
    for epoch in range(1, _EPOCHS + 1):
        network.train()
        for batch in np.array_split(random.permutation(rows), steps):
            with torch.autocast("cpu", torch.bfloat16):
                logits, answers, classes = network(lessons, batch)
            right_classes = network.synset_class[lessons.answer[batch]]
            class_loss = nn.functional.cross_entropy(classes, right_classes)
            loss = nn.functional.cross_entropy(logits, answers) + _CLASS_LOSS_WEIGHT * class_loss
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
        accuracy = _held_out_accuracy(network, lessons)
        print(f"Epoch {epoch}: {accuracy:.3f} of the held-out words", file=sys.stderr)
    return network


def _held_out_accuracy(network: Network, lessons: Lessons) -> float:
    network.eval()
    with torch.no_grad():
        logits, answers, _ = network(lessons, np.flatnonzero(lessons.is_held_out))
    return float((logits.argmax(dim=1) == answers).float().mean())


def main() -> None:
    """Train on the folder that the command line names."""
    parser = argparse.ArgumentParser(description="Train the network that chooses senses.")
    parser.add_argument("semcor", type=Path, help="the folder of NLTK's SemCor 3.0")
    semcor = parser.parse_args().semcor
    if not any(semcor.rglob("br-*.xml")):
        parser.error(f"{semcor} holds no br-*.xml files. Give the unpacked corpora/semcor.")
    network = train(prepare_lessons(semcor))
    np.savez_compressed(NETWORK_FILE, **vars(network.exported()))


if __name__ == "__main__":
    main()
