"""Placing another wordnet in the English space: through ILI, and by an encoder where that fails."""

from dataclasses import replace

import numpy as np
import polars as pl
from scipy import sparse

from affectkg._support.arrays import Floats, Ints, Rows, averaging
from affectkg._support.progress import progress
from affectkg.embeddings import Encoder
from affectkg.embeddings.projection import MULTILINGUAL, ProjectedEncoder
from affectkg.embeddings.transformer import Transformer
from affectkg.knowledge.inventory import Inventory
from affectkg.knowledge.knowledge import Knowledge, load_knowledge, wordnet_edges
from affectkg.knowledge.network import symmetric_matrix
from affectkg.knowledge.space import Space
from affectkg.knowledge.space_builder import cached_space
from affectkg.knowledge.term_features import COMMON, frequencies
from affectkg.sources.wordnet.tables import WordNet

# Of the synsets with words. With more unlinked ones, their neighbours are too thin a guide.
_MOST_UNLINKED = 0.2
_FEWEST_COMMON_WORDS = 500


def multilingual_encoder(wordnet: WordNet, named: str | None) -> Encoder | None:
    """Choose the encoder that a user names, else the usual one if ILI leaves too much out."""
    if named:
        return Transformer.named(named)
    ili_ids = wordnet.synsets["ili"].gather(wordnet.senses["concept"].unique())
    if wordnet.language != "en" and ili_ids.null_count() / len(ili_ids) > _MOST_UNLINKED:
        return Transformer.named(MULTILINGUAL)
    return None


def foreign_knowledge(wordnet: WordNet, multilingual: Encoder | None) -> Knowledge:
    """Load any wordnet but the default."""
    english = load_knowledge()
    records = [
        replace(record, name="english wordnet") if record.name == "wordnet" else record
        for record in english.records
    ]
    rows = english_rows(wordnet, english.wordnet)
    knowledge = replace(
        english,
        wordnet=wordnet,
        inventory=Inventory.of(wordnet),
        edges=wordnet_edges(wordnet),
        records=(*records, wordnet.record),
        ratings=np.where(rows[:, None] >= 0, english.concept_ratings[rows], np.nan),
    )
    if multilingual:
        words = [english.inventory.terms[word] for word in english.space.common_words[::2]]
        projected = ProjectedEncoder(multilingual, english.vectors, english.encoder, words)
        knowledge = replace(
            knowledge,
            vectors=projected,
            encoder=projected,
            records=(*knowledge.records, projected.record),
        )
    knowledge = replace(knowledge, places_terms=bool(multilingual) or wordnet.language == "en")

    def build() -> Space:
        with progress(f"Placing {wordnet.record.title} (once)"):
            return _build_space(knowledge, english)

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


def _build_space(knowledge: Knowledge, english: Knowledge) -> Space:
    inventory = knowledge.inventory
    language = knowledge.wordnet.language
    space = english.space
    lemmas, glosses = np.hsplit(_concept_features(knowledge, english), [space.word_vectors.width])
    if language == "en":
        word_vectors, _ = space.word_vectors_of(inventory.terms, english.vectors)
    else:
        word_vectors = inventory.word_means @ lemmas[inventory.sense_concept]
    everywhere = np.ones(len(inventory.terms), bool)
    frequency = frequencies(
        inventory.terms, listed=~everywhere, attested=everywhere, language=language
    )
    common = np.flatnonzero((frequency >= COMMON) & (inventory.name_share <= 0.5))
    if len(common) < _FEWEST_COMMON_WORDS:  # no counts exist for this language
        common = np.arange(len(inventory.terms))
        frequency = np.full_like(frequency, COMMON)
    space = replace(
        space,
        word_vectors=Rows((word_vectors.astype(np.float32),)),
        concept_vectors=Rows((glosses.astype(np.float32),)),
        frequency=frequency,
        common_words=common,
    )
    return replace(space, lengths=space.measure(space.features(inventory, inventory.word_means)))


def _concept_features(knowledge: Knowledge, english: Knowledge) -> Floats:
    """Give each synset a word vector and a gloss vector, side by side.

    A linked synset takes those of its English one. The others are encoded if the embeddings know
    the language, and else take the mean of their neighbours.
    """
    space = english.space
    rows = english_rows(knowledge.wordnet, english.wordnet)
    is_linked = rows >= 0
    lemmas = english.inventory.lemma_means @ space.word_vectors.blocks[0]
    glosses = space.concept_vectors.blocks[0]
    features: Floats = np.hstack([lemmas[rows], glosses[rows]]) * is_linked[:, None]
    unlinked = np.flatnonzero(~is_linked)
    if knowledge.places_terms and len(unlinked):
        features[unlinked] = _encode_synsets(knowledge.wordnet.synsets[unlinked], space, knowledge)
    elif len(unlinked):
        features[unlinked] = _neighbour_means(knowledge)[unlinked] @ features
    return features


def _encode_synsets(synsets: pl.DataFrame, space: Space, knowledge: Knowledge) -> Floats:
    first_lemmas = synsets["label"].str.split(", ").list.first().str.to_lowercase().to_list()
    texts = (synsets["label"] + (": " + synsets["definition"]).fill_null("")).to_list()
    with progress("Encoding the synsets that have no ILI link", len(texts)) as advance:
        glosses = knowledge.encoder.encode_collection(texts, advance)
    centre = glosses.mean(axis=0) if len(glosses) > _FEWEST_COMMON_WORDS else space.bare_term_centre
    return np.hstack([space.word_vectors_of(first_lemmas, knowledge.vectors)[0], glosses - centre])


def _neighbour_means(knowledge: Knowledge) -> sparse.csr_array:
    """Turn numbers on synsets into the mean of each one's neighbours, antonyms aside."""
    weights = knowledge.edges["weight"].to_numpy().clip(0)
    return averaging(symmetric_matrix(knowledge.edges, weights, len(knowledge.wordnet.synsets)))
