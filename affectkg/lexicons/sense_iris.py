"""Naming the senses of a lexicon that is not at hand."""

from collections.abc import Callable

from affectkg.rdf.iris import Iris


def sense_iri_of(lexicon_name: str) -> Callable[[str, str], str]:
    """Give what `StoredLexicon.sense_iri` is for a lexicon of this name."""
    return Iris(lexicon_name).sense
