"""Why a value is what it is: shares, the edges that carried them, and the run."""

from dataclasses import dataclass
from enum import StrEnum

from affectkg.model import Seed

UNSTATED_LICENCE = "https://w3id.org/affectkg/ontology#UnstatedLicence"
"""For what a user supplies: its terms are the user's to know."""
WORDNET = "http://wordnet-rdf.princeton.edu/pwn30/"
IMPORT = "import"
"""The method of a run that only read a file."""


class Channel(StrEnum):
    """How a share reached a value. The values are individuals of the ontology."""

    GIVEN = "Given"
    SEED_PATH = "SeedPath"
    SIMILARITY = "Similarity"
    NEIGHBOUR_SIMILARITY = "NeighbourSimilarity"
    CORPUS = "CorpusCompany"
    PROXIMITY = "Proximity"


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

    @property
    def link(self) -> str | None:
        """Its IRI in Princeton WordNet 3.0, if that is what its id is from."""
        return WORDNET + self.id if self.is_synset and self.id[:8].isdigit() else None

    @property
    def is_synset(self) -> bool:
        """Whether `id` is a WordNet synset id."""
        return self.ili is not None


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
    """What one seed added to a raw score through one channel."""

    seed: Seed
    channel: Channel
    amount: float
    resources: tuple[str, ...] = ()
    path: tuple[Edge, ...] = ()
    """The strongest route, from the rated concept outwards."""


@dataclass(frozen=True, slots=True)
class ResourceRecord:
    """The release and licence of a resource that a run used."""

    name: str
    title: str
    version: str
    licence: str

    @property
    def key(self) -> str:
        """Its name in the cache."""
        return f"{self.name}-{self.version.removeprefix('sha256:')[:12]}"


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
