"""Telling from a corpus which senses its words are used in."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from scipy.special import softmax

from affectkg._support.arrays import Floats, unit_rows
from affectkg._support.progress import progress
from affectkg.knowledge.clustering import clusters
from affectkg.knowledge.corpus_sample import CorpusSample
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.mentions import spread_evenly
from affectkg.knowledge.space import NewTerms
from affectkg.sources.wordnet.morphology import ANY_POS

_MOST_CONTEXTS = 32  # of each word
_SAME_USE = 0.9  # the cosine distance up to which a new term's contexts are one sense
_SMALLEST_SENSE = 0.25  # of a new term's contexts
_FEWEST_CONTEXTS_OF_SENSE = 3
# How much the likeness of a definition to a passage counts against the sense's weight.
_PASSAGE_SHARPNESS = 10.0
_DOMAIN_SHARPNESS = 10.0
_PRIOR_MENTIONS = 4  # WordNet's sense weights count as this many mentions
_ROUNDS = 3  # each starts from the weights that the last one gave
# The parts of speech that tend to follow some words, and the log-odds against any other.
_PARTS_AFTER = {
    "na": "a an the my your our their his no any every of at in on for with from",
    "v": "to i we they you will would can could should please don't didn't can't won't",
    "ar": "very too so quite pretty was were",
}
_UNLIKELY_PART = 3.0
_SENTENCES_PER_SENSE = 2
_LONGEST_SENTENCE = 400  # characters


@dataclass(frozen=True)
class Contexts:
    """Some mentions of each word, with the vectors of their passages."""

    mentions: pl.DataFrame
    """Sorted by word."""
    passages: Floats
    """Unit vectors, once the corpus's mean is taken from them."""
    domain: Floats
    """The direction of that mean."""

    @classmethod
    def of(cls, sample: CorpusSample, knowledge: Knowledge) -> "Contexts":
        """Encode the passages of a sample."""
        with progress("Encoding the corpus's examples (once)", len(sample.texts)) as advance:
            vectors = knowledge.encoder.encode_collection(sample.texts, advance)
        mean = vectors.mean(axis=0)
        mentions = sample.mentions.filter("stands_alone").filter(spread_evenly(_MOST_CONTEXTS))
        return cls(mentions.sort("word", "token"), unit_rows(vectors - mean), unit_rows(mean))

    def rows_of(self, word: int) -> slice:
        """Find a word's mentions."""
        words = self.mentions["word"]
        return slice(words.search_sorted(word, "left"), words.search_sorted(word, "right"))


def split_new_terms(placed: NewTerms, first_row: int, contexts: Contexts) -> NewTerms:
    """Give each new term a sense for each large cluster of its contexts."""
    texts = contexts.mentions["text"].to_numpy()
    owners, weights, vectors = [], [], []
    for term, bare_vector in enumerate(placed.sense_vectors):
        uses = _distinct_uses(contexts.passages[texts[contexts.rows_of(first_row + term)]])
        owners += [term] * len(uses)
        weights += [len(use) / sum(map(len, uses)) for use in uses] if len(uses) > 1 else [1.0]
        vectors += [
            (bare_vector + use.mean(axis=0)) / 2 if len(use) else bare_vector for use in uses
        ]
    return replace(
        placed,
        sense_term=np.array(owners, np.int64),
        sense_weight=np.array(weights, np.float32),
        sense_vectors=np.array(vectors, np.float32).reshape(-1, len(contexts.domain)),
    )


def _distinct_uses(contexts: Floats) -> list[Floats]:
    """Split a term's contexts into their large clusters, or keep them together if it has one."""
    if len(contexts) < 2 * _FEWEST_CONTEXTS_OF_SENSE:
        return [contexts]
    cluster = clusters(contexts + 1e-6, _SAME_USE)  # a zero vector has no cosine
    sizes = np.bincount(cluster)
    least_size = max(_FEWEST_CONTEXTS_OF_SENSE, _SMALLEST_SENSE * len(contexts))
    large = [number for number in np.argsort(-sizes, kind="stable") if sizes[number] >= least_size]
    if len(large) < 2:
        return [contexts]
    return [contexts[cluster == number] for number in large]


def weigh_senses(knowledge: Knowledge, contexts: Contexts) -> tuple[Floats, pl.DataFrame]:
    """Give new sense weights, and the mentions with their likeliest `sense` and its `fit`."""
    inventory = knowledge.inventory
    weights = inventory.sense_weight.copy()
    words, texts = contexts.mentions["word"].to_numpy(), contexts.mentions["text"].to_numpy()
    part_evidence = _part_of_speech_evidence(contexts.mentions)
    chosen = inventory.first_sense[words]
    fit = np.zeros(len(words))
    for word in np.unique(words).tolist():
        senses = inventory.senses_of_word(word)
        if len(senses) > 1:
            rows = contexts.rows_of(word)
            concepts = inventory.sense_concept[senses]
            definitions = unit_rows(knowledge.space.concept_vectors[concepts])
            parts = [ANY_POS.index(inventory.concept_pos[one] or "n") for one in concepts]
            evidence = (
                _PASSAGE_SHARPNESS * contexts.passages[texts[rows]] @ definitions.T
                + _DOMAIN_SHARPNESS * definitions @ contexts.domain
                + part_evidence[rows][:, parts]
            )
            weights[senses], belief = _estimate_use(weights[senses], evidence)
            chosen[rows] = senses[belief.argmax(axis=1)]
            fit[rows] = belief.max(axis=1)
    return weights, contexts.mentions.with_columns(sense=chosen, fit=fit)


def _part_of_speech_evidence(mentions: pl.DataFrame) -> Floats:
    """Give each mention log-odds for each part of speech, from its ending and the word before."""
    after = {word: parts for parts, words in _PARTS_AFTER.items() for word in words.split()}
    by_ending = pl.col("pos")
    by_neighbour = pl.col("word_before").replace_strict(after, default=ANY_POS).fill_null(ANY_POS)
    # An ending rules a part of speech out, so it counts for more.
    suits = mentions.select(
        (3 * by_ending.str.contains(part) + by_neighbour.str.contains(part)).alias(part)
        for part in ANY_POS
    )
    evidence: Floats = _UNLIKELY_PART * suits.to_numpy()
    return evidence


def _estimate_use(prior: Floats, evidence: Floats) -> tuple[Floats, Floats]:
    """Give the weights of a word's senses (columns), and their chances at its mentions (rows)."""
    weights = prior
    for _ in range(_ROUNDS):
        # Half of the prior stays, or one definition that suits every passage would take all.
        belief = softmax(evidence + np.log(weights * prior) / 2, axis=1)
        weights = (belief.sum(axis=0) + _PRIOR_MENTIONS * prior) / (len(belief) + _PRIOR_MENTIONS)
    return weights, belief


def find_attestations(
    knowledge: Knowledge, sentences: pl.Series, *, read: pl.DataFrame, mentions: pl.DataFrame
) -> pl.DataFrame:
    """For each `term` and `concept`, pick the sentences whose mentions fit it best.

    `read` is from `weigh_senses`. The other words of `mentions` count in their likeliest sense.
    """
    inventory = knowledge.inventory
    unread = mentions.join(read, on="word", how="anti").filter(spread_evenly(_MOST_CONTEXTS))
    by_weight = np.lexsort((-inventory.sense_weight, inventory.sense_word))
    usual_senses = by_weight[inventory.first_sense[unread["word"].to_numpy()]]
    columns = "token", "sentence", "sense", "fit"
    both = pl.concat(
        [read.select(columns), unread.with_columns(sense=usual_senses, fit=0.0).select(columns)]
    )
    senses = both["sense"].to_numpy()
    return (
        both.with_columns(
            term=inventory.term_column.gather(inventory.sense_word[senses]),
            concept=inventory.concepts["id"].gather(inventory.sense_concept[senses]),
            text=sentences.gather(both["sentence"]),
        )
        .filter(pl.col("text").str.len_chars() <= _LONGEST_SENTENCE)
        .sort("term", "concept", -pl.col("fit"), "token")
        .group_by("term", "concept", maintain_order=True)
        .agg(pl.col("text").unique(maintain_order=True).head(_SENTENCES_PER_SENSE).sort())
    )
