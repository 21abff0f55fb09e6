"""How long the commands take, beside the usual tools in the same run."""

import json
import os
import random
import signal
import statistics
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pyoxigraph as ox
import rdflib
from gensim.models import KeyedVectors

import affectkg
from affectkg.embeddings.vectors import default_vectors
from affectkg.querying.templates import named_queries
from affectkg.sources.wordnet.tables import load_wordnet
from benchmarks.harness import Bench, seconds_for

_ARGUMENTS = {
    "term": "untrustworthy",
    "seed": "reliable",
    "source": "wordnet",
    "text": "trust",
    "synset": "00724081-a",
}
_PATIENCE = 30  # seconds for one rdflib query; a longer one counts as this long


def first_run(bench: Bench) -> None:
    """The first expansion, on an empty cache."""
    result = bench.run("expand", "broadcaster", AFFECTKG_CACHE=str(bench.folder / "cache"))
    size = sum(path.stat().st_size for path in (bench.folder / "cache").rglob("*"))
    print(f"With downloads and unpacking: {result}. The cache holds {size / 1e6:,.0f} MB.")


def expansion(bench: Bench) -> None:
    """20 seeds to 2,000 validated, stored entries."""
    ours = bench.median("expand", "broadcaster", "--size", 2000)
    words = [*load_wordnet().word_rows, "self-referential"]
    found = default_vectors().look_up(words)
    listed = found.any(axis=1)
    vectors = KeyedVectors(found.shape[1])
    vectors.add_vectors([w for w, has in zip(words, listed, strict=True) if has], found[listed])
    vectors.save(str(bench.folder / "vectors"))
    files = bench.folder / "vectors", _ntriples(bench), bench.folder / "plain.nt"
    plain = bench.python("-m", "benchmarks.plain_way", *files)
    print(f"{ours.output}affectkg: {ours}\nthe plain way: {plain}")
    print(f"ratio: {plain.seconds / ours.seconds:.1f}x")


def large_expansion(bench: Bench) -> None:
    """16,976 Hourglass entries, beside the release that wrote store format 1."""
    earlier = os.environ.get("AFFECTKG_BASELINE")
    if not earlier:
        print("Skipped: set AFFECTKG_BASELINE to a checkout of the release that wrote format 1.")
        return
    checkouts = {"format 1": Path(earlier).absolute(), "now": Path(affectkg.__file__).parents[1]}
    figures = {}
    for label, checkout in checkouts.items():
        # With a safe path, the working folder's own affectkg does not come first.
        run = partial(bench.run, PYTHONPATH=str(checkout), PYTHONSAFEPATH="1")
        run("expand", "hourglass", "--size", 100, "--store", bench.folder / f"{label}, warming")
        store = bench.folder / label
        before = _child_processor_seconds()
        result = run("expand", "hourglass", "--size", 16_976, "--store", store)
        figures[label] = {
            "seconds": result.seconds,
            "processor seconds": _child_processor_seconds() - before,
            "MB on disk": sum(path.stat().st_size for path in store.rglob("*")) / 1e6,
            "MB of memory": result.megabytes,
        }
        print(f"{label}: {result.output.strip()}")
    for measure, old in figures["format 1"].items():
        new = figures["now"][measure]
        print(f"{measure}: {new:,.1f}, against {old:,.1f}; ratio {old / new:.2f}x")


def _child_processor_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def validation(bench: Bench) -> None:
    """SHACL on 500,000 triples with 20 planted faults."""
    bench.run("expand", "broadcaster", "--size", 9000)
    path = _ntriples(bench)
    lines = path.read_text().splitlines(keepends=True)
    confidences = [row for row, line in enumerate(lines) if "#confidence>" in line]
    for row in random.Random(0).sample(confidences, 20):
        lines[row] = lines[row].replace('> "', '> "2')
    path.write_text("".join(lines))
    fast, reference = (
        bench.run("validate", path, "--engine", engine, "--format", "json", check=False)
        for engine in ("fast", "pyshacl")
    )
    found = [
        [(v["node"], v["constraint"]) for v in json.loads(r.output)] for r in (fast, reference)
    ]
    print(f"{len(lines):,} triples\naffectkg: {fast}\npyshacl on rdflib: {reference}")
    print(f"ratio: {reference.seconds / fast.seconds:.1f}x")
    print(f"violations: {len(found[0])}; the same in both: {found[0] == found[1]}")


def queries(bench: Bench) -> None:
    """The named queries on 2,000 entries."""
    bench.run("expand", "broadcaster", "--size", 2000)
    store, graph = affectkg.Store(bench.store), rdflib.Graph().parse(_ntriples(bench))
    ratios, processes = [], []
    for name, query in named_queries().items():
        arguments = {key: _ARGUMENTS[key] for key in query.parameters if key in _ARGUMENTS}
        ours = statistics.median(
            seconds_for(partial(store.query, name, **arguments)) for _ in range(5)
        )
        theirs = _patiently(partial(_all_rows, graph, query.bind(arguments)))
        process = bench.run("query", name, *(f"-p{key}={v}" for key, v in arguments.items()))
        ratios.append(theirs / ours)
        processes.append(process.seconds)
        print(
            f"{name:20} {1000 * ours:7.1f} ms, rdflib {1000 * theirs:8.1f} ms, "
            f"{theirs / ours:7.1f}x; as a process {process.seconds:.2f} s"
        )
    print(f"median ratio: {statistics.median(ratios):.1f}x")
    print(f"median query process: {statistics.median(processes):.2f} s")
    print(f"explain process: {bench.median('explain', 'broadcaster', 'untrustworthy')}")


def _ntriples(bench: Bench) -> Path:
    """Export to the format that rdflib reads fastest."""
    bench.run("export", "broadcaster", "--out", bench.folder / "export.ttl")
    ox.serialize(ox.parse(path=bench.folder / "export.ttl"), bench.folder / "export.nt")
    return bench.folder / "export.nt"


def _all_rows(graph: rdflib.Graph, sparql: str) -> list[object]:
    return list(graph.query(sparql))


class _TooSlow(BaseException):
    """Not an Exception, which rdflib would swallow."""


def _patiently(call: Callable[[], object]) -> float:
    def give_up(*_: object) -> None:
        raise _TooSlow

    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(_PATIENCE)
    try:
        return seconds_for(call)
    except _TooSlow:
        return _PATIENCE
    finally:
        signal.alarm(0)
