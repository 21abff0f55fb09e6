"""Placing another wordnet in the English space: through ILI, and by an encoder where that fails."""

from dataclasses import replace

import numpy as np
import polars as pl
from scipy import sparse

from affectkg._support.arrays import Floats, Ints, Rows, averaging
from affectkg._support.progress import progress
from affectkg.embeddings import Encoder, TextEncoder
from affectkg.embeddings.projection import MULTILINGUAL, Bridge
from affectkg.embeddings.transformer import Transformer
from affectkg.knowledge.inventory import Inventory
from affectkg.knowledge.knowledge import Knowledge, load_knowledge, wordnet_edges
from affectkg.knowledge.space import Space
from affectkg.knowledge.space_builder import cached_space
from affectkg.knowledge.term_features import COMMON, frequencies
from affectkg.sources.wordnet.tables import WordNet

_MOST_UNLINKED = (
    0.2  # of the synsets with words; beyond this, their neighbours are too thin a guide
)
_FEWEST_COMMON_WORDS = 500


def multilingual_encoder(wordnet: WordNet, named: str | None) -> Encoder | None:
    """Choose the encoder that a user names, else the usual one if ILI leaves too much out."""
    unlinked = wordnet.synsets["ili"].gather(wordnet.senses["concept"].unique()).is_null().mean()
    needed = wordnet.language != "en" and float(unlinked) > _MOST_UNLINKED  # type: ignore[arg-type]
    return Transformer.named(named or MULTILINGUAL) if named or needed else None


def foreign_knowledge(wordnet: WordNet, multilingual: Encoder | None) -> Knowledge:
    """Load any wordnet but the default."""
    english, inventory = load_knowledge(), Inventory.of(wordnet)
    records = [
        replace(r, name="english wordnet") if r.name == "wordnet" else r for r in english.records
    ]
    knowledge = replace(
        english,
        wordnet=wordnet,
        inventory=inventory,
        edges=wordnet_edges(wordnet),
        records=(*records, wordnet.record),
    )
    if multilingual:
        words = [english.inventory.terms[word] for word in english.space.common_words[::2]]
        bridge = Bridge(multilingual, english.vectors, english.encoder, words)
        knowledge = replace(
            knowledge, vectors=bridge, encoder=bridge, records=(*knowledge.records, bridge.record)
        )
    knowledge = replace(knowledge, places_terms=bool(multilingual) or wordnet.language == "en")

    def build() -> Space:
        with progress(f"Placing {wordnet.record.title} (once)"):
            return _space(knowledge, english)

    return replace(knowledge, space=cached_space(knowledge.key, build))


def english_rows(wordnet: WordNet, english: WordNet) -> Ints:
    """Give each synset's row in the default wordnet, or -1."""
    rows = pl.int_range(len(english.synsets), eager=True)
    return (
        wordnet.synsets["ili"]
        .replace_strict(english.synsets["ili"], rows, default=-1)
        .fill_null(-1)
        .to_numpy()
    )


def _space(knowledge: Knowledge, english: Knowledge) -> Space:
    inventory, wordnet, space = knowledge.inventory, knowledge.wordnet, english.space
    rows = english_rows(wordnet, english.wordnet)
    lemmas = english.inventory.lemma_means @ space.word_vectors.blocks[0]
    concepts = (
        np.hstack([lemmas[rows], space.concept_vectors.blocks[0][rows]]) * (rows >= 0)[:, None]
    )
    unlinked, split = np.flatnonzero(rows < 0), space.word_vectors.width
    if knowledge.places_terms and len(unlinked):
        concepts[unlinked] = _encoded(wordnet.synsets[unlinked], space, knowledge)
    elif len(unlinked):
        concepts[unlinked] = _neighbours(knowledge)[unlinked] @ concepts
    word_vectors = inventory.word_means @ concepts[inventory.sense_concept, :split]
    if wordnet.language == "en":
        word_vectors = space.word_vectors_of(inventory.terms, english.vectors)[0]
    everywhere = np.ones(len(inventory.terms), bool)
    frequency = frequencies(inventory.terms, ~everywhere, everywhere, wordnet.language)
    common = np.flatnonzero(
        (frequency >= COMMON) & (inventory.word_means @ inventory.is_name <= 0.5)
    )
    if len(common) < _FEWEST_COMMON_WORDS:  # no counts exist for this language
        common, frequency = np.flatnonzero(everywhere), np.full_like(frequency, COMMON)
    space = replace(
        space,
        word_vectors=Rows((word_vectors.astype(np.float32),)),
        concept_vectors=Rows((concepts[:, split:].astype(np.float32),)),
        frequency=frequency,
        common_words=common,
    )
    return replace(space, lengths=space.measure(space.features(inventory, inventory.word_means)))


def _encoded(synsets: pl.DataFrame, space: Space, knowledge: Knowledge) -> Floats:
    encoder: TextEncoder = knowledge.encoder
    firsts = synsets["label"].str.split(", ").list.first().str.to_lowercase().to_list()
    texts = (synsets["label"] + (": " + synsets["definition"]).fill_null("")).to_list()
    with progress("Encoding the synsets that have no ILI link", len(texts)) as advance:
        glosses = encoder.encode_collection(texts, advance)
    centre = glosses.mean(axis=0) if len(glosses) > _FEWEST_COMMON_WORDS else space.bare_term_centre
    return np.hstack([space.word_vectors_of(firsts, knowledge.vectors)[0], glosses - centre])


def _neighbours(knowledge: Knowledge) -> sparse.csr_array:
    start, end, weight = (knowledge.edges[name].to_numpy() for name in ("start", "end", "weight"))
    one_way = sparse.csr_array(
        (weight.clip(0), (start, end)), (len(knowledge.wordnet.synsets),) * 2
    )
    return averaging(one_way + one_way.T)
