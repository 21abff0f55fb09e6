import gzip
import zipfile

import openpyxl
import polars as pl
import pytest

from affectkg import Store
from affectkg.formats import previews


@pytest.fixture
def preview(tmp_path):
    def look(name, content=None, **options):
        if content is not None:
            (tmp_path / name).write_bytes(content)
        return Store().preview_file(tmp_path / name, **options)

    return look


def test_a_table_under_a_title_has_its_columns_first_rows_and_count(preview):
    found = preview("a.csv", b"Survey\n\ndate;text\n" + b"2026-01-01;fine\n" * 9, has_texts=True)
    assert (found.columns, len(found.rows), found.row_count) == (["date", "text"], 5, 9)


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.txt", b"one\ntwo\n"), ("a.yaml", b"desired: [a, b]\nx: [c]"), ("a.json", b'{"a": 1,\n}')],
)
def test_what_is_no_table_is_shown_as_lines(preview, name, content):
    found = preview(name, content)
    assert (found.columns, found.row_count, found.problem) == ([], 2, "")


@pytest.mark.parametrize(
    ("word", "encoding"), [("żółć", "cp1250"), ("café", "mac-roman"), ("良い", "cp932")]
)
def test_a_legacy_encoding_is_shown_in_samples_and_never_guessed(preview, word, encoding):
    found = preview("a.csv", ("text\n" + "plain\n" * 300_000 + word).encode(encoding))
    assert not found.rows
    assert {sample.encoding: sample.text for sample in found.samples}[encoding] == word
    assert preview("a.csv", encoding=encoding).row_count == 300_001


def test_a_workbook_shows_its_first_sheet_with_rows_or_the_chosen_one(preview, tmp_path):
    book = openpyxl.Workbook()
    for title in ("May", "June"):
        sheet = book.create_sheet(title)
        sheet.append(["term", "value"])
        sheet.append([title, 1])
    book.save(tmp_path / "a.xlsx")
    assert preview("a.xlsx").sheets == ["Sheet", "May", "June"]
    assert preview("a.xlsx").sheet == "May"
    assert preview("a.xlsx", sheet="June").rows == [["June", "1"]]


def test_packed_and_parquet_files(preview, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("positive.txt", "good")
        archive.writestr("negative.txt", "bad")
    assert preview("a.zip").members == ["positive.txt", "negative.txt"]
    assert preview("a.zip", member="negative.txt").rows == [["bad"]]
    assert preview("a.csv.gz", gzip.compress(b"term,value\ngood,1")).columns == ["term", "value"]
    pl.DataFrame({"text": ["x" * 500]}).write_parquet(tmp_path / "a.parquet")
    assert preview("a.parquet").rows[0][0].endswith("x…")


@pytest.mark.parametrize("name", ["a.png", "a.xlsx", "a.xls", "a.parquet", "a.zip"])
def test_an_unreadable_file_has_a_problem(preview, name):
    found = preview(name, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    assert found.problem and not found.rows and not found.samples


def test_a_very_large_file_says_that_it_was_not_counted(preview, monkeypatch):
    monkeypatch.setattr(previews, "_BYTES_COUNTED", 1000)
    found = preview("a.txt", (b"x" * 99 + b"\n") * 30_000)
    assert not found.is_counted and 0 < found.row_count < 30_000


def test_every_built_in_model_is_described():
    assert sorted(model.name for model in Store().describe_models()) == Store().built_in_models()
