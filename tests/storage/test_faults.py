"""Whatever befalls a command, the store and the user's files are as before or as after it."""

import itertools
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import requests

import affectkg
from affectkg import resources
from affectkg.sources.wordnet.tables import load_wordnet
from affectkg.storage.database import Database
from tests.servers import affectkg_server
from tests.toy import toy_lexicon

COMMANDS = {
    "review": "review toy dire --reject",
    "review file": "review toy --file reviews.csv",
    "rollback": "rollback toy@1",
    "remove version": "remove toy@2 --yes",
    "remove": "remove toy --yes",
    "rename": "rename toy renamed",
    "import": "import words.csv",
    "restore": "restore other.nq",
    "export": "export toy --out mine.ttl",
    "backup": "backup mine.ttl",
    "publish": "publish toy --base https://example.org/ --out site",
    "translate": "translate toy --name carried",
    "expand": "expand broadcaster --name toy --size 50",
    "propagate": "propagate labels.csv --wordnet small.tab",
}
AFFECTKG = [sys.executable, "-m", "affectkg"]


@pytest.fixture(scope="module")
def pristine(real_resources, tmp_path_factory):
    folder, other = tmp_path_factory.mktemp("pristine"), tmp_path_factory.mktemp("other")
    Database(folder / "store").add("toy", toy_lexicon())
    affectkg.Store(folder / "store").review("toy", "fine", "accept")
    Database(other).add("other", toy_lexicon())
    affectkg.Store(other).backup(folder / "other.nq")
    synsets = load_wordnet().synsets["id"][:3000:60]
    for name, content in {
        "reviews.csv": "term,decision\ndire,reject\ngood,accept\n",
        "words.csv": "term,valence\nnice,0.5\n",
        "mine.ttl": "mine",
        "small.tab": "".join(f"{key}\tpol:lemma\tword{key}\n" for key in synsets),
        "labels.csv": "synset,joy\n" + "".join(f"{key},{int(key[7]) / 10}\n" for key in synsets),
    }.items():
        (folder / name).write_text(content)
    return folder


def state(folder):
    """Give all that the store and the user's file hold, but for the times of writing."""
    snapshot = Database(folder / "store").snapshot()
    versions = {
        str(version): sorted(line for line in snapshot.lines(version) if "AtTime" not in line)
        for version in snapshot.catalog.versions
    }
    return versions, (folder / "mine.ttl").read_bytes()


def run(folder, line, *prefix, **options):
    environment = os.environ | {"AFFECTKG_STORE": str(folder / "store")}
    line = [*(prefix or AFFECTKG), *line.split()]
    return subprocess.run(line, cwd=folder, env=environment, capture_output=True, **options)


def assert_recovers(folder, line, allowed):
    found = state(folder)
    assert found in allowed
    if found == allowed[0]:
        assert run(folder, line).returncode == 0
        assert state(folder) == allowed[1]
    assert run(folder, "restore other.nq").returncode == 0
    assert not [path for path in folder.rglob(".*") if path.name.endswith((".tmp", "-draft"))]
    assert len(list((folder / "store/generations").iterdir())) == 1


def outcomes(pristine, tmp_path, line):
    done = shutil.copytree(pristine, tmp_path / "done")
    assert run(done, line).returncode == 0
    return state(pristine), state(done)


@pytest.mark.parametrize(
    "name",
    [name if name == "export" else pytest.param(name, marks=pytest.mark.slow) for name in COMMANDS],
)
def test_killed_at_each_step(pristine, tmp_path, name, record_property):
    line, dying = COMMANDS[name], Path(__file__).with_name("dying.py")
    allowed = outcomes(pristine, tmp_path, line)
    steps = (
        (number**2 for number in itertools.count(1)) if name == "publish" else itertools.count(1)
    )
    for kills, step in enumerate(steps):  # noqa: B007
        folder = shutil.copytree(pristine, tmp_path / str(step))
        done = run(folder, line, sys.executable, dying, str(step))
        if done.returncode == 0:
            break
        assert done.returncode == -signal.SIGKILL
        assert_recovers(folder, line, allowed)
    record_property("faults", kills)
    assert kills >= 3


@pytest.mark.slow
@pytest.mark.parametrize("name", COMMANDS)
def test_the_disk_fills(pristine, tmp_path, name, record_property):
    """A limit on the size of files fails a write as a full disk does, and needs no privileges."""
    line, faults = COMMANDS[name], 0
    allowed = outcomes(pristine, tmp_path, line)
    for size in (0, 600, 5000, 40_000):
        folder = shutil.copytree(pristine, tmp_path / str(size))
        done = run(
            folder,
            line,
            preexec_fn=lambda n=size: resource.setrlimit(resource.RLIMIT_FSIZE, (n, n)),
        )
        if done.returncode:
            faults += 1
            assert done.returncode == 1 and b"Traceback" not in done.stderr, done.stderr
            assert b"Error: " in done.stderr
        assert_recovers(folder, line, allowed)
    record_property("faults", faults)
    assert faults


@pytest.mark.parametrize("damage", ["cut", "zeroed", "deleted"])
def test_a_damaged_cache_is_rebuilt(words_folder, real_resources, damage):
    def scores():
        return affectkg.Store(words_folder).score("words", ["rude", "not rude"], mode="lexical")

    prefix = Database(words_folder).snapshot().catalog.find("words").content_hash[:20]
    for earlier in resources.cache_folder().glob(f"*{prefix}*"):  # of other options or releases
        shutil.rmtree(earlier)
    expected = scores()
    for name in ("reading_scores.npy", "glossary.json", "sizes.json"):
        time.sleep(0.02)  # the clock that stamps files is coarse
        for path in resources.cache_folder().glob(f"*{prefix}*/{name}"):
            content = path.read_bytes()
            path.write_bytes(
                content[: len(content) // 2].ljust(len(content) * (damage == "zeroed"), b"\0")
            )
            if damage == "deleted":
                path.unlink()
        assert scores().equals(expected)
        assert path.read_bytes() == content


def test_two_writers_beside_a_server_and_readers(pristine, tmp_path):
    folder = shutil.copytree(pristine, tmp_path / "shared")
    count = """SELECT (COUNT(*) AS ?n) {
        ?entry a ontolex:LexicalEntry ; akg:value/akg:dimension <toy/model#valence> }"""

    def write(term):
        return [run(folder, f"review toy {term} --set fear=0.{n}").returncode for n in range(1, 7)]

    with affectkg_server(folder / "store") as server, ThreadPoolExecutor() as pool:
        writers = [pool.submit(write, term) for term in ("dire", "good")]
        while not all(writer.done() for writer in writers):
            reply = requests.get(f"{server}/sparql", {"query": count, "format": "csv"})
            assert reply.text.split() == ["n", "4"]
            assert affectkg.Store(folder / "store").explain("toy", "dire").entry.values
        assert [writer.result() for writer in writers] == [[0] * 6] * 2
    assert affectkg.Store(folder / "store").reviews("toy").height == 13
