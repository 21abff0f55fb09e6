"""The workbench in a real browser."""

import openpyxl
from playwright.sync_api import expect, sync_playwright

from affectkg._support import bundled
from tests.servers import affectkg_server

MARKUP = "<script>alert(1)</script>"
PATIENCE_MS = 180_000  # the first use of Track in a session grows the sentiment lexicon


def test_from_pasted_seeds_to_an_export_in_chromium(chromium, real_resources, tmp_path):
    expect.set_options(timeout=PATIENCE_MS)
    with affectkg_server(tmp_path / "store") as server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 380, "height": 800})
        page.set_default_timeout(PATIENCE_MS)
        trouble = []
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
        page.get_by_label("Size").fill("150")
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
        page.get_by_label("Mode").select_option("lexical")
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
