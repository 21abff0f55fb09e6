"""`Store` as a whole. Each feature's methods are tested in its own folder."""

import pickle
import subprocess
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from affectkg import InputError, Store, StoreError


def test_no_service_hides_a_method_of_another():
    services = [service for service in Store.__mro__ if service is not object]
    names = Counter(name for service in services for name in vars(service))
    hooks = ["_grow_built_in"]  # the base leaves it to one service
    assert sorted(name for name, count in names.items() if count > 1 and name[:2] != "__") == hooks


def test_the_store_and_the_commands_import_no_heavy_library():
    script = "import sys, affectkg.cli, affectkg.store; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"jinja2", "numpy", "polars", "rdflib", "requests", "scipy"} & set(loaded)


def test_a_store_works_in_a_pool_of_processes(toy_store):
    versions = toy_store.versions()  # so that its database is open
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(toy_store.versions).result() == versions


def test_a_pickled_view_stays_a_view(toy_store):
    with pytest.raises(StoreError, match="cannot be changed"):
        pickle.loads(pickle.dumps(toy_store.public())).remove("toy")
    with pytest.raises(InputError, match="built-in model"):
        pickle.loads(pickle.dumps(toy_store.without_growing())).open("sentiment")


def test_a_store_and_a_version_have_short_reprs(toy_store):
    assert repr(toy_store.versions()[0]).startswith("<Version toy@1: ")
    assert repr(toy_store) == f"Store({toy_store.location!r})"
