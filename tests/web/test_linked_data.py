import gzip
import html
import re
from urllib.parse import urldefrag

import pytest
import rdflib
import requests
from rdflib import DCAT, DCTERMS, RDF, VOID, URIRef

from affectkg.storage import documents
from affectkg.web import api
from tests.publishing.odd_lexicons import ODD, add_odd_lexicons


@pytest.fixture(scope="module")
def folder(real_resources, tmp_path_factory):
    return add_odd_lexicons(tmp_path_factory.mktemp("store"))


def graph_at(iri, media_type="text/turtle"):
    reply = requests.get(iri, headers={"Accept": media_type})
    assert reply.headers["Content-Type"].startswith(media_type), iri
    return rdflib.Graph().parse(data=reply.text, format=media_type)


def dump_of(origin, name, number):
    packed = requests.get(f"{origin}/lexicon/{name}/version/{number}/dump.nt.gz").content
    return rdflib.Graph().parse(data=gzip.decompress(packed), format="nt")


@pytest.mark.parametrize(
    "media_type",
    ["text/turtle", "application/ld+json", "application/n-triples", "application/rdf+xml"],
)
def test_the_documents_together_are_the_lexicon(origin, media_type):
    whole = dump_of(origin, "toy", 2)
    for address in {urldefrag(subject)[0] for subject in whole.subjects()}:
        own = {
            triple
            for triple in whole
            if urldefrag(triple[0])[0] == address or triple[2] == URIRef(address)
        }
        assert own <= set(graph_at(address, media_type))


def test_any_term_has_a_page_and_stays_text(origin):
    entries = [
        e
        for e in dump_of(origin, "odd%2Eone", 1).subjects(RDF.type)
        if "/entry/" in e and not re.search(r"#|/w\d", e)
    ]
    assert len(entries) == len(ODD)
    titles = set()
    for entry in entries:
        if not entry.endswith("%2E%2E"):  # clients read that as a step up
            page = requests.get(entry, headers={"Accept": "text/html"}).text
            assert "<script>" not in page
            titles.add(html.unescape(re.search("<h1>(.*)</h1>", page)[1]))
    assert titles == set(ODD) - {".."}
    assert requests.get(f"{origin}/lexicon/toy/entry/absent").status_code == 404


def test_long_lists_are_paged_and_say_so(origin):
    address, entries = f"{origin}/lexicon/odd.one", set()
    first = requests.get(address)
    for reply in (first, requests.get(address + first.links["next"]["url"])):
        entries |= {
            o for _, p, o in rdflib.Graph().parse(data=reply.text) if p.endswith("lime#entry")
        }
    assert len(entries) == 250 + len(ODD) > documents.LINKS_PER_PAGE and not reply.links


def test_a_lexicon_says_nothing_twice(origin):
    lines = requests.get(f"{origin}/lexicon/toy.nt").text.splitlines()
    assert len(lines) == len(set(lines)) > 20


def test_void_and_dcat(origin):
    catalog, toy = graph_at(f"{origin}/.well-known/void"), URIRef(f"{origin}/lexicon/toy")
    assert int(catalog.value(toy, VOID.triples)) == len(dump_of(origin, "toy", 2))
    assert "by-sa" in catalog.value(toy, DCTERMS.license) and "share-alike" in catalog.value(
        toy, DCTERMS.rights
    )
    links = {
        s.rpartition("/")[2]: int(catalog.value(s, VOID.triples))
        for s in catalog.objects(toy, VOID.subset)
    }
    assert links == {"WordNet": 5, "ILI": 5, "ConceptNet": 4, "Wikidata": 2}
    earlier = catalog.value(URIRef(f"{toy}/version/2"), URIRef(f"{DCAT}previousVersion"))
    assert all(requests.get(url).ok for url in graph_at(earlier).objects(None, DCAT.downloadURL))


def test_the_api(origin):
    root = f"{origin}/api/lexicons"
    described = requests.get(f"{origin}/api/openapi.json").json()
    assert set(described["paths"]) == {route.path for route in api.ROUTES[1:]}
    schemas = described["components"]["schemas"]
    assert [one["name"] for one in requests.get(root).json()] == ["odd.one", "toy"]
    entry = requests.get(f"{root}/toy@1/lookup", {"term": "Worse"}).json()
    assert entry["values"]["valence"]["score"] == -1 and requests.get(entry["iri"]).ok
    assert list(entry) == list(schemas["Entry"]["properties"])
    assert (
        requests.get(f"{root}/toy/explain", {"term": "dire"}).json()["shares"][0]["seed"] == "bad"
    )
    first, second = requests.post(f"{root}/odd.one/score", json={"texts": ["not naïve", ""]}).json()
    assert first["values"]["valence"] < 0 == second["values"]["valence"]
    assert list(first) == list(schemas["Score"]["properties"])
    assert list(first["matches"][0]) == list(schemas["Match"]["properties"])
    for reply, status in (
        (requests.get(f"{root}/toy/lookup", {"term": "absent"}), 404),
        (requests.post(f"{root}/toy/score", json=[1]), 400),
        (requests.post(f"{root}/toy/score", json={"text": "x" * 300_000}), 413),
    ):
        assert reply.status_code == status and reply.json()["error"]
