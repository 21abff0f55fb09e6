"""A word's page, a lexicon's overview and earlier versions, in a browser."""

import html
import re
import shutil

import pytest
import rdflib
import requests
from playwright.sync_api import expect

from affectkg import Store
from tests.graphs import assertion
from tests.knowledge.helpers import DUMP, MOODS
from tests.publishing.waterfalls import assert_adds_up
from tests.web.browsing import AS_A_BROWSER, MARKUP
from tests.wordlist import add_words

PROXIED = AS_A_BROWSER | {"Via": "a proxy"}
SMALLEST_LABEL = """() => Math.min(...[...document.querySelectorAll("svg text")]
    .filter((text) => text.getBoundingClientRect().width)
    .map((text) =>
        parseFloat(getComputedStyle(text).fontSize) * text.ownerSVGElement.getScreenCTM().a))
"""


@pytest.fixture(scope="module")
def folder(workbench_template, wikidata_endpoint, tmp_path_factory):
    """The usual store, with `moods` from all three graphs, and two short lists."""
    home = tmp_path_factory.mktemp("served")
    folder = shutil.copytree(workbench_template, home / "store")
    (home / "dump.csv").write_text("".join(assertion(*edge) for edge in DUMP))
    sources = [f"conceptnet={home / 'dump.csv'}", f"wikidata={wikidata_endpoint}"]
    Store(folder).expand(MOODS, name="moods", size=400, sources=sources)
    (home / "list.csv").write_text("term,valence\nshitty,-1\nbullshit,-1\npoor,-0.5\nclassic,1\n")
    Store(folder).import_lexicon(home / "list.csv", name="swearing")
    add_words(folder, "odd", {"valence": {"..": 1, ".": -1}})
    return folder


def text_of(reply):
    assert reply.status_code == 200
    return html.unescape(re.sub("<[^>]*>", "", reply.text))


def as_served(page):
    return requests.get(page.url, headers=AS_A_BROWSER).text


@pytest.mark.parametrize(
    ("term", "title", "says"),
    [
        ("Impolite", "impolite", "not polite"),
        ("delays", "delay", 'nearest in form to "delays"'),
        ("churlishly", "churlishly", "rated now"),
        ("..", "..", "value"),
        (MARKUP, MARKUP, "value"),
        (" ", "Which word?", "Look up a word"),
    ],
)
def test_any_word_has_a_page(poster, term, title, says):
    reply = poster.get("/-/word/air", term=term)
    text = text_of(reply)
    assert says in text and MARKUP not in reply.text and not re.search(r"\s--\w", text)
    assert title == html.unescape(re.search("<h1>(.*)</h1>", reply.text)[1])
    assert_adds_up(reply.text)


def test_a_term_of_dots_is_reached_by_its_links(visitor):
    visitor.open("/lexicon/odd/concept/term-%2E%2E")
    visitor.page.locator("a[href*='/entry/']").first.click()
    expect(visitor.page.get_by_role("heading", level=1)).to_have_text("..")


def test_deciding_in_place_keeps_the_provenance_and_the_earlier_version(visitor, origin):
    page = visitor.page
    page.goto(f"{origin}/lexicon/tv")
    page.get_by_label("Look up a word").fill("dishonest")
    page.keyboard.press("Enter")
    page.get_by_label("Reviewer").fill("A reviewer")
    page.wait_for_load_state()
    page.evaluate("window.isSamePage = true")
    page.get_by_label("New value").first.fill("0.25")
    visitor.press("button", "Set")
    values = page.locator("#word-values")
    expect(values).to_contain_text(re.compile(r"Before the review−0.\d\d\s*review 1.*\s*Now\+0.25"))
    expect(values).to_contain_text("by A reviewer")
    expect(page.get_by_text("What gave the value").first).to_be_visible()
    assert page.evaluate("window.isSamePage") and assert_adds_up(as_served(page))[0] == 25

    page.get_by_role("button", name="Undo review 1").press("Enter")
    expect(values).not_to_contain_text("review")

    visitor.open("/-/word/tv@2?term=dishonest")
    expect(page.get_by_role("button", name="Set")).to_have_count(0)
    turtle = page.get_by_role("link", name="Turtle").get_attribute("href")
    assert "ReviewedValue" in requests.get(origin + turtle).text
    visitor.press("link", "Overview")
    expect(page.get_by_role("heading", name="Words for each pole")).to_be_visible()
    links = page.locator("main a[href^='/lexicon/tv'], main a[href^='/-/word/']")
    for link in links.evaluate_all("(links) => links.map((link) => link.getAttribute('href'))"):
        assert re.search(r"version=2|@2|/version/\d", link)
    page.locator(".cloud a").first.press("Enter")
    expect(page.get_by_role("heading", name="Its senses")).to_be_visible()
    expect(page.get_by_text("an earlier version")).to_be_visible()


def test_a_word_that_is_not_stored_is_given_a_value_in_place(visitor):
    visitor.open("/-/word/air?term=churlishly")
    expect(visitor.page.locator("#word-values")).to_contain_text("is not stored")
    expect(visitor.page.get_by_label("Dimension")).to_have_value("service")
    visitor.page.get_by_label("New value").fill("-0.7")
    visitor.press("button", "Set")
    expect(visitor.page.locator("#word-values")).to_contain_text("service −0.70")
    expect(visitor.page.get_by_role("button", name="Undo")).to_be_visible()


def test_a_decision_on_one_sense_leaves_the_reader_at_that_sense(visitor):
    visitor.open("/-/word/moods?term=gloom")
    cards = visitor.page.locator("section.sense")
    card = visitor.page.locator(f"[id='{cards.first.get_attribute('id')}']")
    card.get_by_text("Decide on this sense alone").press("Enter")
    card.get_by_role("button", name="Reject").press("Enter")
    expect(card).to_contain_text("rejected")
    expect(card.get_by_role("button", name="Reject")).to_be_in_viewport()
    assert_adds_up(as_served(visitor.page))


def test_edges_of_conceptnet_and_wikidata_are_named_and_can_be_blocked(visitor):
    page = visitor.page
    visitor.open("/-/word/moods?term=good vibes")
    expect(page.locator(".route").first).to_contain_text(re.compile("synonym of.*Wikidata"))
    visitor.open("/lexicon/moods/entry/joy")
    link = page.get_by_role("link", name="Wikidata Q101", exact=True)
    expect(link).to_have_attribute("href", "http://www.wikidata.org/entity/Q101")

    visitor.open("/lexicon/moods/entry/bummed_out")
    route = page.locator(".route li", has_text="is the opposite of").first
    expect(route).to_contain_text("ConceptNet")
    edge = page.locator("#edges li", has_text="is the opposite of").first
    edge.get_by_role("button").press("Enter")
    expect(route).to_contain_text("blocked by review")
    edge.get_by_role("button", name="Undo").press("Enter")
    expect(route).not_to_contain_text("blocked")


def test_the_public_sees_no_form_and_no_sentence_of_the_corpus(folder, origin):
    lexicon = Store(folder).open("air")
    entries = map(lexicon.entry, lexicon.terms())
    term = next(one.term for one in entries if any(sense.attestations for sense in one.senses))
    own, public = (
        requests.get(f"{origin}/-/word/air", {"term": term}, headers=headers).text
        for headers in (AS_A_BROWSER, PROXIED)
    )
    for private in ("<small>in the corpus</small>", 'method="post"'):
        assert private in own and private not in public


def test_the_overview_can_be_shown_on_a_phone(visitor):
    visitor.page.goto(f"{visitor.origin}/lexicon/air")
    assert visitor.page.evaluate(SMALLEST_LABEL) >= 11
    expect(visitor.page.get_by_role("heading", name="− bad service")).to_be_visible()
    assert "127.0.0.1" not in visitor.page.locator("main").inner_text()

    visitor.open("/lexicon/swearing")
    assert visitor.page.locator(".cloud a").all_inner_texts() == ["classic", "poor"]


@pytest.mark.parametrize("path", ["moods/version/1", "moods@1", "moods?version=1"])
def test_a_version_has_an_overview_at_each_of_its_addresses(poster, path):
    assert "Words for each pole" in text_of(poster.get(f"/lexicon/{path}"))


def test_terms_of_the_vocabulary_can_be_looked_up(origin, poster):
    score = rdflib.URIRef("https://w3id.org/affectkg/ontology#score")
    described = rdflib.Graph().parse(data=requests.get(f"{origin}/-/ontology/score").text)
    assert set(described.subjects()) == {score}
    whole = rdflib.Graph().parse(f"{origin}/-/ontology.ttl")
    assert len(rdflib.Graph().parse(f"{origin}/-/ontology")) == len(whole)
    page = poster.get("/-/ontology/akg:score")
    assert page.url.endswith("/-/ontology.html#score") and 'id="score"' in page.text
    assert poster.get("/-/ontology/scores").status_code == 404
