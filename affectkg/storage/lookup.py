"""Finding the entry that a term is a form of, as scoring does for the words of a text."""

import functools
from collections.abc import Callable, Iterator

import pyoxigraph as ox

from affectkg.core.terms import TermIndex, has_dotless_i, normalise, spellings
from affectkg.rdf import iris, lookups
from affectkg.rdf.nodes import Node
from affectkg.rdf.vocabulary import LIME, ONTOLEX
from affectkg.sources.wordnet.english import english_morphology
from affectkg.sources.wordnet.morphology import lemma_in

_LISTINGS_KEPT = 4
_recent_listings: dict[str, tuple[frozenset[str], TermIndex]] = {}
"""By content hash. A server opens a lexicon anew for each word, and listing its terms is slow."""


class Headwords:
    """The terms of one lexicon's entries. Keep one for many look-ups: it lists them only once."""

    def __init__(self, lexicon: Node, names: iris.Iris, content_hash: str) -> None:
        self._content_hash = content_hash
        self._lexicon = lexicon
        self._names = names
        self.language = lexicon.text(LIME.language)

    def find(self, typed: str, *, wildcards: bool = True) -> str | None:
        """Give the term of the entry that a typed term belongs to, if there is one."""
        term = normalise(typed, self.language)
        if self._has(term):
            return term
        variants = spellings(term)
        if has_dotless_i(self.language):  # "I" may have been typed for the letter with a dot
            variants += spellings(normalise(typed))
        for find in self._finders(wildcards=wildcards):
            for variant in filter(None, variants):
                if headword := find(variant):
                    return headword
        return None

    def stored_spelling(self, term: str) -> str | None:
        """Give a normalised term as the lexicon spells it, if only letter case differs."""
        return term if self._has(term) else self._index.find(term)

    def _finders(self, *, wildcards: bool) -> Iterator[Callable[[str], str | None]]:
        """Give the ways from a spelling to a headword, the surest first."""
        yield self._index.find
        yield self._entry_with_form
        if self.language == "en":
            yield self._english_lemma
        if wildcards:
            yield self._index.wildcard
        if self.language not in ("en", "und"):
            yield self._foreign_lemma

    def _has(self, term: str) -> bool:
        """Use the list of all terms if it has been read. One look-up is not worth reading it."""
        if "_terms" in vars(self):
            return term in self._terms
        return bool(self._lexicon.at(self._names.entry(term)))

    def _entry_with_form(self, form: str) -> str | None:
        """Find the entry that lists a form, such as a seed as it was typed."""
        spelling = ox.Literal(form, language=self.language)
        for node in self._lexicon.subjects(ONTOLEX.writtenRep, spelling):
            for entry in node.subjects(ONTOLEX.otherForm):
                term = entry.node(ONTOLEX.canonicalForm).text(ONTOLEX.writtenRep)
                # Several entries can list an irregular form, so the morphology chooses.
                if self.language != "en" or not english_morphology().is_irregular(form, term):
                    return term
        return None

    def _english_lemma(self, form: str) -> str | None:
        found = english_morphology().lemma(form, self._terms)
        return found[0] if found and found[0] in self._terms else None

    def _foreign_lemma(self, form: str) -> str | None:
        return self._index.find(" ".join(lemma_in(self.language, word) for word in form.split()))

    @functools.cached_property
    def _terms(self) -> frozenset[str]:
        return self._listing[0]

    @functools.cached_property
    def _index(self) -> TermIndex:
        return self._listing[1]

    @functools.cached_property
    def _listing(self) -> tuple[frozenset[str], TermIndex]:
        listing = _recent_listings.get(self._content_hash)
        if listing is None:
            terms = frozenset(lookups.terms(self._lexicon))
            listing = _recent_listings[self._content_hash] = terms, TermIndex(terms, self.language)
            for oldest in list(_recent_listings)[:-_LISTINGS_KEPT]:
                _recent_listings.pop(oldest, None)  # another thread may have been first
        return listing
