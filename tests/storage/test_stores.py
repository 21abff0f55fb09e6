"""What every kind of store promises: embedded, and on real oxigraph and Virtuoso servers."""

import itertools
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import pytest

from affectkg import InputError, Store, StoreError, ValidationError
from affectkg.lexicons import saving
from affectkg.lexicons.service import open_database
from affectkg.storage import remote, turns
from affectkg.storage.catalog import STORE_TERMS
from affectkg.storage.server_records import ServerRecords
from affectkg.storage.sparql_server import Server
from tests.curation.interleaving import before_the_next_write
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
    return open_database(location).add(name, toy_lexicon(**changes))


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
    open_database(location).add("toy", replace(lexicon, entries=entries))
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


def decided(store):
    return store.reviews("toy").filter("in_force").select("number", "term").rows()


def dire(store):
    return store.explain("toy", "dire").entry.values["valence"].score


@pytest.mark.parametrize("write", ["run", "export", "rollback"])
def test_a_first_review_made_during_another_write_is_kept(machine, location, tmp_path, write):
    store, database = machine(), open_database(location)
    add(location)
    add(location, dire=-0.5)
    store.export("toy", tmp_path / "toy.ttl")
    writes = {
        "run": lambda: saving.store_reviewed(database, "toy", toy_lexicon()),
        "export": lambda: store.import_lexicon(tmp_path / "toy.ttl", name="toy"),
        "rollback": lambda: store.rollback("toy@1"),
    }
    with before_the_next_write(lambda: machine().review("toy", "dire", "reject")):
        written = writes[write]()
    assert store.list()["version"].to_list() == [written.number]
    assert (decided(store), dire(store)) == ([(1, "dire")], 0)
    store.review("toy", "dire", "undo")
    assert dire(store) == (-0.5 if write == "export" else -0.8)


def test_reviewers_at_once_do_not_miss_each_other(machine, location):
    machine()
    add(location)
    terms = ["bad", "dire", "fine", "good"]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda term: Store(location).review("toy", term, "reject"), terms))
    numbers, found = zip(*decided(machine()), strict=True)
    assert (numbers, sorted(found)) == ((1, 2, 3, 4), terms)


def test_the_number_of_a_review_is_never_used_again(machine, location, tmp_path):
    store = machine()
    add(location)
    store.review("toy", "dire", "reject")
    store.rollback("toy@1")
    store.remove(store.review("toy", "fine", "reject"))
    store.remove("toy@2")
    store.backup(tmp_path / "all.nq")
    store.remove("toy")
    store.restore(tmp_path / "all.nq")
    machine().review("toy", "good", "reject")
    assert decided(store) == [(3, "good")]
    with pytest.raises(InputError, match="no such review"):
        store.review("toy", "", "undo", number=1)


@pytest.fixture
def on_a_server(location):
    if not location.startswith("http"):
        pytest.skip("writers to a folder queue on a lock")


def hold_first_record(monkeypatch, meanwhile):
    """Run something after a writer's last look at the server, and before its record arrives."""
    send, waiting = Server.add, [meanwhile]

    def late(server, graph, text):
        if graph.endswith("/record") and waiting:
            waiting.pop()()
        send(server, graph, text)

    monkeypatch.setattr(Server, "add", late)


def test_a_reviewer_waits_for_one_who_is_about_to_finish(
    on_a_server, machine, location, monkeypatch
):
    store, second = machine(), []
    add(location)

    def start_second():
        second.append(pool.submit(Store(location).review, "toy", "fine", "reject"))
        while len(Server(location).values(f"GRAPH ?g {{ ?s <{STORE_TERMS}ready> ?value }}")) < 2:
            assert not second[0].done()

    with ThreadPoolExecutor(1) as pool:
        hold_first_record(monkeypatch, start_second)
        store.review("toy", "dire", "reject")
        second[0].result()
    assert decided(store) == [(1, "dire"), (2, "fine")]


def test_a_stalled_reviewer_blocks_nobody_and_is_told(on_a_server, machine, location, monkeypatch):
    store = machine()
    add(location)
    monkeypatch.setattr(turns, "_PATIENCE", 0.1)
    hold_first_record(monkeypatch, lambda: Store(location).review("toy", "fine", "reject"))
    with pytest.raises(StoreError, match="another writer may have passed it"):
        store.review("toy", "dire", "reject")
    assert [term for _, term in decided(store)] == ["fine"]


def records(store):
    return store.list(versions=True).drop("name").rows()


def graphs_on_the_server(location):
    return Server(location).values("{ SELECT DISTINCT ?value { GRAPH ?value { ?s ?p ?o } } }")


def test_renaming_keeps_versions_reviews_and_numbers(machine, location):
    store = machine()
    add(location)
    store.review("toy", "dire", "reject", reason="why")
    store.remove(store.review("toy", "fine", "reject"))
    before = records(store), store.reviews("toy").rows()

    assert str(store.rename("toy", "żółw_2")) == "żółw_2@2"
    other = machine()
    assert other.list()["name"].to_list() == store.list()["name"].to_list() == ["żółw_2"]
    assert (records(other), other.reviews("żółw_2").rows()) == before
    for version in other.versions():
        found = other.open(version).graph.verify()
        assert (found.violations, found.content_hash) == ((), version.content_hash)
    assert other.review("żółw_2", "good", "reject").number == 4
    assert other.reviews("żółw_2")["number"].to_list() == [1, 3]
    if location.startswith("http"):
        assert not [graph for graph in graphs_on_the_server(location) if "/toy/" in graph]
    assert add(location).number == 1


class Killed(BaseException):
    pass


def test_a_renaming_is_whole_before_it_is_tidied(on_a_server, machine, location):
    store = machine()
    add(location)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ServerRecords, "settle_renamings", lambda _: None)
        store.rename("toy", "new")
    assert list(map(str, machine().versions())) == ["new@1"]
    store.remove("new")
    assert store.versions() == []


@pytest.mark.slow
def test_a_renaming_that_stops_at_any_request_is_whole_or_not_at_all(
    on_a_server, machine, location
):
    store, names = machine(), set()
    for last_request in itertools.count():
        add(location)
        store.review("toy", "dire", "reject")
        before, requests = records(store), itertools.count()

        def until_killed(send, requests=requests, last_request=last_request):
            def request(*arguments):
                if next(requests) >= last_request:  # so nothing can be cleared up either
                    raise Killed
                send(*arguments)

            return request

        with pytest.MonkeyPatch.context() as patch, suppress(Killed):
            patch.setattr(Server, "add", until_killed(Server.add))
            patch.setattr(Server, "delete", until_killed(Server.delete))
            store.rename("toy", "new")
        [name] = store.list()["name"]
        names.add(name)
        assert records(store) == before
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(turns, "_PATIENCE", 0.01)
            if name == "toy":
                store.rename("toy", "new")
        assert store.reviews("new")["term"].to_list() == ["dire"]
        store.remove("new")
        assert store.versions() == []
        if next(requests) <= last_request:
            break
    assert names == {"toy", "new"}


def test_a_review_made_during_a_renaming_is_kept(on_a_server, machine, location, monkeypatch):
    store, upload = machine(), remote.RemoteDatabase._upload
    add(location)

    def upload_and_review(database, version, *arguments):
        upload(database, version, *arguments)
        if version.name == "new":
            store.review("toy", "dire", "reject")

    monkeypatch.setattr(remote.RemoteDatabase, "_upload", upload_and_review)
    with pytest.raises(StoreError, match="changed by somebody else"):
        store.rename("toy", "new")
    assert store.list()["name"].to_list() == ["toy"]
    assert decided(store) == [(1, "dire")]


def test_a_review_made_during_a_restore_is_kept(on_a_server, machine, location, tmp_path):
    store = machine()
    for score in (-0.8, -0.5):
        add(location, dire=score)
    store.backup(tmp_path / "all.nq")
    store.remove("toy")
    store_version, reviewed = remote.RemoteDatabase._store, []

    def store_and_review(*arguments):
        store_version(*arguments)
        if not reviewed:
            reviewed.append(True)
            store.review("toy", "fine", "reject")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(remote.RemoteDatabase, "_store", store_and_review)
        store.restore(tmp_path / "all.nq")
    assert store.list(versions=True)["version"].to_list() == [1, 2, 3]
    assert (decided(store), dire(store)) == ([(1, "fine")], -0.5)
