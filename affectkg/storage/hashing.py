"""A version's content hash, and the other figures that the catalog records of its triples."""

import hashlib
from collections.abc import Iterable, Iterator

from affectkg.core.version import Version
from affectkg.rdf import stamps
from affectkg.rdf.iris import Iris
from affectkg.rdf.vocabulary import DCT, LIME

EMPTY_HASH = "0" * 64
_HASH_RANGE = 2**256


def content_hash(name: str, lines: Iterable[str]) -> str:
    """Hash a lexicon's lines without its name, so that a copy under another has the same hash."""
    return summed_hash(_without_name(name, lines))


def changed_content_hash(
    name: str, before: str, *, removed: Iterable[str], added: Iterable[str]
) -> str:
    """Give the content hash after a change, at the cost of the change's own size."""
    return changed_hash(before, _without_name(name, removed), _without_name(name, added))


def summed_hash(lines: Iterable[str]) -> str:
    """Add up the SHA-256 of each line of N-Triples, so that their order makes no difference."""
    return changed_hash(EMPTY_HASH, removed=(), added=lines)


def changed_hash(before: str, removed: Iterable[str], added: Iterable[str]) -> str:
    """Give the `summed_hash` after a change."""
    total = int(before, 16) - _sum_of_hashes(removed) + _sum_of_hashes(added)
    return f"{total % _HASH_RANGE:064x}"


def hash_without(whole: str, parts: Iterable[str]) -> str:
    """Give the hash of some lines, from that of more lines and those of the others."""
    total = int(whole, 16) - sum(int(part, 16) for part in parts)
    return f"{total % _HASH_RANGE:064x}"


def format_1_hash(lines: Iterable[str]) -> str:
    """Hash lines in sorted order, as format 1 did with what it wrote whole."""
    digest = hashlib.sha256()
    for line in sorted(lines):
        digest.update(line.encode())
    return digest.hexdigest()


def count_entries(name: str, lines: Iterable[str]) -> int:
    """Count the entries that some lines list."""
    listing = f"<{Iris(name).lexicon}> {LIME.entry} "
    return sum(1 for line in lines if line.startswith(listing))


class Tally:
    """The figures of a version that is written whole, gathered as its lines go by."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._entries = 0
        self._triples = len(stamps.PREDICATES)
        self._hash = EMPTY_HASH

    def add(self, lines: list[str]) -> None:
        """Take in lines, among which there is no stamp."""
        self._entries += count_entries(self._name, lines)
        self._triples += len(lines)
        self._hash = changed_content_hash(self._name, self._hash, removed=(), added=lines)

    def version(self, *, number: int, created: str, dimensions: list[str]) -> Version:
        """Describe the version, which is one graph."""
        return Version(
            name=self._name,
            number=number,
            created=created,
            dimensions=dimensions,
            entries=self._entries,
            triples=self._triples,
            content_hash=self._hash,
            graphs=[Iris(self._name).graph(number)],
        )


def _without_name(name: str, lines: Iterable[str]) -> Iterator[str]:
    """Leave out the lexicon's title, and cut its own IRI from the start of every IRI."""
    lexicon = f"<{Iris(name).lexicon}>"
    under_lexicon = f"<{Iris(name).lexicon}/"
    title = f"{lexicon} {DCT.title} "
    return (
        line.replace(under_lexicon, "</").replace(lexicon, "<>")
        for line in lines
        if not line.startswith(title)
    )


def _sum_of_hashes(lines: Iterable[str]) -> int:
    return sum(int.from_bytes(hashlib.sha256(line.encode()).digest()) for line in lines)
