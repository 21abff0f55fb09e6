"""Corpus sentences, reviewers and reasons leave the store only on request."""

import gzip
import http.client
import io
import tarfile
import warnings
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import requests

from affectkg import AffectWarning, Store
from affectkg.exchange.export_formats import EXPORT_FORMATS
from affectkg.lexicons.service import open_database
from affectkg.rdf.iris import BASE
from affectkg.storage.database import Database
from affectkg.storage.privacy import private_quads
from affectkg.storage.public_view import PublicView
from affectkg.storage.snapshot import Snapshot
from affectkg.web.app import Application
from affectkg.web.settings import ServerSettings
from tests.servers import affectkg_server, oxigraph_server
from tests.toy import imported_lexicon, toy_lexicon

SENTENCE, REVIEWER, REASON = MARKERS = "fine thread", "Quillfeather", "hushmoney"
PRIVATE_WORDS = {"author": REVIEWER, "reason": REASON}
NOTICE = "Left out as private: corpus sentences, reviewers, reasons"
PROXIED = {"X-Forwarded-For": "192.0.2.1"}
EVERYTHING = "SELECT * { GRAPH ?g { ?s ?p ?o } }"
QUERIES = [
    EVERYTHING,
    "SELECT * { ?s ?p ?o }",
    "SELECT * { ?s !rdf:type ?o }",
    f"SELECT * FROM <{BASE}toy/version/2> {{ ?s ?p ?o }}",
    "CONSTRUCT WHERE { ?s ?p ?o }",
    f"DESCRIBE <{BASE}toy/review/1> <{BASE}toy/entry/fine#00000005-a>",
]
PAGES = [
    "/api/lexicons/toy/explain?term=fine",
    "/api/lexicons/toy@2/explain?term=fine",
    "/-/diff/toy?from=toy@1",
    "/lexicon/toy/entry/fine.html?version=2",
    *(f"/lexicon/toy/entry/fine.{ending}" for ending in ("html", "ttl", "jsonld", "nt", "rdf")),
    *(f"/lexicon/toy/review/1.{ending}" for ending in ("html", "ttl", "jsonld", "nt", "rdf")),
]
DUMPS = [f"/lexicon/toy/version/{n}/dump.{end}.gz" for n in (2, 3) for end in ("ttl", "nt")]


def markers_in(content):
    if content.startswith(b"\x1f\x8b"):
        content = gzip.decompress(content)
    elif content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    return {marker for marker in MARKERS if marker.encode() in content}


def markers_at(address, headers=None, **parameters):
    reply = requests.get(address, parameters, headers=headers)
    assert reply.ok, (address, reply.text)
    return markers_in(reply.content)


def fill(location):
    open_database(location).add("toy", toy_lexicon())
    Store(location).review("toy", "fine", "set", values={"valence": 0.4}, **PRIVATE_WORDS)
    Store(location).review("toy", "dire", "reject", **PRIVATE_WORDS)


@pytest.fixture(scope="module")
def folder(real_resources, tmp_path_factory):
    fill(folder := tmp_path_factory.mktemp("private"))
    return folder


@pytest.fixture(scope="module")
def local(folder):
    with affectkg_server(folder) as address:
        yield address


@pytest.fixture(scope="module", params=["public", "proxied"])
def outsider(request, folder, local):
    if request.param == "proxied":
        yield local, PROXIED
        return
    with affectkg_server(folder, "--public") as address:
        yield address, {}


@pytest.mark.parametrize("query", QUERIES)
def test_no_query_of_an_outsider_sees_them(local, outsider, query):
    server, headers = outsider
    assert markers_at(f"{local}/sparql", query=query)  # an answer that the server now remembers
    assert not markers_at(f"{server}/sparql", headers, query=query)
    assert not markers_at(f"{server}/-/query", headers, query=query)
    assert not markers_at(f"{server}/-/query", headers, query=query, download="csv")


def test_they_cannot_be_guessed_and_nothing_else_is_missing(local, outsider):
    def ask(query, server, headers):
        return requests.get(f"{server}/sparql", {"query": query}, headers=headers).json()

    for marker in MARKERS:
        probe = f'ASK {{ GRAPH ?g {{ ?s ?p ?o FILTER (CONTAINS(STR(?o), "{marker}")) }} }}'
        assert ask(probe, local, {})["boolean"] and not ask(probe, *outsider)["boolean"]
    count = "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }"
    whole, public = (
        int(ask(count, *asker)["results"]["bindings"][0]["n"]["value"])
        for asker in ((local, {}), outsider)
    )
    assert whole - public == 5  # a sentence, and two reviews' reviewers and reasons


def test_no_page_or_download_of_an_outsider_has_them(local, outsider):
    server, headers = outsider
    downloads = [f"/-/export/toy?format={name}&private=yes" for name in ("turtle", "jsonld")]
    for path in [*PAGES, *downloads]:
        assert markers_at(local + path), path
        assert not markers_at(server + path, headers), path
    for path in ["/", "/lexicon/toy.html", "/-/browse/toy", "/-/seeds/toy", *DUMPS]:
        assert not markers_at(server + path, headers), path
    for page in ("history/toy", "reviews/toy", "reviews/toy?download=csv"):
        assert markers_at(f"{local}/-/{page}"), page
        assert not markers_at(f"{server}/-/{page}", headers), page
    for page in ("review", "audit", "sheet"):
        assert requests.get(f"{server}/-/{page}/toy", headers=headers).status_code == 403


def test_a_proxy_is_known_by_other_signs_too(local):
    for header in ("Forwarded", "Via", "X-Real-IP", "X-Forwarded-Proto"):
        assert not markers_at(f"{local}/sparql", {header: "x"}, query=EVERYTHING)

    class OldProtocol(http.client.HTTPConnection):
        _http_vsn, _http_vsn_str = 10, "HTTP/1.0"

    connection = OldProtocol(urlsplit(local).netloc)
    connection.request("GET", PAGES[0])
    reply = connection.getresponse()
    assert reply.status == 200 and not markers_in(reply.read())


def test_a_local_download_has_them_only_if_the_box_is_ticked(local):
    page = f"{local}/-/share/toy"
    assert 'name="private"' in requests.get(page).text
    assert 'name="private"' not in requests.get(page, headers=PROXIED).text
    assert markers_at(f"{local}/-/export/toy", private="yes") == set(MARKERS)
    for path in ["/-/export/toy", *DUMPS]:
        assert not markers_at(local + path)


def test_a_public_server_says_what_it_leaves_out(folder, capsys, monkeypatch):
    monkeypatch.delenv("AFFECTKG_QUIET", raising=False)
    for with_private in (False, True):
        settings = ServerSettings(public=True, with_private=with_private)
        Application(Store(folder), settings).announce_public()
        assert (NOTICE in capsys.readouterr().err) != with_private


def test_a_public_server_gives_them_on_request(folder):
    with affectkg_server(folder, "--public", "--with-private") as server:
        assert markers_at(f"{server}/sparql", query=EVERYTHING) == set(MARKERS)
        assert markers_at(server + PAGES[0]) == markers_at(server + DUMPS[0]) == set(MARKERS)


def test_a_public_server_follows_writes_and_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setenv("AFFECTKG_CACHE", str(tmp_path / "cache"))
    Database(folder := tmp_path / "store").add("list", imported_lexicon())
    with affectkg_server(folder, "--public") as server:

        def everything():
            return requests.get(f"{server}/sparql", {"query": EVERYTHING}).content

        assert b"nice" in everything() and not (tmp_path / "cache/public").exists()
        for name in ("first", "second"):
            Database(folder).add(name, toy_lexicon())
            assert f"/{name}/entry".encode() in everything() and not markers_in(everything())
        Database(folder).remove("first")
        assert b"/first/entry" not in everything()
    assert not list((tmp_path / "cache/public").rglob("*.sst"))


def assert_only_private_triples_are_missing(database):
    public = set(PublicView(database).snapshot().store)
    whole = database.snapshot().store
    private = set(private_quads(whole))
    assert private and public == set(whole) - private


def test_the_view_of_an_upgraded_store_writes_nothing_to_it(real_resources, tmp_path):
    with tarfile.open(Path(__file__).parent / "stores/format-1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    Database(tmp_path / "store").snapshot()  # which upgrades it
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    assert_only_private_triples_are_missing(Database(tmp_path / "store"))
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == before


def test_the_view_of_a_remote_store(real_resources, tmp_path):
    with oxigraph_server(tmp_path) as address:
        open_database(address).add("toy", toy_lexicon())
        with affectkg_server(address, "--public") as server:
            assert not markers_at(f"{server}/sparql", query=EVERYTHING)
            Store(address).review("toy", "dire", "reject", **PRIVATE_WORDS)
            content = requests.get(f"{server}/sparql", {"query": EVERYTHING}).content
            assert b"/toy/review/1" in content and not markers_in(content)
        assert_only_private_triples_are_missing(open_database(address))


def test_files_that_cannot_be_linked_are_copied(toy_folder, tmp_path, monkeypatch):
    def refuse(_snapshot, _target):
        raise PermissionError

    whole = Database(toy_folder).snapshot()
    monkeypatch.setattr(Snapshot, "copy_to", refuse)
    whole.copy_to(tmp_path / "copy")
    assert set(type(whole.store)(tmp_path / "copy")) == set(whole.store)


@pytest.mark.parametrize("ending", [one.ending for one in EXPORT_FORMATS.values()])
def test_no_export_has_them(folder, tmp_path, ending):
    is_rdf = ending in (".ttl", ".nt", ".nq", ".trig", ".jsonld", ".rdf")
    path = tmp_path / f"toy{ending}"
    with warnings.catch_warnings(record=True, action="always") as said:
        Store(folder).export("toy", path, dimension=None if is_rdf else "valence")
    assert not markers_in(path.read_bytes())
    assert sum(NOTICE in str(one.message) for one in said) == is_rdf


def test_an_audit_report_lacks_them(store, tmp_path):
    Database(tmp_path / "store").add("imported", imported_lexicon())
    store.review("imported", "nice", "reject", **PRIVATE_WORDS)
    store.audit("imported", html=tmp_path / "audit.html")
    assert not markers_in((tmp_path / "audit.html").read_bytes())


def test_an_export_without_them_validates_imports_and_explains(folder, store, tmp_path):
    with pytest.warns(AffectWarning, match=NOTICE):
        Store(folder).export("toy", path := tmp_path / "toy.ttl")
    assert store.validate(path).conforms
    store.import_lexicon(path, name="toy")
    assert "review 1" in str(store.explain("toy", "fine"))
    assert store.query("word-values").equals(Store(folder).query("word-values"))


@pytest.mark.filterwarnings("error::affectkg.AffectWarning")
def test_nothing_is_said_if_nothing_is_left_out(folder, store, tmp_path):
    Store(folder).export("toy", tmp_path / "toy.ttl", with_private=True)
    Store(folder).backup(tmp_path / "all.nq")
    for name in ("toy.ttl", "all.nq"):
        assert markers_in((tmp_path / name).read_bytes()) == set(MARKERS)
    Database(tmp_path / "store").add("list", imported_lexicon())
    store.export("list", tmp_path / "list.ttl")


def test_no_published_file_has_them(folder, tmp_path):
    with pytest.warns(AffectWarning, match=NOTICE):
        Store(folder).publish("toy", tmp_path, base="https://example.org/")
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert files and not [path for path in files if markers_in(path.read_bytes())]
