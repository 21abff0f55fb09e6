"""Studying a domain corpus once, and adding what it showed to the knowledge of a run."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse

from affectkg import resources
from affectkg._support.progress import progress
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
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.mentions import find_mentions
from affectkg.knowledge.space import NewTerms
from affectkg.knowledge.term_features import COMMON
from affectkg.knowledge.text_tokens import tokenise

_STUDY_FORMAT = 2  # raise it when a corpus would be studied to other results
_DOMAIN_USE = 5  # passages; a word in this many is no rare word here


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
            "An earlier release read this lexicon's corpus, so words that the lexicon does not "
            "store are rated by the seeds alone. Expand it again to let the corpus move them."
        )
    knowledge = base.extended(NewTerms.load(folder))
    passage_counts = sparse.load_npz(folder / "passages.npz").sum(axis=0)
    is_single_word = [" " not in term for term in knowledge.inventory.terms]
    common_here = (passage_counts >= _DOMAIN_USE) & is_single_word
    frequency = np.maximum(knowledge.space.frequency, COMMON * common_here).astype(np.float32)
    attested = pl.read_parquet(folder / "attestations.parquet", glob=False).rows()
    return replace(
        knowledge,
        inventory=replace(knowledge.inventory, sense_weight=np.load(folder / "weights.npy")),
        space=replace(knowledge.space, frequency=frequency),
        records=(*knowledge.records, record),
        corpus=evidence,
        corpus_rows=np.flatnonzero(passage_counts),
        attestations={(term, concept): sentences for term, concept, sentences in attested},
    )


def _study(base: Knowledge, documents: Sequence[str], encoder: AffectEncoder, target: Path) -> None:
    """Write the files that `adapt` reads."""
    with progress("Reading the corpus"):
        table = tokenise(documents)
        if table.tokens.is_empty():
            raise InputError("The corpus has no text, only markup.")
        placed = base.place(find_new_terms(table.tokens, base.wordnet))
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
