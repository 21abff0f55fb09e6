"""Loading many triples into a database, on several cores."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pyoxigraph as ox

_MOST_THREADS = 4
_USUAL_CHUNKS = 6  # enough to share the threads evenly
_SMALLEST_CHUNK = 25_000  # triples; each chunk makes files of its own
_LARGEST_CHUNK = 500_000  # triples; each thread holds a chunk in memory


def chunks(lines: list[str]) -> Iterator[str]:
    """Join lines of N-Triples into the pieces that are loaded side by side."""
    size = min(max(len(lines) // _USUAL_CHUNKS + 1, _SMALLEST_CHUNK), _LARGEST_CHUNK)
    return ("".join(lines[start : start + size]) for start in range(0, len(lines), size))


@contextmanager
def loading(store: ox.Store, pieces: Iterable[str], graph: str, *, compact: bool) -> Iterator[None]:
    """Load N-Triples into a graph in the background while the block runs, and then wait for it."""
    target = ox.NamedNode(graph)
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        loads = [
            pool.submit(
                store.bulk_load, piece, ox.RdfFormat.N_TRIPLES, to_graph=target, lenient=True
            )
            for piece in pieces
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
