"""The model-labelled sentences that the affect encoder learns from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from affectkg._support.arrays import Floats
from affectkg.embeddings.affect_encoder import AFFECTS

FOLDER = Path(__file__).parent / "sentences"
EMOTION_LETTERS = "angfjdst"
"""The letter for each of the encoder's emotions, in their order."""

_MARKED = re.compile(r"\{([-+~])([^{}]*)\}")
_SIGNS = {"+": 1, "-": -1, "~": 0}
_STRENGTHS = (1.0, 0.7, 0.5)  # of a text's first, second and third emotion
_LARGEST_VALENCE = 4


@dataclass(frozen=True)
class Mark:
    """Some words that carry a text's feeling, with the sign that they have there."""

    start: int
    end: int
    sign: int


@dataclass(frozen=True)
class Sentence:
    """A text with a label for each of the encoder's affects."""

    text: str
    affects: Floats
    marks: tuple[Mark, ...]


def read_sentences(paths: Iterable[Path]) -> list[Sentence]:
    """Read files with a `VALENCE|EMOTIONS|TEXT` on each line."""
    lines = (line for path in sorted(paths) for line in path.read_text("utf-8").splitlines())
    return [parse(line) for line in lines]


def parse(line: str) -> Sentence:
    """Read one line.

    >>> sentence = parse("-2|a|Not {-friendly} at all.")
    >>> sentence.text, sentence.marks
    ('Not friendly at all.', (Mark(start=4, end=12, sign=-1),))
    """
    valence, emotions, marked = line.split("|", 2)
    text = ""
    marks = []
    copied = 0
    for found in _MARKED.finditer(marked):
        text += marked[copied : found.start()]
        marks.append(Mark(len(text), len(text) + len(found[2]), _SIGNS[found[1]]))
        text += found[2]
        copied = found.end()
    affects = np.array([int(valence) / _LARGEST_VALENCE, *emotion_strengths(emotions)], np.float32)
    return Sentence(text + marked[copied:], affects, tuple(marks))


def emotion_strengths(letters: str) -> list[float]:
    """Turn letters, strongest first, into a strength for each emotion."""
    strengths = [0.0] * (len(AFFECTS) - 1)
    for letter, strength in zip(letters, _STRENGTHS, strict=False):
        strengths[EMOTION_LETTERS.index(letter)] = strength
    return strengths


def joined(first: Sentence, second: Sentence) -> Sentence:
    """Make a longer text of two. A plain fact thins the other's feeling only a little."""
    weights = [0.25 + bool(sentence.marks) for sentence in (first, second)]
    affects = np.average([first.affects, second.affects], axis=0, weights=weights)
    shift = len(first.text) + 1
    moved = tuple(Mark(mark.start + shift, mark.end + shift, mark.sign) for mark in second.marks)
    return Sentence(f"{first.text} {second.text}", affects.astype(np.float32), first.marks + moved)
