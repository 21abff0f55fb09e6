"""What is handed over has the hash and the size that its card states."""

import re

import pytest
import requests
from rdflib import DCTERMS, VOID, Graph, URIRef

from affectkg import Store
from affectkg.exchange.export_formats import EXPORT_FORMATS
from affectkg.storage.database import Database
from tests.servers import affectkg_server
from tests.toy import toy_lexicon

pytestmark = pytest.mark.filterwarnings("ignore:Left out as private")
BASE = "https://example.org/data/"


@pytest.fixture(scope="module")
def maker(real_resources, tmp_path_factory):
    Database(folder := tmp_path_factory.mktemp("maker")).add("toy", toy_lexicon())
    store = Store(folder)
    store.review("toy", "fine", "set", values={"valence": 0.4}, author="Żuk", reason='a\t"b"\x7f')
    store.review("toy", "dire", "reject", reason="too strong")
    return store


def stated(card, void, number=3):
    """Give the hash and the triples, on which the card and the VoID description must agree."""
    content_hash = re.search(r"(?s)To cite it.*content hash <code>(\w+)", card)[1]
    triples = int(re.search(r"in (\d+) triples", card)[1])
    graph = Graph().parse(data=void, format="turtle")
    version = URIRef(f"{BASE}toy/version/{number}")
    assert str(graph.value(version, DCTERMS.identifier)) == f"sha256:{content_hash}"
    assert int(graph.value(URIRef(f"{BASE}toy"), VOID.triples)) == triples
    return content_hash, triples


def imported(path, name):
    version = Store(path.with_name(f"{path.name}-{name}")).import_lexicon(path, name=name)
    return version.content_hash, version.triples


@pytest.mark.parametrize(("number", "with_private"), [(1, False), (3, False), (3, True)])
def test_a_published_dump(maker, tmp_path, number, with_private):
    maker.publish(f"toy@{number}", tmp_path, base=BASE, with_private=with_private)
    card, void = ((tmp_path / name).read_text("utf-8") for name in ("toy/index.html", "-/void.ttl"))
    dump = tmp_path / f"toy/version/{number}/dump.ttl.gz"
    assert stated(card, void, number) == imported(dump, "toy") == imported(dump, "żuk_2.0")
    assert (maker.open(f"toy@{number}").version.content_hash in card) == with_private


@pytest.mark.parametrize("ending", [f.ending for f in EXPORT_FORMATS.values() if f.kind == "rdf"])
def test_an_export_in_any_syntax(maker, tmp_path, ending):
    maker.export("toy", path := tmp_path / f"toy{ending}", base="http://example.net/")
    public = maker.open("toy").graph.as_given_out(private=False)
    assert imported(path, "copy") == (public.content_hash, public.triples)


@pytest.mark.parametrize("headers", [{}, {"Via": "a proxy"}], ids=["local", "outsider"])
def test_a_server(maker, tmp_path, headers):
    with affectkg_server(maker.location, "--base", BASE) as server:
        paths = "lexicon/toy.html", "-/void.ttl", "lexicon/toy/version/3/dump.nt.gz", "api/lexicons"
        card, void, dump, api = (requests.get(f"{server}/{one}", headers=headers) for one in paths)
    (tmp_path / "dump.nt.gz").write_bytes(dump.content)
    assert stated(card.text, void.text) == imported(tmp_path / "dump.nt.gz", "dump")
    whole = maker.open("toy").version.content_hash
    assert (whole in card.text) == (whole in api.text) == (not headers)


def test_every_version_of_the_public_view_has_its_own_hash(maker):
    public = maker.public()
    for version in public.versions():
        assert public.open(version).graph.verify().content_hash == version.content_hash
