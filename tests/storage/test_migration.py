"""A format 1 store becomes a format 2 store whole or not at all, whatever happens meanwhile."""

import itertools
import json
import resource
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pyoxigraph as ox
import pytest

from affectkg import AffectWarning, Store, StoreError
from affectkg._support.progress import report_progress
from affectkg.rdf import stamps, triples
from affectkg.rdf.iris import Iris
from affectkg.rdf.upgrading import upgraded_lines
from affectkg.rdf.vocabulary import AKG, RDFS, text
from affectkg.storage import hashing
from affectkg.storage.catalog import STORE_TERMS, identity
from affectkg.storage.database import Database
from affectkg.storage.generations import Generations
from affectkg.storage.server_records import ServerRecords, pack
from affectkg.storage.sparql_server import Server
from tests.servers import oxigraph_server
from tests.storage.samples import SAMPLES, unpacked_store

DYING = Path(__file__).with_name("dying.py")


@pytest.fixture
def old_folder(tmp_path):
    return unpacked_store("format-1", tmp_path)


@pytest.fixture(scope="module")
def migrated_versions(tmp_path_factory):
    return Store(unpacked_store("format-1", tmp_path_factory.mktemp("migrated"))).versions()


def as_it_is(folder):
    """Open a store without migrating it."""
    return Generations(folder).snapshot()


def generations(folder):
    return len(list((folder / "generations").iterdir()))


def assert_is_whole(store):
    for version in store.versions():
        found = store.open(version).graph.verify()
        assert (found.violations, found.content_hash) == ((), version.content_hash)


@pytest.mark.parametrize("sample", ["format-1", "format-1-reviewed"])
def test_each_version_is_its_own_upgrade_and_patches_stay_patches(tmp_path, sample):
    folder = unpacked_store(sample, tmp_path)
    old = as_it_is(folder)  # a reader that stays throughout
    new = Database(folder).snapshot()
    assert (old.catalog.format, new.catalog.format) == (1, 2)
    assert new.catalog.last_numbers == old.catalog.last_numbers
    for former, version in zip(old.catalog.versions, new.catalog.versions, strict=True):
        expected = upgraded_lines(former.name, old.lines(former))
        assert sorted(new.lines(version)) == sorted(expected)
        assert version.content_hash == hashing.content_hash(version.name, expected)
        assert version.triples == len(expected) + len(stamps.PREDICATES)
        assert (str(version), version.created) == (str(former), former.created)
        assert (version.entries, version.former_hash) == (former.entries, former.content_hash)
        assert bool(version.base_hash) == bool(former.base_hash)
    assert len(new.store) < 1.5 * new.catalog.size


def test_it_says_what_it_does_once(old_folder):
    events = []
    with report_progress(events.append):
        Store(old_folder).list()
        Store(old_folder).list()
    before, after = (event.text for event in events if event.kind == "note")
    assert "Earlier releases cannot open it" in before
    assert "Upgraded 5 versions" in after
    assert generations(old_folder) == 1


def test_only_upgraded_versions_have_a_former_hash(old_folder):
    store = Store(old_folder)
    store.review("toy", "good", "accept")
    listed = store.list(versions=True).filter(name="toy")
    assert listed["former_hash"].is_null().to_list() == [False, False, False, True]


def test_its_own_old_backup_adds_nothing_to_it(old_folder, migrated_versions, tmp_path):
    store = Store(old_folder)
    assert store.restore(SAMPLES / "format-1.nq.gz") == []
    store.backup(tmp_path / "new.nq")
    assert Store(tmp_path / "other").restore(tmp_path / "new.nq") == migrated_versions


def tamper(folder, predicate, value):
    """Add a triple to a value, as another tool might."""
    database = ox.Store(folder / "generations" / as_it_is(folder).catalog.generation)
    graph = ox.NamedNode(Iris("imported").graph(1))
    found = next(database.quads_for_pattern(None, triples.named_node(AKG.confidence), None, graph))
    database.add(ox.Quad(found.subject, triples.named_node(predicate), value, graph))
    database.flush()


def test_the_new_hash_does_not_hide_an_earlier_change(old_folder):
    tamper(old_folder, RDFS.comment, ox.Literal("added by another tool"))
    with pytest.warns(AffectWarning, match="imported@1 do not have the hash"):
        assert len(Store(old_folder).versions()) == 5


@pytest.mark.filterwarnings("ignore:The triples of")
def test_a_version_that_breaks_the_shapes_leaves_the_store_as_it_was(old_folder):
    tamper(old_folder, AKG.confidence, ox.Literal(7.0))
    with pytest.raises(StoreError, match="imported@1 cannot be upgraded"):
        Store(old_folder).list()
    assert (as_it_is(old_folder).catalog.format, generations(old_folder)) == (1, 1)


def test_readers_and_writers_at_once_share_one_migration(old_folder, migrated_versions):
    with ThreadPoolExecutor(4) as pool:
        reads = [pool.submit(Store(old_folder).versions) for _ in range(2)]
        writes = [
            pool.submit(Store(old_folder).review, "toy", term, "accept") for term in ("good", "bad")
        ]
    assert [read.result()[:5] for read in reads] == [migrated_versions] * 2
    assert sorted(write.result().number for write in writes) == [4, 5]
    assert_is_whole(Store(old_folder))


@pytest.mark.parametrize("stride", [9, pytest.param(1, marks=pytest.mark.slow)])
def test_a_kill_at_any_step_harms_nothing(tmp_path, migrated_versions, stride):
    formats = set()
    for step in itertools.count(stride // 2 + 1, stride):
        folder = unpacked_store("format-1", tmp_path / str(step))
        line = [sys.executable, DYING, str(step), "list", "--store", folder]
        status = subprocess.run(line, cwd=folder, capture_output=True).returncode
        formats.add(as_it_is(folder).catalog.format)
        store = Store(folder)
        assert store.versions() == migrated_versions
        assert_is_whole(store)
        store.remove("imported")
        assert generations(folder) == 1
        if status == 0:
            break
        assert status == -signal.SIGKILL
    assert formats == {1, 2}


@pytest.mark.parametrize("size", [5000, pytest.param(0, marks=pytest.mark.slow)])
def test_a_full_disk_leaves_it_unchanged_and_shows_a_way_on(
    old_folder, command, migrated_versions, size
):
    """A limit on the size of files fails a write as a full disk does, and needs no privileges."""

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    done = command("list", "--store", old_folder, preexec_fn=limit)
    message = " ".join(done.stderr.split())
    assert done.returncode == 1
    assert "It is unchanged" in message and "--store" in message and "Traceback" not in message
    assert (as_it_is(old_folder).catalog.format, generations(old_folder)) == (1, 1)
    assert Store(old_folder).versions() == migrated_versions


def upload_as_format_1(old, address):
    """Put versions on a server as the release of format 1 did, each as one whole graph."""
    server = Server(address)
    for version in old.catalog.versions:
        lines = old.lines(version)
        graph = Iris(version.name).graph(version.number)
        whole = {"graphs": [graph], "base_hash": None, "content_hash": hashing.format_1_hash(lines)}
        record = {"format": 1, **vars(version), **whole}
        del record["former_hash"]
        stamped = stamps.with_stamp(version, lines)
        server.add(graph, "".join(stamped))
        ServerRecords(server).add_archive(replace(version, graphs=[graph]), pack(stamped))
        described = f"<{graph}/record>", f"<{STORE_TERMS}record>", text(json.dumps(record))
        server.add(f"{graph}/record", triples.line(*described))


def test_a_server_is_read_without_a_change_and_can_be_written_to(
    old_folder, migrated_versions, tmp_path, monkeypatch
):
    def machine(name):
        monkeypatch.setenv("AFFECTKG_CACHE", str(tmp_path / name))
        return Store(address)

    with oxigraph_server(tmp_path / "server") as address:
        upload_as_format_1(as_it_is(old_folder), address)
        everything = "GRAPH ?g { ?s ?p ?value }"
        before = sorted(Server(address).values(everything))
        store = machine("first")
        assert set(map(identity, store.versions())) == set(map(identity, migrated_versions))
        assert sorted(Server(address).values(everything)) == before

        store.review("toy", "dire", "undo")
        store.remove("imported")
        other = machine("second")
        assert other.versions() == store.versions()
        assert other.explain("toy", "dire").entry == other.explain("toy@1", "dire").entry
        assert_is_whole(other)
