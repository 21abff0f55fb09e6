import csv
import io
import time
from concurrent.futures import ThreadPoolExecutor

import pyoxigraph as ox
import pytest
import rdflib
import requests
from rdflib.collection import Collection
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import JSON, POST, SPARQLWrapper

from affectkg.core.version import Version
from affectkg.storage.database import Database
from tests.servers import affectkg_server
from tests.toy import toy_lexicon

ENTRIES = "SELECT (COUNT(*) AS ?n) { ?entry a ontolex:LexicalEntry }"
JOIN = "?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l"
RUNAWAY = f"SELECT (COUNT(*) AS ?n) {{ {JOIN} }}"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    Database(folder := tmp_path_factory.mktemp("store")).add("toy", toy_lexicon())
    return folder


@pytest.fixture(scope="module")
def origin(folder):
    with affectkg_server(folder, "--timeout", 1.5, "--workers", 4) as address:
        yield address


def ask(origin, query, accept="*/*", **more):
    return requests.post(f"{origin}/sparql", {"query": query, **more}, headers={"Accept": accept})


def value(reply):
    return next(iter(reply.json()["results"]["bindings"][0].values()))["value"]


def test_the_w3c_query_tests(reference, tmp_path):
    suite = reference / "data/w3c-protocol-tests/protocol"
    manifest = rdflib.Graph().parse(suite / "manifest.ttl")
    ht, mf, cnt = map(
        rdflib.Namespace, (dict(manifest.namespaces())[p] for p in ("ht", "mf", "cnt"))
    )
    for n in (1, 2, 3):
        version = Version(
            f"data{n}",
            1,
            "",
            [],
            0,
            0,
            str(n),
            [f"http://kasei.us/2009/09/sparql/data/data{n}.rdf"],
        )
        Database(tmp_path).put(version, [(suite / f"data{n}.nt").read_text()])
    tests = [
        t for t in manifest.subjects(rdflib.RDF.type, mf.ProtocolTest) if "update" not in t.fragment
    ]
    assert len(tests) == 20
    with affectkg_server(tmp_path) as origin:
        for test in tests:
            [request] = Collection(
                manifest, manifest.value(manifest.value(test, mf.action), ht.requests)
            )
            body, expected = manifest.value(request, ht.body), manifest.value(request, ht.resp)
            fields = Collection(manifest, manifest.value(request, ht.headers) or rdflib.RDF.nil)
            reply = requests.request(
                str(manifest.value(request, ht.methodName)),
                origin + manifest.value(request, ht.absolutePath),
                headers={
                    str(manifest.value(f, ht.fieldName)): str(manifest.value(f, ht.fieldValue))
                    for f in fields
                },
                data=body
                and manifest.value(body, cnt.chars).encode(
                    str(manifest.value(body, cnt.characterEncoding))
                ),
            )
            statuses = {status.fragment for status in manifest.objects(expected, mf.expectedStatus)}
            assert f"StatusCode{reply.status_code // 100}xx" in statuses, test
            if kind := manifest.value(expected, mf.expectedFormat):
                wanted = "text/turtle" if str(kind) == "RDF" else "application/sparql-results+json"
                assert reply.headers["Content-Type"].startswith(wanted), test
            if (answer := manifest.value(expected, mf.expectedBoolean)) is not None:
                assert reply.json()["boolean"] is answer.value, test


def test_usual_clients(origin):
    client = SPARQLWrapper(f"{origin}/sparql")
    client.setQuery(ENTRIES)
    assert "5" in client.queryAndConvert().toxml()
    client.setReturnFormat(JSON)
    client.setMethod(POST)
    assert client.queryAndConvert()["results"]["bindings"][0]["n"]["value"] == "5"
    graph = rdflib.Graph(SPARQLStore(f"{origin}/sparql"), rdflib.graph.DATASET_DEFAULT_GRAPH_ID)
    entry = rdflib.URIRef(f"{origin}/lexicon/toy/entry/dire")
    assert graph.value(entry, rdflib.RDF.type).endswith("LexicalEntry")


def test_every_format(origin):
    for syntax in (getattr(ox.QueryResultsFormat, name) for name in ("JSON", "XML", "TSV")):
        reply = ask(origin, ENTRIES, f"text/html, {syntax.media_type};q=0.9, */*;q=0.1")
        assert next(ox.parse_query_results(reply.content, syntax))["n"].value == "5"
    assert list(csv.reader(io.StringIO(ask(origin, ENTRIES, "text/csv").text))) == [["n"], ["5"]]
    for media_type in (
        "text/turtle",
        "application/ld+json",
        "application/n-triples",
        "application/rdf+xml",
    ):
        reply = ask(origin, "CONSTRUCT WHERE { ?e a ontolex:LexicalEntry }", media_type)
        assert len(rdflib.Graph().parse(data=reply.text, format=media_type)) == 5
    assert ask(origin, ENTRIES, "image/png").status_code == 406
    description = rdflib.Graph().parse(data=requests.get(f"{origin}/sparql").text)
    assert rdflib.URIRef(f"{origin}/sparql") in set(description.objects())


def test_new_versions_appear_and_old_ones_can_be_named(origin, folder):
    score = f"SELECT ?s {{ <{origin}/lexicon/second/entry/dire#word/value/valence> akg:score ?s }}"
    for dire in (-0.3, -0.4):
        Database(folder).add("second", toy_lexicon(dire))
        assert value(ask(origin, score)) == str(dire)
    assert (
        value(ask(origin, score, **{"default-graph-uri": f"{origin}/lexicon/second/version/1"}))
        == "-0.3"
    )
    Database(folder).remove("second")
    assert value(ask(origin, ENTRIES)) == "5"
    assert len({value(ask(origin, "SELECT (RAND() AS ?r) {}")) for _ in range(2)}) == 2


def test_runaways_are_stopped_while_others_are_answered(origin):
    with ThreadPoolExecutor(4) as pool:
        runaways = [pool.submit(ask, origin, RUNAWAY) for _ in range(4)]
        time.sleep(0.1)
        assert value(ask(origin, ENTRIES + "#1")) == "5"
        replies = [runaway.result() for runaway in runaways]
    assert {reply.status_code for reply in replies} == {503}
    assert any("time limit of 1.5 s" in reply.text for reply in replies)
    assert value(ask(origin, ENTRIES + "#2")) == "5"


@pytest.fixture(scope="module")
def small_origin(folder):
    with affectkg_server(folder, "--memory", 300) as address:
        yield address


@pytest.mark.parametrize(
    ("query", "message"),
    [
        (f"SELECT * {{ {JOIN} }} ORDER BY ?c", "memory"),
        (f'SELECT ("{"0" * 100_000}" AS ?x) {{ ?a ?b ?c . ?d ?e ?f }}', "larger than the limit"),
        ("ASK { FILTER (" + "1+" * 200_000 + "1) }", "crashed"),
        ("ASK " + "{" * 20_000 + "}" * 20_000, "nests"),
        ("ASK {}" + " " * 1_100_000, "longer than"),
    ],
    ids=lambda text: text[:20],
)
def test_limits_give_an_error_and_never_a_part(small_origin, query, message):
    reply = ask(small_origin, query, "text/csv")
    assert reply.status_code >= 400 and message in reply.text
    assert value(ask(small_origin, f"{ENTRIES} # {message}")) == "5"


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK { sErViCe#x\nSILENT<URL>{ ?s ?p ?o } }",
        "PREFIX x: <URL> ASK { SERVICEx:a { ?s ?p ?o } }",
        "ASK { BIND (<URL> AS ?u) FILTER EXISTS { SERVICE ?u {} } }",
        "ASK { \\u0053ERVICE <URL> { ?s ?p ?o } }",
        "LOAD <URL>",
    ],
)
def test_nothing_is_fetched(origin, web, query):
    query = query.replace("URL", f"{web.address}/")
    assert ask(origin, query).status_code == 400
    assert requests.post(f"{origin}/sparql", {"update": query}).status_code == 403
    assert (
        ask(origin, f"ASK FROM <{web.address}/data> {{ ?service ?p 'SERVICE <x>' }}").status_code
        == 200
    )
    assert web.requests == []


def test_the_command_line_may_federate(origin, tmp_path, command):
    query = f"SELECT ?n {{ SERVICE <{origin}/sparql> {{ {ENTRIES} }} }}"
    assert command("query", query, "--federate").stdout.split() == ["n", "5"]
    assert "--federate" in command("query", query).stderr


@pytest.mark.parametrize("path", ["/sparql?query=ASK{}", "/lexicon/toy", "/api/lexicons"])
def test_other_sites_read_nothing_from_a_private_server(origin, path):
    assert "Access-Control-Allow-Origin" not in requests.get(origin + path).headers
    for foreign in (
        {"Host": "evil.example"},
        {"Origin": "https://evil.example"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        assert requests.get(origin + path, headers=foreign).status_code == 403


def test_publishing_is_a_choice(folder, command):
    assert "--public" in command("serve", "--host", "0.0.0.0", "--store", folder).stderr
    with affectkg_server(folder, "--public", "--base", "https://data.example.org/affect") as origin:
        reply = requests.get(
            f"{origin}/affect/toy/entry/fine", headers={"Host": "data.example.org"}
        )
        assert reply.headers["Access-Control-Allow-Origin"] == "*"
        assert (
            "<https://data.example.org/affect/toy/entry/fine>" in reply.text
            and "thread" not in reply.text
        )


def test_forms_are_read_as_utf8(origin):
    text = "naïve + 50% & \\\\ =\N{GRINNING FACE}"
    assert value(ask(origin, f'SELECT ("{text}" AS ?x) {{}}')) == text.replace("\\\\", "\\")
    reply = requests.get(f"{origin}/sparql?query=ASK%FF")
    assert reply.status_code == 400 and "UTF-8" in reply.text
