"""Why a value is what it is: shares, the edges that carried them, and the run."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from affectkg.core.examples import Example
from affectkg.core.lessons import Lessons
from affectkg.core.model import Seed
from affectkg.core.terms import Key, synset_key

_OUTSIDE_ID = re.compile(r"term\d*-")
"""How the id of a concept starts that is in no wordnet."""
UNSTATED_LICENCE = "https://w3id.org/affectkg/ontology#UnstatedLicence"
"""For what a user supplies: its terms are the user's to know."""
WORDNET = "http://wordnet-rdf.princeton.edu/pwn30/"
CORPUS = "corpus"
"""The name of the resource that is a run's domain corpus."""
IMPORT = "import"
"""The method of a run that only read a file."""
PROPAGATIONS = ("kernel", "hsse")
"""The methods of a run that learned from labels."""
_SHORT_VERSION_LENGTH = 12


class Channel(StrEnum):
    """How a share reached a value. The values are individuals of the ontology."""

    GIVEN = "Given"
    SEED_PATH = "SeedPath"
    SIMILARITY = "Similarity"
    NEIGHBOUR_SIMILARITY = "NeighbourSimilarity"
    CORPUS = "CorpusCompany"
    PROXIMITY = "Proximity"
    CORPUS_USE = "CorpusUse"
    EXAMPLE = "LabelledExample"
    CORRECTION = "Correction"


@dataclass(frozen=True, slots=True)
class Concept:
    """A meaning: a WordNet synset, or the meaning of a term that WordNet lacks."""

    id: str
    label: str
    definition: str | None = None
    pos: str | None = None
    ili: str | None = None
    items: tuple[str, ...] = ()
    """The ids of the Wikidata items that stand for it."""
    link: str | None = None
    """Its IRI in its wordnet's release, if that has any."""
    label_language: str | None = field(default=None, compare=False)
    """The label's language, if it is not the lexicon's."""
    definition_language: str | None = field(default=None, compare=False)
    """The definition's language, if it is not the lexicon's."""
    distance: int | None = None
    """In a propagation, the edges to the nearest labelled synset; -1 if no way leads to one."""
    nearest: tuple[Key, ...] = ()
    """In a propagation, the labels that weigh most for it."""
    related_items: tuple[str, ...] = ()
    """For an adjective, a verb or an adverb, the Wikidata items of the nouns that it relates to."""

    @property
    def is_synset(self) -> bool:
        """Whether `id` is a wordnet's."""
        return not _OUTSIDE_ID.match(self.id)

    def is_called(self, typed: str) -> bool:
        """Tell whether some text is its id, however spelt, or its ILI id."""
        if typed in (self.id, self.ili):
            return True
        key = synset_key(typed)
        return key is not None and key == synset_key(self.id)


@dataclass(frozen=True, slots=True)
class Label:
    """Given scores for a word, a synset or both (one sense). Empty text means not given."""

    term: str
    synset: str
    scores: dict[str, float]

    @property
    def key(self) -> Key:
        """What it rates."""
        return self.term, self.synset


class ReportRow(NamedTuple):
    """How well a propagation predicted one pole in cross-validation."""

    dimension: str
    pole: str
    labels: int
    members: int
    threshold: float
    precision: float
    recall: float
    f1: float
    pearson: float


@dataclass(frozen=True, slots=True)
class Edge:
    """A relation between two concepts, in the direction in which its resource states it."""

    start: Concept
    relation: str
    end: Concept
    resource: str
    id: str | None = None
    """The resource's own name for it, where that has one."""
    licence: str | None = None


@dataclass(frozen=True, slots=True)
class Share:
    """What one seed, one example or the corpus added to a raw score through one channel."""

    seed: Seed | None
    """None for what an example or the corpus gave."""
    channel: Channel
    amount: float
    resources: tuple[str, ...] = ()
    path: tuple[Edge, ...] = ()
    """The strongest route, from the rated concept outwards."""
    example: int = 0
    """The number of the example that gave it, if one did."""

    @property
    def giver(self) -> str:
        """Its seed, its example or the corpus, as a person would name that."""
        if self.seed:
            return self.seed.label
        return f"example {self.example}" if self.example else "the corpus"


@dataclass(frozen=True, slots=True)
class ResourceRecord:
    """The release and licence of a resource that a run used."""

    name: str
    title: str
    version: str
    licence: str

    @property
    def short_version(self) -> str:
        """Its version, with a hash cut to its first digits."""
        return self.version.removeprefix("sha256:")[:_SHORT_VERSION_LENGTH]

    @property
    def key(self) -> str:
        """Its name in the cache."""
        return f"{self.name}-{self.short_version}"


@dataclass(frozen=True, slots=True)
class LeftOutSeed:
    """A seed that a run was given and could not use."""

    seed: Seed
    """With no part of speech or synset beside its term."""
    problem: str
    """Why, as the rest of a sentence that starts with its term."""
    spelling: str = ""
    """What was probably meant, if it looks misspelt."""

    def sort_key(self) -> tuple[tuple[str, ...], float]:
        """Order them the same way whatever order they were given in."""
        return self.seed.sort_key(), self.seed.value


@dataclass(frozen=True, slots=True)
class Run:
    """All that is needed to compute a lexicon again."""

    method: str
    software_version: str
    random_seed: int
    parameters: dict[str, float | str]
    resources: tuple[ResourceRecord, ...]
    seeds: dict[Seed, float]
    """Each seed, with the signed weight that the method gave it."""
    labels: tuple[Label, ...] = field(default=(), compare=False)
    """For a propagation. They are many, so only `StoredLexicon.labels` reads them back."""
    blocked: dict[int, tuple[str, str]] = field(default_factory=dict)
    """The ids at the ends of each edge that it left out, by the number of the review."""
    examples: Sequence[Example] = ()
    """Those of a stored run are read when the first of them is asked for."""
    report: tuple[ReportRow, ...] = field(default=(), compare=False)
    """For a propagation. It is a result, and no input."""
    lessons: Lessons = field(default_factory=dict, repr=False)
    """What its texts and added graphs taught. A replay reads these in their place."""
    left_out: tuple[LeftOutSeed, ...] = ()
    """Kept so that they can be mended later. They have no effect on any value."""

    @property
    def given_seeds(self) -> list[Seed]:
        """The user's own seeds, without those that reviews or the method added."""
        return [seed for seed in self.seeds if not seed.review and not seed.sign_only]
