"""The query page."""

import codecs
import html
import io
import re

import openpyxl
import pytest
import requests
from playwright.sync_api import expect

import affectkg
from tests.servers import affectkg_server
from tests.web.browsing import AS_A_BROWSER, MARKUP

WORDS = "SELECT ?term { ?entry ontolex:canonicalForm/ontolex:writtenRep ?term } ORDER BY ?term"


def links_in_results(page):
    results = page.partition("<tbody>")[2].partition("</tbody>")[0]
    return list(map(html.unescape, re.findall('href="(.*?)"', results)))


def test_from_a_mistake_to_a_word_in_chromium(visitor, origin):
    page = visitor.page
    visitor.open("/-/query?lexicon=air&example=word")
    editor = page.get_by_label("SPARQL")
    editor.fill(
        "SELECT ?entry ?term {\n"
        "  ?entry ontolex:canonicalForm/ontolex:writtenRep ?term .\n"
        f'  BIND ("😀 service" AS ?x) FILTR (STRSTARTS(STR(?entry), "{origin}/lexicon/"))\n'
        "} ORDER BY ?term LIMIT 3"
    )
    editor.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("line 3. FILTR is not a keyword")
    expect(page.locator("#mistake mark")).to_have_text("FILTR")
    assert page.locator(".line-numbers").inner_text().split() == ["1", "2", "3", "4"]
    expect(page.locator(".wrong-line")).to_be_visible()

    page.keyboard.type("FILTER")  # over the mistake, which is selected
    editor.press("Control+Enter")
    expect(page.get_by_role("heading", name="3 rows")).to_be_visible()
    expect(page.locator(".wrong-line")).to_be_hidden()
    page.reload()
    expect(editor).to_have_value(re.compile("FILTER"))
    word = page.locator("tbody a").last.inner_text()
    visitor.press("link", word)
    expect(page.get_by_role("heading", level=1)).to_contain_text(word)


def test_a_long_query_is_paged_and_downloaded_in_chromium(visitor, tmp_path):
    page = visitor.page
    visitor.open("/-/query?lexicon=air&example=parameters")
    with page.expect_navigation():
        page.get_by_role("combobox").select_option("tv")
    long_query = "SELECT ?n { VALUES ?n { " + " ".join(map(str, range(16_000))) + " } }"
    assert len(long_query) > 80_000
    page.get_by_label("SPARQL").fill(long_query)
    visitor.press("button", "Run")
    expect(page.get_by_role("heading", name="Rows 1 to 100 of more than 10,100")).to_be_visible()
    visitor.press("button", "Next")
    expect(page.get_by_role("heading", name="Rows 101 to 200")).to_be_visible()
    saved = visitor.download("button", "CSV", tmp_path)
    assert len(saved.read_text("utf-8-sig").split()) == 16_001
    page.reload()
    expect(page.get_by_label("SPARQL")).to_have_value(long_query)
    visitor.links.clear()  # the test above has followed the same ones


def test_pages_without_script_hold_every_row_once(poster, folder):
    terms = []
    for number in (1, 2, 3):
        reply = poster.post(f"/-/query?page={number}", query=WORDS, lexicon="tv")
        assert "query=SELECT" in reply.url and f"to {number}00 of\n" in reply.text
        terms += re.findall(r'href="/-/word/tv\?term=.*?">(.*?)<', reply.text)
    assert ">Next<" not in reply.text
    stored = affectkg.Store(folder).open("tv").terms()
    assert sorted(map(html.unescape, terms)) == sorted(stored)


def test_links_keep_the_version_and_none_leads_nowhere(poster, folder, origin):
    affectkg.Store(folder).review("air", "rude", "accept")
    entries = f"{origin}/lexicon/air/entry"
    query = f'SELECT * {{ VALUES ?x {{ "rude"@en <{entries}/rude> <{entries}/no-such-word> }} }}'
    links = links_in_results(poster.get("/-/query", query=query, lexicon="air@1").text)
    assert links == ["/-/word/air@1?term=rude", "/lexicon/air/entry/rude?version=1"]
    assert all(poster.get(link).ok for link in links)


@pytest.mark.slow
def test_links_to_every_kind_of_node_land(visitor, folder):
    affectkg.Store(folder).review("air", "rude", "reject")
    for query in (
        "SELECT ?class (SAMPLE(?node) AS ?one) { ?node a ?class } GROUP BY ?class",
        "SELECT ?p (SAMPLE(?s) AS ?from) (SAMPLE(?o) AS ?to) { ?s ?p ?o } GROUP BY ?p",
        "SELECT DISTINCT ?graph { GRAPH ?graph { ?s ?p ?o } }",
    ):
        visitor.open(f"/-/query?query={query}")
        assert visitor.page.locator("tbody tr").count()


def test_text_stays_text_in_the_page_and_in_downloads(poster, origin):
    query = (
        f'SELECT * {{ VALUES (?a ?b ?c ?d) {{ ("{MARKUP}" "=1+1" 0.5 <{origin}/lexicon/tv>) }} }}'
    )
    for sent in (query, f"{query} </textarea>{MARKUP}"):
        assert MARKUP not in poster.get("/-/query", query=sent).text
    csv = poster.post("/-/query", query=query, download="csv").content
    assert csv.startswith(codecs.BOM_UTF8) and b",'=1+1,0.5," in csv
    excel = poster.post("/-/query", query=query, download="xlsx").content
    row = list(openpyxl.load_workbook(io.BytesIO(excel)).active.values)[1]
    assert row == (MARKUP, "=1+1", 0.5, f"{origin}/lexicon/tv")


def test_refusals_name_no_option(poster, web):
    reply = poster.get("/-/query", query=f"ASK {{ SERVICE <{web.address}> {{ ?s ?p ?o }} }}")
    assert reply.status_code == 400 and "uses SERVICE" in reply.text
    assert "federate" not in reply.text.lower() and web.requests == []


def test_an_empty_store_says_what_to_do_first(tmp_path):
    with affectkg_server(tmp_path) as address:
        reply = requests.get(f"{address}/-/query", headers=AS_A_BROWSER)
    assert reply.ok and "Grow a lexicon" in reply.text
