"""Choosing the passages of a corpus that the encoders read."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from affectkg._support.arrays import Ints
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.mentions import spread_evenly
from affectkg.knowledge.sense_ratings import Scale

_MOST_TOKENS = 150_000
_TOKENS_PER_PASSAGE = 6  # what reading one costs, beyond its own tokens
_WANTED_MENTIONS = 24  # of each word
_LEAST_MENTIONS = 8  # a rarer word is no reason to read a passage
_PLAIN_WORTH = 0.1  # added to a word's intensity, since a plain word may be loaded in the domain
_UNRATED_INTENSITY = 0.3


@dataclass(frozen=True)
class CorpusSample:
    """Some passages of a corpus, and the mentions in them."""

    texts: list[str]
    mentions: pl.DataFrame
    """The columns of `find_mentions`, the row in `texts` (`text`), the offsets there (`start` and
    `end`), and the `word_before`."""


def sample_corpus(
    tokens: pl.DataFrame, mentions: pl.DataFrame, knowledge: Knowledge
) -> CorpusSample:
    """Take all of a small corpus, and of a large one the passages that teach most."""
    passages = _best_passages(tokens, mentions, knowledge)
    # As in scoring, the name of a group of people is hidden, so that it colours nothing.
    groups = mentions.filter(knowledge.group_words[mentions["word"].to_numpy()])
    group_tokens = groups.select(pl.int_ranges("token", pl.col("token") + pl.col("length")))
    is_hidden = pl.col("token").is_in(group_tokens["token"].explode().implode())
    tokens = (
        tokens.filter(pl.col("passage").is_in(pl.Series(passages).implode()))
        .with_columns(written=pl.when(is_hidden).then(pl.lit(" ")).otherwise("written"))
        .with_columns(
            text=pl.col("passage").rle_id(),
            end=pl.col("written").str.len_chars().cum_sum().over("passage"),
        )
    )
    firsts = tokens.select(
        "token",
        "text",
        start=pl.col("end") - pl.col("written").str.len_chars(),
        word_before=pl.col("word").shift().over("sentence"),
    )
    lasts = tokens.select("text", "end", last=pl.col("token"))
    sampled = (
        mentions.join(firsts, on="token")
        .with_columns(last=pl.col("token") + pl.col("length") - 1)
        .join(lasts, on=["text", "last"])
        .sort("token", "length")
    )
    texts = tokens.group_by("text", maintain_order=True).agg(pl.col("written").str.join())
    return CorpusSample(texts["written"].to_list(), sampled)


def _best_passages(tokens: pl.DataFrame, mentions: pl.DataFrame, knowledge: Knowledge) -> Ints:
    """Want a few mentions of each word, spread over the corpus, and fill the sample by worth.

    A word is worth more the more intense and the more frequent it is.
    """
    inventory = knowledge.inventory
    intensities = knowledge.concept_ratings[inventory.sense_concept, Scale.INTENSITY]
    worth = inventory.word_means @ np.nan_to_num(intensities, nan=_UNRATED_INTENSITY) + _PLAIN_WORTH
    wanted = mentions.filter(
        spread_evenly(_WANTED_MENTIONS),
        pl.len().over("word") >= _LEAST_MENTIONS,
        ~pl.col("capitalised"),
    )
    sizes = np.bincount(tokens["passage"].to_numpy()) + _TOKENS_PER_PASSAGE
    worth *= np.log1p(np.bincount(mentions["word"].to_numpy(), minlength=len(worth)))
    worths = np.bincount(wanted["passage"].to_numpy(), worth[wanted["word"].to_numpy()], len(sizes))
    best_first = np.argsort(-worths / np.sqrt(sizes), kind="stable")
    chosen: Ints = best_first[sizes[best_first].cumsum() <= _MOST_TOKENS]
    return chosen.astype(np.uint32)
