import os
import shutil
import subprocess
import sys
from pathlib import Path

import pyoxigraph
import pytest
from hypothesis import settings

import affectkg
from affectkg import resources
from affectkg.knowledge.knowledge import load_knowledge
from affectkg.lexicons.models import built_in_models
from affectkg.storage.database import Database
from tests.graphs import WIKIDATA
from tests.servers import free_port, running
from tests.stand_in_server import serving
from tests.toy import toy_lexicon
from tests.wordlist import WORDS, add_words

# Cache folders that tests write to, or that hold what a user added and so would change results.
NOT_SHARED = (
    "conceptnet",
    "wikidata",
    "corpus",
    "terms",
    "joined",
    "scorer",
    "sentiment",
    "locks",
    "downloads",
    "workbench",
)

os.environ["AFFECTKG_DOWNLOAD_FROM"] = "conda-forge"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_default_store(tmp_path, monkeypatch):
    monkeypatch.setenv("AFFECTKG_STORE", str(tmp_path / "default-store"))


@pytest.fixture(scope="session")
def reference():
    folder = os.environ.get("AFFECTKG_REFERENCE")
    if not folder:
        pytest.skip("AFFECTKG_REFERENCE names no folder of outside data")
    return Path(folder)


@pytest.fixture(scope="session")
def chromium():
    """The path of a browser for Playwright to drive."""
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if path := shutil.which(name):
            return path
    pytest.skip("the browser tests need Chromium on PATH; on Debian: apt-get install chromium")


@pytest.fixture
def toy_folder(tmp_path):
    Database(tmp_path / "store").add("toy", toy_lexicon())
    return tmp_path / "store"


@pytest.fixture
def toy_store(toy_folder):
    return affectkg.Store(toy_folder)


@pytest.fixture(scope="session")
def real_resources(tmp_path_factory):
    """Use the real default resources from a cache of our own, so nothing else affects the tests."""
    load_knowledge()
    for name in ("parser", "wordnet31", "scoring-encoder", "multilingual-encoder"):
        resources.folder(resources.resource(name))
    cache = tmp_path_factory.mktemp("cache")
    for folder in resources.cache_folder().iterdir():
        if not folder.name.startswith(NOT_SHARED):
            (cache / folder.name).symlink_to(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AFFECTKG_CACHE", str(cache))
        yield cache


@pytest.fixture(scope="session")
def real_folder(real_resources, tmp_path_factory):
    """A store with the broadcaster model, grown over the real WordNet. Tests only read it."""
    folder = tmp_path_factory.mktemp("real")
    affectkg.Store(folder).expand("broadcaster", name="tv", size=300)
    return folder


@pytest.fixture(scope="session")
def real_store(real_folder):
    return affectkg.Store(real_folder)


@pytest.fixture
def command():
    def run(*arguments, **options):
        line = [sys.executable, "-m", "affectkg", *map(str, arguments)]
        return subprocess.run(
            line, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL, **options
        )

    return run


@pytest.fixture
def store(real_resources, tmp_path):
    return affectkg.Store(tmp_path / "store")


@pytest.fixture
def web():
    with serving() as server:
        yield server


@pytest.fixture(scope="session")
def wikidata_endpoint(tmp_path_factory):
    """A real SPARQL server on loopback, with a few triples shaped like Wikidata's."""
    folder = tmp_path_factory.mktemp("wikidata")
    pyoxigraph.Store(folder).load(WIKIDATA, pyoxigraph.RdfFormat.TURTLE)
    port = free_port()
    program = Path(sys.executable).with_name("oxigraph")
    line = [program, "serve-read-only", "--location", folder, "--bind", f"127.0.0.1:{port}"]
    with running(line, stderr=subprocess.PIPE) as server:
        assert b"Listening" in server.stderr.readline()
        yield f"http://127.0.0.1:{port}/query"


@pytest.fixture(scope="session")
def words_folder(real_resources, tmp_path_factory):
    """A store with a few given words on valence, and a few on the two models of emotions."""
    folder = tmp_path_factory.mktemp("words")
    models = built_in_models()
    add_words(folder, "words", {"valence": WORDS})
    feelings = {"joy": {"cheerful": 1}, "trust": {"reliable": 0.9}, "anger": {"rude": 0.3}}
    add_words(folder, "wheel", feelings, models["plutchik"])
    feelings = {"introspection": {"grim": -1}, "sensitivity": {"grim": -0.8, "keen": 0.6}}
    add_words(folder, "glass", feelings, models["hourglass"])
    return folder


@pytest.fixture(scope="session")
def words_store(words_folder):
    return affectkg.Store(words_folder)
