"""What every kind of store can do: a folder, a SPARQL server, and the public view of either."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path

from affectkg.core.lexicon import Lexicon
from affectkg.core.version import Version
from affectkg.rdf import writer
from affectkg.rdf.attribution import NOT_SAID, Attribution, attributed_run
from affectkg.rdf.batches import Batch, Parts
from affectkg.storage.catalog import Basis
from affectkg.storage.patches import Change
from affectkg.storage.snapshot import Snapshot


class Backend(ABC):
    """Any number of processes and threads can use one store. A write is whole, or not at all."""

    location: str
    """The folder or address, by which another process opens the same store."""

    @abstractmethod
    def snapshot(self) -> Snapshot:
        """Open the current state."""

    @abstractmethod
    def signature(self) -> object | None:
        """Give a value that tells states apart at little cost, or None if there is none."""

    def add(
        self,
        name: str,
        lexicon: Lexicon,
        basis: Basis | None = None,
        *,
        attribution: Attribution = NOT_SAID,
    ) -> Version:
        """Store a lexicon as the next version of a name.

        Raises:
            ValidationError: It breaks the shapes.
            OutdatedError: The name has changed since `basis`.
        """
        dimensions = [dimension.name for dimension in lexicon.model.dimensions]
        batches = attributed_run(name, writer.batches(name, lexicon), attribution)
        return self.add_batches(name, batches, dimensions, basis)

    def add_triples(
        self, name: str, lines: Iterable[str], dimensions: list[str], basis: Basis | None = None
    ) -> Version:
        """Store a lexicon's N-Triples, each given once and in any order, as `add` does."""
        return self.add_batches(name, Parts(name, lines).batches(), dimensions, basis)

    @abstractmethod
    def add_batches(
        self, name: str, batches: Iterable[Batch], dimensions: list[str], basis: Basis | None = None
    ) -> Version:
        """Store a stream of a lexicon's triples, as `add` does."""

    @abstractmethod
    def amend(self, version: Version, change: Change, basis: Basis) -> Version:
        """Store a valid change to the current version as the next one."""

    @abstractmethod
    def remove(self, reference: str) -> list[Version]:
        """Delete `NAME` with all of its versions, or the one version `NAME@NUMBER`."""

    @abstractmethod
    def rename(self, name: str, new_name: str) -> Version:
        """Give all versions of a name one that is free, and return the current version."""

    @abstractmethod
    def restore(self, backup: Path) -> list[Version]:
        """Add the lexicons of a backup, and give their versions."""

    def close(self) -> None:  # noqa: B027
        """Delete any temporary copy. Most kinds keep none."""
