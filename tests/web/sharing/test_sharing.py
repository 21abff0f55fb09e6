"""Downloading, publishing, renaming and deleting."""

import codecs
import io
import re
import zipfile

import openpyxl
import pytest
import requests
from playwright.sync_api import expect

import affectkg
from affectkg.exchange.export_formats import EXPORT_FORMATS
from affectkg.storage.database import Database
from affectkg.web.private_folder import PrivateFolder
from tests.spreadsheets import rows_in_calc
from tests.toy import toy_lexicon
from tests.web.browsing import AS_A_BROWSER
from tests.web.jobs.waiting import finish

SECRET = b"A secret reason."


def files_in(content):
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def test_downloading_and_publishing_in_chromium(visitor, tmp_path):
    page = visitor.page
    visitor.open("/-/share/toy")
    page.get_by_label("Dimension").first.select_option("fear")
    table = visitor.download("button", "Excel", tmp_path)
    assert table.name == "toy-2-fear-words.xlsx"
    assert {row[1] for row in openpyxl.load_workbook(table).active.values} == {"dimension", "fear"}
    assert SECRET not in visitor.download("button", "RDF (Turtle)", tmp_path).read_bytes()
    page.get_by_label("Include private data").first.check()
    assert SECRET in visitor.download("button", "RDF (Turtle)", tmp_path).read_bytes()

    address = page.get_by_label("Address of the site")
    address.fill("example.org/words")
    visitor.press("button", "Make the site")
    expect(page.get_by_role("alert")).to_contain_text("cannot be the address of the site")
    expect(address).to_have_value("example.org/words")
    address.fill("https://example.org/words")
    visitor.press("button", "Make the site")
    files = files_in(visitor.download("link", "Download the site", tmp_path).read_bytes())
    assert b"https://example.org/words/toy/entry/dire" in files["toy/entry/dire.ttl"]
    assert "index.html" in files
    assert not any(SECRET in content or b"127.0.0.1" in content for content in files.values())

    visitor.press("link", "make the site again")
    expect(address).to_have_value("https://example.org/words/")
    expect(page.get_by_role("link", name="Version 2, for")).to_be_visible()


@pytest.mark.slow
def test_a_site_has_private_data_if_that_is_ticked(poster):
    started = poster.post("/-/publish/toy@2", base="https://example.org/", private="yes")
    link = re.search(r'href="(\S+\.zip)"', finish(poster, started).text)[1]
    assert any(SECRET in content for content in files_in(poster.get(link).content).values())


@pytest.mark.parametrize("name", EXPORT_FORMATS)
def test_every_format_is_offered_and_given_for_an_earlier_version(poster, name):
    page = poster.get("/-/share/toy@1").text
    assert f'name="format" value="{name}"' in page and 'action="/-/export/toy@1"' in page
    reply = poster.get("/-/export/toy@1", format=name, dimension="valence")
    assert reply.ok and reply.content and "toy-1" in reply.headers["Content-Disposition"]


def test_csv_has_a_byte_order_mark_and_can_be_imported(poster, store, tmp_path):
    content = poster.get("/-/export/odd", format="csv", rows="words").content
    assert content.startswith(codecs.BOM_UTF8 + b"term,")
    (tmp_path / "odd.csv").write_bytes(content)
    store.import_lexicon(tmp_path / "odd.csv", name="back")
    assert {"café", "=1+1"} < set(store.open("back").terms())


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["xlsx", "csv"])
@pytest.mark.parametrize("page", ["export", "query"])
def test_libreoffice_reads_accents_numbers_and_no_formula(poster, page, ending):
    if page == "export":
        reply = poster.get("/-/export/odd", format=ending, rows="words")
    else:
        reply = poster.get("/-/query", lexicon="odd", example="word-values", download=ending)
    header, *rows = rows_in_calc(reply.content, f".{ending}")
    assert header[:3] == ["term", "dimension", "value"]
    guard = "'" if ending == "csv" else ""
    assert {row[0]: row[2] for row in rows} == {
        "café": 0.25,
        "żółć": -0.5,
        "😀": 1,
        f"{guard}=1+1": 0.125,
        f"{guard}-1+1": -1,
        f"{guard}@sum(a1)": 0.75,
    }


def test_the_public_gets_the_downloads_alone(poster, origin):
    headers = AS_A_BROWSER | {"X-Forwarded-For": "192.0.2.1"}
    page = requests.get(f"{origin}/-/share/toy", headers=headers).text
    assert "Excel" in page
    assert not re.search("Make the site|Made earlier|private data|Rename", page)
    fields = {"token": poster.token, "base": "https://example.org/", "new_name": "x"}
    for path in ("publish/toy", "manage/toy/rename", "manage/toy/delete"):
        assert requests.get(f"{origin}/-/{path}", headers=headers).status_code == 403
        assert requests.post(f"{origin}/-/{path}", fields, headers=headers).status_code == 403
        assert poster.post(f"/-/{path}", token="stale").status_code == 403
    assert requests.get(f"{origin}/-/manage/toy", headers=headers).status_code == 403


def test_seed_edits_and_results_belong_to_a_lexicon_and_not_to_its_name(poster, folder):
    def delete(name):
        state = re.search('name="state" value="(.*?)"', poster.get(f"/-/manage/{name}/delete").text)
        finish(poster, poster.post(f"/-/manage/{name}/delete", state=state[1]))

    Database(folder).add("first", toy_lexicon(-0.61))
    poster.post("/-/seeds/first", edit="add", words="splendid", pole="high:valence")
    site = finish(poster, poster.post("/-/publish/first", base="https://example.org/")).url
    site = site.removeprefix(poster.origin)
    finish(poster, poster.post("/-/manage/first/rename", new_name="second"))
    assert "splendid" in poster.get("/-/seeds/second").text

    Database(folder).add("first", toy_lexicon(-0.62))
    assert "splendid" not in poster.get("/-/seeds/first").text
    assert site not in poster.get("/-/share/first").text
    delete("first")
    assert poster.get(site).status_code == 200
    delete("second")
    assert poster.get(site).status_code == 404
    assert not list(PrivateFolder(affectkg.Store(folder).location).path.glob("seed-edits/*"))


def test_renaming_and_deleting_in_chromium(visitor, folder):
    page, store = visitor.page, affectkg.Store(folder)
    Database(folder).add("draft", toy_lexicon())
    reviewed = store.review("draft", "dire", "reject")
    visitor.open("/-/manage/draft")
    page.get_by_label("New name").fill("tv")
    visitor.press("button", "Rename…")
    expect(page.get_by_role("alert")).to_contain_text("already a lexicon called 'tv'")
    page.get_by_label("New name").fill("café-2")
    visitor.press("button", "Rename…")
    expect(page.locator("main")).to_contain_text("2 versions and 1 review keep")
    expect(page.locator("main")).to_contain_text("(IRIs) change")
    visitor.links.clear()  # the refused name's page is among them
    visitor.follow_links()
    page.get_by_role("button", name="Rename to café-2").press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Renamed draft to café-2.")
    assert store.open("café-2").version.content_hash == reviewed.content_hash

    page.get_by_role("link", name="Rename or delete").press("Enter")
    page.get_by_role("link", name="Delete…").press("Enter")
    expect(page.locator("main")).to_contain_text("cannot be undone")
    visitor.follow_links()
    store.review("café-2", "fine", "reject")
    page.get_by_role("button", name="Delete café-2 for good").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("has changed since you were asked")
    expect(page.locator("main")).to_contain_text("3 versions and 2 reviews")
    page.get_by_role("button", name="Delete café-2 for good").press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Deleted café-2.")
    assert not {"draft", "café-2"} & set(store.list()["name"])
