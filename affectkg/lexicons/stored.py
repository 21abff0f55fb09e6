"""One version of a lexicon in the store, read as plain data.

Features read a lexicon through this class alone, so they know nothing of snapshots or RDF. The
methods that give whole tables import their readers late, since those load polars.
"""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING

from affectkg.core.examples import Example
from affectkg.core.lexicon import Entry
from affectkg.core.model import Model, Seed
from affectkg.core.provenance import IMPORT, Concept, Edge, Label, ResourceRecord, Run
from affectkg.core.reviews import Decision
from affectkg.core.terms import Key
from affectkg.core.version import Version
from affectkg.rdf import lookups, reader
from affectkg.rdf.examples import read_example
from affectkg.rdf.givers import GiversByKey
from affectkg.rdf.iris import Iris, unsegment
from affectkg.rdf.nodes import Node
from affectkg.rdf.reviews import read_decision, read_decisions_on
from affectkg.rdf.vocabulary import AKG, DCT, LIME, PROV
from affectkg.rdf.void import content_licences
from affectkg.storage.lookup import Headwords
from affectkg.storage.snapshot import Snapshot

if TYPE_CHECKING:
    import polars as pl

    from affectkg.core.ratings import ProvenanceTables, Ratings
    from affectkg.lexicons.graph import LexiconGraph


class StoredLexicon:
    """A version as it was when it was opened. Each part is read when it is first asked for."""

    def __init__(self, snapshot: Snapshot, version: Version) -> None:
        self.version = version
        self.snapshot = snapshot
        """The state of the store that it was opened in. Only services use this."""
        self._iris = Iris(version.name)

    @classmethod
    def find(cls, snapshot: Snapshot, reference: str) -> "StoredLexicon":
        """Open `NAME`, which is its current version, or `NAME@NUMBER`."""
        return cls(snapshot, snapshot.catalog.find(reference))

    def __str__(self) -> str:
        return str(self.version)

    # Its place in the store

    @property
    def name(self) -> str:
        """The name that all of its versions share."""
        return self.version.name

    @property
    def history(self) -> list[Version]:
        """All versions of its name, oldest first."""
        return self.snapshot.catalog.history(self.name)

    @property
    def is_current(self) -> bool:
        """Whether it is the newest version of its name."""
        return self.version == self.snapshot.catalog.current[self.name]

    @property
    def reference(self) -> str:
        """What links and menus call it: only an earlier version needs its number."""
        return self.name if self.is_current else str(self.version)

    def open(self, reference: str | Version) -> "StoredLexicon":
        """Open another lexicon or version, in the same state of the store."""
        return self.find(self.snapshot, str(reference))

    @functools.cached_property
    def graph(self) -> "LexiconGraph":
        """Its RDF, for publishing, exporting and auditing it."""
        from affectkg.lexicons.graph import LexiconGraph

        return LexiconGraph(self.snapshot, self.version)

    # How it was made

    @functools.cached_property
    def language(self) -> str:
        """The tag of its language."""
        return self._root.text(LIME.language)

    @property
    def model(self) -> Model:
        """Its dimensions."""
        return self.snapshot.model(self.version)

    @functools.cached_property
    def run(self) -> Run:
        """The run that made it, with its seeds. A propagation's many `labels` are read apart."""
        return reader.read_run(self._run_node)

    @property
    def method(self) -> str:
        """The method of its run. This is quicker than reading the whole run."""
        return self._run_node.text(AKG.method)

    @property
    def is_computed(self) -> bool:
        """Whether affectkg worked its values out, rather than read them from a file."""
        return self.method != IMPORT

    @functools.cached_property
    def resources(self) -> tuple[ResourceRecord, ...]:
        """The wordnet, embeddings and files that its run used."""
        return reader.read_resources(self._run_node)

    @property
    def source_title(self) -> str | None:
        """The title of what it was imported or propagated from."""
        return self._root.at(self._iris.resource("source")).optional(DCT.title)

    def seed_weight(self, seed: Seed) -> float:
        """Give the weight that the run gave one of its seeds."""
        return self._root.at(self._iris.seed(seed)).number(AKG.weight)

    def labels(self) -> list[Label]:
        """Read the ratings that a propagation learned from."""
        from affectkg.storage import tables

        return tables.read_labels(self.snapshot, self.version)

    def example(self, number: int) -> Example:
        """Read one of the labelled texts that its run learned from."""
        return read_example(self._root.at(self._iris.example(number)))

    def label_text(self, key: Key) -> str:
        """Say what one label rates, and its strongest scores."""
        return lookups.label_text(self._root, self._iris, key)

    @property
    def licences(self) -> list[str]:
        """The licences of the resources whose content it holds."""
        return content_licences(self.resources)

    # Reviews

    @property
    def decisions(self) -> list[Decision]:
        """All of its reviews, oldest first, the undone ones too."""
        return self.snapshot.decisions(self.version)

    def decision(self, number: int) -> Decision:
        """Read one review."""
        return read_decision(self._root.at(self._iris.review(number)))

    def find_decision(self, number: int) -> Decision | None:
        """Read one review, if this version has it."""
        node = self._root.at(self._iris.review(number))
        return read_decision(node) if node else None

    def decisions_on(self, term: str) -> list[Decision]:
        """Read the reviews of exactly this term, oldest first, and no others."""
        return read_decisions_on(self._root, term)

    @property
    def last_review_number(self) -> int:
        """The highest number that a review of its name has had, in any version."""
        return self.snapshot.last_review(self.name)

    # Single entries

    @functools.cached_property
    def headwords(self) -> Headwords:
        """Finds the entry that a typed term is a spelling or a form of."""
        return Headwords(self._root, self._iris, self.version.content_hash)

    def terms(self) -> list[str]:
        """List the terms of all entries."""
        return lookups.terms(self._root)

    def attested_terms(self) -> set[str]:
        """Give the terms that it has sentences of its corpus for."""
        query = f"SELECT DISTINCT ?sense {{ ?sense {AKG.attestation} ?sentence }}"
        senses = (sense.value for [sense] in self.snapshot.query([self.version], query))
        return {unsegment(sense.partition("#")[0].rpartition("/")[2]) for sense in senses}

    def entry(self, term: str) -> Entry | None:
        """Read the entry for exactly this term."""
        return reader.exact_entry(self._root, self._iris, term, self._givers)

    def find_entry(self, typed: str) -> Entry | None:
        """Read the entry for a term as it was typed, or for the word that it is a form of."""
        headword = self.headwords.find(typed)
        return self.entry(headword) if headword else None

    def concept(self, concept_id: str) -> Concept | None:
        """Read a meaning that some sense or edge has."""
        node = self._root.at(self._iris.concept_by_id(concept_id))
        return reader.read_concept(node) if node else None

    def edge(self, node: str) -> Edge:
        """Read an edge that `provenance` names."""
        return reader.read_edge(self._root.at(node))

    def word_scores(self, term: str) -> dict[str, float]:
        """Read the scores of exactly this term, by dimension."""
        return lookups.word_scores(self._root, self._iris, term)

    def word_relevances(self, term: str) -> dict[str, float]:
        """Read how far exactly this term is about each topical dimension, where that is stored."""
        return lookups.word_relevances(self._root, self._iris, term)

    def sense_scores(self, term: str, synset: str) -> dict[str, float]:
        """Read a term's scores in one synset or, with no term, the mean of the synset's senses."""
        return lookups.sense_scores(self._root, self._iris, term, synset)

    def leading_seed(self, term: str, dimension: str) -> str | None:
        """Name the seed with the largest share in the sense that counts most for a word."""
        return lookups.leading_seed(self._root, self._iris, term, dimension)

    def terms_derived_from(self, seed: Seed) -> list[str]:
        """List the terms that have one of their main shares from a seed."""
        return lookups.terms_derived_from(self._root, self._iris, seed)

    def term_read_as(self, seed: Seed) -> str | None:
        """Name the entry in whose senses a seed was read: "delay", perhaps, for "delayed"."""
        return lookups.term_read_as(self._root, self._iris, seed)

    @property
    def sense_iri(self) -> Callable[[str, str], str]:
        """Names a sense by its term and its concept's id. It can be pickled for other processes."""
        return self._iris.sense

    # All entries at once

    def ratings(self) -> "Ratings":
        """Read the scores of every word and sense."""
        from affectkg.storage import tables

        return tables.read_ratings(self.snapshot, self.version)

    def word_values(self) -> "pl.DataFrame":
        """List each `term`'s `score`, `confidence` and `origin` on each `dimension` that it has."""
        from affectkg.storage import tables

        return tables.read_word_values(self.snapshot, self.version)

    def provenance(self) -> "ProvenanceTables":
        """Read where every value comes from."""
        from affectkg.storage import provenance_tables

        return provenance_tables.read_provenance(self.snapshot, self.version)

    def ili_ids(self) -> "pl.DataFrame":
        """List each `concept` that has an `ili` id, by which wordnets are matched."""
        from affectkg.storage import tables

        return tables.read_ili(self.snapshot, self.version)

    @functools.cached_property
    def _root(self) -> Node:
        return self.snapshot.root(self.version)

    @functools.cached_property
    def _givers(self) -> GiversByKey:
        return GiversByKey(self._root)

    @functools.cached_property
    def _run_node(self) -> Node:
        return self._root.large_node(PROV.wasGeneratedBy)
