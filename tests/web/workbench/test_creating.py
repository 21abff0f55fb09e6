"""Growing and importing a lexicon, with their uploads and jobs."""

import html
import io
import re
import shutil

import openpyxl
import pytest
import requests
from playwright.sync_api import expect

from affectkg import Store
from affectkg._support import bundled
from affectkg.formats.lexicons.registry import INPUT_FORMATS
from affectkg.web.workbench.creating.importing import FORMAT_TITLES
from tests.servers import affectkg_server
from tests.web.browsing import MARKUP, Poster, Visitor
from tests.web.jobs.waiting import finish

RATINGS = "Wort;Valenz;Erregung\nschön;8;3\nübel;2;6\n"


@pytest.fixture(scope="module")
def folder(real_folder, tmp_path_factory):
    return shutil.copytree(real_folder, tmp_path_factory.mktemp("creating") / "store")


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def problem(response):
    return html.unescape(re.search(r'role="alert">(.*?)</p>', response.text, re.DOTALL)[1])


def test_growing_aspects_from_a_corpus_through_mistakes(visitor, folder):
    page = visitor.page
    visitor.open("/-/expand")
    visitor.press("button", "Add an aspect")
    visitor.press("button", "Add an aspect")
    page.get_by_role("button", name="Remove this aspect").nth(1).click()
    aspects = [("service", "friendly, helpful", "rude, xqzzy"), ("price", "cheap", "overpriced")]
    for number, (name, desired, undesired) in enumerate(aspects):
        page.locator("[name=aspect]").nth(number).fill(name)
        page.locator("[name=desired]").nth(number).fill(desired)
        page.locator("[name=undesired]").nth(number).fill(undesired)
    reviews = [["id", "remark"], [1, "The café was overpriced."], [2, f"Rude {MARKUP} crew."]]
    book = workbook(Notes=[["note"], ["nothing"]], Reviews=reviews)
    page.get_by_label("Corpus", exact=True).set_input_files(file("survey.xlsx", book))
    page.get_by_label("Sheet").select_option("Reviews")
    expect(page.locator("#upload-corpus")).to_contain_text(MARKUP)
    page.get_by_label("Text column of the corpus").select_option("remark")
    page.get_by_label("Name", exact=True).fill("tv")
    page.get_by_label("Size in words").fill("40")

    page.reload()
    expect(page.locator("[name=undesired]").nth(1)).to_have_value("overpriced")
    expect(page.locator("#upload-corpus")).to_contain_text("2 rows")
    visitor.press("button", "Grow the lexicon")
    expect(page.get_by_role("alert")).to_contain_text("already a lexicon called tv")
    page.get_by_label("Keep both, and call this one tv-2").check()
    visitor.press("button", "Grow the lexicon")

    page.wait_for_url(re.compile("/-/seeds/tv-2"))
    expect(page.get_by_role("status").first).to_contain_text("left out, as 'xqzzy'")
    grown = Store(folder).open("tv-2")
    assert grown.version.dimensions == ["service", "price"]
    assert "corpus" in [record.name for record in grown.resources]
    assert Store(folder).open("tv").version.number == 1


def test_importing_a_file_in_another_encoding_and_scale(visitor, poster, folder):
    page = visitor.page
    visitor.open("/-/import")
    content = RATINGS.encode("cp1252")
    page.get_by_label("Lexicon file").set_input_files(file("Normen 26.csv", content))
    page.get_by_label("schön, übel Western European (Windows)").click()
    expect(page.locator("#upload-lexicon table")).to_contain_text("übel")
    page.get_by_label("Word column").select_option("Wort")
    page.get_by_label("Language").fill("German")
    page.get_by_text("Read only some columns").click()
    page.get_by_label("Valenz", exact=True).check()
    page.get_by_label("New name of Valenz").fill("valence")
    visitor.press("button", "Import the lexicon")

    expect(page.get_by_role("alert")).to_contain_text("Normen 26.csv, line 2: 8 is outside")
    expect(page.get_by_role("alert")).to_contain_text("“Scale”")
    failed = re.search(r"job=(\w+)", page.url)[1]
    expect(page.get_by_label("New name of Valenz")).to_have_value("valence")
    page.get_by_label("Scale", exact=True).fill("1..9")
    page.reload()
    expect(page.get_by_label("Scale", exact=True)).to_have_value("1..9")
    page.get_by_label("Scale", exact=True).press("Enter")
    expect(page.get_by_role("status").first).to_contain_text("valence on 1..5..9")
    assert Store(folder).open("Normen-26").word_scores("übel") == {"valence": pytest.approx(-0.75)}
    assert Store(folder).open("Normen-26").language == "de"
    scored = poster.post("/-/score", lexicon="Normen-26", text="Nicht übel.")
    assert "Negated by" in scored.text and "negation is not read" not in scored.text

    assert "already a lexicon called Normen-26" in poster.post(f"/-/jobs/{failed}/retry").text

    visitor.open("/-/jobs")
    expect(page.locator("#past-jobs")).to_contain_text("Failed")
    visitor.follow_links()
    page.get_by_role("button", name="Delete: Normen 26.csv").click()
    expect(page.locator("#kept-files")).not_to_contain_text("Normen")
    page.get_by_role("link", name="Import Normen 26.csv").last.click()
    expect(page.locator("#upload-lexicon")).to_contain_text("no longer kept")


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"name": "x"}, "Type some desired"),
        ({"desired": "good"}, "“Name”"),
        ({"name": "x", "desired": "good", "size": "many"}, "“Size” must be a whole number"),
        ({"name": "x", "aspect": ["a", ""], "desired": ["b", "c"]}, "Give each aspect a name"),
        ({"name": "x", "aspect": ["a", "A"], "desired": ["b", "c"]}, "Two aspects"),
        ({"name": "x", "way": "model", "model": "data/examples/airline.csv"}, "built-in models"),
        ({"name": "x", "way": "file"}, "Choose a file under “Seed file”"),
        ({"name": "x", "way": "file", "seeds.kept": "../.."}, "no longer kept"),
        ({"name": "tv", "desired": "good", "store_as": "tv", "instead_of": "x"}, "already"),
    ],
)
def test_a_mistake_is_told_on_the_form(poster, fields, expected):
    response = poster.post("/-/expand", creator=MARKUP, **fields)
    assert response.status_code == 400 and expected in problem(response)
    assert html.escape(MARKUP) in response.text and MARKUP not in response.text


def test_aspects_and_previews_work_without_script(poster):
    files = {"corpus": ("../a <b>.csv", "text\ncafé".encode("mac-roman"))}
    page = poster.post("/-/expand", files, desired="kind", refresh="add aspect").text
    assert page.count('name="desired"') == 2 and "café" in page and "-a -b-.csv" in page
    kept = {"corpus.kept": re.search(r'name="corpus.kept" value="(\w+)"', page)[1]}
    assert "“Encoding”" in problem(poster.post("/-/expand", desired="kind", name="x", **kept))
    assert "corpus.kept" not in poster.post("/-/expand", refresh="remove corpus", **kept).text


def test_a_name_in_use_says_how_many_reviews_it_would_pass_on(poster, folder):
    Store(folder).review("tv", "dishonest", "reject")
    assert "It inherits 1 review." in poster.post("/-/expand", name="tv", desired="good").text


def test_every_format_is_offered():
    assert sorted(FORMAT_TITLES) == sorted(INPUT_FORMATS)


def test_the_public_starts_no_job_and_sees_none(origin):
    proxied = {"X-Forwarded-For": "192.0.2.1"}
    for path in ("expand", "import", "jobs", f"jobs/{'0' * 16}"):
        assert requests.get(f"{origin}/-/{path}", headers=proxied).status_code == 403
    for path in ("expand", "import", "jobs/delete"):
        assert requests.post(f"{origin}/-/{path}", {"token": "guess"}).status_code == 403


@pytest.mark.slow
def test_a_pasted_table_with_labelled_examples(poster, folder):
    labelled = (bundled.DATA / "examples" / "labelled.csv").read_text().split("\n", 1)[1]
    files = {"examples": ("mine.csv", f"wording,verdict\n{labelled}")}
    fields = {"way": "table", "name": "tone", "size": "50", "example_text": "wording"}
    fields["table"] = "positive\tnegative\ngood\tbad\nkind\trude"
    refused = finish(poster, poster.post("/-/expand", files, **fields))
    assert problem(refused).startswith("mine.csv") and "“Label column”" in problem(refused)
    done = finish(poster, poster.post("/-/expand", files, example_label="verdict", **fields))
    assert "Stored tone@1" in done.text and Store(folder).open("tone").run.examples


@pytest.mark.slow
def test_stars_are_given_to_one_of_several_aspects(poster, folder):
    files = {"examples": ("stays.csv", "text,stars\nA kind porter.,5\nNobody helped us.,1\n")}
    fields = {"aspect": ["Service", "price"], "desired": ["kind", "cheap"], "about": ["", ""]}
    fields |= {"undesired": ["rude", "costly"], "name": "stays", "size": "30", "scale": "1..5"}
    refused = finish(poster, poster.post("/-/expand", files, **fields))
    assert "under “Aspect that the labels rate”" in problem(refused)
    fields |= {"example_aspect": "Service", "example_label": "stars"}
    finish(poster, poster.post("/-/expand", files, **fields))
    examples = Store(folder).open("stays").run.examples
    assert sorted(example.scores["service"] for example in examples) == [-1, 1]
    prices = [{"text": example.text, "price": example.scores["service"]} for example in examples]
    assert "desired price" in Store(folder).evaluate("stays", prices)["of"]


@pytest.mark.slow
def test_a_job_and_its_form_outlast_a_restart(store, browser):
    with affectkg_server(store.location) as origin:
        poster = Poster(origin)
        interrupted = poster.post("/-/expand", way="model", model="broadcaster").url
    with affectkg_server(store.location) as restarted:
        poster.origin = restarted
        address = interrupted.removeprefix(origin)
        assert "It was interrupted" in poster.get(address).text
        visitor = Visitor(browser, restarted)
        visitor.page.goto(poster.post(f"{address}/retry").url)
        visitor.press("button", "Cancel")
        expect(visitor.page.locator("main")).to_contain_text("No version of broadcaster was stored")
        visitor.press("button", "Retry")
        visitor.page.wait_for_url(re.compile("/-/seeds/broadcaster"))
    assert store.open("broadcaster").version.number == 1
