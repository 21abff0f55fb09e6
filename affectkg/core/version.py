"""What the store records of each version of a lexicon."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Version:
    """One immutable state of a lexicon."""

    name: str
    """The lexicon's name."""
    number: int
    """Counted from 1."""
    created: str
    """The time in UTC, as ISO 8601."""
    dimensions: list[str]
    """The names of the lexicon's dimensions."""
    entries: int
    """How many words and phrases it stores."""
    triples: int
    """How many triples it has."""
    content_hash: str
    """The sum of the SHA-256 of each of its N-Triples, without its name, number and time."""
    graphs: list[str]
    """Named graphs that share no triple. `Catalog.graphs_of` adds what was moved out of them."""
    base_hash: str | None = None
    """For a version made by small changes: the content hash of its first graph when new."""
    former_hash: str | None = None
    """For a version that was upgraded from an earlier store format: its content hash there."""

    @property
    def first_hash(self) -> str:
        """The hash that it shares with the versions that differ from it by reviews alone."""
        return self.base_hash or self.content_hash

    def __str__(self) -> str:
        return f"{self.name}@{self.number}"

    def __repr__(self) -> str:
        return f"<Version {self}: {self.entries:,} entries on {', '.join(self.dimensions)}>"
