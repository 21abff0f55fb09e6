"""A published site in a browser: under nginx, and opened from disk."""

import itertools
import os
import shutil
import string
import time
from contextlib import suppress
from types import SimpleNamespace

import polars as pl
import pytest
import rdflib
import requests
from playwright.sync_api import expect

from affectkg import Store
from affectkg.publishing import word_index
from tests.publishing.links import broken_links
from tests.publishing.odd_lexicons import add_odd_lexicons
from tests.servers import free_port, running
from tests.toy import toy_lexicon
from tests.web.browsing import Visitor

# One process, which keeps the tests' own user and so may read their folders.
NGINX = """daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path scratch; proxy_temp_path scratch; fastcgi_temp_path scratch;
    uwsgi_temp_path scratch; scgi_temp_path scratch;
    types {{ text/html html; text/css css; text/javascript js; text/turtle ttl; }}
    server {{ listen 127.0.0.1:{port}; root www; }}
}}
"""


@pytest.fixture(scope="module")
def published(real_folder, tmp_path_factory):
    """The folder of a site, and the address at which nginx serves it."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not program:
        pytest.skip("this needs nginx; on Debian: apt-get install nginx-light")
    home = tmp_path_factory.mktemp("nginx")
    port = free_port()
    base = f"http://127.0.0.1:{port}/data/"
    folder = add_odd_lexicons(shutil.copytree(real_folder, home / "store"), plain_words=30)
    Store(folder).publish(["tv", "odd.one"], home / "www/data", base=base)
    (home / "nginx.conf").write_text(NGINX.format(port=port))
    with running([program, "-p", home, "-c", "nginx.conf", "-e", "stderr"]) as process:
        while process.poll() is None:
            with suppress(requests.ConnectionError):
                requests.get(base)
                break
            time.sleep(0.05)
        yield SimpleNamespace(folder=home / "www/data", base=base)


@pytest.fixture(params=["nginx", "disk"])
def reader(request, browser, published):
    is_served = request.param == "nginx"
    reader = Visitor(browser, published.base if is_served else f"{published.folder.as_uri()}/")
    yield reader
    if is_served:
        reader.follow_links()
    reader.context.close()
    assert reader.trouble == []


def search(reader, text):
    reader.page.wait_for_load_state()
    reader.page.get_by_role("searchbox").fill(text)
    return reader.page.get_by_role("search")


def test_from_the_home_page_to_a_word_by_search_and_from_a_to_z(reader):
    heading = reader.page.get_by_role("heading", level=1)
    reader.open("index.html")
    reader.press("link", "tv")
    expect(heading).to_have_text("tv")
    reader.look()
    found = search(reader, "Dishonestest")
    expect(found.get_by_role("status")).to_contain_text("These start with “dishonest”")
    expect(found.get_by_role("listitem").first).to_contain_text("undesired −0.")
    reader.page.keyboard.press("Enter")
    expect(heading).to_have_text("dishonest")
    expect(reader.page.get_by_text("What gave the value").first).to_be_visible()

    reader.press("link", "Words")
    reader.press("link", "T")
    reader.press("link", "trustworthy")
    expect(heading).to_have_text("trustworthy")


def test_odd_terms_are_found_and_stay_text(reader):
    reader.open("odd.one/index.html")
    searches = {"NAIVE": "naïve", "down": "let down", "..": "..", "<s": "<script>", "50": "50%"}
    for typed, term in searches.items():
        search(reader, typed).get_by_role("link", name=term, exact=True).click()
        expect(reader.page.get_by_role("heading", level=1)).to_have_text(term)
        reader.look()
    expect(search(reader, "zzz").get_by_role("status")).to_have_text("No word starts with “zzz”.")


def test_iris_and_links_land(published):
    assert broken_links(published.folder) == []
    iri = f"{published.base}tv/entry/dishonest"
    assert "<h1>dishonest</h1>" in requests.get(iri).text
    assert (rdflib.URIRef(iri), None, None) in rdflib.Graph().parse(f"{iri}.ttl")


@pytest.mark.slow
def test_a_search_of_100_000_words_loads_little_and_misses_none(browser, published, tmp_path):
    letters = itertools.product(string.ascii_lowercase, repeat=4)
    terms = ["".join(one) for one in itertools.islice(letters, 100_000)]
    values = pl.DataFrame({"term": terms, "dimension": "valence", "score": 0.5, "pole": "positive"})
    words = word_index.listed_words(toy_lexicon().model, values)
    shutil.copytree(published.folder / "-", tmp_path / "-")
    (tmp_path / "tv/search").mkdir(parents=True)
    shutil.copy(published.folder / "tv/index.html", tmp_path / "tv")
    for name, script in word_index.search_files("tv", words):
        (tmp_path / "tv/search" / name).write_text(script)
    assert max(len(page.words) for page in word_index.index_pages(words)) <= 200

    reader = Visitor(browser, f"{tmp_path.as_uri()}/")
    reader.open("tv/index.html")
    found = search(reader, "acf")  # whose words lie in two files
    found.get_by_role("button", name="Show more").click()
    expect(found.get_by_role("link")).to_have_text([f"acf{one}" for one in string.ascii_lowercase])
    assert reader.page.locator("script[src*='/search/']").count() == 3
    expect(search(reader, terms[-1]).get_by_role("link")).to_have_text([terms[-1]])
    reader.context.close()
    assert reader.trouble == []
