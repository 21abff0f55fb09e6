"""Texts in and results out."""

import csv
import io
import json
import subprocess
import sys
from datetime import date

import openpyxl
import pandas as pd
import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from rdflib import Graph

from affectkg import AffectWarning, InputError
from affectkg._support import parallel
from affectkg.formats import decoding as text_files
from affectkg.formats.texts.documents import Documents, read_frames
from affectkg.formats.texts.tables import Reading
from affectkg.rdf.vocabulary import PREFIXES
from affectkg.scoring import batch_runner

TEXTS = ['Naïve, but "reliable"', "", "Rude;\nvery rude", "null"]
FRAME = pl.DataFrame({"id": ["007", "-1.5", "3", "4"], "Text": TEXTS})
COUNTS = [2, 0, 2, 0]
fixtures_shared = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(text_files, "BLOCK_BYTES", 64)
    monkeypatch.setattr(text_files, "OPENING_CHARACTERS", 32)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", FRAME.write_csv()),
        ("b.csv", "Our reviews;\n;\n" + FRAME.write_csv(separator=";") + ";\n\n"),
        ("c.csv", "sep=|\n" + FRAME.write_csv(separator="|", line_terminator="\r\n")),
        ("d.tsv", FRAME.write_csv(separator="\t")),
        ("excel.txt", FRAME.write_csv(separator="\t")),
        ("a.json", json.dumps(FRAME.to_dicts(), indent=2, ensure_ascii=False)),
        ("b.json", json.dumps({"page": 1, "reviews": FRAME.to_dicts()})),
        ("a.jsonl", FRAME.write_ndjson()),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_formats(words_store, tmp_path, name, content, encoding):
    (tmp_path / name).write_bytes(content.encode(encoding))
    result = words_store.score("words", tmp_path / name)
    assert result.columns == ["id", "Text", "valence", "matches", "dominant"]
    assert result.select("id", "Text").equals(FRAME) and result["matches"].to_list() == COUNTS


def test_workbooks_parquet_and_frames(words_store, tmp_path):
    book = openpyxl.Workbook()
    for row in [["Reviews of May"], [], FRAME.columns, *FRAME.rows()]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    typed = FRAME.with_columns(day=date(2024, 1, 2), tags=["a", "b"])
    typed.write_parquet(tmp_path / "a.parquet")
    from_pandas = pd.DataFrame({"n": range(4), "text": [text or None for text in TEXTS]})
    for source in (
        tmp_path / "a.xlsx",
        tmp_path / "a.parquet",
        typed.lazy().collect(),
        from_pandas,
        iter(TEXTS),
    ):
        assert words_store.score("words", source)["matches"].to_list() == COUNTS
    assert words_store.score("words", tmp_path / "a.parquet").select(typed.columns).equals(typed)
    assert words_store.score("words", []).columns == ["text", "valence", "matches", "dominant"]


def test_tab_separated_files_that_quote_nothing(words_store, tmp_path):
    texts = ['"Rude, she said', "fine", 'so it ends"', '"Hi" he said', '"Never closed']
    (path := tmp_path / "a.tsv").write_text(
        "".join(f"{n}\t{text}\n" for n, text in enumerate(texts))
    )
    assert words_store.score("words", path, header=False, text_column="2")["2"].to_list() == texts
    with pytest.raises(InputError, match=r"--text-column.*--no-header"):
        words_store.score("words", path)


def test_one_column_keeps_its_commas_and_empty_cells(words_store, tmp_path):
    (tmp_path / "a.csv").write_text('text\nRude, but friendly\n\n"Yes, rude"\n\n')
    assert words_store.score("words", tmp_path / "a.csv")["text"].to_list() == [
        "Rude, but friendly",
        "",
        "Yes, rude",
    ]


def test_plain_text(words_store, tmp_path):
    (path := tmp_path / "a.txt").write_bytes(b"Not\r\nrude.\r\n\r\nFlimsy. Delays.\r\n")
    counts = {
        per: words_store.score("words", path, per=per)["matches"].to_list()
        for per in (None, "paragraph", "file")
    }
    assert counts == {None: [0, 1, 2], "paragraph": [1, 2], "file": [3]}
    FRAME.write_csv(tmp_path / "b.csv")
    folder = words_store.score("words", tmp_path)
    assert folder.columns[:3] == ["file", "text", "id"] and folder["matches"].to_list() == [
        3,
        *COUNTS,
    ]


def test_a_documents_first_line_is_no_header(words_store, tmp_path):
    (tmp_path / "a.txt").write_text("Feedback\nRude staff.\nDelays.\n")
    (tmp_path / "b.txt").write_text("Comment, please\nReliable.\n")
    assert words_store.score("words", tmp_path)["text"].to_list() == [
        "Feedback\nRude staff.\nDelays.",
        "Comment, please\nReliable.",
    ]


def test_one_files_text_column_is_anothers_other_column(words_store, tmp_path):
    (tmp_path / "a.csv").write_text("file,comment\nx,reliable\n")
    (tmp_path / "b.csv").write_text("comment,text\nseen,rude\n")
    (tmp_path / "c.json").write_text('[{"text": "flimsy", "tags": [1]}]')
    result = words_store.score("words", tmp_path)
    assert result.columns[0] == "source file"
    assert result.select("text", "comment", "matches").rows() == [
        ("reliable", None, 1),
        ("rude", "seen", 1),
        ("flimsy", None, 1),
    ]


def test_short_files_are_scored_together(tmp_path):
    for number in range(30):
        (tmp_path / f"{number:02}.txt").write_text(f"note {number}")
    [(frame, name)] = Documents([tmp_path], Reading()).frames(lambda _bytes: None)
    assert frame[name].to_list() == [f"note {number}" for number in range(30)]


@pytest.mark.parametrize("by", ["text", "sentence", "match"])
@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
def test_a_columns_name_is_no_pattern(words_store, tmp_path, by, suffix):
    (source := tmp_path / "in.csv").write_text("^t.*$,*,^x$\nrude,a,b\n")
    out = tmp_path / f"out.{suffix}"
    words_store.score("words", source, text_column="^t.*$", by=by, out=out)
    read = {"csv": pl.read_csv, "jsonl": pl.read_ndjson, "parquet": pl.read_parquet}[suffix]
    [row] = read(out).to_dicts()
    assert (row["*"], row["^x$"]) == ("a", "b") and row["valence"] < 0


def test_a_clashing_column_loses_nothing(words_store):
    with pytest.warns(AffectWarning, match="input_valence"):
        result = words_store.score(
            "words", pl.DataFrame({"text": ["rude"], "valence": [9], "matches": ["x"]})
        )
    assert result.row(0)[:3] == ("rude", 9, "x") and result["valence"][0] < 0


def test_rows_by_sentence_and_by_match(words_store):
    frame = pl.DataFrame({"id": [7, 8, 9], "text": ["Hi. Not rude!", None, "Delays"]})
    sentences = words_store.score("words", frame, by="sentence")
    assert sentences.select("id", "row", "sentence", "matches").rows() == [
        (7, 1, "Hi.", 0),
        (7, 1, "Not rude!", 1),
        (9, 3, "Delays", 1),
    ]
    matches = words_store.score("words", frame, by="match")
    assert matches.select("id", "start", "end", "entry", "negated", "base_valence").rows() == [
        (7, 8, 12, "rude", True, -1),
        (9, 0, 6, "delay", False, -1),
    ]
    assert (
        matches["valence"].to_list() == words_store.score("words", frame)["valence"].to_list()[::2]
    )


def test_outputs_agree_and_keep_nested_values(words_store, tmp_path):
    records = [
        {"text": "=rude()", "n": -1, "tags": {"a": [1]}},
        {"text": "cut \ud83d", "late": "-2"},
    ]
    (source := tmp_path / "in.json").write_text(json.dumps(records))
    for suffix in ("csv", "json", "jsonl", "parquet"):
        words_store.score("words", source, out=tmp_path / f"out.{suffix}")
    written = json.loads((tmp_path / "out.json").read_bytes())
    assert written == list(map(json.loads, (tmp_path / "out.jsonl").read_bytes().splitlines()))
    assert records[0].items() <= written[0].items() and written[1]["text"] == "cut ?"
    table = list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text())))
    assert (table[0]["text"], table[0]["tags"], table[1]["late"]) == (
        "'=rude()",
        '{"a": [1]}',
        "-2",
    )
    assert (
        pl.read_parquet(tmp_path / "out.parquet")["valence"][0]
        == float(table[0]["valence"])
        == written[0]["valence"]
    )


def test_rdf_points_at_the_version_and_the_sense(words_store, tmp_path):
    text = 'A "quote" \\ and\nnot cheerful, reliable'
    for lexicon, value in (
        ("words", "marl:hasOpinion"),
        ("wheel", "onyx:hasEmotionSet/onyx:hasEmotion"),
    ):
        words_store.score(lexicon, [text, ""], out=tmp_path / "out.ttl")
        [row] = (
            Graph()
            .parse(tmp_path / "out.ttl")
            .query(
                f"""SELECT ?text ?start ?sense ?version {{
                ?phrase akg:negated true ; nif:beginIndex ?start ; akg:inSense ?sense ;
                    nif:referenceContext/nif:isString ?text ; {value} ?value .
                ?value akg:baseScore ?base ;
                    prov:wasGeneratedBy/prov:used/dcat:version ?version }}""",
                initNs=PREFIXES,
            )
        )
        assert (str(row.text), int(row.start), str(row.version)) == (text, text.index("cheer"), "1")
        assert words_store.query(f"ASK {{ <{row.sense}> a ontolex:LexicalSense }}")["answer"][0]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"id,text\n1,a\n2,b,c\n", "line 3: 'c' is in no column"),
        ("a.csv", b'id,text\n1,a\n2,"b\n', "line 3: the row cannot be read"),
        ("a.csv", b"a,b\n1,2\n", "The columns are: a, b"),
        ("a.txt", b"\x81\x8d\0\0\0\x01\xff", "--encoding"),
        ("a.json", b'[{"text": "a"}', "ends inside its array"),
        ("a.xlsx", b"PK\x03\x04", "not a readable"),
    ],
)
def test_a_fault_is_named_and_spoils_no_file(words_store, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    (out := tmp_path / "out.csv").write_text("kept")
    with pytest.raises(InputError, match=message):
        words_store.score("words", tmp_path / name, out=out)
    with pytest.raises(InputError, match="one of the inputs"):
        words_store.score("words", out, out=out)
    assert out.read_text() == "kept"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_the_first_accent_may_come_late(words_store, tmp_path, small_blocks, encoding):
    lines = ["plain words"] * 50 + ["naïve café"] * 50
    (tmp_path / "a.txt").write_bytes("\r\n".join(lines).encode(encoding))
    named = encoding if encoding == "cp1252" else None
    assert words_store.score("words", tmp_path / "a.txt", encoding=named)["text"].to_list() == lines


@fixtures_shared
@given(st.lists(st.text('ab ,;\t"\n\ré😀'), max_size=12), st.sampled_from(",;\t"))
def test_any_well_written_table_reads_back_across_blocks(tmp_path, small_blocks, texts, separator):
    texts = [text.replace(separator, "") if separator == "\t" else text for text in texts]
    frame = pl.DataFrame(
        {"id": map(str, range(len(texts))), "text": texts}, {"id": pl.String, "text": pl.String}
    )
    frame.write_csv(tmp_path / "a.csv", separator=separator)
    frame.write_json(tmp_path / "a.json")
    for name in ("a.csv", "a.json"):
        assert pl.concat(read_frames(tmp_path / name, "line", Reading()))["text"].to_list() == texts


@fixtures_shared
@given(st.text('text,\t"\n[]{}:1 '), st.sampled_from(["csv", "json", "jsonl", "txt"]))
def test_any_content_gives_rows_or_a_clear_error(words_store, tmp_path, content, suffix):
    (path := tmp_path / f"a.{suffix}").write_text(content)
    try:
        assert "matches" in words_store.score("words", path).columns
    except InputError as error:
        assert path.name in str(error)


def test_many_rows_keep_their_order_over_processes(words_store, tmp_path, monkeypatch):
    monkeypatch.setattr(parallel, "_SECONDS_BEFORE_SPREADING", 0)
    monkeypatch.setitem(batch_runner.BATCH_BYTES, "lexical", 100_000)
    frame = pl.DataFrame({"n": range(100_000), "text": ["rude " * (n % 4) for n in range(100_000)]})
    frame.write_csv(tmp_path / "in.csv")
    words_store.score("words", tmp_path / "in.csv", out=tmp_path / "out.parquet")
    result = pl.read_parquet(tmp_path / "out.parquet")
    assert (result["n"].cast(int) == frame["n"]).all() and (
        result["matches"] == frame["n"] % 4
    ).all()


def test_the_command(words_folder, command):
    def piped(content, *options):
        line = [
            sys.executable,
            "-m",
            "affectkg",
            "score",
            "words",
            "--store",
            words_folder,
            *options,
        ]
        return subprocess.run(line, input=content, capture_output=True, text=True).stdout

    assert piped("rude\n\nHello, you\n").splitlines()[2] == '"Hello, you",0,0,'
    assert piped("id,text\n5,rude\n").splitlines()[1].startswith("5,rude,-0.")
    assert (
        json.loads(piped('{"body": "rude"}', "--input-format", "jsonl", "--format", "jsonl"))[
            "matches"
        ]
        == 1
    )
    shown = piped("", "-t", "Not [red]rude\x1b[2J", "-t", "table", "--format", "table")
    assert "[red]" in shown and "\x1b" not in shown and "no matches" in shown
    missing = command("score", "words", "so rude", "--store", words_folder)
    assert missing.returncode == 1 and "use --text" in missing.stderr
