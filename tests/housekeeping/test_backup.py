import gzip
import io
import random
import tarfile
from pathlib import Path

import pytest
import rdflib

import affectkg
from affectkg import InputError, StoreError
from affectkg.storage.database import Database
from tests.toy import toy_lexicon

SAMPLES = Path(__file__).parent.parent / "stores"


def everything(folder):
    snapshot = Database(folder).snapshot()
    return [(version, sorted(snapshot.lines(version))) for version in snapshot.catalog.versions]


@pytest.fixture(scope="module")
def reviewed_folder(tmp_path_factory):
    """A store of five versions. Tests only read it."""
    folder = tmp_path_factory.mktemp("reviewed")
    Database(folder).add("toy", toy_lexicon())
    store = affectkg.Store(folder)
    store.review("toy", "dire", "reject", author="A", reason='a "reason"')
    store.review("toy", "fine", "accept")
    store.rollback("toy@2")
    store.review("toy", "good", "accept")
    return folder


@pytest.fixture
def backup(reviewed_folder, tmp_path):
    affectkg.Store(reviewed_folder).backup(tmp_path / "all.nq")
    return tmp_path / "all.nq"


def test_a_backup_loses_nothing_even_through_another_tool(backup, reviewed_folder, tmp_path):
    dataset = rdflib.Dataset()
    dataset.parse(backup)
    dataset.serialize(tmp_path / "again.nq", format="nquads")
    restored = affectkg.Store(tmp_path / "new")
    assert len(restored.restore(tmp_path / "again.nq")) == 5
    assert everything(tmp_path / "new") == everything(reviewed_folder)
    assert restored.review("toy", "dire", "undo").number == 6
    assert restored.explain("toy", "dire").entry.values["valence"].score == -0.8


def test_restoring_adds_and_never_replaces(backup, tmp_path):
    Database(tmp_path / "new").add("other", toy_lexicon())
    store = affectkg.Store(tmp_path / "new")
    store.restore(backup)
    assert store.list()["name"].to_list() == ["other", "toy"] and store.restore(backup) == []
    assert store.validate("toy").conforms and store.validate("other").conforms
    Database(tmp_path / "third").add("toy", toy_lexicon(dire=-0.1))
    with pytest.raises(InputError, match="other versions of toy"):
        affectkg.Store(tmp_path / "third").restore(backup)


@pytest.mark.parametrize("seed", range(12))
def test_a_damaged_backup_is_refused_whole(backup, tmp_path, seed):
    content = backup.read_bytes()
    dice = random.Random(seed)
    place = dice.randrange(len(content) - 10)
    lines = content.splitlines(keepends=True)
    del lines[dice.randrange(len(lines))]
    cut_short = content[:place]
    one_byte_wrong = content[:place] + b"~" + content[place + 1 :]
    one_line_lost = b"".join(lines)
    backup.write_bytes([cut_short, one_byte_wrong, one_line_lost][seed % 3])
    with pytest.raises((InputError, StoreError)):
        affectkg.Store(tmp_path / "new").restore(backup)
    assert affectkg.Store(tmp_path / "new").list().is_empty()


def test_a_stream_and_a_packed_file_get_the_same_backup(backup, reviewed_folder, tmp_path):
    store = affectkg.Store(reviewed_folder)
    stream = io.BytesIO()
    store.backup(stream)
    store.backup(tmp_path / "all.nq.gz")
    unpacked = gzip.decompress((tmp_path / "all.nq.gz").read_bytes())
    assert stream.getvalue() == unpacked == backup.read_bytes()
    with pytest.raises(InputError, match="end the name"):
        store.backup(tmp_path / "all.zip")


def test_a_backup_of_a_newer_format_is_refused(backup, tmp_path):
    backup.write_text(backup.read_text().replace(r"\"format\": 2", r"\"format\": 3"))
    with pytest.raises(StoreError, match="format 3"):
        affectkg.Store(tmp_path / "new").restore(backup)


@pytest.mark.parametrize("sample", ["format-1.tar.xz", "format-1.nq.gz"])
def test_what_an_earlier_release_stored_opens(tmp_path, sample):
    """The samples are never made again: they stand for what users have."""
    store = affectkg.Store(tmp_path / "store")
    if sample.endswith(".xz"):
        with tarfile.open(SAMPLES / sample) as archive:
            archive.extractall(tmp_path, filter="data")
    else:
        store.restore(SAMPLES / sample)
    assert store.list().select("name", "version").rows() == [
        ("imported", 1),
        ("propagated", 1),
        ("toy", 3),
    ]
    assert all(store.validate(name).conforms for name in ("imported", "propagated", "toy@1", "toy"))
    assert store.query("word", term="dread")["score"].to_list() == [0.3]
    assert store.reviews("toy")["reason"].to_list() == ["too strong", ""]
    store.review("toy", "dire", "undo")
    assert store.explain("toy", "dire").entry == store.explain("toy@1", "dire").entry
