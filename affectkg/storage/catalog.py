"""The store's table of contents: its format, its lexicons and their versions."""

import dataclasses
import functools
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from affectkg._support.atomic_files import replacing
from affectkg.core.version import Version
from affectkg.errors import InputError, OutdatedError, StoreError, unknown

FORMAT = 2
READABLE_FORMATS = range(1, FORMAT + 1)
STORE_TERMS = "https://w3id.org/affectkg/store#"
"""The namespace of what a server or a backup has in the place of the catalog file."""
_NAME = re.compile(r"\w[\w.-]{0,63}")


@dataclass(frozen=True)
class Basis:
    """The state of a name that a write was worked out from. The write needs it to be unchanged."""

    current: Version | None
    last_removed_review: int
    """It shows a review that has come and gone, whose number the write may have taken."""


@dataclass(frozen=True)
class Catalog:
    """Replacing this file is what commits a write."""

    generation: str | None = None
    """The folder with the database that holds these versions."""
    versions: list[Version] = field(default_factory=list)
    """Oldest first."""
    last_numbers: dict[str, int] = field(default_factory=dict)
    """So that removed numbers are not given out again: of versions under `NAME`, and of reviews
    under `NAME/review`. `with_noted_review` adds two more keys that start with `NAME/`."""
    retired: dict[str, list[tuple[str, int]]] = field(default_factory=dict)
    """For a graph, those that its replaced triples went to, with the last version to have them."""
    format: int = FORMAT
    """A catalog of an earlier format is read only to migrate its versions."""

    @classmethod
    def parse(cls, content: bytes, path: Path) -> "Catalog":
        """Read a catalog file's content."""
        try:
            fields = json.loads(content)
            if (found := fields["format"]) not in READABLE_FORMATS:
                raise StoreError(
                    f"{path} is from a store of format {found}, and this release of affectkg "
                    f"reads formats up to {FORMAT}. Upgrade affectkg to open it."
                )
            versions = [Version(**version) for version in fields.pop("versions")]
            return cls(versions=versions, **fields)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise StoreError(f"{path} is damaged ({error}). Restore it from a copy.") from error

    def save(self, path: Path) -> None:
        """Replace the catalog file in one step."""
        with replacing(path) as stream:
            stream.write(self.written())

    def written(self) -> bytes:
        """Spell it as its file has it."""
        plain = {one.name: getattr(self, one.name) for one in dataclasses.fields(self)}
        versions = [vars(version) for version in self.versions]
        return json.dumps(plain | {"versions": versions}).encode()

    def next_number(self, name: str) -> int:
        """Give the number for a name's next version."""
        return self.last_numbers.get(name, 0) + 1

    def with_version(self, version: Version) -> "Catalog":
        """Add a version."""
        last = max(self.last_numbers.get(version.name, 0), version.number)
        versions = [*self.versions, version]
        if last > version.number:  # a mirror fetches versions in any order
            versions.sort(key=lambda one: one.number)
        numbers = self.last_numbers | {version.name: last}
        return dataclasses.replace(self, versions=versions, last_numbers=numbers)

    def with_retirement(self, graph: str, moved_to: str, *, last_version: int) -> "Catalog":
        """Record that triples have left a graph for another, which versions up to one still see."""
        parts = [*self.retired.get(graph, ()), (moved_to, last_version)]
        return dataclasses.replace(self, retired=self.retired | {graph: parts})

    def without(self, removed: list[Version]) -> "Catalog":
        """Take versions out. A lexicon that has none left is forgotten."""
        gone = set(map(str, removed))
        versions = [version for version in self.versions if str(version) not in gone]
        kept = Catalog(versions=versions, retired=self.retired)
        numbers = {
            key: last
            for key, last in self.last_numbers.items()
            if key.partition("/")[0] in kept.current
        }
        retired = {graph: self.retired[graph] for graph in kept.graphs if graph in self.retired}
        return Catalog(self.generation, versions, numbers, retired)

    def last_removed_review(self, name: str) -> int:
        """Give the number that a name's reviews had reached when it last lost a version."""
        return self.last_numbers.get(f"{name}/review", 0)

    def with_removed_review(self, name: str, number: int) -> "Catalog":
        """Remember the number that a name's reviews have reached, as long as it has a version."""
        if name not in self.current or number <= self.last_removed_review(name):
            return self
        numbers = self.last_numbers | {f"{name}/review": number}
        return dataclasses.replace(self, last_numbers=numbers)

    def noted_review(self, name: str) -> int | None:
        """Give the highest number that a name's reviews have had, if its last write noted that."""
        noted_at = self.last_numbers.get(f"{name}/noted-version")
        if noted_at is None or noted_at != self.last_numbers.get(name):
            return None
        return self.last_numbers[f"{name}/noted-review"]

    def with_noted_review(self, name: str, number: int) -> "Catalog":
        """Note the highest number so far, which spares the next review a search of all versions."""
        notes = {f"{name}/noted-review": number, f"{name}/noted-version": self.last_numbers[name]}
        return dataclasses.replace(self, last_numbers=self.last_numbers | notes)

    def require_agreement(self, other: "Catalog") -> None:
        """Refuse to restore if another catalog has other versions of one of these lexicons."""
        held = set(map(identity, self.versions))
        differing = {
            version.name
            for version in other.versions
            if version.name in self.current and identity(version) not in held
        }
        if differing:
            raise InputError(
                f"The store has other versions of {', '.join(sorted(differing))}, so nothing was "
                "restored. Restore into another store, or remove those first."
            )

    def lacking(self, other: "Catalog") -> "Catalog":
        """Give the lexicons that only another catalog has. Any that both have must agree."""
        self.require_agreement(other)
        return other.without([one for one in other.versions if one.name in self.current])

    def joined(self, other: "Catalog") -> "Catalog":
        """Add lexicons that have other names."""
        return Catalog(
            generation=self.generation,
            versions=self.versions + other.versions,
            last_numbers=self.last_numbers | other.last_numbers,
            retired=self.retired | other.retired,
        )

    def graphs_of(self, versions: Iterable[Version]) -> list[str]:
        """List the named graphs that together are some versions, each once."""
        found: dict[str, None] = {}
        for version in versions:
            found |= dict.fromkeys(self.with_retired(version.graphs, version.number))
        return list(found)

    def with_retired(self, graphs: Iterable[str], number: int = 0) -> list[str]:
        """Add to some graphs those that took their triples after a version number, or ever."""
        found = list(graphs)
        for graph in found:  # which grows, since triples can leave a retired graph too
            found += [part for part, last in self.retired.get(graph, ()) if last >= number]
        return found

    @functools.cached_property
    def graphs(self) -> list[str]:
        """All named graphs."""
        listed = dict.fromkeys(graph for version in self.versions for graph in version.graphs)
        return list(dict.fromkeys(self.with_retired(listed)))

    @functools.cached_property
    def current(self) -> dict[str, Version]:
        """The newest version of each lexicon."""
        return {version.name: version for version in self.versions}

    @property
    def size(self) -> int:
        """About how many triples the database holds."""
        return size_of(self.versions)

    def basis(self, name: str) -> Basis:
        """Give the state of a name, which need not be in the store."""
        return Basis(self.current.get(name), self.last_removed_review(name))

    def require_unchanged(self, name: str, basis: Basis | None) -> None:
        """Refuse a write whose basis is no longer the state of its name."""
        if basis and basis != self.basis(name):
            raise OutdatedError(f"{name} has just been changed by somebody else.")

    def find(self, reference: str) -> Version:
        """Find `NAME` (its current version) or `NAME@NUMBER`."""
        name, pinned, _ = reference.partition("@")
        if name not in self.current:
            raise unknown("lexicon", name, self.current)
        if not pinned:
            return self.current[name]
        versions = {str(version): version for version in self.history(name)}
        if reference not in versions:
            raise unknown("version", reference, versions)
        return versions[reference]

    def matching(self, reference: str) -> list[Version]:
        """Find all versions of `NAME`, or the one version `NAME@NUMBER`."""
        version = self.find(reference)
        return self.history(version.name) if reference == version.name else [version]

    def history(self, name: str) -> list[Version]:
        """List the versions of a name, oldest first."""
        return [version for version in self.versions if version.name == name]


def identity(version: Version) -> tuple[object, ...]:
    """Give what makes two versions the same, however their triples are spread over graphs."""
    return version.name, version.number, version.created, version.content_hash


def size_of(versions: Iterable[Version]) -> int:
    """Count the triples of the versions that were written whole. The others add few."""
    return sum(version.triples for version in versions if not version.base_hash)


def check_name(name: str) -> None:
    """Refuse a name that could not be part of an IRI or a version reference."""
    if not _NAME.fullmatch(name):
        raise InputError(
            f"{name!r} cannot name a lexicon. Use up to 64 letters, digits, '-', '_' and '.', "
            "such as 'my-brand'."
        )
