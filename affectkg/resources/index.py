"""The index in `data/resources.toml`."""

import functools
import tomllib
from dataclasses import dataclass, field

from affectkg._support import bundled
from affectkg.core.provenance import ResourceRecord
from affectkg.errors import unknown


@dataclass(frozen=True)
class Resource:
    """A pinned release of a resource, and where to get it."""

    name: str
    title: str
    version: str
    licence: str
    sources: list[dict[str, str]]
    """In the order of trying. Each has one key, `url`, `conda-forge` or `hub`, with an address."""
    files: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of each file that is kept. A resource that is indexed instead has none."""
    folder: str = ""
    """Where the files are inside a source's archive."""
    sha256: str = ""
    """That of the whole download, for a resource that is indexed."""
    optional: bool = False
    """Whether it is fetched only on request."""

    @property
    def is_indexed(self) -> bool:
        """Whether the download is turned into an index and then deleted, as ConceptNet's is."""
        return not self.files

    @property
    def is_shipped(self) -> bool:
        """Whether it comes with the package. A file that is added for it is indexed."""
        return not self.sources

    @property
    def key(self) -> str:
        """The name of its folder in the cache. If it is indexed, that points at the index."""
        return f"{self.name}-added" if self.is_indexed else self.record.key

    @property
    def record(self) -> ResourceRecord:
        """What a run's provenance says of it."""
        return ResourceRecord(self.name, self.title, self.version, self.licence)


@functools.cache
def resources() -> dict[str, Resource]:
    """List every resource that affectkg knows how to get."""
    index = tomllib.loads((bundled.DATA / "resources.toml").read_text(encoding="utf-8"))
    return {name: Resource(name, **fields) for name, fields in index.items()}


def resource(name: str) -> Resource:
    """Get one resource of the index."""
    if name not in resources():
        raise unknown("resource", name, resources())
    return resources()[name]
