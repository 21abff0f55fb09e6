"""Letting a domain corpus add terms, weigh senses, and give evidence for them."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse
from scipy.special import softmax

from affectkg import resources
from affectkg._support.arrays import Floats, Ints, unit_rows
from affectkg._support.progress import progress
from affectkg.core.provenance import UNSTATED_LICENCE, ResourceRecord
from affectkg.knowledge.clustering import clusters
from affectkg.knowledge.corpus_terms import ParsedCorpus, parse_corpus
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.space import NewTerms
from affectkg.knowledge.term_features import COMMON

_CONTEXTS = 8  # the mentions of each term that are encoded
_NEW_TERM_CONTEXTS = 16
_WINDOW = 8  # tokens on each side
_GLOSS_SHARPNESS = (
    10.0  # how much a context's likeness to a gloss counts against the sense's weight
)
_PRIOR_MENTIONS = 4  # WordNet's sense weights count as this many mentions
_DOMAIN_USE = 5  # passages; a word in this many is no rare word here
_SAME_USE = 0.9  # the cosine distance up to which a new term's contexts are one sense
_SMALLEST_SENSE = 0.25  # of a new term's contexts
_FEWEST_CONTEXTS_OF_SENSE = 3
_SENTENCES_PER_SENSE = 2
_LONGEST_SENTENCE = 400  # characters


def learn_domain(base: Knowledge, documents: Sequence[str]) -> ResourceRecord:
    """Study a corpus once, keeping the result in the cache. Returns what names it there."""
    digest = hashlib.sha256(base.key.encode())
    for document in documents:
        digest.update(document.encode(errors="replace") + b"\n")
    title = f"A domain corpus of {len(documents):,} documents"
    record = ResourceRecord("corpus", title, f"sha256:{digest.hexdigest()}", UNSTATED_LICENCE)
    resources.cached(record.key, lambda target: _study(base, documents, target))
    return record


def adapt(base: Knowledge, record: ResourceRecord) -> Knowledge:
    """Add what `learn_domain` found."""
    folder = resources.recorded(record)
    knowledge = base.extended(NewTerms.load(folder))
    passages = sparse.load_npz(folder / "passages.npz")
    is_single_word = [" " not in term for term in knowledge.inventory.terms]
    common_here = (passages.sum(axis=0) >= _DOMAIN_USE) & is_single_word
    frequency = np.maximum(knowledge.space.frequency, COMMON * common_here).astype(np.float32)
    attested = pl.read_parquet(folder / "attestations.parquet", glob=False).rows()
    return replace(
        knowledge,
        inventory=replace(knowledge.inventory, sense_weight=np.load(folder / "weights.npy")),
        space=replace(knowledge.space, frequency=frequency),
        records=(*knowledge.records, record),
        passages=passages,
        attestations={(term, concept): sentences for term, concept, sentences in attested},
    )


def _study(base: Knowledge, documents: Sequence[str], target: Path) -> None:
    """Write the files that `adapt` reads."""
    with progress("Reading the corpus"):
        corpus = parse_corpus(documents, base.wordnet)
    new_rows = {term: row for row, term in enumerate(corpus.new_terms, len(base.inventory.terms))}
    rows = base.wordnet.word_rows | new_rows
    mentions = corpus.mentions.with_columns(
        word=pl.col("term").replace_strict(rows, return_dtype=pl.Int64)
    )
    sample = _sample(mentions, len(base.inventory.terms))
    words = sample["word"].to_numpy()
    contexts = _contexts(base, corpus, sample)

    new = _split_new_terms(base, corpus.new_terms, words, contexts)
    knowledge = base.extended(new)
    weights, senses, fit = _weigh_senses(knowledge, words, contexts)
    inventory = knowledge.inventory
    concepts = inventory.concepts["id"].gather(inventory.sense_concept[senses])
    attestations = _attestations(corpus, sample.with_columns(concept=concepts, fit=fit))

    sparse.save_npz(target / "passages.npz", _passages(mentions, len(inventory.terms)))
    attestations.write_parquet(target / "attestations.parquet")
    np.save(target / "weights.npy", weights)
    new.save(target)


def _attestations(corpus: ParsedCorpus, mentions: pl.DataFrame) -> pl.DataFrame:
    """For each term and `concept`, pick the sentences whose mentions `fit` it best."""
    return (
        mentions.with_columns(text=corpus.sentences.gather(mentions["sentence"]))
        .filter(pl.col("text").str.len_chars() <= _LONGEST_SENTENCE)
        .sort("term", "concept", -pl.col("fit"), "token")
        .group_by("term", "concept", maintain_order=True)
        .agg(pl.col("text").unique(maintain_order=True).head(_SENTENCES_PER_SENSE).sort())
    )


def _passages(mentions: pl.DataFrame, word_count: int) -> sparse.csr_array:
    """Mark which words (columns) each passage (row) has."""
    found = mentions.select("passage", "word").unique()
    passages = found["passage"].to_numpy()
    entries = np.ones(len(found), np.float32), (passages, found["word"].to_numpy())
    return sparse.csr_array(entries, (passages.max(initial=0) + 1, word_count))


def _sample(mentions: pl.DataFrame, wordnet_words: int) -> pl.DataFrame:
    """Take some mentions of each word, spread evenly over the corpus, sorted by word."""
    wanted = pl.when(pl.col("word") < wordnet_words).then(_CONTEXTS).otherwise(_NEW_TERM_CONTEXTS)
    rank = pl.int_range(pl.len()).over("word")
    total = pl.len().over("word")
    return mentions.filter(rank * wanted % total < wanted).sort("word", "token")


def _contexts(base: Knowledge, corpus: ParsedCorpus, sample: pl.DataFrame) -> Floats:
    """Encode the words around the mentions whose sense is in question. The rest get zeros."""
    # Any new term may turn out to have several senses.
    is_ambiguous = np.r_[
        np.diff(base.inventory.first_sense) > 1, np.ones(len(corpus.new_terms), bool)
    ]
    ambiguous = np.flatnonzero(is_ambiguous[sample["word"].to_numpy()])
    contexts = np.zeros((len(sample), base.space.concept_vectors.width), np.float32)
    if len(ambiguous):
        starts = np.maximum(sample["token"].to_numpy()[ambiguous].astype(int) - _WINDOW, 0)
        windows = [
            " ".join(corpus.tokens[start : start + 2 * _WINDOW + 1]) for start in starts.tolist()
        ]
        with progress("Encoding the corpus's examples (once)", len(windows)) as advance:
            vectors = base.encoder.encode_collection(windows, advance)
        contexts[ambiguous] = unit_rows(vectors - vectors.mean(axis=0))
    return contexts


def _split_new_terms(base: Knowledge, terms: list[str], words: Ints, contexts: Floats) -> NewTerms:
    """Give each new term a sense for each large cluster of its contexts."""
    placed = base.place(terms)
    bounds = np.searchsorted(words, len(base.inventory.terms) + np.arange(len(terms) + 1))
    owners, weights, vectors = [], [], []
    for term, bare_vector in enumerate(placed.sense_vectors):
        uses = _distinct_uses(contexts[bounds[term] : bounds[term + 1]])
        owners += [term] * len(uses)
        weights += [len(use) / sum(map(len, uses)) for use in uses]
        vectors += [(bare_vector + use.mean(axis=0)) / 2 for use in uses]
    return replace(
        placed,
        sense_term=np.array(owners, np.int64),
        sense_weight=np.array(weights, np.float32),
        sense_vectors=np.array(vectors, np.float32).reshape(-1, contexts.shape[1]),
    )


def _distinct_uses(contexts: Floats) -> list[Floats]:
    """Split a term's contexts into their large clusters, or keep them together if it has one."""
    cluster = clusters(contexts + 1e-6, _SAME_USE)  # a zero vector has no cosine
    sizes = np.bincount(cluster)
    least_size = max(_FEWEST_CONTEXTS_OF_SENSE, _SMALLEST_SENSE * len(contexts))
    large = [number for number in np.argsort(-sizes, kind="stable") if sizes[number] >= least_size]
    if len(large) < 2:
        return [contexts]
    return [contexts[cluster == number] for number in large]


def _weigh_senses(
    knowledge: Knowledge, words: Ints, contexts: Floats
) -> tuple[Floats, Ints, Floats]:
    """Give new sense weights, and for each mention its likeliest sense and how well that fits."""
    inventory = knowledge.inventory
    weights = inventory.sense_weight.copy()
    chosen = inventory.first_sense[words]
    fit = np.zeros(len(words))
    distinct, starts, counts = np.unique(words, return_index=True, return_counts=True)
    for word, start, count in zip(distinct.tolist(), starts.tolist(), counts.tolist(), strict=True):
        senses = inventory.senses_of_word(word)
        mentions = slice(start, start + count)
        if len(senses) > 1:
            glosses = unit_rows(knowledge.space.concept_vectors[inventory.sense_concept[senses]])
            likeness = _GLOSS_SHARPNESS * contexts[mentions] @ glosses.T
            belief = softmax(likeness + np.log(weights[senses]), axis=1)
            chosen[mentions] = senses[belief.argmax(axis=1)]
            fit[mentions] = belief.max(axis=1)
            uses = belief.sum(axis=0) + _PRIOR_MENTIONS * weights[senses]
            weights[senses] = uses / (count + _PRIOR_MENTIONS)
    return weights, chosen, fit
