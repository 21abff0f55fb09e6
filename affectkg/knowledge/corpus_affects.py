"""Having the affect encoder read a sample of a corpus."""

from pathlib import Path

import numpy as np
import polars as pl

from affectkg import resources
from affectkg._support.arrays import Floats, Ints
from affectkg._support.progress import progress
from affectkg.embeddings.affect_encoder import AFFECTS, PRIOR_WEIGHT, AffectEncoder
from affectkg.knowledge.corpus_evidence import CorpusEvidence
from affectkg.knowledge.corpus_sample import CorpusSample
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.sense_ratings import Scale, ratings_record

_BATCH = 500  # passages
_REFERENCE_WORDS = 500
_INTENSE_WORDS = 2500  # the reference words are spread over this many


def read_affects(sample: CorpusSample, base: Knowledge, encoder: AffectEncoder) -> CorpusEvidence:
    """Find the affects of each passage, and those that each word has in its passages."""
    of_passages: list[Floats] = [np.zeros((0, len(AFFECTS) + 1))]
    of_mentions: list[Floats] = [np.zeros((0, len(AFFECTS) + 1))]
    with progress("Reading the corpus's feelings (once)", len(sample.texts)) as advance:
        for first in range(0, len(sample.texts), _BATCH):
            texts = sample.texts[first : first + _BATCH]
            mentions = sample.mentions.with_columns(pl.col("text").cast(pl.Int64) - first)
            mentions = mentions.filter(pl.col("text").is_between(0, len(texts), closed="left"))
            passage_means, mention_means = _read(encoder, texts, mentions)
            of_passages.append(passage_means)
            of_mentions.append(mention_means)
            advance(len(texts))

    words, columns = np.unique(sample.mentions["word"].to_numpy(), return_inverse=True)
    is_plain = ~sample.mentions["negated"].to_numpy()
    readings = np.bincount(columns[is_plain], minlength=len(words))
    word_means = np.zeros((len(words), len(AFFECTS) + 1))
    np.add.at(word_means, columns[is_plain], np.vstack(of_mentions)[is_plain])
    word_means /= readings.clip(min=1)[:, None]
    reference_words, reference_affects = _reference(base, encoder)
    return CorpusEvidence(
        mentions=sample.mentions.select("text", "word", "negated", "capitalised", "stands_alone"),
        passage_affects=np.vstack(of_passages)[:, :-1],
        word_affects=word_means[:, :-1],
        word_weights=word_means[:, -1],
        word_readings=readings,
        reference_words=reference_words,
        reference_affects=reference_affects,
    )


def _read(
    encoder: AffectEncoder, texts: list[str], mentions: pl.DataFrame
) -> tuple[Floats, Floats]:
    """Give the mean affects of each text and of each mention, and then a column of weights."""
    pieces = encoder.read(texts)
    # Offsets are as if the texts were one, so that the sum over any span is a difference.
    text_starts = np.cumsum([0, *map(len, texts)])
    piece_ends = text_starts[pieces.text] + pieces.end
    weighted = np.column_stack([pieces.affects * pieces.weight[:, None], pieces.weight])
    running_sums = np.pad(weighted.cumsum(axis=0), [(1, 0), (0, 0)])

    def means(starts: Ints, ends: Ints) -> Floats:
        before, after = (piece_ends.searchsorted(place, side="right") for place in (starts, ends))
        sums: Floats = running_sums[after] - running_sums[before]
        return sums / (sums[:, -1:] + PRIOR_WEIGHT)

    shifts = text_starts[mentions["text"].to_numpy()]
    return (
        means(text_starts[:-1], text_starts[1:]),
        means(shifts + mentions["start"].to_numpy(), shifts + mentions["end"].to_numpy()),
    )


def _reference(base: Knowledge, encoder: AffectEncoder) -> tuple[Ints, Floats]:
    """Give some common words of feeling, and their affects."""
    inventory, common = base.inventory, base.space.common_words
    intensities = base.concept_ratings[inventory.sense_concept, Scale.INTENSITY]
    most_intense = np.argsort(-(inventory.word_means[common] @ intensities), kind="stable")
    words = common[most_intense[: _INTENSE_WORDS : _INTENSE_WORDS // _REFERENCE_WORDS]]

    def build(target: Path) -> None:
        affects = encoder.mean_affects([inventory.terms[word] for word in words])
        np.save(target / "affects.npy", affects)

    key = f"reference+{base.key}+{ratings_record().short_version}+{encoder.key}"
    return words, np.load(resources.cached(key, build) / "affects.npy")
