"""Tracking in the workbench: from an upload to the sentences behind a point."""

import datetime
import html
import io
import re
import shutil

import openpyxl
import polars as pl
import pytest
import requests
from playwright.sync_api import expect

from tests.servers import affectkg_server
from tests.spreadsheets import rows_in_calc
from tests.tracking.conftest import aspects_folder  # noqa: F401
from tests.web.browsing import MARKUP, Poster
from tests.web.jobs.waiting import finish

PLAIN = {"lexicon": "aspects", "sentiment": "words"}
FORMULA = "-1+1 is rude, naïve."
REVIEWS = """Posted on,Comment,Stars
2024-01-01,Acme was friendly but cramped.,3
2024-01-02,ACM was rude.,1
2024-01-09,Acme was rude. So overpriced.,1
2024-01-10,Zuma is cheap.,5
"""


@pytest.fixture(scope="module")
def folder(aspects_folder, tmp_path_factory):  # noqa: F811
    return shutil.copytree(aspects_folder, tmp_path_factory.mktemp("served") / "store")


def track(poster, content, *, files=None, **fields):
    files = {"texts": ("mine.csv", content), **(files or {})}
    return finish(poster, poster.post("/-/track", files, **PLAIN | fields))


def words_of(reply):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", reply.text)).split())


def key_of(reply):
    return re.search("/-/jobs/([0-9a-f]+)", reply.url)[1]


@pytest.fixture(scope="module")
def long_result(poster):
    """The key of a result with more rows, drivers, sentences and brands than a page holds."""
    days = pl.date_range(datetime.date(2024, 1, 1), datetime.date(2024, 3, 1), eager=True)
    rows = [(day, "Café", "Rude and cramped.") for day in days]
    rows += [(days[0], f"{MARKUP}{number}", f"{MARKUP} is friendly") for number in range(6)]
    rows.append((days[0], "Café", FORMULA))
    texts = pl.DataFrame(rows, ["date", "firm", "text"], orient="row").write_csv()
    return key_of(track(poster, texts, brand_column="firm", period="day"))


def test_an_analyst_goes_from_a_file_to_the_sentences_behind_a_point(visitor, tmp_path):
    page = visitor.page
    (file := tmp_path / "reviews.csv").write_text(REVIEWS)
    visitor.open("/-/track?sentiment=words&lexicon=words")
    page.get_by_label("Dated texts").set_input_files(file)
    expect(page.get_by_label("Date column")).to_have_value("Posted on")
    page.get_by_label("Text column").select_option("Comment")
    page.get_by_label("Brand", exact=True).first.fill("Acme")
    page.get_by_label("Other spellings").first.fill("ACM, Acme Air")
    visitor.press("button", "Add a brand")
    page.keyboard.type("Zuma")
    page.get_by_label("Lexicon", exact=True).select_option("aspects")
    page.get_by_role("checkbox", name="comfort").uncheck()
    visitor.press("button", "Draw the chart")
    expect(page.locator(".panel-name")).to_have_text(
        ["Communication success", "service", "price"] * 2
    )

    # A changed setting needs nothing to be chosen again.
    visitor.press("link", "Change the settings")
    page.get_by_label("Period", exact=True).select_option("week")
    visitor.press("button", "Draw the chart")
    expect(page.get_by_text("2 weeks from 2024-01-01")).to_be_visible()
    assert page.locator(".plot text").first.bounding_box()["height"] >= 12

    bars = page.get_by_role("group", name="Acme, service").get_by_role("link")
    bars.first.focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".reading:visible")).to_contain_text("2024-01-08: -0.")
    visitor.look()
    page.keyboard.press("Enter")
    expect(page.locator("td.sentence")).to_have_text([re.compile("^Acme was rude")])
    expect(page.locator("mark.down")).to_contain_text("rude")
    page.get_by_label("Week").select_option("all periods")
    expect(page.locator("td.sentence")).to_have_count(3)
    saved = pl.read_csv(visitor.download("link", "Save these sentences as CSV", tmp_path))
    expect(page.locator(".sum .total")).to_contain_text(f"{-saved['amount'].sum():.3f}")

    visitor.press("link", "Drivers")
    visitor.press("link", "overpriced")
    expect(page.locator("#explanation")).to_contain_text("is a driver in 1 of the 1 sentence")
    visitor.press("link", "Table")
    visitor.press("link", "Communication success")
    expect(page.get_by_role("columnheader", name="Undesired", include_hidden=True)).to_be_attached()
    visitor.press("link", "Chart")
    assert visitor.download("link", "Save the chart as PNG", tmp_path).read_bytes()[1:4] == b"PNG"
    visitor.press("link", "Track")
    expect(page.get_by_role("link", name="Track reviews.csv with aspects")).to_have_count(2)


def test_long_results_are_paged_and_saved_whole(poster, long_result):
    result, files = f"/-/jobs/{long_result}", f"/-/track/{long_result}/files"
    assert "The chart has 7 brands" in words_of(poster.get(result))
    assert "Café" in words_of(poster.get(result, page=2))
    for view, count in {"table": 61 * 7 * 3, "drivers": 61 * 4 + 1 + 6 * 2}.items():
        shown = words_of(poster.get(result, view=view, page=999))
        assert f"{count:,} " in shown and "2024-03-01" in shown
        assert len(pl.read_csv(poster.get(f"{files}/{view}.csv").content)) == count
        book = openpyxl.load_workbook(io.BytesIO(poster.get(f"{files}/{view}.xlsx").content))
        assert book.active.max_row == count + 1
    point = {"brand": "Café", "dimension": "service"}
    assert "The 12 on other" in words_of(poster.get(f"/-/track/{long_result}/sentences", **point))
    assert len(pl.read_csv(poster.get(f"{files}/sentences.csv", **point).content)) == 62


def test_users_text_stays_text(poster, long_result):
    result = f"/-/jobs/{long_result}"
    pages = [
        *(poster.get(result, view=view) for view in ("chart", "table", "drivers")),
        poster.get(result, report="success"),
        poster.get(f"/-/track/{long_result}/sentences", brand=f"{MARKUP}1"),
        poster.post("/-/track", brand=MARKUP, spellings=MARKUP, lexicon=MARKUP),
    ]
    for page in pages:
        assert MARKUP not in page.text and html.escape(MARKUP) in page.text


def test_indicators_count_by_their_weights(poster):
    book = openpyxl.Workbook()
    visits = book.create_sheet("Visits")
    for row in (("date", "visits"), ("2024-01-01", 10), ("2024-01-02", 30)):
        visits.append(row)
    book.active.append(["Nothing here"])
    book.save(stream := io.BytesIO())
    reply = track(
        poster,
        "date,text\n2024-01-01,Rude.\n2024-01-02,So.",
        files={"indicators": ("figures.xlsx", stream.getvalue())},
        **{"indicators.sheet": "Visits", "weight:visits": "3"},
    )
    shown = words_of(poster.get(f"/-/track/{key_of(reply)}/sentences", period="2024-01-02"))
    assert "visits +0.100 success +0.100" in shown


@pytest.mark.parametrize(
    ("content", "fields", "message"),
    [
        ("date,text\n01/02/2024,Rude.", {}, "Say which under “Order of dates”."),
        ("date,text\n2024-01-01,Café".encode("cp1252"), {}, "Choose the “Encoding”"),
        (REVIEWS, {"aspects_of": "aspects"}, "Tick at least one"),
        (REVIEWS, {"brand": "", "spellings": "ACM"}, "other spellings are 'ACM'"),
    ],
)
def test_a_mistake_returns_to_the_form_with_its_file(poster, content, fields, message):
    shown = words_of(track(poster, content, **fields))
    assert message in shown and "mine.csv" in shown and "--" not in shown


def test_the_public_sees_no_result(poster, long_result):
    paths = ("sentences", "files/table.csv")
    for path in ("/-/track", *(f"/-/track/{long_result}/{path}" for path in paths)):
        assert requests.get(poster.origin + path, headers={"Via": "1.1 proxy"}).status_code == 403


@pytest.mark.slow
def test_a_built_in_model_tracks_on_an_empty_store(real_resources, tmp_path):
    with affectkg_server(tmp_path / "store") as origin:
        poster = Poster(origin)
        assert "grown on first use" in poster.get("/-/track").text
        texts = {"texts": ("mine.csv", "date,text\n2024-01-01,An awful trip.")}
        reply = finish(poster, poster.post("/-/track", texts, lexicon="sentiment"))
        assert "measured with sentiment@1" in words_of(reply)
        assert "awful −0." in words_of(poster.get(f"/-/track/{key_of(reply)}/sentences"))


@pytest.mark.slow
@pytest.mark.parametrize("ending", [".xlsx", ".csv"])
@pytest.mark.parametrize("name", ["table", "drivers", "sentences", "all-sentences"])
def test_a_spreadsheet_program_reads_the_downloads(poster, long_result, name, ending):
    reply = poster.get(f"/-/track/{long_result}/files/{name}{ending}", brand="Café")
    headings, *rows = rows_in_calc(reply.content, ending)
    columns = dict(zip(headings, zip(*rows, strict=False), strict=False))
    assert "Café" in columns["brand"]
    assert columns["period"][0] == datetime.datetime(2024, 1, 1)
    cells = [cell for row in rows for cell in row]
    assert any(isinstance(cell, float) for cell in cells)
    if name != "table":
        assert (FORMULA if ending == ".xlsx" else f"'{FORMULA}") in cells
