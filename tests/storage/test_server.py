"""Servers that cannot be installed here, imitated on loopback over a real in-memory store."""

from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pyoxigraph as ox
import pytest

from affectkg import Store, StoreError

BACKUP = Path(__file__).parent.parent / "stores" / "format-1.nq.gz"
OTHER_DATA = ox.Quad(*(ox.NamedNode(f"https://example.org/{part}") for part in "spog"))


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("AFFECTKG_CACHE", str(tmp_path / "cache"))


def imitate(web, query_path, graphs_path, *, graph_parameter):
    """Answer queries and writes. A write that names no graph is about the whole store."""
    quads = ox.Store()
    quads.add(OTHER_DATA)

    def answer(request):
        address = urlsplit(request.path)
        body = request.rfile.read(int(request.headers.get("Content-Length", 0)))
        named = parse_qs(address.query).get(graph_parameter)
        graph = ox.NamedNode(named[0]) if named else None
        if address.path == query_path and body.startswith(b"query="):
            result = quads.query(parse_qs(body.decode())["query"][0])
            request.reply(200, result.serialize(format=ox.QueryResultsFormat.JSON))
        elif address.path != graphs_path or request.command == "GET":
            request.reply(404)
        elif request.command == "POST":
            quads.load(body, ox.RdfFormat.TURTLE, to_graph=graph)
            request.reply(204)
        else:
            quads.remove_graph(graph) if graph else quads.clear()
            request.reply(204)

    web.answer = answer
    return quads


def test_a_server_that_ignores_graph_names_loses_nothing(web, monkeypatch):
    path = "/blazegraph/sparql"
    quads = imitate(web, path, path, graph_parameter="context-uri")
    monkeypatch.setenv("AFFECTKG_GRAPH_STORE", web.address + path)
    with pytest.raises(StoreError, match="Graph Store Protocol"):
        Store(web.address + path).restore(BACKUP)
    assert OTHER_DATA in quads
    assert len(quads) == 2  # with the trial triple


def test_a_repository_of_graphdb_or_rdf4j(web):
    path = "/rdf4j-server/repositories/lexicons"
    quads = imitate(web, path, f"{path}/rdf-graphs/service", graph_parameter="graph")
    store = Store(web.address + path)
    store.restore(BACKUP)
    assert store.query("word", lexicon="propagated", term="dread")["score"].to_list() == [0.3]
    for name in store.list()["name"]:
        store.remove(name)
    assert list(quads) == [OTHER_DATA]
