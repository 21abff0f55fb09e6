"""Validating and loading a stream of triples on all cores, with only a part of it in memory."""

from collections.abc import Iterable, Iterator
from functools import partial

import pyoxigraph as ox

from affectkg._support.threads import in_threads
from affectkg.core.version import Version
from affectkg.rdf import stamps
from affectkg.rdf.batches import BATCH_TRIPLES, Batch
from affectkg.rdf.iris import Iris
from affectkg.rdf.validation import Violation, refuse_violations
from affectkg.storage.hashing import Tally

_CHUNK_GROWTH = 0.25  # of the triples before a chunk
_LARGEST_CHUNK = 250_000  # triples; loading takes over 1 kB for each
_LARGE_LOAD = 400_000  # triples
_LARGE_SHARE = 0.1  # of the triples that the store has


def load_version(
    store: ox.Store,
    name: str,
    batches: Iterable[Batch],
    *,
    number: int,
    created: str,
    dimensions: list[str],
) -> Version:
    """Load a whole version into an unpublished database, and describe it.

    Raises:
        ValidationError: It breaks the shapes, so the database must not be published.
    """
    tally = Tally(name)

    def lines() -> Iterator[list[str]]:
        yield stamps.stamp_lines(name, number, created)
        for valid_lines in validated(name, batches):
            tally.add(valid_lines)
            yield valid_lines

    load_lines(store, Iris(name).graph(number), lines())
    return tally.version(number=number, created=created, dimensions=dimensions)


def validated(name: str, batches: Iterable[Batch]) -> Iterator[list[str]]:
    """Give each batch's lines. From a violation on, only gather the others, and then refuse."""
    found: set[Violation] = set()
    for lines, violations in in_threads(lambda batch: (batch.lines, batch.violations()), batches):
        found.update(violations)
        if not found:
            yield lines
    refuse_violations(name, sorted(found))


def load_lines(store: ox.Store, graph: str | None, pieces: Iterable[list[str]]) -> None:
    """Load lines as they are: N-Triples into a graph, or with no graph N-Quads."""
    syntax = ox.RdfFormat.N_TRIPLES if graph else ox.RdfFormat.N_QUADS
    target = ox.NamedNode(graph) if graph else None
    load = partial(store.bulk_load, format=syntax, to_graph=target, lenient=True)
    for _ in in_threads(load, _chunks(pieces)):
        pass


def finish_loading(store: ox.Store, *, new_triples: int, old_triples: int) -> None:
    """Write everything out. After a large load, compact it, or a later review would wait for it."""
    store.flush()
    if new_triples > max(_LARGE_LOAD, _LARGE_SHARE * old_triples):
        store.optimize()


def sliced(lines: list[str], size: int) -> Iterator[list[str]]:
    """Cut lines into pieces of one size."""
    return (lines[start : start + size] for start in range(0, len(lines), size))


def _chunks(pieces: Iterable[list[str]]) -> Iterator[bytes]:
    """Join lines into chunks that grow, since each makes files that RocksDB has to merge."""
    waiting: list[bytes] = []
    size = 0
    done = 0
    for lines in pieces:
        waiting.append("".join(lines).encode())
        size += len(lines)
        if size >= min(max(done * _CHUNK_GROWTH, BATCH_TRIPLES / 2), _LARGEST_CHUNK):
            chunk = b"".join(waiting)
            waiting = []
            done += size
            size = 0
            yield chunk
    if size:
        yield b"".join(waiting)
