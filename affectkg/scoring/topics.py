"""Hearing which topics a word names in its sentence, by the affect encoder's own vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints, unit_rows
from affectkg.embeddings.affect_encoder import AffectEncoder, Probe
from affectkg.embeddings.topic_space import TopicSpace
from affectkg.scoring.totals import sums_by

_FRAMES = ("{}", "The {} was there.", "It was {}.", "We talked about the {} today.")
"""A seed is read in each of these, so that its vector is that of a word in a sentence."""
_GENERAL_WORDS = (
    ("good", "great", "excellent", "wonderful", "amazing", "lovely", "nice", "best", "love"),
    ("thanks", "thank you", "good job", "well done"),
    ("bad", "terrible", "awful", "horrible", "poor", "worst", "hate", "disappointing", "useless"),
)
"""Seeds are compared without what they share with these, so that mere praise names no topic."""
_RIVALRY = 0.8  # a word loses this part of its lag behind the topic that it is most like
_DOMAIN_PART = 0.7  # and this part of its mean likeness to the other topics
_FAINTEST = 0.004  # a smaller chance is none, so that a text can be silent on a topic


@dataclass(frozen=True)
class _Odds:
    """The log-odds that a word names a topic."""

    prior: float
    likeness: float
    """For each unit of its likeness to the seeds."""
    company: float
    """For each unit of its clause's mean likeness."""
    listed: float
    """For each unit of its relevance in the lexicon."""


_ODDS = {
    "english": _Odds(prior=-4.9, likeness=5.0, company=13.0, listed=4.0),
    "multilingual": _Odds(prior=-9.0, likeness=6.0, company=28.0, listed=0.0),
}


@dataclass(frozen=True, eq=False)
class Topics:
    """The vectors of the topical dimensions' seeds."""

    space: TopicSpace
    is_topical: Flags
    seeds: Floats
    """Unit vectors: for each topic the mean of its seeds, and then each of those."""
    first_seeds: Ints
    """The row of each topic's mean."""

    @classmethod
    def of(cls, words: Sequence[Sequence[str]], encoder: AffectEncoder) -> "Topics":
        """Encode the words of each dimension's topic. One with no words has no topic."""
        space = TopicSpace.load(encoder.name)
        general = [_word_vectors(pole, encoder, space).mean(axis=0) for pole in _GENERAL_WORDS]
        praise_and_blame, _ = np.linalg.qr(np.transpose(general))
        blocks = []
        for own in filter(None, words):
            vectors = _word_vectors(own, encoder, space)
            vectors = unit_rows(vectors - vectors @ praise_and_blame @ praise_and_blame.T)
            blocks.append(np.vstack([unit_rows(vectors.mean(axis=0)), vectors]))
        first_seeds = np.cumsum([0, *map(len, blocks)])[:-1]
        return cls(space, np.array([bool(own) for own in words]), np.vstack(blocks), first_seeds)

    def likeness(self, pieces: Floats) -> Floats:
        """Compare vectors with each topic: half by its mean, and half by its nearest seed.

        The nearest seed is what finds a part of a wide topic, such as luggage for an airline.
        """
        cosines = np.vecdot(self.space.place(pieces)[:, None], self.seeds)
        nearest = np.maximum.reduceat(cosines, self.first_seeds, axis=1)
        likeness: Floats = (cosines[:, self.first_seeds] + nearest) / 2
        return likeness

    def save(self, folder: Path) -> None:
        """Write into a cache folder."""
        arrays = {name: part for name, part in vars(self).items() if name != "space"}
        np.savez(folder / "topics.npz", **arrays)

    @classmethod
    def load(cls, folder: Path, encoder: AffectEncoder) -> "Topics":
        """Read what `save` wrote."""
        with np.load(folder / "topics.npz") as arrays:
            return cls(TopicSpace.load(encoder.name), **arrays)


@dataclass(frozen=True)
class TopicListener:
    """Tells which topics the units of some texts name."""

    topics: Topics
    encoder_name: str
    listed: Floats
    """Each unit's relevance in the lexicon, with a column for every dimension."""
    is_given: Flags
    """Where a seed or a review settles that, whatever the sentence."""
    may_name: Flags
    """Of each unit: false for grammar words, marks and what is hidden."""

    @property
    def likeness(self) -> Probe:
        """What to ask the encoder of each word piece."""
        return self.topics.likeness

    def named(self, likeness: Floats, clause: Ints) -> Floats:
        """Join each unit's likeness to the topics, its clause's, and what the lexicon says."""
        odds = _ODDS[self.encoder_name]
        is_topical = self.topics.is_topical
        # What a word has in common with the other topics too is their domain, as with "flight".
        others = likeness.sum(axis=1, keepdims=True) - likeness
        likeness = likeness - _DOMAIN_PART * (others / max(likeness.shape[1] - 1, 2)).clip(min=0)
        words = np.bincount(clause, self.may_name)
        sums = sums_by(clause, likeness * self.may_name[:, None], len(words))
        company = sums / (words[:, None] + 1)  # one word alone is weak evidence
        logits = (
            odds.prior
            + odds.likeness * likeness
            + odds.company * company[clause]
            + odds.listed * self.listed[:, is_topical]
        )
        logits -= _RIVALRY * (logits.max(axis=1, keepdims=True) - logits)
        chances = np.interp(1 / (1 + np.exp(-logits)), (_FAINTEST, 1), (0, 1))
        named = np.zeros(self.listed.shape)
        named[:, is_topical] = chances * self.may_name[:, None]
        return np.where(self.is_given, self.listed, named)


def _word_vectors(words: Sequence[str], encoder: AffectEncoder, space: TopicSpace) -> Floats:
    """Give each word's unit vector, from its own pieces in all the frames."""
    texts = [frame.format(word) for word in words for frame in _FRAMES]
    pieces = encoder.read(texts, probe=space.place)
    word, frame = np.divmod(pieces.text, len(_FRAMES))
    start = np.array([one.index("{") for one in _FRAMES])[frame]
    end = start + np.array([len(one) for one in words])[word]
    is_own = (pieces.end > start) & (pieces.end <= end)
    sums = np.zeros((len(words), len(space.axes)), np.float32)
    np.add.at(sums, word[is_own], pieces.probed[is_own])
    return unit_rows(sums)
