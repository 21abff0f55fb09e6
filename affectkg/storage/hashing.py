"""A version's triples as lines of N-Triples: their hash, their validity, and loading them."""

import hashlib
import os
from collections.abc import Container, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime

import pyoxigraph as ox

from affectkg.core.version import Version
from affectkg.errors import ValidationError
from affectkg.rdf import validation, writer
from affectkg.rdf.iris import Iris
from affectkg.rdf.vocabulary import DCAT, LIME, PROV

_LOAD_CHUNK = 500_000  # triples; each loading thread holds this many in memory


def stamp(name: str, number: int) -> tuple[str, list[str]]:
    """Give the time of a new version, and the triples that tell which version it is."""
    created = datetime.now(UTC)
    return f"{created:%Y-%m-%dT%H:%M:%SZ}", writer.version_triples(name, number, created)


def stamp_prefixes(name: str) -> tuple[str, ...]:
    """Give how the lines of a version's stamp start."""
    return tuple(f"<{Iris(name).lexicon}> {p} " for p in (DCAT.version, PROV.generatedAtTime))


def new_version(
    name: str, number: int, created: str, parts: list[str], dimensions: list[str]
) -> Version:
    """Describe a version that is written whole, from its `sorted_chunks`, which lack its stamp."""
    return Version(
        name=name,
        number=number,
        created=created,
        dimensions=dimensions,
        entries=count_entries(name, parts),
        triples=sum(part.count("\n") for part in parts) + len(stamp_prefixes(name)),
        content_hash=_digest(parts),
        graphs=[Iris(name).graph(number)],
    )


def count_entries(name: str, parts: Iterable[str]) -> int:
    """Count the entries that some lines or chunks list."""
    listing = f"<{Iris(name).lexicon}> {LIME.entry} "
    return sum(part.count(listing) for part in parts)


def content_hash(lines: Iterable[str]) -> str:
    """Hash lines in sorted order."""
    return _digest(chunks(sorted(lines)))


def sorted_chunks(lines: list[str]) -> list[str]:
    """Join lines once, for counting, hashing and loading alike."""
    return list(chunks(sorted(lines)))


def _digest(parts: Iterable[str]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part.encode())
    return digest.hexdigest()


def changed_hash(before: str, removed: Iterable[str], added: Iterable[str]) -> str:
    """Move a hash by each changed triple's own, so that a change costs by its size."""
    moved = sum(
        sign * int.from_bytes(hashlib.sha256(line.encode()).digest())
        for sign, lines in ((-1, removed), (1, added))
        for line in lines
    )
    return f"{(int(before, 16) + moved) % 2**256:064x}"


def chunks(lines: list[str]) -> Iterator[str]:
    """Cut lines into enough chunks to share the cores evenly, but not into many small files."""
    size = min(max(len(lines) // 6 + 1, _LOAD_CHUNK // 20), _LOAD_CHUNK)
    return ("".join(lines[start : start + size]) for start in range(0, len(lines), size))


def split(ntriples: bytes) -> list[str]:
    """Cut N-Triples into lines. `str.splitlines` would cut inside some literals too."""
    return [line.decode() for line in ntriples.splitlines(keepends=True)]


def without_stamp(name: str, ntriples: bytes) -> list[str]:
    """Cut a version's N-Triples into lines, less those with its number and time."""
    stamp = stamp_prefixes(name)
    return [line for line in split(ntriples) if not line.startswith(stamp)]


@contextmanager
def loading(store: ox.Store, parts: list[str], graph: str, *, compact: bool) -> Iterator[None]:
    """Load into an unpublished database on other cores while the block runs."""
    target = ox.NamedNode(graph)
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        loads = [
            pool.submit(
                store.bulk_load, part, ox.RdfFormat.N_TRIPLES, to_graph=target, lenient=True
            )
            for part in parts
        ]

        def finish() -> None:
            for load in loads:
                load.result()
            store.flush()
            if compact:
                store.optimize()

        finished = pool.submit(finish)
        yield
    finished.result()


def require_valid(name: str, ntriples: str, nodes: Container[str] | None = None) -> None:
    """Refuse triples that break the shapes, at any node or at some."""
    if violations := [
        v for v in validation.violations(ntriples) if nodes is None or v.node in nodes
    ]:
        faults = "".join(f"\n  {v.node}: {v.message}" for v in violations[:5])
        raise ValidationError(
            f"{name} was not stored. It breaks the shapes {len(violations)} times:{faults}"
        )
