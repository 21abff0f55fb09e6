"""A real server on a small real store, and a browser on it."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import affectkg
from affectkg._support import bundled
from tests.servers import affectkg_server
from tests.web.browsing import PATIENCE_MS, Poster, Visitor


@pytest.fixture(scope="session")
def workbench_template(real_folder, tmp_path_factory):
    """A store with `tv`, on desirability, and `air`, on five aspects and with a corpus."""
    folder = shutil.copytree(real_folder, tmp_path_factory.mktemp("workbench") / "store")
    examples = bundled.DATA / "examples"
    affectkg.Store(folder).expand(
        examples / "airline.csv", name="air", size=200, corpus=examples / "reviews.csv"
    )
    return folder


@pytest.fixture(scope="module")
def folder(workbench_template, tmp_path_factory):
    """A copy that one module's tests may change. A module overrides it for another store."""
    return shutil.copytree(workbench_template, tmp_path_factory.mktemp("served") / "store")


@pytest.fixture(scope="module")
def origin(folder):
    with affectkg_server(folder) as address:
        yield address


@pytest.fixture(scope="module")
def poster(origin):
    return Poster(origin)


@pytest.fixture(scope="module")
def browser(chromium):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def visitor(browser, origin):
    """When the test ends, every link that it met must land, and nothing may have gone amiss."""
    visitor = Visitor(browser, origin)
    yield visitor
    visitor.follow_links()
    visitor.context.close()
    assert visitor.trouble == []
