import gc
import hashlib
import json
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from affectkg import InputError, Store, StoreError, ValidationError
from affectkg.rdf import writer
from affectkg.storage.database import Database
from tests.toy import toy_lexicon

WRITER = """
import sys
from pathlib import Path
from affectkg.storage.database import Database
from tests.toy import toy_lexicon
database = Database(Path(sys.argv[1]))
print(flush=True)
for _ in range(int(sys.argv[3])):
    database.add(sys.argv[2], toy_lexicon())
"""


def start_writer(folder, name, writes):
    line = [sys.executable, "-c", WRITER, folder, name, str(writes)]
    process = subprocess.Popen(line, stdout=subprocess.PIPE)
    with process.stdout:
        assert process.stdout.readline(), "the writer did not start"
    return process


def assert_whole(folder):
    snapshot = Database(folder).snapshot()
    assert len(snapshot.store) == sum(version.triples for version in snapshot.catalog.versions)


def generations(folder):
    return list((folder / "generations").iterdir())


def test_a_write_makes_a_new_version_and_leaves_the_old_one(toy_folder, toy_store, tmp_path):
    toy_store.export("toy", tmp_path / "before.ttl")
    second = Database(toy_folder).add("toy", toy_lexicon(dire=-0.7))
    toy_store.export("toy@1", tmp_path / "after.ttl")
    assert str(second) == "toy@2"
    assert (tmp_path / "before.ttl").read_bytes() == (tmp_path / "after.ttl").read_bytes()
    assert toy_store.list(versions=True)["content_hash"].n_unique() == 2


def test_the_content_hash_is_the_sum_of_those_of_the_triples(toy_folder):
    lines = writer.triples("toy", toy_lexicon())
    nameless = [line.replace("<https://w3id.org/affectkg/lexicon/toy", "<") for line in lines]
    nameless.remove('<> <http://purl.org/dc/terms/title> "toy" .\n')
    digests = [hashlib.sha256(line.encode()) for line in nameless]
    total = sum(int(digest.hexdigest(), 16) for digest in digests)
    version = Database(toy_folder).snapshot().catalog.find("toy")
    assert int(version.content_hash, 16) == total % 2**256


def test_the_same_content_has_one_hash_however_it_was_stored(toy_store, tmp_path):
    reviewed = toy_store.review("toy", "dire", "reject", reason="too strong")
    toy_store.export("toy", tmp_path / "toy.ttl", with_private=True, base="https://example.org/")
    imported = Store(tmp_path / "other").import_lexicon(tmp_path / "toy.ttl", name="toy")
    assert imported.content_hash == reviewed.content_hash != toy_store.versions()[0].content_hash
    assert toy_store.rollback("toy@1").content_hash == toy_store.versions()[0].content_hash


def test_an_invalid_lexicon_changes_nothing(toy_folder):
    before = (toy_folder / "affectkg-store.json").read_bytes(), generations(toy_folder)
    with pytest.raises(ValidationError, match="from -1 to 1"):
        Database(toy_folder).add("toy", toy_lexicon(dire=-1.5))
    assert ((toy_folder / "affectkg-store.json").read_bytes(), generations(toy_folder)) == before
    assert_whole(toy_folder)


def test_a_write_in_many_batches_is_whole_or_not_at_all(toy_folder):
    database = Database(toy_folder)
    [first] = database.snapshot().catalog.versions

    def add(lexicon):
        return database.add_batches("toy", writer.batches("toy", lexicon, size=1), first.dimensions)

    with pytest.raises(ValidationError, match="from -1 to 1"):
        add(toy_lexicon(dire=-1.5))  # which is not in the first batch
    second = add(toy_lexicon())
    assert (second.number, second.content_hash) == (2, first.content_hash)
    assert_whole(toy_folder)


@pytest.mark.parametrize("others", [0, 7], ids=["by copying the rest", "by deleting"])
def test_removal(toy_folder, others):
    database = Database(toy_folder)
    for _ in range(others):
        database.add("other", toy_lexicon())
    database.add("toy", toy_lexicon())
    assert [str(version) for version in database.remove("toy@2")] == ["toy@2"]
    assert_whole(toy_folder)
    assert database.add("toy", toy_lexicon()).number == 3
    assert [version.number for version in database.remove("toy")] == [1, 3]
    assert_whole(toy_folder)
    assert len(generations(toy_folder)) == 1
    with pytest.raises(InputError, match="no lexicon 'toy'"):
        database.remove("toy")


def test_a_reader_keeps_its_snapshot_through_a_removal(toy_folder):
    snapshot = Database(toy_folder).snapshot()
    Database(toy_folder).remove("toy")
    assert len(snapshot.store) == snapshot.catalog.find("toy").triples
    assert len(generations(toy_folder)) == 2
    del snapshot
    gc.collect()
    Database(toy_folder).add("toy", toy_lexicon())
    assert len(generations(toy_folder)) == 1


def test_reading_creates_nothing(tmp_path):
    assert Store(tmp_path / "none").list().is_empty()
    assert not (tmp_path / "none").exists()


def test_a_newer_format_is_refused(toy_folder, toy_store):
    path = toy_folder / "affectkg-store.json"
    catalog = json.loads(path.read_text())
    assert catalog["format"] == 2
    path.write_text(json.dumps(catalog | {"format": 3}))
    with pytest.raises(StoreError, match=r"format 3.*Upgrade"):
        toy_store.list()


@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_text("[")])
def test_a_lost_catalog_stops_a_write_from_sweeping_the_data_away(toy_folder, damage):
    damage(toy_folder / "affectkg-store.json")
    with pytest.raises(StoreError, match="Restore"):
        Database(toy_folder).add("toy", toy_lexicon())
    assert len(generations(toy_folder)) == 1


@pytest.mark.parametrize("name", ["", "two words", "a/b", "a@1", "..", "x" * 65])
def test_unusable_names(tmp_path, name):
    with pytest.raises(InputError, match="cannot name a lexicon"):
        Database(tmp_path).add(name, toy_lexicon())


def test_two_writers_beside_readers(toy_folder):
    writers = [start_writer(toy_folder, "toy", 6) for _ in range(2)]
    reads = 0
    while any(process.poll() is None for process in writers):
        assert_whole(toy_folder)
        reads += 1
    assert reads and [process.returncode for process in writers] == [0, 0]
    assert Store(toy_folder).list(versions=True)["version"].to_list() == list(range(1, 14))


def test_threads_share_one_store(toy_store):
    terms = ["dire", "fine", "good", "bad"] * 8
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda term: toy_store.query("senses", term=term).rows(), terms))
    assert answers == [toy_store.query("senses", term=term).rows() for term in terms]


@pytest.mark.parametrize("kills", [3, pytest.param(40, marks=pytest.mark.slow)])
def test_a_killed_writer_leaves_whole_versions_and_no_litter(toy_folder, kills):
    moments = random.Random(0)
    for _ in range(kills):
        process = start_writer(toy_folder, "toy", 1000)
        time.sleep(moments.uniform(0, 0.3))
        process.kill()
        process.wait()
        assert_whole(toy_folder)
    Database(toy_folder).add("toy", toy_lexicon())
    assert len(generations(toy_folder)) == 1
