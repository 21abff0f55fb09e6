"""The endpoint under load, beside other servers, and importing SenticNet. The load needs wrk."""

import re
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import pyoxigraph as ox
import requests

from benchmarks.harness import Bench, reference
from tests.servers import free_port, running

_POINT = """PREFIX akg: <https://w3id.org/affectkg/ontology#>
PREFIX ontolex: <http://www.w3.org/ns/lemon/ontolex#>
SELECT ?score ?confidence {{
  ?form ontolex:writtenRep "{}"@en . ?entry ontolex:canonicalForm ?form ; akg:value ?value .
  ?value akg:score ?score ; akg:confidence ?confidence }}"""
_RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"
# A comment can make each query differ from all before it, so that no answer is remembered.
_SCRIPT = """
paths, n = {}, 0
for line in io.lines("%s") do paths[#paths + 1] = line end
init = function(args) mark = args[1] end
request = function()
  n = n + 1
  local comment = mark and "%%23" .. mark .. n or ""
  return wrk.format("GET", wrk.path .. paths[n %% #paths + 1] .. comment)
end
"""
_RDFLIB = """
import sys, rdflib, uvicorn
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route
graph = rdflib.Graph().parse(sys.argv[1])
async def sparql(request):
    return Response(graph.query(request.query_params["query"]).serialize(format="json"))
uvicorn.run(Starlette(routes=[Route("/sparql", sparql)]), port=int(sys.argv[2]), log_level="error")
"""


@contextmanager
def server(path: str, *line: object) -> Iterator[str]:
    """Start a server on a free port, which takes the place of PORT in its command."""
    port = str(free_port())
    words, address = (
        [str(word).replace("PORT", port) for word in line],
        f"http://127.0.0.1:{port}{path}",
    )
    with running(words, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(requests.ConnectionError):
                requests.get(address, {"query": "ASK {}"})
                break
            time.sleep(0.1)
        yield address


def load(bench: Bench, address: str, seconds: int, *, new: bool = True) -> tuple[float, str]:
    line = [
        "wrk",
        "-t1",
        "-c16",
        f"-d{seconds}",
        "--timeout",
        "20",
        "--latency",
        "-s",
        bench.folder / "load.lua",
        address,
    ]
    line += ["--", str(time.time())] * new
    report = subprocess.run(line, capture_output=True, text=True, check=True).stdout
    rate = float(re.search(r"Requests/sec: +([\d.]+)", report)[1])
    latency = dict(re.findall(r"(50|99)% +(\S+)", report))
    faults = "; ".join(re.findall(r"Non-2xx.*|Socket errors.*", report)) or "no errors"
    return rate, f"{rate:,.0f} a second, median {latency['50']}, 99% {latency['99']}, {faults}"


def point_queries(bench: Bench) -> None:
    """Point queries from 16 clients, each for another word, beside oxigraph and rdflib"""
    bench.run("expand", "broadcaster", "--size", 2000)
    bench.run("export", "broadcaster", "--out", data := bench.folder / "data.nt")
    terms = bench.table("query", "word-values")["term"]
    (bench.folder / "paths").write_text(
        "".join(f"?query={quote(_POINT.format(t))}\n" for t in terms)
    )
    (bench.folder / "load.lua").write_text(_SCRIPT % (bench.folder / "paths"))
    plain = ox.Store(bench.folder / "plain")
    plain.bulk_load(path=data)
    plain.optimize()
    del plain

    ours = (
        sys.executable,
        "-m",
        "affectkg",
        "serve",
        "--store",
        bench.store,
        "--port",
        "PORT",
        "--timeout",
        2,
    )
    with server("/sparql", *ours) as address, ThreadPoolExecutor(8) as pool:
        load(bench, address, 2)
        rate, report = load(bench, address, 6)
        print(f"affectkg: {report}")
        print(f"The same 2,000 queries again and again: {load(bench, address, 6, new=False)[1]}")
        runaways = [pool.submit(requests.get, address, {"query": _RUNAWAY}) for _ in range(24)]
        print(f"With 8 clients sending runaway queries: {load(bench, address, 6)[1]}")
        print("The runaways got:", sorted({runaway.result().text for runaway in runaways}))
    oxigraph = (
        Path(sys.executable).with_name("oxigraph"),
        "serve",
        "--location",
        bench.folder / "plain",
    )
    for name, path, line in (
        ("oxigraph serve", "/query", (*oxigraph, "--bind", "127.0.0.1:PORT")),
        ("rdflib", "/sparql", (sys.executable, "-c", _RDFLIB, data, "PORT")),
    ):
        with server(path, *line) as address:
            load(bench, address, 1)
            other, report = load(bench, address, 6)
            print(f"{name}: {report}; we have {rate / other:.2f} times its rate")


def importing(bench: Bench) -> None:
    """Importing SenticNet 5 and OntoSenticNet"""
    for name in ("SenticNet_v2018.json", "ontosenticnet.zip"):
        result = bench.run("import", reference(f"data/senticnet/{name}"))
        print(f"{result.output.strip()} {result}")
