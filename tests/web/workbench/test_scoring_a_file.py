import csv
import io
import re
import shutil
from urllib.parse import urlsplit

import openpyxl
import polars as pl
import pytest
from playwright.sync_api import expect

from tests.scoring.pictures import words
from tests.spreadsheets import rows_in_calc
from tests.web.browsing import MARKUP
from tests.web.jobs.waiting import finish

FORM = "/-/score/file"
ROWS = [
    ("id", "stars", "said", "valence"),
    ("007", "5", "Friendly and reliable, so naïve of me to worry 😀", "x"),
    ("008", "1", f"=1+1 rude and flimsy {MARKUP}", "x"),
    ("009", "", "", "x"),
    ("010", "3", "Das ist nicht gut, und wir haben keine Zeit mehr.", "x"),
    *((f"1{number:02}", "3", f"Gate {number}.", "x") for number in range(60)),
]


@pytest.fixture(scope="module")
def folder(words_folder, tmp_path_factory):
    return shutil.copytree(words_folder, tmp_path_factory.mktemp("served") / "store")


@pytest.fixture(scope="module")
def content():
    text = io.StringIO()
    csv.writer(text).writerows(ROWS)
    return text.getvalue().encode()


@pytest.fixture(scope="module")
def scored(poster, content):
    files = {"texts": ("survey.csv", content)}
    return finish(poster, poster.post(FORM, files, lexicon="words", text_column="said"))


def download(poster, scored, ending):
    return poster.get(re.search(f'href="([^"]*-scores{ending})"', scored.text)[1]).content


def row_numbers(page):
    return [int(number) for number in re.findall(r'id="row-(\d+)"', page.text)]


def test_from_a_file_to_a_picture_and_another_lexicon(visitor, content, tmp_path):
    page = visitor.page
    (tmp_path / "survey.csv").write_bytes(content)
    visitor.open(f"{FORM}?lexicon=words")
    page.get_by_label("File of texts").set_input_files(tmp_path / "survey.csv")
    page.locator("#upload-texts table").wait_for()
    visitor.press("button", "Score the file")
    expect(page.get_by_role("alert")).to_contain_text("“Text column”")
    page.get_by_label("Text column").select_option("said")
    visitor.press("button", "Score the file")
    page.get_by_label("Sort by").select_option("valence")
    page.get_by_label("Class", exact=True).select_option("negative")
    visitor.press("button", "Show")
    visitor.press("link", ROWS[2][2])
    expect(page.get_by_role("heading", level=1)).to_have_text("Row 2 of survey.csv")
    expect(page.locator(".verdict")).to_contain_text("negative")
    visitor.press("link", "Back to the rows")
    expect(page.locator(".excerpt")).to_have_count(1)
    assert visitor.download("link", "Download for Excel", tmp_path).name == "survey-scores.xlsx"

    visitor.press("link", "Change the lexicon or mode")
    page.get_by_label("Lexicon", exact=True).select_option("wheel")
    visitor.press("button", "Score the file")
    expect(page.get_by_role("heading", name="anger")).to_be_visible()


def test_the_summary_counts_every_row(scored):
    shown = words(scored.text)
    for counted in ("neutral 60", "positive 1", "negative 1", "empty 1", "in another language 1"):
        assert counted in shown
    assert "in 62 texts" in shown and "1 negative 60 neutral 1 positive" in shown
    assert "--language" not in shown and MARKUP not in scored.text


def test_rows_are_paged_and_sorted(poster, scored):
    path = urlsplit(scored.url).path
    assert row_numbers(scored) + row_numbers(poster.get(path, page=2)) == list(range(1, 65))
    assert row_numbers(poster.get(path, sort="valence"))[0] == 2
    assert row_numbers(poster.get(path, sort="valence", order="highest"))[0] == 1
    assert row_numbers(poster.get(path, sort="valence", page=2))[-2:] == [1, 4]
    assert poster.get(f"{FORM}/{path.rpartition('/')[2]}/rows/65").status_code == 404


def test_downloads_keep_every_row_and_text_stays_text(poster, scored):
    content = download(poster, scored, ".csv")
    assert content.startswith(b"\xef\xbb\xbfid,stars,said,input_valence,valence,")
    assert b"'=1+1" in content and len(content.splitlines()) == len(ROWS)
    sheet = openpyxl.load_workbook(io.BytesIO(download(poster, scored, ".xlsx"))).active
    assert [cell.value for cell in sheet[3][:3]] == ["008", 1, ROWS[2][2]]
    assert sheet["C3"].data_type == "s" and sheet.max_row == len(ROWS)


def test_a_file_with_no_header(poster):
    files = {"texts": ("bare.csv", b"1,Rude staff.\n2,A friendly crew.\n")}
    fields = {"lexicon": "words", "no_header": "on", "text_column": "Rude staff."}
    assert row_numbers(finish(poster, poster.post(FORM, files, **fields))) == [1, 2]


def test_a_column_of_bytes_is_written_in_hex(poster):
    parquet = io.BytesIO()
    pl.DataFrame({"text": ["Rude."], "id": [b"\xff\x01"]}).write_parquet(parquet)
    files = {"texts": ("ids.parquet", parquet.getvalue())}
    page = finish(poster, poster.post(FORM, files, lexicon="words"))
    assert b"Rude.,ff01," in download(poster, page, ".csv")


def test_a_large_files_workbook_is_made_when_it_is_asked_for(poster):
    files = {"texts": ("many.csv", "text\n" + "Rude.\n" * 5001)}
    key = finish(poster, poster.post(FORM, files, lexicon="words")).url.rpartition("/")[2]
    ready = finish(poster, poster.post(f"{FORM}/{key}/excel"))
    book = openpyxl.load_workbook(io.BytesIO(download(poster, ready, ".xlsx")), read_only=True)
    assert book.active.max_row == 5002


@pytest.mark.slow
@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
def test_a_spreadsheet_program_opens_the_downloads(poster, scored, ending):
    header, friendly, rude, *others = rows_in_calc(download(poster, scored, ending), ending)
    assert list(header[:3]) == ["id", "stars", "said"] and len(others) == len(ROWS) - 3
    assert friendly[2] == ROWS[1][2] and friendly[4] > 0 > rude[4]
    assert type(rude[2]) is str and rude[2].lstrip("'") == ROWS[2][2]
