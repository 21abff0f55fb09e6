"""Finding the word behind an English term, without loading the wordnet or polars."""

from affectkg import resources
from affectkg.sources.wordnet.morphology import Morphology, WordLists, find_lemma
from affectkg.sources.wordnet.morphology_cache import cached_morphology


def english_morphology() -> Morphology:
    """Give the default wordnet's morphology."""
    return cached_morphology(resources.resource("wordnet").key, _word_lists)


def english_lemma(term: str) -> str | None:
    """Find a normalised term's lemma, as the default wordnet does."""
    morphology = english_morphology()
    found = find_lemma(term, morphology, morphology.lemma)
    return found[0] if found else None


def _word_lists() -> WordLists:
    from affectkg.sources.wordnet.tables import load_wordnet

    return load_wordnet().word_lists()
