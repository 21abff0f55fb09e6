"""What every kind of store promises: embedded, and on real oxigraph and Virtuoso servers."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from affectkg import InputError, Store, StoreError, ValidationError
from affectkg.graph import remote
from affectkg.graph.server import Server
from affectkg.library import operations
from tests.servers import free_port, oxigraph_server, virtuoso_server
from tests.toy import toy_lexicon

SERVERS = {"oxigraph": oxigraph_server, "virtuoso": virtuoso_server}


@pytest.fixture(
    scope="module",
    params=["embedded", "oxigraph", pytest.param("virtuoso", marks=pytest.mark.slow)],
)
def location(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "embedded":
        yield str(folder)
        return
    with SERVERS[request.param](folder) as address:
        yield address


@pytest.fixture
def machine(location, tmp_path_factory, monkeypatch):
    """Open the store as a new machine would, with an empty cache."""
    monkeypatch.setenv("AFFECTKG_STORE_USER", "dba")
    monkeypatch.setenv("AFFECTKG_STORE_PASSWORD", "dba")

    def opened():
        monkeypatch.setenv("AFFECTKG_CACHE", str(tmp_path_factory.mktemp("cache")))
        return Store(location)

    yield opened
    store = opened()
    for name in store.list()["name"]:
        store.remove(name)


def add(location, name="toy", **changes):
    return operations.open_database(location).add(name, toy_lexicon(**changes))


def test_versions_are_seen_exactly_from_another_machine(machine, location, toy_store, tmp_path):
    machine()
    assert [add(location).number, add(location, dire=-0.712345).number] == [1, 2]
    other = machine()
    assert other.query("word", term="dire")["score"].to_list() == [0.4, -0.712345]
    assert str(other.explain("toy@1", "dire")) == str(toy_store.explain("toy", "dire"))
    assert other.query("SELECT DISTINCT ?g { GRAPH ?g { ?s ?p ?o } }").height == 2
    assert other.validate("toy").conforms
    assert (
        other.list(versions=True)["content_hash"][0]
        == toy_store.list(versions=True)["content_hash"][0]
    )


def test_removal_and_numbers(machine, location):
    reader = machine()
    for _ in range(2):
        add(location)
    reader.explain("toy", "dire")
    machine().remove("toy@2")
    assert reader.list(versions=True)["version"].to_list() == [1]
    assert add(location).number == 3
    machine().remove("toy")
    assert add(location, dire=-0.5).number == 1
    assert reader.explain("toy", "dire").entry.values["valence"].score == -0.5
    with pytest.raises(InputError, match="no lexicon"):
        reader.remove("other")


def test_an_invalid_lexicon_is_not_stored(machine, location):
    store = machine()
    add(location)
    with pytest.raises(ValidationError):
        add(location, dire=-1.5)
    assert store.list(versions=True).height == 1


def test_writers_at_once_get_versions_of_their_own(machine, location):
    store, scores = machine(), [-0.1, -0.2, -0.3, -0.4]
    with ThreadPoolExecutor(4) as pool:
        versions = list(pool.map(lambda dire: add(location, dire=dire), scores))
    assert [store.explain(v, "dire").entry.values["valence"].score for v in versions] == scores


def test_odd_text_survives(machine, location):
    machine()
    lexicon, odd = toy_lexicon(), 'a "b" \\ \t\u2028 😀 <c>'
    sense = replace(lexicon.entries[0].senses[0], attestations=(odd,))
    entries = (replace(lexicon.entries[0], senses=(sense,)), *lexicon.entries[1:])
    operations.open_database(location).add("toy", replace(lexicon, entries=entries))
    assert machine().explain("toy", "bad").entry.senses[0].attestations == (odd,)


@pytest.mark.parametrize(
    "spoil", [lambda text: text + "not RDF", lambda text: text.partition("\n")[2]]
)
def test_a_failed_upload_harms_nothing(machine, location, monkeypatch, spoil):
    if not location.startswith("http"):
        pytest.skip("there is no upload")
    machine()
    first, send, sent = add(location), Server.add, []

    def faulty(server, graph, text):
        sent.append(graph)
        send(server, graph, spoil(text) if len(sent) == 3 else text)

    with monkeypatch.context() as patch:
        patch.setattr(remote, "_TRIPLES_AT_ONCE", 100)
        patch.setattr(Server, "add", faulty)
        with pytest.raises(StoreError):
            add(location, dire=-0.1)
    assert machine().explain("toy", "dire").lexicon == "toy@1"
    assert [Server(location).count(graph) for graph in (first.graphs[0], sent[1])] == [
        first.triples,
        0,
    ]


def test_faulty_addresses():
    with pytest.raises(StoreError, match="Could not reach"):
        Store(f"http://127.0.0.1:{free_port()}").list()
    with pytest.raises(StoreError, match="AFFECTKG_STORE_USER") as refusal:
        Store("http://me:secret@127.0.0.1/")
    assert "secret" not in str(refusal.value)


def test_reviews_and_backups(machine, location, tmp_path):
    store = machine()
    add(location)
    store.review("toy", "dire", "reject", reason="why")
    store.backup(tmp_path / "all.nq.gz")
    store.remove("toy")
    store.restore(tmp_path / "all.nq.gz")
    other = machine()
    assert other.reviews("toy")["reason"].to_list() == ["why"]
    other.rollback("toy@1")
    assert other.query("word", term="dire")["score"].to_list() == [0.4, -0.8]
