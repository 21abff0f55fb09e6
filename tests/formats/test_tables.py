"""Tables of texts read back whole, or are refused with the option that settles the doubt."""

import io
import json
import random
import subprocess
import sys
from datetime import date, datetime, time

import polars as pl
import pytest
import xlsxwriter

from affectkg import InputError
from affectkg.core.table import Table
from affectkg.formats import decoding as text_files
from affectkg.formats import frame_output, output
from affectkg.formats.tables.reading import read_rows
from affectkg.formats.texts.documents import Documents, read_frames
from affectkg.formats.texts.tables import Reading


@pytest.fixture
def read(tmp_path):
    """Give a file's column names and rows, as scoring gets them."""

    def read(content, name="a.csv", **choices):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        frames = Documents([path], Reading(**choices)).frames(lambda _bytes: None)
        table = pl.concat(frame for frame, _ in frames)
        return [table.columns, *map(list, table.rows())]

    return read


@pytest.mark.parametrize(
    ("content", "table"),
    [
        ('text,"Stars\n(1-5)"\nwarm,5\n', [["text", "Stars\n(1-5)"], ["warm", "5"]]),
        ('"Stars\n(1-5)";text\n5;warm\n', [["Stars\n(1-5)", "text"], ["5", "warm"]]),
        ("text,A 4,A,A\nw,x,y,z\n", [["text", "A 4", "A", "A 4_"], ["w", "x", "y", "z"]]),
        ("Feedback\nid,review\n1,warm\n", [["id", "review"], ["1", "warm"]]),
        ("Exported:,3 May\nid,text\n1,warm\n", [["id", "text"], ["1", "warm"]]),
        ('id, text\n1, "warm, dry"\n', [["id", "text"], ["1", "warm, dry"]]),
        ("kind,text\nreview,comment\n", [["kind", "text"], ["review", "comment"]]),
        ("Our hotel\n\nreview\nwarm\n", [["review"], ["warm"]]),
        ("# From: us\ntext,\nwarm,\n", [["text"], ["warm"]]),
        ("Who,,,How\na,b,text,c\n1,2,warm,3\n", [["a", "b", "text", "c"], ["1", "2", "warm", "3"]]),
        ("A warm room\nA cold pool\n", [["text"], ["A warm room"], ["A cold pool"]]),
        (
            'n\ttext\tby\n1\t"Warm\tx\n2\tcold\n3\ta TV of 32"\ty\n',
            [
                ["n", "text", "by"],
                ["1", '"Warm', "x"],
                ["2", "cold", ""],
                ["3", 'a TV of 32"', "y"],
            ],
        ),
    ],
)
def test_layouts(read, content, table):
    assert read(content) == table


@pytest.mark.parametrize(
    ("content", "choice", "rows"),
    [
        ("id,kind,said\n1,praise,warm\n2,comment,cold\n", {"text_column": "said"}, 2),
        ("who,a,b\nann,warm,no\nbo,review,Comment\ncy,dry,no\n", {"text_column": "a"}, 3),
        ("who,said,via\nann,warm,mail\n\nbo,cold,text\n", {"text_column": "said"}, 2),
        ("Review,May export\n\nid,text\n1,warm\n", {"text_column": "text"}, 1),
        ("Review\nid,said\n1,warm\n2,cold\n", {"text_column": "said"}, 2),
        ("1,feedback\n2,cold\n", {"header": False, "text_column": "2"}, 2),
        ("A warm room\ncomment\nA cold pool\n", {"header": False}, 3),
        ("Warm\nA cold pool\n", {"header": False}, 2),
        ("Story\nA cold pool\n", {"text_column": "story"}, 1),
    ],
)
def test_a_header_in_doubt_is_asked_for(read, content, choice, rows):
    with pytest.raises(InputError, match=r"--text-column.*--no-header"):
        read(content)
    assert len(read(content, **choice)) == 1 + rows


def test_quotes_in_doubt_are_asked_for(read):
    content = 'who\ttext\nann\t"Warm\nbo\tcold"\n'
    with pytest.raises(InputError, match=r"line 2: .*--quotes.*--no-quotes"):
        read(content)
    assert read(content, quotes=True)[1:] == [["ann", "Warm\nbo\tcold"]]
    assert read(content, quotes=False)[1:] == [["ann", '"Warm'], ["bo", 'cold"']]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("It isn’t warm", "cp1252"),
        ("It isn’t warm", "mac-roman"),
        ("Ciepły pokój", "cp1250"),
        ("Тёплый номер", "cp1251"),
    ],
)
def test_an_encoding_is_named_and_never_guessed(read, text, encoding):
    content = f"id,text\r1,{text}\r".encode(encoding)
    with pytest.raises(InputError, match=r"line 2: its encoding is not UTF-8.*--encoding"):
        read(content)
    assert read(content, encoding=encoding)[1] == ["1", text]


def test_a_stray_byte_garbles_nothing(read, monkeypatch):
    monkeypatch.setattr(text_files, "BLOCK_BYTES", 64)
    with pytest.raises(InputError, match=r"line 22: its encoding.*--encoding"):
        read(("text\n" + "isn’t warm\n" * 20).encode() + b"ol\xe9\n")
    with pytest.raises(InputError, match="no encoding 'zip'"):
        read("text\n", encoding="zip")


@pytest.mark.parametrize(
    "value",
    [
        {"message": "done", "results": [{"text": "warm"}, {"text": "cold"}]},
        {"errors": [], "page": [{"text": "warm"}, {"text": "cold"}]},
        {"texts": ["warm", "cold"]},
        {"text": {"0": "warm", "1": "cold"}},
    ],
)
def test_wrapped_json(read, value):
    assert read(json.dumps(value), "a.json")[1:] == [["warm"], ["cold"]]


def test_a_record_with_records_in_it_is_asked_for(read):
    post = json.dumps({"text": "warm", "replies": [{"text": "cold"}]})
    with pytest.raises(InputError, match=r"'replies'.*--input-format jsonl"):
        read(post, "a.json")
    assert read(post, "a.json", input_format="jsonl")[1][0] == "warm"


def test_a_workbooks_cells_are_as_excel_shows_them(read):
    cells = [
        ("Warm\r\nand dry", "General", "Warm\r\nand dry"),
        (2134, "00000", "02134"),
        (0.07, "0%", "7%"),
        (2.5, "0.00", "2.50"),
        (0.125, "0.0", "0.125"),
        (True, "General", "TRUE"),
        (date(2024, 5, 3), "dd/mm/yyyy", "2024-05-03"),
        (datetime(2024, 5, 3, 9, 30), "yyyy-mm-dd hh:mm", "2024-05-03 09:30"),
        (time(9, 30, 5), "h:mm:ss", "09:30:05"),
    ]
    with xlsxwriter.Workbook(stream := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "text")
        for column, (value, code, _) in enumerate(cells):
            sheet.write(1, column, value, book.add_format({"num_format": code}))
    assert read(stream.getvalue(), "a.xlsx")[1] == [shown for *_, shown in cells]


def test_a_long_cell_leaves_the_limit_of_other_csv_readers_alone(tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n1," + "warm " * 50_000)
    program = """
import csv, pathlib
limit = csv.field_size_limit()
from affectkg.formats.tables.reading import read_rows
assert len(read_rows(pathlib.Path("a.csv"), {"text"})[1].cells[1]) > limit
assert csv.field_size_limit() == limit
"""
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path).returncode == 0


def test_both_writers_guard_the_same_cells():
    cells = ["=A1", "+1", "-0,5", "-", "- so", "@home", "\tx", "-1+2", "5%", "a=b"]
    output.write_csv(Table(["=name"], [(cell,) for cell in cells]), rows := io.StringIO())
    frame_output.write_csv([pl.DataFrame({"=name": cells})], frames := io.BytesIO())
    assert frames.getvalue().decode() == rows.getvalue()


WORDS = ["warm", "review", "text", "łódź", "😀", "0,5", "007", 'a "b"', '"', ",", "; ", "|", "\n"]


def random_table(chance):
    def cell():
        return "".join(chance.choices([*WORDS, " "], k=chance.randint(0, 4)))

    others = ["id", "Stars\n(1-5)", "who, if known", 'the "why"', "Größe"]
    names = ["Text", *chance.sample(others, chance.randint(1, 4))]
    chance.shuffle(names)
    rows = [[cell() for _ in names] for _ in range(chance.randint(0, 8))]
    return [names, *(row for row in rows if "".join(row).strip())]


def laid_out(table, chance):
    """Add a title and empty rows, padded as a spreadsheet pads them or not."""
    padding = chance.choice([[], [""] * (len(table[0]) - 1)])
    titles = chance.sample(["Feedback", "Guests, May; final", "", "Text"], chance.randint(0, 2))
    rows = [[title, *padding] for title in titles]
    for row in table:
        rows.append(row)
        if chance.random() < 0.2:
            rows.append(["", *padding] if padding else [])
    return rows


def saved_as_csv(rows, chance):
    separator, end = chance.choice(",;\t|"), chance.choice(["\r\n", "\n", "\r"])
    quote_all = chance.random() < 0.3

    def quoted(cell):
        needs_quotes = quote_all or set(cell) & {separator, '"', "\n"}
        return '"' + cell.replace('"', '""') + '"' if needs_quotes else cell

    lines = [separator.join(map(quoted, row)) for row in rows]
    if chance.random() < 0.1:
        lines.insert(0, f"sep={separator}")
    text = end.join(lines) + chance.choice([end, ""])
    return text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-be"]))


def saved_as_workbook(rows, _chance):
    with xlsxwriter.Workbook(stream := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, row)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "save", "count"), [("a.csv", saved_as_csv, 400), ("a.xlsx", saved_as_workbook, 15)]
)
def test_tables_as_spreadsheets_save_them_read_back_whole(read, tmp_path, name, save, count):
    for seed in range(count):
        chance = random.Random(seed)
        table = random_table(chance)
        content = save(laid_out(table, chance), chance)
        assert read(content, name) == table, (seed, content)
        rows = read_rows(tmp_path / name, {"text"})[-len(table) :]
        assert [[row.cell(i).split() for i in range(len(table[0]))] for row in rows] == [
            [cell.split() for cell in row] for row in table
        ], (seed, content)


def test_any_bytes_give_rows_or_a_message_and_no_more_rows_than_lines(tmp_path, monkeypatch):
    pieces = [
        b"text",
        b"review",
        b"1",
        b"a b",
        b"sep=",
        b"\xff\xfe",
        *(c.encode() for c in ',;\t""\n\n\r é'),
    ]
    monkeypatch.setattr(text_files, "OPENING_CHARACTERS", 8)
    path = tmp_path / "a.csv"
    for seed in range(1000):
        chance = random.Random(seed)
        monkeypatch.setattr(text_files, "BLOCK_BYTES", chance.choice([8, 1000]))
        path.write_bytes(content := b"".join(chance.choices(pieces, k=chance.randint(0, 25))))
        reading = Reading(chance.choice([None, "text"]), header=chance.random() < 0.8)
        try:
            table = pl.concat(read_frames(path, "line", reading))
        except InputError as error:
            assert path.name in str(error)
        else:
            assert len(table) <= len(content.splitlines())
