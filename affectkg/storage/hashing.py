"""A version's content hash, and the other figures that the catalog records of its triples."""

import hashlib
from collections.abc import Iterable

from affectkg.core.version import Version
from affectkg.rdf import stamps
from affectkg.rdf.iris import Iris
from affectkg.rdf.vocabulary import LIME
from affectkg.storage.loading import chunks

_HASH_RANGE = 2**256


def content_hash(lines: Iterable[str]) -> str:
    """Hash lines of N-Triples in sorted order."""
    return _sha256(chunks(sorted(lines)))


def changed_hash(before: str, removed: Iterable[str], added: Iterable[str]) -> str:
    """Subtract and add the hash of each changed triple, so that a change costs by its own size."""
    total = int(before, 16) - _sum_of_hashes(removed) + _sum_of_hashes(added)
    return f"{total % _HASH_RANGE:064x}"


def sorted_chunks(lines: list[str]) -> list[str]:
    """Sort lines and join them into chunks, once for counting, hashing and loading alike."""
    return list(chunks(sorted(lines)))


def whole_version(
    name: str, content: list[str], *, number: int, created: str, dimensions: list[str]
) -> Version:
    """Describe a version of one graph. `content` is its `sorted_chunks`, without the stamp."""
    return Version(
        name=name,
        number=number,
        created=created,
        dimensions=dimensions,
        entries=count_entries(name, content),
        triples=sum(chunk.count("\n") for chunk in content) + len(stamps.PREDICATES),
        content_hash=_sha256(content),
        graphs=[Iris(name).graph(number)],
    )


def count_entries(name: str, ntriples: Iterable[str]) -> int:
    """Count the entries that some lines or chunks list."""
    listing = f"<{Iris(name).lexicon}> {LIME.entry} "
    return sum(piece.count(listing) for piece in ntriples)


def _sha256(pieces: Iterable[str]) -> str:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece.encode())
    return digest.hexdigest()


def _sum_of_hashes(lines: Iterable[str]) -> int:
    return sum(int.from_bytes(hashlib.sha256(line.encode()).digest()) for line in lines)
