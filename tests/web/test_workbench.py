import re
import shutil
import time

import openpyxl
import pytest
import requests

from affectkg._support import bundled
from affectkg.exchange.exporting import EXPORT_FORMATS
from tests.servers import affectkg_server

MARKUP = "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def folder(real_folder, tmp_path_factory):
    return shutil.copytree(real_folder, tmp_path_factory.mktemp("bench") / "store")


@pytest.fixture(scope="module")
def server(folder):
    with affectkg_server(folder) as address:
        yield address


@pytest.fixture(scope="module")
def post(server):
    token = re.search('name="token" value="(.*?)"', requests.get(f"{server}/-/expand").text)[1]
    return lambda path, files=None, **fields: requests.post(
        server + path, {"token": token, **fields}, files=files, headers={"Accept": "text/html"}
    )


def test_changes_need_the_token_and_the_same_site(server, post):
    fields, address = {"term": "dull", "decision": "reject"}, f"{server}/-/reviews/tv"
    token = re.search('name="token" value="(.*?)"', requests.get(address).text)[1]
    for more, headers in (
        ({}, {}),
        ({"token": "guess"}, {}),
        ({"token": token}, {"Origin": "https://example.org"}),
        ({"token": token}, {"Sec-Fetch-Site": "cross-site"}),
        ({"token": token}, {"X-Forwarded-For": "192.0.2.1"}),
    ):
        assert requests.post(address, fields | more, headers=headers).status_code == 403
    assert "dull" not in requests.get(address).text
    assert post("/-/reviews/tv", back="//example.org/", **fields).url.startswith(f"{server}/?")


def test_a_public_server_changes_nothing_and_hides_reasons(folder, post):
    post("/-/reviews/tv", term="dishonest", decision="set", value="-1", reason="hush")
    with affectkg_server(folder, "--public") as public:
        for path in ("expand", "expand/tv", "reviews/tv", "rollback/tv@1", "track"):
            assert requests.post(f"{public}/-/{path}", {"token": ""}).status_code == 403
        for path in ("-/browse/tv", "-/diff/tv", "-/export/tv", "lexicon/tv/entry/dishonest.html"):
            page = requests.get(f"{public}/{path}")
            assert page.ok and "dishonest" in page.text
            assert "hush" not in page.text and 'method="post"' not in page.text


def test_users_text_stays_text(server, post):
    pages = [
        post(
            "/-/reviews/tv",
            term=MARKUP,
            decision="set",
            value="1",
            reason=MARKUP,
            back="/-/reviews/tv",
        ),
        requests.get(f"{server}/-/browse/tv", {"q": MARKUP}),
        requests.get(f"{server}/-/diff/tv"),
        requests.get(f"{server}/-/query", {"query": f'SELECT ("{MARKUP}" AS ?x) {{}}'}),
        post("/-/score", lexicon="tv", mode="lexical", text=f"{MARKUP} is reliable"),
        post("/-/expand", name=MARKUP, desired=MARKUP),
    ]
    for page in pages:
        assert "&lt;script&gt;" in page.text and "<script" not in page.text
    csv = requests.get(f"{server}/-/query", {"query": 'SELECT ("=1+1" AS ?x) {}', "download": 1})
    assert csv.text.split() == ["x", "'=1+1"]


def test_searching_and_paging(server):
    def terms(**asked):
        return re.findall(
            r'scope="row"><a[^>]*>(.*?)<', requests.get(f"{server}/-/browse/tv", asked).text
        )

    assert terms(q="Reliable", pole="desired")[0] == "reliable"
    first, second = terms(order="alphabetical"), terms(order="alphabetical", page=2)
    assert len(first) == len(second) == 50 and first[-1] < second[0]


@pytest.mark.parametrize("name", EXPORT_FORMATS.values())
def test_every_format_downloads(server, name):
    reply = requests.get(f"{server}/-/export/tv@1", {"format": name})
    assert (
        reply.ok and len(reply.content) > 1000 and "tv-1." in reply.headers["Content-Disposition"]
    )


def test_a_failed_expansion_keeps_what_was_typed(post):
    page = post("/-/expand", name="x", table="term,value\ngood,7")
    while page.ok:
        time.sleep(0.1)
        page = requests.get(page.url)
    assert "table.csv, line 2" in page.text and "good,7</textarea>" in page.text


@pytest.mark.slow
def test_from_pasted_seeds_to_an_export_in_chromium(real_resources, tmp_path):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=90_000)
    with affectkg_server(tmp_path / "store") as server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page, trouble = browser.new_page(viewport={"width": 380, "height": 800}), []
        page.on("dialog", trouble.append)
        page.on("console", trouble.append)
        page.on("request", lambda r: r.url.startswith((server, "data:")) or trouble.append(r.url))

        def press(role, name):
            """Work by keyboard, and check on the way that the page fits a phone."""
            assert page.evaluate("document.documentElement.scrollWidth") <= 380
            page.get_by_role(role, name=name, exact=True).first.press("Enter")

        page.goto(server)
        press("link", "New lexicon")
        page.get_by_label("Desired words, one").fill("reliable, friendly\npunctual\nsafe")
        page.get_by_label("Undesired words").fill("rude\ncheap\nlate\ndirty")
        page.get_by_label("Name").fill("air")
        page.get_by_label("Size").fill("400")
        press("button", "Expand")
        expect(page.get_by_role("heading", name="How the seeds were read")).to_be_visible()

        press("link", "Words")
        page.get_by_label("Search").fill("impolite")
        press("button", "Show")
        press("button", "Reject impolite")
        expect(page.get_by_role("status")).to_contain_text("air@2")
        for term in (MARKUP, "=1+1"):
            page.get_by_label("Search").fill(term)
            press("button", "Show")
            page.get_by_text("itself is not stored").press("Enter")
            page.get_by_label("New value").fill("-0.5")
            page.keyboard.press("Enter")
            expect(page.get_by_role("link", name=term)).to_be_visible()

        press("link", "Reviews")
        press("button", "Expand again")
        expect(page.get_by_role("heading", name="From air@4 to air@5")).to_be_visible()

        press("link", "Score a text")
        page.get_by_role("textbox").fill("The crew was impolite, but not rude.")
        press("button", "Score")
        expect(page.locator("mark")).to_have_count(1)
        page.locator(".marked a").press("Enter")
        expect(page.get_by_role("heading", name="rude", exact=True)).to_be_visible()

        press("link", "air@5")
        page.get_by_label("Format").select_option("xlsx by word")
        with page.expect_download() as download:
            press("button", "Download")
        download.value.save_as(tmp_path / "air.xlsx")

        press("link", "Track")
        page.get_by_label("Dated texts").set_input_files(bundled.DATA / "examples/reviews.csv")
        page.get_by_label("Brands").fill("Northair\nSunjet")
        press("button", "Draw the chart")
        expect(page.get_by_role("img")).to_be_visible()
        assert not trouble

    rows = openpyxl.load_workbook(tmp_path / "air.xlsx").active.iter_rows()
    found = {row[0].value: (row[0].data_type, row[2].value) for row in rows}
    assert [found[term] for term in ("impolite", MARKUP, "=1+1")] == [
        ("s", 0),
        ("s", -0.5),
        ("s", -0.5),
    ]
