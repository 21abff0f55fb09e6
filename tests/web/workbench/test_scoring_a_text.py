import re

import pytest
import requests
from playwright.sync_api import expect

import affectkg
from affectkg import resources
from affectkg._support import bundled
from affectkg.scoring.options import MODES
from tests.scoring.pictures import ODD, assert_adds_up, words
from tests.servers import affectkg_server
from tests.web.browsing import AS_A_BROWSER, MARKUP, Poster, Visitor
from tests.web.jobs.waiting import finish

MIXED = "The waiter was not very helpful 😡 but the seats were GREAT. Still no bag."
REVIEWS = (bundled.DATA / "examples/reviews.csv").read_text().splitlines()
LONG = " ".join(line.partition(",")[2] for line in REVIEWS[:40])


@pytest.fixture(scope="module")
def aspects(workbench_template):
    return affectkg.Store(workbench_template)


@pytest.mark.parametrize("mode", MODES)
def test_the_marks_add_up_to_what_is_shown(aspects, mode):
    scorer = aspects.scorer("air", mode=mode)
    for score in scorer.explain([MIXED, ODD, LONG, ""]):
        assert_adds_up(score)
        for name, relevance in score.relevance.items():
            clearest = max((mention.relevance[name] for mention in score.mentions), default=0)
            assert clearest == pytest.approx(relevance, abs=1e-5)
    shown = words(scorer(MIXED).to_html())
    assert "Tied to comfort by “seats”" in shown
    assert ("In this sentence it reads as" in shown) == (mode == "contextual")


def test_a_long_text_folds_its_small_marks_and_lists_them(aspects):
    score = aspects.scorer("air")(LONG)
    shown = words(assert_adds_up(score))
    assert re.search(r"\d+ smaller marks, folded", shown)
    assert f"Every mark ({len(score.matches)})" in shown


def test_a_mark_leads_to_its_own_word(aspects):
    picture = assert_adds_up(aspects.scorer("air", mode="lexical")("The seats 😡, RUDE waiters"))
    links = re.findall(r'<a class="(?:mark|named)[^"]*" href="/word/(.*?)"', picture)
    assert {"😡", "rude"} <= set(links)
    assert 'Counts as “<a href="/word/angry">' in picture


def test_from_a_text_to_a_word(visitor):
    page = visitor.page
    visitor.open("/-/score?lexicon=air")
    page.get_by_label("Text", exact=True).fill(f"{MARKUP} The crew was not helpful.")
    page.reload()  # which keeps what was typed
    page.get_by_label("Mode").select_option("lexical")
    visitor.press("button", "Score")
    expect(page.locator(".verdict")).to_contain_text("bad service")
    expect(page.locator(".text")).to_contain_text(MARKUP)
    expect(page.get_by_role("table", name="How service adds up")).to_contain_text("Negated by")
    visitor.press("link", "helpful")
    expect(page.get_by_role("heading", level=1)).to_contain_text("helpful")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"lexicon": "gone", "text": "Keep me."}, "There is no lexicon 'gone'"),
        ({"lexicon": "air", "text": "Keep me." * 30_000}, "Score it as a file instead."),
        ({"lexicon": "air", "text": "Keep me.", "mode": "lexical", "language": "de"}, "contextual"),
    ],
    ids=["lexicon", "length", "language"],
)
def test_a_mistake_keeps_the_text(poster, fields, message):
    reply = poster.post("/-/score", **fields)
    assert reply.status_code == 400
    assert message in words(reply.text) and f"{fields['text']}</textarea>" in reply.text


def test_only_the_local_user_is_offered_the_built_in_models(poster, origin):
    assert '<option value="plutchik">' in poster.get("/-/score").text
    outsider = AS_A_BROWSER | {"X-Forwarded-For": "192.0.2.1"}
    assert "plutchik" not in requests.get(f"{origin}/-/score", headers=outsider).text
    typed = {"lexicon": "plutchik", "text": "Reliable.", "mode": "lexical"}
    assert requests.post(f"{origin}/-/score", typed, headers=outsider).status_code == 400
    assert requests.post(f"{origin}/-/score", typed).status_code == 403  # it lacks the token
    scored = requests.post(f"{origin}/-/score", typed | {"lexicon": "air"}, headers=outsider)
    assert "scored-text" in scored.text

    address = f"{origin}/api/lexicons/plutchik/score?text=Hello"
    link_on_another_site = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}
    for headers in (outsider, link_on_another_site):
        assert requests.get(address, headers=headers).status_code == 404
    for path in ("/-/score/file", "/-/evaluate/air"):
        assert requests.get(origin + path, headers=outsider).status_code == 403
    assert "plutchik" not in poster.get("/-/jobs").text


@pytest.mark.slow
def test_an_empty_store_scores_the_first_text(real_resources, browser, tmp_path):
    with affectkg_server(tmp_path / "empty") as origin:
        visitor = Visitor(browser, origin)
        visitor.open("/-/score")
        expect(visitor.page.get_by_text("You have no lexicon yet")).to_be_visible()
        visitor.page.get_by_label("Text", exact=True).fill("What a lovely evening.")
        visitor.press("button", "Score")
        expect(visitor.page.locator("#job-progress")).to_be_visible()
        expect(visitor.page.locator(".verdict")).to_contain_text("positive")
        expect(visitor.page.get_by_label("Text", exact=True)).to_have_value(
            "What a lovely evening."
        )
        visitor.follow_links()
        assert visitor.trouble == []

        asked = {"text": "I am terrified.", "mode": "lexical"}
        answer = requests.get(f"{origin}/api/lexicons/plutchik/score", asked).json()
        assert (answer["dominant"], answer["lexicon"]) == ("fear", "plutchik@1")


@pytest.mark.slow
def test_a_download_is_a_job_whose_failure_keeps_the_text(
    words_folder, real_resources, web, tmp_path, monkeypatch
):
    encoder = resources.resource("multilingual-encoder")
    for cached in real_resources.iterdir():
        if cached.is_symlink() and encoder.key not in cached.name:
            (tmp_path / cached.name).symlink_to(cached)
    monkeypatch.setenv("AFFECTKG_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_ENDPOINT", web.address)
    web.answer = lambda request: request.reply(503)
    with affectkg_server(words_folder) as origin:
        poster = Poster(origin)
        typed = {"lexicon": "words", "language": "de", "text": "Sehr freundlich."}
        failed = finish(poster, poster.post("/-/score", **typed))
        assert encoder.title in failed.text and "Retry" in failed.text
        form = poster.get(re.search(r'href="(/-/score\?job=\w+)"', failed.text)[1])
        assert "Sehr freundlich.</textarea>" in form.text
