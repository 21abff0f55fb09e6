"""Studying a domain corpus once, and adding what it showed to the knowledge of a run."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse

from affectkg import resources
from affectkg._support.arrays import Floats
from affectkg._support.progress import progress
from affectkg.core.lessons import FREQUENCIES, SENSE_WEIGHTS, Lessons, as_list
from affectkg.core.provenance import UNSTATED_LICENCE, ResourceRecord
from affectkg.embeddings.affect_encoder import AffectEncoder
from affectkg.errors import InputError, warn
from affectkg.knowledge.corpus_affects import read_affects
from affectkg.knowledge.corpus_evidence import CorpusEvidence
from affectkg.knowledge.corpus_sample import sample_corpus
from affectkg.knowledge.corpus_senses import (
    Contexts,
    find_attestations,
    split_new_terms,
    weigh_senses,
)
from affectkg.knowledge.corpus_terms import find_new_terms
from affectkg.knowledge.domain_words import placed_once, with_domain_words
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.mentions import find_mentions
from affectkg.knowledge.space import NewTerms
from affectkg.knowledge.term_features import COMMON
from affectkg.knowledge.text_tokens import tokenise

_STUDY_FORMAT = 2  # raise it when a corpus would be studied to other results
_DOMAIN_USE = 5  # passages; a word in this many is no rare word here
_LEAST_WEIGHT_CHANGE = 0.02  # a word none of whose senses change by this keeps WordNet's weights
_WEIGHT_DECIMALS = 3


def learn_domain(base: Knowledge, documents: Sequence[str]) -> ResourceRecord:
    """Study a corpus once, keeping the result in the cache. Returns what names it there."""
    encoder = AffectEncoder()
    digest = hashlib.sha256(f"{_STUDY_FORMAT}+{base.key}+{encoder.key}".encode())
    for document in documents:
        digest.update(document.encode(errors="replace") + b"\n")
    title = f"A domain corpus of {len(documents):,} documents"
    record = ResourceRecord("corpus", title, f"sha256:{digest.hexdigest()}", UNSTATED_LICENCE)
    resources.cached(record.key, lambda target: _study(base, documents, encoder, target))
    return record


def adapt(base: Knowledge, record: ResourceRecord) -> Knowledge:
    """Add what `learn_domain` found."""
    folder = resources.recorded(record)
    evidence = CorpusEvidence.load(folder)
    if evidence is None:
        warn(
            "An earlier release read this lexicon's corpus, so it moves no values now. "
            "Expand the seeds with the corpus again to let it."
        )
    new = NewTerms.load(folder)
    passage_counts = sparse.load_npz(folder / "passages.npz").sum(axis=0)
    lessons = _lessons(base, new, np.load(folder / "weights.npy"), passage_counts)
    knowledge = with_domain_words(base, lessons)
    new_concepts = np.arange(len(base.inventory.concepts), len(knowledge.inventory.concepts))
    attested = pl.read_parquet(folder / "attestations.parquet", glob=False).rows()
    return replace(
        knowledge,
        records=(*knowledge.records, record),
        corpus=evidence,
        corpus_rows=np.flatnonzero(passage_counts),
        attestations={(term, concept): sentences for term, concept, sentences in attested},
        context_offsets=new.sense_vectors - knowledge.space.concept_vectors[new_concepts],
        lessons=lessons,
    )


def _lessons(base: Knowledge, new: NewTerms, weights: Floats, passage_counts: Floats) -> Lessons:
    """List the new terms, the sense weights that change enough to matter, and the common words."""
    inventory = base.inventory.extended(new.terms, new.sense_term, new.sense_weight)
    is_listed = np.abs(weights - inventory.sense_weight) >= _LEAST_WEIGHT_CHANGE
    is_listed[len(base.inventory.sense_word) :] = True
    rounded = weights.round(_WEIGHT_DECIMALS).clip(min=10**-_WEIGHT_DECIMALS)
    sense_weights = {
        inventory.terms[word]: rounded[inventory.senses_of_word(word)]
        for word in np.unique(inventory.sense_word[is_listed]).tolist()
    }
    is_rare = np.r_[base.space.frequency, new.frequency] < COMMON
    common_here = compress(inventory.terms, is_rare & (passage_counts >= _DOMAIN_USE))
    frequencies = {term: [COMMON] for term in common_here if " " not in term}
    return {SENSE_WEIGHTS: as_list(sense_weights), FREQUENCIES: as_list(frequencies)}


def _study(base: Knowledge, documents: Sequence[str], encoder: AffectEncoder, target: Path) -> None:
    """Write the files that `adapt` reads."""
    with progress("Reading the corpus"):
        table = tokenise(documents)
        if table.tokens.is_empty():
            raise InputError("The corpus has no text, only markup.")
        placed = placed_once(base, find_new_terms(table.tokens, base.wordnet))
        rows = {term: row for row, term in enumerate(placed.terms, len(base.inventory.terms))}
        mentions = find_mentions(table.tokens, base.wordnet, rows)
        sample = sample_corpus(table.tokens, mentions, base.extended(placed))
    read_affects(sample, base, encoder).save(target)

    contexts = Contexts.of(sample, base)
    new = split_new_terms(placed, len(base.inventory.terms), contexts)
    knowledge = base.extended(new)
    weights, read = weigh_senses(knowledge, contexts)
    attestations = find_attestations(knowledge, table.sentences, read=read, mentions=mentions)

    sparse.save_npz(target / "passages.npz", _passages(mentions, len(knowledge.inventory.terms)))
    attestations.write_parquet(target / "attestations.parquet")
    np.save(target / "weights.npy", weights)
    new.save(target)


def _passages(mentions: pl.DataFrame, word_count: int) -> sparse.csr_array:
    """Mark which words (columns) each passage (row) has."""
    found = mentions.select("passage", "word").unique()
    passages = found["passage"].to_numpy()
    entries = np.ones(len(found), np.float32), (passages, found["word"].to_numpy())
    return sparse.csr_array(entries, (passages.max(initial=0) + 1, word_count))
