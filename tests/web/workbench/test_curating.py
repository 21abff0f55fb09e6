"""Reviewing, editing seeds, the history and the audit, as whole tasks in a browser."""

import csv
import re

import pytest
import requests
from playwright.sync_api import expect

import affectkg
from affectkg.curation.cards import ReviewCard
from tests.servers import affectkg_server
from tests.toy import GOOD, THIN
from tests.web.browsing import MARKUP

SYNSET_NUMBER = re.compile(r"\d{8}-[nvars]")


@pytest.fixture(scope="module")
def served(folder):
    return affectkg.Store(folder)


def in_force(store, lexicon):
    """Give the last decision in force on each term."""
    rows = store.reviews(lexicon).filter(in_force=True).iter_rows(named=True)
    return {row["term"]: row for row in rows}


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_quick_keys_in_the_queue_lose_nothing_and_hit_the_right_words(visitor, served):
    page = visitor.page
    terms = served.suggest("air", 30)["term"].to_list()
    visitor.open("/-/review/air")
    card = page.locator(".review-card:visible")
    expect(card.locator("h2")).to_have_text(terms[0])
    expect(card.locator("blockquote mark").first).to_be_visible()
    expect(page.locator(".review-card")).to_have_count(60)

    page.get_by_label("Reviewer").fill("Kim")
    page.keyboard.press("Escape")
    page.keyboard.type("arks-0.25\nauurs0,5\n" + "a" * 20)
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("r")
    expect(page.locator("#saving")).to_have_text("24 decided, all saved")
    expect(card.locator("h2")).to_have_text(terms[25])

    decided = in_force(served, "air")
    expected = ["accept", "reject", None, "reject", "set", *["accept"] * 19, "reject"]
    assert [decided.get(term, {}).get("decision") for term in terms[:25]] == expected
    assert decided[terms[4]]["scores"].endswith("=0.5")
    assert {row["author"] for row in decided.values()} == {"Kim"}

    page.keyboard.type("u")  # which brings back the acceptance before
    page.get_by_role("link", name="Words", exact=True).click()
    page.wait_for_url("**/browse/air")
    assert in_force(served, "air")[terms[24]]["decision"] == "accept"
    expect(page.get_by_label("Reviewer")).to_have_value("Kim")


def test_a_card_tells_the_usual_meaning_from_the_one_that_gave_the_value(toy_store):
    card = ReviewCard.of(toy_store.explain("toy", "fine"), "valence")
    assert (card.definition, card.usual_definition) == (GOOD.definition, THIN.definition)


def test_the_queue_keeps_decisions_while_the_server_is_away(visitor, served):
    page = visitor.page
    first, second = served.suggest("tv", 2)["term"]
    visitor.open("/-/review/tv")
    expect(page.locator(".review-card")).to_have_count(60)
    visitor.context.set_offline(True)
    page.keyboard.type("ra")
    expect(page.locator("#saving")).to_contain_text("2 not saved yet")
    visitor.context.set_offline(False)
    expect(page.locator("#saving")).to_have_text("2 decided, all saved")
    decided = in_force(served, "tv")
    assert (decided[first]["decision"], decided[second]["decision"]) == ("reject", "accept")
    visitor.trouble = [line for line in visitor.trouble if "DISCONNECTED" not in line]
    visitor.links.clear()


def test_a_word_is_decided_in_its_place_in_the_list(visitor, served):
    page = visitor.page
    visitor.open("/-/browse/tv?origin=expanded&page=5")
    row = page.locator("tbody tr").nth(20)
    term = row.get_by_role("link").inner_text()
    value = row.locator(".score").inner_text()
    row.get_by_role("button", name="Reject").hover()
    scrolled = page.evaluate("scrollY")
    before = len(served.reviews("tv"))
    row.get_by_role("button", name="Reject").dblclick()
    expect(row).to_contain_text("Rejected")
    assert (row.get_by_role("link").inner_text(), page.evaluate("scrollY")) == (term, scrolled)
    assert len(served.reviews("tv")) == before + 1
    row.get_by_role("button", name="Undo").click()
    expect(row.locator(".score")).to_have_text(value)

    page.get_by_label("Reviewer").fill("Kim")
    row.get_by_label("New value").fill("0.4")
    row.get_by_label("New value").press("Enter")
    expect(row).to_contain_text("Set to +0.40")
    page.get_by_label("Reviewer").fill("")
    row.get_by_role("button", name="Reject").click()
    expect(row).to_contain_text("Rejected")
    assert served.reviews("tv")["author"].to_list()[-2:] == ["Kim", ""]
    page.goto("about:blank")
    visitor.links = dict(list(visitor.links.items())[:25])  # the other words' pages are alike


def test_any_word_can_be_looked_up_and_decided(visitor, served):
    page = visitor.page
    visitor.open("/-/browse/tv?q=Fakes")
    expect(page.locator("main")).to_contain_text("“Fakes” counts as fake.")
    page.get_by_label("Look up any word").fill("delays")
    visitor.press("button", "Show")
    row = page.locator("#lookup tbody tr")
    expect(row).to_contain_text("not stored")
    expect(row.get_by_role("link")).to_have_text("delay")
    expect(row.locator(".score")).to_have_text(re.compile(r"\d\.\d\d"))
    row.get_by_label("New value").fill("-0.7")
    visitor.press("button", "Set delay")
    expect(row).to_contain_text("Set to \N{MINUS SIGN}0.70")
    assert served.open("tv").word_scores("delay") == {"desirability": pytest.approx(-0.7)}


def test_a_sheet_goes_out_and_comes_back_in_another_encoding(visitor, served, tmp_path):
    page = visitor.page
    visitor.open("/-/sheet/tv")
    page.get_by_label("Number of words").fill("3")
    first, *others = rows_of(visitor.download("button", "Download as CSV", tmp_path))
    assert len(others) == 2
    sheet = tmp_path / "mine.csv"
    sheet.write_text(f"term,decision\n{first['term']},no\nnaïve,-0.5\nfine,7\n", "cp1252")
    page.get_by_label("Sheet of decisions").set_input_files(sheet)
    page.get_by_role("radio", name="naïve").first.click()
    page.wait_for_selector("#upload-decisions table")
    visitor.press("button", "Store the decisions")
    expect(page.get_by_role("alert")).to_contain_text("mine.csv, line 4: 7 is outside")

    sheet.write_text(f"term,decision\n{first['term']},no\nnaïve,-0.5\n", "utf-8")
    page.get_by_label("Sheet of decisions").set_input_files(sheet)
    expect(page.locator("#upload-decisions tbody tr")).to_have_count(2)
    visitor.press("button", "Store the decisions")
    expect(page.locator("#messages")).to_contain_text("Stored 2 reviews")
    assert {first["term"], "naïve"} <= in_force(served, "tv").keys()
    visitor.links.clear()


def test_seeds_are_edited_previewed_applied_and_rolled_back(visitor, served, tmp_path):
    page = visitor.page
    seeds = {"good": ["cheap", "clean", "kind", "spacous"], "bad": ["dirty", "rude", "slow"]}
    with pytest.warns(affectkg.AffectWarning, match="spacous"):
        served.expand(seeds, name="inn", size=20)
    visitor.open("/-/seeds/inn")
    expect(page.get_by_label("New spelling of spacous")).to_have_value("spacious")
    waiting = page.locator("#waiting")
    visitor.press("button", "Respell spacous")
    expect(waiting).to_contain_text("Use spacious")
    visitor.press("button", "Remove slow")
    expect(waiting).to_contain_text("Remove slow")
    page.get_by_label("New seeds").fill("noisy, smely")
    page.get_by_label("Pole").select_option(index=1)
    visitor.press("button", "Add")
    expect(page.get_by_label("New seeds")).to_be_empty()
    clean = page.locator(".seed", has=page.get_by_role("link", name="clean", exact=True))
    clean.get_by_role("button", name="Keep").first.click()
    expect(clean).to_contain_text("kept")
    clean.get_by_role("button", name="Drop").last.click()
    expect(clean).to_contain_text("dropped")
    assert "clean" in served.find_words("inn", origin="seed").words["term"]

    page.reload()
    visitor.press("button", "Preview the result")
    expect(page.locator("main")).to_contain_text("Left out: 'smely' is not a known term.")
    previewed = rows_of(visitor.download("link", "CSV", tmp_path))
    assert served.open("inn").version.number == 3
    visitor.press("button", "Apply")
    expect(page.locator("h1")).to_have_text("Changes from version 3 to version 4")
    applied = rows_of(visitor.download("link", "CSV", tmp_path))
    assert [row["term"] for row in applied] == [row["term"] for row in previewed]
    for row in page.locator(".changes tbody tr").all():
        before, after = row.locator(".number").all_inner_texts()
        assert before != after
    run = served.open("inn").run
    terms = {seed.term for seed in run.given_seeds}
    assert {"spacious", "noisy"} <= terms and "slow" not in terms
    assert [one.seed.term for one in run.left_out] == ["smely"]
    visitor.press("link", "Seeds")
    expect(waiting).to_contain_text("None yet")

    visitor.open("/-/diff/inn")
    page.get_by_label("Compare with").select_option("inn@1")
    visitor.press("button", "Roll back to it…")
    expect(page.locator("main")).to_contain_text("It takes out 2 reviews.")
    expect(page.locator("main")).to_contain_text("It takes out these seeds: noisy, spacious.")
    assert not SYNSET_NUMBER.search(page.locator("main").inner_text())
    visitor.press("button", "Roll back to version 1")
    expect(page.locator(".timeline h2")).to_have_text(
        [
            "Back to the content of version 1",
            "Grown again from seeds",
            re.compile("reviews?"),
            "Grown from seeds",
        ]
    )


def test_a_finding_is_settled_in_place(visitor, served):
    page = visitor.page
    visitor.open("/-/audit/tv")
    visitor.press("button", "Run the audit")
    visitor.press("link", "Seeds read in a doubtful sense")
    row = page.locator(".findings tr", has_text="transparent")
    row.get_by_role("button", name="Accept").click()
    expect(row).to_contain_text("Accepted")
    assert not re.search(r"--|\d{8}-[nvars]", page.locator("main").inner_text())
    visitor.press("link", "History")
    reviews = page.locator(".reviews tr", has_text="transparent")
    reviews.get_by_role("button", name="Undo").click()
    expect(reviews).to_contain_text(["Undid review", "undone"])
    assert "transparent" not in in_force(served, "tv")


def test_each_browser_has_its_own_reviewer(poster):
    answer = poster.post("/-/reviewer", author="Żuk; K.", back="/-/browse/tv")
    assert 'value="Żuk; K."' in answer.text
    assert "Żuk" not in poster.get("/-/browse/tv").text


def test_an_earlier_version_has_its_pages_and_takes_no_change(poster):
    poster.post("/-/reviews/tv", term="dull", decision="set", value="-0.1")
    for page in ("browse", "review", "sheet", "seeds", "history", "reviews"):
        answer = poster.get(f"/-/{page}/tv@1")
        assert answer.ok and 'method="post"' not in answer.text, page
    assert "/-/word/tv@1?term=" in poster.get("/-/browse/tv@1").text
    for page, fields in {
        "reviews": {"term": "dull", "decision": "reject"},
        "seeds": {"edit": "remove", "term": "dull", "dimension": "desirability"},
        "expand": {},
        "rollback": {"current": 1},
    }.items():
        assert poster.post(f"/-/{page}/tv@1", **fields).status_code == 400, page


def test_users_text_stays_text(poster):
    decision = {"term": MARKUP, "decision": "set", "value": 1, "reason": MARKUP, "author": MARKUP}
    pages = [
        poster.post("/-/reviews/tv", back="/-/history/tv", **decision),
        poster.post("/-/seeds/tv", edit="add", words=MARKUP, pole="high:desirability"),
        poster.get("/-/browse/tv", q=MARKUP),
        poster.get("/-/reviews/tv"),
        poster.get("/-/diff/tv"),
        poster.get("/-/rollback/tv@1"),
    ]
    for page in pages:
        assert "&lt;script&gt;" in page.text and MARKUP not in page.text, page.url


def test_an_imported_lexicon_has_its_pages(poster, served, tmp_path):
    (tmp_path / "list.csv").write_text("term,valence\nhappy,0.8\n")
    served.import_lexicon(tmp_path / "list.csv", name="żółw")
    assert "not grown from seeds" in poster.get("/-/seeds/żółw").text
    assert "no value can be worked out" in poster.get("/-/browse/żółw", q="storm").text
    assert poster.get("/-/review/żółw").ok and poster.get("/-/browse/żółw", download="xlsx").ok


def test_searching_and_paging(poster):
    def terms(**asked):
        return re.findall(r'scope="row"><a[^>]*>(.*?)<', poster.get("/-/browse/tv", **asked).text)

    assert terms(q="Reliable", pole="desired")[0] == "reliable"
    first, second = terms(order="alphabetical"), terms(order="alphabetical", page=2)
    assert len(first) == len(second) == 50 and first[-1] < second[0]


def test_a_public_server_changes_nothing_and_hides_what_is_private(folder, poster):
    poster.post("/-/reviews/tv", term="dishonest", decision="set", value="-0.9", reason="hush")
    poster.post("/-/seeds/tv", edit="add", words="hush", pole="high:desirability")
    with affectkg_server(folder, "--public") as public:
        for page in ("review", "reviews", "seeds", "sheet", "preview", "expand", "rollback"):
            assert (
                requests.post(f"{public}/-/{page}/tv", {"token": poster.token}).status_code == 403
            )
        for page in ("review", "sheet", "audit", "rollback"):
            assert requests.get(f"{public}/-/{page}/tv").status_code == 403
        for page in ("browse", "seeds", "history", "reviews", "diff"):
            answer = requests.get(f"{public}/-/{page}/tv", {"q": "honest"})
            assert answer.ok, page
            assert "hush" not in answer.text and 'method="post"' not in answer.text
