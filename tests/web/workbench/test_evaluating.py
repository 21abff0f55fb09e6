import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import affectkg
from affectkg._support import bundled
from tests.scoring.pictures import words
from tests.servers import affectkg_server
from tests.spreadsheets import opened_in_calc, rows_in_calc
from tests.web.browsing import MARKUP, Poster
from tests.web.jobs.waiting import finish

FORM = "/-/evaluate/words"
IRONY = f"=So friendly and reliable {MARKUP}"
STARS = f"said,given\nA friendly crew.,5\nSo rude.,1\nGate four.,3\n{IRONY},1\nStill on hold.,2\n"


@pytest.fixture(scope="module")
def folder(real_resources, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "words.csv").write_text("term,valence\nfriendly,1\nreliable,1\nrude,-1\n")
    affectkg.Store(folder / "store").import_lexicon(folder / "words.csv", name="words")
    return folder / "store"


@pytest.fixture(scope="module")
def many_mistakes(poster):
    lines = ["text,label", f"{IRONY},negative", *(f"Gate {n}.,positive" for n in range(60))]
    return finish(poster, poster.post(FORM, {"gold": ("gates.csv", "\n".join(lines))}))


def download(poster, page, name):
    return poster.get(re.search(f'href="([^"]*{name})"', page.text)[1]).content


def test_from_labelled_texts_to_the_picture_of_a_mistake(visitor, tmp_path):
    page = visitor.page
    (tmp_path / "stars.csv").write_text(STARS)
    visitor.open(FORM)
    page.get_by_label("Your file").set_input_files(tmp_path / "stars.csv")
    page.get_by_label("Text column").select_option("said")
    page.get_by_label("Label column").select_option("given")
    visitor.press("button", "Evaluate")
    expect(page.get_by_role("alert")).to_contain_text("“Scale of numbers”")
    page.get_by_label("Scale of numbers").fill("1..5")
    visitor.press("button", "Evaluate")
    expect(page.locator(".verdict")).to_contain_text("60% of 5 texts")
    visitor.look()
    page.locator(".confusion a").last.press("Enter")
    expect(page.get_by_text("1 text labelled “negative” and scored as “positive”")).to_be_visible()
    visitor.press("link", IRONY)
    expect(page.get_by_role("table", name="How valence adds up")).to_contain_text("friendly")
    visitor.press("link", "Back to the mistakes")
    saved = visitor.download("link", "Download the mistakes as CSV", tmp_path)
    assert saved.read_text(encoding="utf-8").startswith("\ufefftext,label,found")


def test_all_mistakes_are_paged_and_downloaded(poster, many_mistakes):
    assert "61 texts in a wrong class" in words(many_mistakes.text)
    last_page = poster.get(urlsplit(many_mistakes.url).path, page=2)
    assert last_page.text.count('id="mistake-') == 11
    content = download(poster, many_mistakes, "mistakes.csv")
    assert len(content.splitlines()) == 62 and b"'=So" in content
    assert "gates.csv" in poster.get(FORM).text


def test_texts_that_were_called_words_are_still_measured(poster):
    files = {"gold": ("texts.csv", "text,label\nSo rude.,positive\nFriendly.,positive\n")}
    assert "50% of 2 texts" in words(finish(poster, poster.post(FORM, files, kind="words")).text)


def test_a_message_names_the_forms_fields(poster):
    reply = finish(poster, poster.post(FORM, {"gold": ("odd.csv", STARS)}, text_column="said"))
    assert "“Label column”" in reply.text and "--column" not in reply.text


@pytest.mark.slow
def test_a_spreadsheet_program_opens_the_downloads(poster, many_mistakes):
    sheets = opened_in_calc(download(poster, many_mistakes, ".xlsx"), ".xlsx")
    assert list(sheets) == ["figures", "confusion", "mistakes"]
    assert sheets["mistakes"][1][0] == IRONY
    rows = rows_in_calc(download(poster, many_mistakes, "mistakes.csv"), ".csv")
    assert rows[1][0] == f"'{IRONY}" and rows[1][4] > 0


@pytest.mark.slow
def test_on_rated_words_and_on_what_it_was_given(real_resources, tmp_path):
    examples = bundled.DATA / "examples/labelled.csv"
    affectkg.Store(tmp_path).expand("sentiment", name="tone", size=50, examples=examples)
    with affectkg_server(tmp_path) as origin:
        poster = Poster(origin)

        def evaluated(files=None, **fields):
            return finish(poster, poster.post("/-/evaluate/tone", files, **fields))

        rated = "Word,Mean\nsunshine,9\nkindly,8\ntable,5\nplague,2\ndelightful,1\n"
        page = evaluated({"gold": ("norms.csv", rated)}, kind="words", **{"column.valence": "Mean"})
        assert "/-/word/tone?term=delightful" in page.text
        chosen = {"kind": "words", "word_column": "Item", "column.valence": "Mean"}
        page = evaluated({"gold": ("norms.csv", rated.replace("Word", "Item"))}, **chosen)
        assert "/-/word/tone?term=delightful" in page.text
        assert "48 seeds" in words(evaluated(against="seeds").text)
        page = evaluated(against="examples")
        assert "of 30 held-out examples" in words(page.text)
        mistake = re.search(r'href="(/-/evaluation/\w+/mistakes/1)', page.text)[1]
        assert "has learned from this example" in poster.get(mistake).text
