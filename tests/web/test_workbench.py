import re
import shutil
import time

import pytest
import requests

from affectkg.exchange.export_formats import EXPORT_FORMATS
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


@pytest.mark.parametrize("name", EXPORT_FORMATS)
def test_every_format_downloads(server, name):
    reply = requests.get(f"{server}/-/export/tv@1", {"format": name})
    assert (
        reply.ok and len(reply.content) > 1000 and "tv-1." in reply.headers["Content-Disposition"]
    )


def test_the_lexicon_page_offers_every_format(server):
    page = requests.get(f"{server}/lexicon/tv.html").text
    assert set(re.findall('<option value="(.*?)"', page)) >= {*EXPORT_FORMATS, "csv by word"}


def when_done(page):
    """Reload a job's page until it gives way to another."""
    while "<progress" in page.text:
        time.sleep(0.1)
        page = requests.get(page.url)
    return page


def test_a_failed_expansion_keeps_what_was_typed(post):
    page = when_done(post("/-/expand", name="x", table="term,value\ngood,7"))
    assert page.status_code == 400
    assert "Error: table.csv, line 2" in page.text and "good,7</textarea>" in page.text


def test_a_model_is_never_taken_for_a_path(post):
    page = post("/-/expand", name="x", model="seeds.csv")
    assert page.status_code == 400 and "There is no built-in model" in page.text


@pytest.mark.parametrize(
    ("path", "content", "fields", "result"),
    [
        # The seeds are refused only once they have been read, which spares an expansion.
        ("/-/expand", "term,value\ngood,très", {"name": "x"}, "très"),
        ("/-/reviews/tv", "term,decision,value\nnaïve,set,-0.5", {"back": "/"}, "naïve"),
        (
            "/-/track",
            "date,text\n2024-01-05,Café is reliable\n2024-02-05,Café is dull",
            {"lexicon": "tv", "brands": "Café"},
            "<td>Café</td>",
        ),
    ],
    ids=["seeds", "decisions", "track"],
)
def test_an_upload_in_another_encoding(post, path, content, fields, result):
    files = {"file": ("mine.csv", content.encode("cp1252"))}
    refusal = when_done(post(path, files, **fields))
    assert refusal.status_code == 400 and "with “Encoding”" in refusal.text
    assert result in when_done(post(path, files, encoding="cp1252", **fields)).text


def test_pages_on_a_lexicon(server):
    for path, text in {
        "seeds/tv": "✓",
        "audit/tv@1": "It passes the integrity checks.",
        "suggestions/tv": "term,",
        "query?query=DESCRIBE+<urn:x>": "0 results",
        "query?query=SELECT+*+{?s+a+lime:Lexicon}": 'href="/lexicon/tv"',
    }.items():
        assert text in requests.get(f"{server}/-/{path}").content.decode(), path
